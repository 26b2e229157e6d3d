"""Deciding a move weighs no margin, and an event reads the same whenever it is explained."""

from searoom.rulesets.core.events import Evidence
from searoom.rulesets.core.units import INCHES
from tests.kings_of_war.tables import abeam, mover, scenario


def apply_a_pass():
    """The mover sails past an enemy, and each fires at the other."""
    start = scenario([mover(), abeam(5, 12)])
    order = start.game.parse_order({"ship": "mover", "move": "F F", "fire_best": True, "react_all": True})
    return start.game.apply(start.table, order)[1]


def test_applying_a_move_weighs_no_margin(monkeypatch):
    monkeypatch.setattr(Evidence, "__init__", None)
    assert {event.kind for event in apply_a_pass()} == {"moved", "bears", "reaction", "shot"}


def test_events_read_the_same_in_any_order():
    backwards = [event.to_dict(INCHES) for event in reversed(apply_a_pass())]
    assert [event.to_dict(INCHES) for event in apply_a_pass()] == backwards[::-1]
