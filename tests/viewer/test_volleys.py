"""Fire as She Bears, played with the mouse."""

import pytest

from searoom.rulesets.core.units import INCH
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import Driver

TEXT = example("fire-as-she-bears").read_text().split("[[orders]]")[0]
#: The same, with two more enemies and a friend, some in the way of others.
CROWD = TEXT + "".join(
    f'[[ships]]\nid = "{name}"\ntype = "Hammerfist"\nside = "{side}"\nat = {at}\nheading = {heading}\nsize = [1.2, 3]\n'
    for name, side, at, heading in [
        ("basher", "orcs", [27.5, 15], 175),
        ("chompa", "orcs", [14, 12.6], 350),
        ("gur", "basilea", [17, 16], 20),
    ]
)


def plotting(text=TEXT):
    player = Driver(Document(text), size=(1280, 1000))
    player.key("2")
    player.click(player.mode.table.pieces["elohi"].pose.at)
    player.settle()
    return player


def lane(player, guns):
    return next(lane for lane in player.mode.volleys.found.lanes if lane.guns == guns)


def beside(player, inches_along, side):
    """The point of a broadside's bar. The Elohi sails due north from (20, 7), and is 1.2 inches wide."""
    return complex(20 + side * 0.6, 7 + inches_along) * INCH + side * player.context.viewpoint.millimetres(15)


def test_a_bar_covers_just_the_stretch_on_which_the_broadside_bears():
    # A base 3 inches long, 5 inches on, is abeam of some of a side 4 inches long for 3.5 inches either way.
    text = TEXT.replace("heading = 10", "heading = 0").replace("at = [25.5, 10]", "at = [25.5, 12]")
    player = plotting(text)
    along = [volley.pose.at.imag / INCH - 7 for window in lane(player, "right broadside").windows for volley in window]
    assert (min(along), max(along)) == pytest.approx((5 - 3.5, 5 + 3.5), abs=0.011)


def test_sliding_along_a_bar_aims_and_letting_go_fires_there():
    player = plotting()
    player.hover(beside(player, 2, 1))
    assert player.mode.hint().startswith("At gutter, 2.00 in into step 1:")
    assert "fire" not in player.mode.order
    player.drag(beside(player, 2, 1), beside(player, 3, 4))
    assert player.mode.order["fire"] == [{"target": "gutter", "position": "right", "step": 1, "after": 3}]
    player.click(beside(player, 1, 1))
    assert [shot["after"] for shot in player.mode.order["fire"]] == [1]
    player.click(beside(player, 1, 1))
    assert player.mode.order == {"ship": "elohi", "move": "F F"}


def test_shots_and_reactions_take_real_dice_and_are_committed_with_the_move():
    player = plotting()
    player.click(beside(player, 3, 1))
    player.click("Enter real dice")
    player.enter("9 4 1")
    assert "roll gives 3 Heavy" in player.message
    player.fill(**{"1 Light (D10)": "7", "1 Close Quarter (D10)": "8", "2 Heavy (D10)": "9, 4"})
    player.click(0.6 * player.mode.table.pieces["smasha"].pose.at + 0.4 * (20 + 19j) * INCH)
    player.key("return")
    own, reaction = [event.fact for event in player.document.scenario.steps[0].events if event.kind == "shot"]
    assert own.result.rolled == {"heavy": (9, 4), "light": (7,), "close": (8,)}
    assert (own.other, own.result.as_she_bears, own.after) == ("gutter", True, pytest.approx(3 * INCH))
    assert (reaction.ship, reaction.reaction, reaction.step) == ("smasha", True, 2)


def test_another_path_drops_the_shots_of_the_last():
    player = plotting()
    player.click(beside(player, 3, 1))
    player.click((14 + 15j) * INCH)
    assert "fire" not in player.mode.order
    assert player.mode.plot.step


def test_best_shots_show_as_taken_and_one_can_be_held():
    player = plotting()
    player.click("best shots")
    player.click("reacts")
    player.settle()
    assert {(v.firer, v.guns) for v in player.mode.volleys.taken} >= {
        ("elohi", "left broadside"),
        ("elohi", "right broadside"),
        ("smasha", "right broadside"),
    }
    player.click("Left broadside firing")
    assert [shot["position"] for shot in player.mode.order["fire"]].count("left") == 0
    assert "right" in [shot["position"] for shot in player.mode.order["fire"]]
    assert [each["ship"] for each in player.mode.order["react"]] == ["smasha"]


@pytest.mark.parametrize("move", ["F F", "F L25 F R40 F", "R20 F L10"])
def test_every_volley_on_offer_is_one_that_the_referee_allows_with_those_odds(move):
    scenario = Document(CROWD).scenario
    game, table, order = scenario.game, scenario.table, {"ship": "elohi", "move": move}
    if move.startswith("R"):
        order["allow"] = "a turn before the first step"
    found = game.movement(table, table.pieces["elohi"]).volleys(order)
    ends = [v for lane in found.lanes for window in lane.windows for v in {window[0], window[-1]}]
    offered = [*ends, *(v for lane in found.lanes for v in lane.stops), *found.reactions]
    assert len(offered) > 5
    for volley in offered:
        taking = found.taking(order, {volley: {}})
        (shot,) = [e for e in game.apply(table, game.parse_order(taking))[1] if e.kind == "shot"]
        assert (shot.fact.ship, shot.fact.other) == (volley.firer, volley.target)
        odds = shot.explanation.measured.chances.odds
        assert sum(i * chance for i, chance in enumerate(odds)) == pytest.approx(volley.expected_damage, rel=1e-3)
        assert list(found.taken(taking)) == [volley]
