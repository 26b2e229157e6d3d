"""Deciding computes no margin, and nothing that tables share can be changed."""

import pytest

from searoom.rulesets import game_named
from searoom.rulesets.core.events import Evidence
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.model.course import Course
from searoom.rulesets.star_wars.movement import margins
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.shooting.shot_margins import ShotMargins
from tests.star_wars.tables import box, ship, squadron, table

MOVER = ship("a", (600, 200))
MOVE = {"ship": "a", "move": "0 0", "tool": "right"}
CROWD = {
    "squadrons": [squadron("x", (600, 290))],
    "obstacles": [box("rock", "debris", 560, 270, 590, 300), {"id": "m", "type": "proximity mine", "at": [660, 270]}],
}


@pytest.mark.parametrize(
    ("scenario", "order", "kinds"),
    [
        (table(MOVER, ship("b", (600, 380)), **CROWD), MOVE, {"moved", "displaced", "overlap", "obstacle", "mine"}),
        (table(ship("a", (600, 800))), MOVE, {"moved", "off-table"}),
        (table(MOVER, ship("b", (600, 380))), {"ship": "a", "attack": "b"}, {"attack"}),
    ],
)
def test_margins_wait_until_they_are_asked_for(scenario, order, kinds, monkeypatch):
    game = game_named("star-wars-armada")
    with monkeypatch.context() as patch:
        patch.setattr(Evidence, "__init__", None)
        patch.delattr(margins.NearPiece, "to")
        patch.delattr(ShotMargins, "range_test")
        _, events = game.apply(scenario.table, game.parse_order(order))
    assert kinds <= {event.kind for event in events if event.margin is not None}


def test_shared_cards_and_arrays_cannot_be_changed():
    start = table(MOVER).table
    mover = start.pieces["a"]
    for mapping in (data("ships")[0]["shields"], mover.card.shields, mover.card.battery, mover.shields):
        with pytest.raises(TypeError):
            mapping["front"] = 9
    plotted = Tool.for_card(mover.card, start.parameters).plot((Course((0, 1), "left"),))
    for array in (plotted.stops.at, plotted.fallbacks, ruler.range_ends(start.parameters)):
        with pytest.raises(ValueError, match="read-only"):
            array[0] = 0
