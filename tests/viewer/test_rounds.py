"""From the empty start screen through a whole round of each game, typing only lists, names and numbers."""

import re
from pathlib import Path

import pytest

from searoom.render.interaction.view import Card, Row, Text
from tests.dystopian_wars.test_fleets import UNION
from tests.viewer.driver import Driver

REBELS = """Faction: Rebel
Assault: Opening Salvo
Navigation: Solar Corona

CR90 Corvette A (44)
= 44 Points

Squadrons:
• X-wing Squadron (13)
= 13 Points
"""
EMPIRE = """Faction: Empire
Assault: Most Wanted
Defense: Contested Outpost

Victory II (85)
= 85 Points

Squadrons:
• 2 x TIE Fighter Squadron (16)
= 16 Points
"""
COORDINATES = re.compile(r"[(\[]-?\d+(\.\d+)?, -?\d+")


class Player(Driver):
    """Checks, whenever it has waited for the screen, that nothing there reads out a coordinate."""

    def settle(self):
        super().settle()
        screen = self.viewer.session.view().screen
        blocks = getattr(screen, "panel", ())
        texts = [line.text for block in blocks if isinstance(block, Card | Text) for line in block.lines]
        texts += [button.label for block in blocks if isinstance(block, Row) for button in block.buttons]
        assert not [text for text in (*texts, getattr(screen, "bar", "")) if COORDINATES.search(text)]

    def press(self, *labels):
        for label in labels:
            self.click(label)
            self.settle()

    @property
    def table(self):
        return self.document.scenario.table

    def put(self, point):
        """Set the piece that is due down at a point."""
        self.click(point)
        self.press("Place it")


def test_star_wars(tmp_path):
    player = Player()
    player.click("Start from two fleet lists")
    player.paste(REBELS)
    (path := Path(tmp_path, "empire.txt")).write_text(EMPIRE, "utf-8")
    player.drop(path)
    assert "Contested Outpost" in player.labels and "Solar Corona" not in player.labels
    player.press("Most Wanted", "Start the game")
    assert (player.table.first, player.table.objective, player.table.phase) == ("rebel", "Most Wanted", "setup")

    # An obstacle near the edge is refused, and the others stay just where they are put.
    player.click(900 + 40j)
    assert player.spot("Not allowed") and not player.spot("Place it").click
    spots = [complex(x, y) for y in (330, 590) for x in (430, 660, 1400)]
    for spot in spots:
        player.put(spot)
    obstacles = [piece for piece in player.table.pieces.values() if piece.group == "obstacles"]
    assert [piece.pose.at for piece in obstacles] == pytest.approx(spots, abs=3)
    player.put(1000 + 130j)
    player.put(1000 + 790j)
    for spot in (1070 + 200j, 900 + 760j, 900 + 710j):
        player.put(spot)
    for _ in range(2):
        player.key("return")
        player.press("Make it the objective ship")

    player.press("Navigate", "Squadron", "Repair", "Concentrate fire")
    assert player.table.pieces["victory"].dials == ("squadron", "repair", "concentrate fire")

    player.key("tab")
    player.press("Bank it as a token", "token", "3")
    player.key("return")
    corvette = player.table.pieces["cr90"]
    assert (corvette.speed, corvette.tokens) == (3, ())

    player.press("Next: victory", "Reveal its dial", "Squadrons, with the dial", "tie-fighter-1")
    player.drag(900 + 760j, 950 + 600j, 1000 + 500j)
    player.press("Commit move", "End its activation", "victory", "Commit move")

    assert player.table.phase == "squadron"
    for name, way in (("x-wing", 60), ("tie-fighter-2", -60)):
        player.press(f"Next: {name}")
        player.click(player.mode.selected.pose.at + way)
        player.key("return")
    assert (player.table.round, player.table.phase) == (2, "command")
    assert not any("allow" in order for order in player.document.entries("orders"))


def test_a_bad_list_is_refused_and_a_good_one_is_kept(tmp_path):
    player = Player()
    player.paste(REBELS)
    for text in ("Dear Sir or Madam", " ", REBELS + "\n" + EMPIRE, UNION):
        player.paste(text)
        assert player.message and len(player.dialog.fleets) == 1
    (path := Path(tmp_path, "empire.txt")).write_text(EMPIRE, "utf-8-sig", newline="\r\n")
    player.click("Open a list")
    player.enter(str(path))
    assert not player.message and [fleet.side for fleet in player.dialog.fleets] == ["rebel", "empire"]


def test_dystopian_wars():
    player = Player()
    player.paste(UNION)
    player.paste("2 Gladius\n")
    player.press("alliance", "Start the game")
    moved = []
    while not any("Initiative" in label for label in player.labels):
        player.key("tab")
        moved.append(ship := player.mode.selected)
        player.drag(ship.pose.at, ship.pose.place(80j), ship.pose.place(150j))
        player.press("Commit move")
    assert [ship.side for ship in moved] == ["alliance"] * 2 + ["union"] * 4
    player.press("union has the Initiative")
    player.click(player.table.pieces["gladius-1"].pose.at)
    player.press("Record damage to it")
    player.fill(damage="2")
    assert (player.table.round, player.table.turn, player.table.pieces["gladius-1"].damage) == (2, "union", 2)


def test_kings_of_war():
    player = Player()
    player.click("Kings of War: Armada")
    for name, at in (("Rabble", 500 + 200j), ("Smasher", 700 + 700j)):
        player.click("Add")
        player.enter(name)
        player.fill(Class="medium", Movement="5", Turn="red", Structure="40")
        player.click(at)
    player.press("Play a whole game", "north", "Start the game")
    for name in ("smasher", "rabble"):
        player.press(f"Next: {name}")
        ship = player.mode.selected
        player.drag(ship.pose.at, ship.pose.place(100j), ship.pose.place(30 + 200j))
        player.press("Commit move")
    player.press("It shifts to north-east")
    assert (player.table.turn, player.table.wind) == (2, "north-east")
