"""What the table shows of the pieces' state, and what it keeps from a player."""

from dataclasses import replace
from itertools import combinations

import pytest
import shapely

from searoom.geometry.plane import to_xy
from searoom.render.scene import plans, silhouettes, theme
from searoom.render.scene.camera import Camera
from searoom.render.scene.items import Label, Numerals, Shape, Stamp
from searoom.render.scene.layout import lay_out
from searoom.render.scene.pieces import extent, table_scene, whole
from searoom.render.scene.sheet import Plate, Words
from searoom.rulesets.core.readouts import Level, Token
from searoom.rulesets.star_wars.model import looks
from searoom.rulesets.star_wars.model.cards import data
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import Driver

STAR_WARS = 'game = "star-wars-armada"\n'


def entry(group, name, kind, side, at, more=""):
    more += "\nspeed = 1" if group == "ships" else ""
    return f'[[{group}]]\nid = "{name}"\ntype = "{kind}"\nside = "{side}"\nat = {at}\n{more}\n'


def game_after(count):
    return Document("[[orders]]".join(example("full-game").read_text().split("[[orders]]")[: count + 1]))


def test_a_ship_shows_its_hull_and_each_zones_shields_at_that_zones_dial():
    more = 'heading = 90\ndamage = 3\ntokens = ["repair"]'
    table = Document(STAR_WARS + entry("ships", "a", "CR90 A", "rebel", [500, 400], more)).scenario.table
    table = table.with_pieces(replace(table.pieces["a"], shields=frozendict(front=0, left=1, right=2, rear=1)))
    scene = table_scene(table)
    assert next(item for item in scene if isinstance(item, Label)).tag.hull == Level(1, 4)
    assert Token("wrench", "held") in table.pieces["a"].readout.tokens
    shown = next(item for item in scene if isinstance(item, Numerals)).each
    ways = {
        complex(round(way.real), round(way.imag)): x.text
        for x in shown
        for way in [(x.at - 500 - 400j) / abs(x.at - 500 - 400j)]
    }
    assert ways == {1: "0", 1j: "1", -1j: "2", -1: "1"}


def test_every_printed_ship_and_squadron_has_a_picture():
    for group, usual in (("ships", "cruiser"), ("squadrons", "")):
        for card in data(group):
            assert looks.silhouette(card["name"], usual) in silhouettes.SILHOUETTES, card["name"]


def test_a_faction_keeps_its_colour_whoever_is_listed_first_unless_it_meets_itself():
    rebel, empire = entry("ships", "a", "CR90 A", "ann", [300, 300]), entry("ships", "b", "ISD II", "bob", [900, 600])

    def colours(text):
        return theme.side_colours(Document(STAR_WARS + text).scenario.table)

    assert colours(rebel + empire) == colours(empire + rebel)
    mirror = colours(rebel + empire.replace("ISD II", "CR90 B"))
    assert mirror["ann"] != mirror["bob"]


def test_only_enemies_at_distance_1_with_nothing_between_them_are_linked():
    squadrons = [("x", "rebel", [500, 400]), ("near", "empire", [600, 400]), ("far", "empire", [500, 520])]
    squadrons += [("friend", "rebel", [500, 310]), ("hidden", "empire", [400, 400])]
    text = STAR_WARS + "".join(entry("squadrons", name, "X-wing", side, at) for name, side, at in squadrons)
    text += '[[obstacles]]\nid = "rock"\ntype = "asteroid"\noutline = [[440, 380], [460, 380], [460, 420], [440, 420]]'
    scenario = Document(text).scenario
    assert [(link.a, link.b) for link in scenario.game.links(scenario.table)] == [("x", "near")]


def test_a_fired_broadside_goes_dark_and_a_fire_shows():
    table = Document.copy_of(example("fire-as-she-bears")).scenario.steps[0].after
    fired = [guns for guns in table.pieces["smasha"].readout.guns if guns.fired]
    assert [guns.start.real > 0 and guns.end.real > 0 for guns in fired] == [True]
    assert table.pieces["smasha"].readout.tokens == (Token("flame", "harm"),)


