"""The one wording of an event, and the look of a table."""

from copy import replace
from types import SimpleNamespace

import searoom
from searoom.render.scene import theme
from searoom.render.scene.event_lines import event_lines
from searoom.rulesets.core.events import Doubt, Event, Evidence, Explanation, Witness
from searoom.rulesets.core.facts import LeftTable
from searoom.rulesets.core.units import INCHES

SPACE = searoom.from_dict({"game": "star-wars-armada"}).start


def test_an_event_is_worded_in_order_with_labels():
    said = Explanation("It flees.", Evidence(12.5, Witness()), ("It is lost.",), ("A note.",))
    checks = SimpleNamespace(doubt=lambda _: Doubt(0.5), near_miss=lambda _: None)
    lines = event_lines(Event(LeftTable("a"), "Edges", lambda: said, checks=checks), SPACE)
    assert [line.kind for line in lines] == ["ruling", "effect", "note", "note", "margin", "rule"]
    assert [str(line) for line in lines[-2:]] == ["Margin: 12.5 mm, a close call", "Rule: Edges"]


def test_the_game_and_not_the_unit_chooses_the_surface():
    assert theme.ground(replace(SPACE, unit=INCHES)) == theme.SPACE
    assert theme.ground(searoom.from_dict({"game": "kings-of-war-armada"}).start) == theme.SEA