@pytest.mark.parametrize("size", [940 + 632j, 1196 + 776j, 360 + 400j])
def test_no_ships_tag_covers_the_middle_of_a_piece_in_a_crowded_game(size):
    for step in game_after(120).scenario.steps[40::16]:
        table, camera = step.after, Camera.fit(whole(step.after), size)
        parts = lay_out(table_scene(table), camera).parts
        crafts = [piece for piece in table.pieces.values() if piece.in_play and piece.group != "obstacles"]
        for plate in (part for part in parts if isinstance(part, Plate)):
            assert not [piece.id for piece in crafts if plate.box.holds(camera.to_screen(piece.pose.at))]
        named = {part.text for part in parts if isinstance(part, Words)}
        assert size.real < 400 or named >= {piece.id for piece in crafts if piece.group == "ships"}


def test_dials_stay_face_down_and_only_the_side_to_move_may_look():
    player = Driver(game_after(12), size=(1280, 1600))
    table = player.document.scenario.table
    ships = [piece for piece in table.pieces.values() if piece.group == "ships" and piece.dials and not piece.activated]
    own, other = (next(s for s in ships if (s.side == table.turn) == mine) for mine in (True, False))

    def shown():
        return repr(player.viewer.session.view())

    player.key("home")
    assert "dials face down" in shown()
    assert not [step for step in player.document.scenario.steps[:5] if step.events[0].text in shown()]
    player.key("2")
    player.mode.go_to(other)
    player.settle()
    assert f"('Dials', '{len(other.dials)} face down')" in shown()
    assert "Look at its dials" not in player.labels
    player.mode.go_to(own)
    player.hover((0, 0))
    player.click("Look at its dials")
    assert f"('Dials', '{', '.join(own.dials)}')" in shown()
    player.mode.go_to(other)
    player.settle()
    player.mode.go_to(own)
    player.settle()
    assert f"('Dials', '{len(own.dials)} face down')" in shown()


@pytest.mark.parametrize("notches", [-3, 0, 4])
def test_handles_keep_off_the_ghost_and_each_other_and_the_fan_goes_under_it(notches):
    player = Driver(Document(example("ram-dispute").read_text().split("[[orders]]")[0]))
    player.key("2")
    player.key("tab")
    player.click("dial")
    player.wheel(330 + 330j, notches)
    for point in (365 + 430j, 250 + 400j, 480 + 380j):
        player.mode.steer(player.mode.plot.movement.toward(player.mode.order, point))
        player.settle()
        ghost, radius = (
            player.mode.foreseen.pieces["corvette"],
            player.context.viewpoint.millimetres(plans.HANDLE_RADIUS),
        )
        at = [handle.at for handle in player.mode.handles]
        assert shapely.distance(ghost.outline.drawn_at(ghost.pose), shapely.points(to_xy(at))).min() > 0.9 * radius
        assert min(abs(a - b) for a, b in combinations(at, 2)) > 1.8 * radius
        on_top = [item for item in player.viewer.session.scene() if getattr(item, "above", False)]
        assert isinstance(on_top[-1], Stamp)
        assert on_top[-1].covers == extent(ghost.outline, ghost.pose)


def test_a_dragged_squadron_shows_how_far_it_may_go_and_where_it_would_engage():
    player = Driver(Document(STAR_WARS + entry("squadrons", "x", "X-wing", "rebel", [500, 400])))
    player.key("2")
    player.drag(500 + 400j, 600 + 400j)
    table, ghost = player.mode.table, player.mode.foreseen.pieces["x"]
    rings = [item.region for item in player.mode.plot.scene if isinstance(item, Shape)]
    for centre, band in ((500 + 400j, "distance_3"), (ghost.pose.at, "distance_1")):
        across = 2 * (table.parameters[band] + ghost.outline.radius)
        assert any(abs(ring.centre - centre) < 0.1 and abs(ring.size.real - across) < 0.1 for ring in rings)
