"""Explaining a shot: the test that decides it, its wording and its picture."""

from collections.abc import Mapping
from copy import replace
from functools import partial

import numpy as np
import shapely

from searoom.geometry.plane import to_xy
from searoom.rulesets.core.events import Evidence, Explanation, Mark, Witness
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.table import Piece
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.facts import ShotRuled
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Ship
from searoom.rulesets.star_wars.shooting import targeting_token
from searoom.rulesets.star_wars.shooting.armament import Pool, dice_text
from searoom.rulesets.star_wars.shooting.objective_lines import barrier_sentence, jamming
from searoom.rulesets.star_wars.shooting.overlay import arc_region
from searoom.rulesets.star_wars.shooting.shot_margins import LARGEST_NUDGE, ShotMargins, ShotTest

#: Millimetres by which a shot must fail one test for the others not to be worth measuring.
PLAIN_FAILURE = 10.0
#: A squadron has no zones.
ALL_ROUND = "squadron"


def explain_shot(margins: ShotMargins, fact: ShotRuled, pools: Mapping[str, Pool], dusty: bool) -> Explanation:
    """Explain one shot. `pools` is as `armament.pools` gives it, and `dusty` means that a dust field blocks it."""
    table, attacker, defender = margins.table, margins.attacker, margins.defender
    fails = {
        "arc": not fact.in_arc,
        "sight": fact.sight_blocked,
        "range": fact.in_arc and not margins.lines.in_reach[0],
        "range line": fact.range_blocked,
        "dust": dusty,
    }
    failed, test = _verdict(margins, [name for name in fails if fails[name]])
    source = zone_text(attacker, margins.zone.name if margins.zone else ALL_ROUND)
    target = zone_text(defender, margins.target.name if margins.target else ALL_ROUND)
    by = table.unit.text(test.margin)
    if failed:
        why = {
            "arc": f"it is out of arc by {by}",
            "sight": f"the sight line crosses another of its zones, by {by}",
            "range": f"at {table.unit.text(margins.distance if fact.in_arc else 0)} it is out of range by {by}",
            "range line": f"the range line crosses another of its zones, by {by}",
            "dust": f"the sight line crosses a dust field, by {by}",
        }
        text = f"{source} cannot attack {target}: {why[failed]}."
    else:
        pool = pools[""]
        obstruction = obstruction_text(fact, pool.obstructed)
        line = fire_text(table, attacker, fact.band, margins.distance, pool.dice, obstruction)
        text = " ".join([f"{source} has {target} {line}.", *_card_sentences(pools)])
        if margins.zone and margins.zone.row == "special" and isinstance(attacker, Ship) and isinstance(defender, Ship):
            text += f" {targeting_token.range_sentence(table, attacker, defender)}"
        if sentence := barrier_sentence(table, jamming(table, attacker, defender, margins.sight_line)):
            text += f" {sentence}"
    on_the_line = test.name == "arc" and test.margin <= table.parameters["arc_line_width"]
    return Explanation(
        text,
        Evidence(test.margin, Witness(test.line)),
        assumed=table.parameters.assumed("arc_line_width") if on_the_line else (),
        measured=replace(fact, failed=failed, decided_by=test.name),
        marks=partial(_marks, margins, not (fails["sight"] or dusty), not (fails["range"] or fails["range line"])),
    )


def zone_text(fighter: Piece, zone: str) -> str:
    return f"{fighter.id}'s {zone}" if isinstance(fighter, Ship) else fighter.id


def fire_text(
    table: GameTable, attacker: Fighter, band: str | None, distance: float, dice: dict[str, int], obstruction: str
) -> str:
    """Word an attack's range and dice. `obstruction` is as `obstruction_text` gives it."""
    reach = (
        f"{band} range" if isinstance(attacker, Ship) else f"distance {ruler.band_of(table, distance, ruler.DISTANCES)}"
    )
    text = f"at {reach} ({table.unit.text(distance)}), with {dice_text(dice)}"
    return f"{text}; obstructed by {obstruction}" if obstruction else text


def obstruction_text(fact: ShotRuled, obstructed: bool) -> str:
    """Name what obstructs a shot, or give nothing if it is not obstructed."""
    return (listed(fact.obstructed_by) or "a card") if obstructed else ""


def _card_sentences(pools: Mapping[str, Pool]) -> list[str]:
    """Say which cards have changed a shot, and what each optional one would do."""
    sentences = [f"With {card}, {effect}." for card, effect in pools[""].effects]
    for card, pool in pools.items():
        sentences += (f"If it uses {card}, {effect}." for name, effect in pool.effects if name == card)
    return sentences


def _verdict(margins: ShotMargins, failures: list[str]) -> tuple[str | None, ShotTest]:
    """Choose the reason to give: of the tests that a shot fails, the first that it fails plainly, if any."""
    narrow = []
    for name in failures:
        test = _deciding(margins, name)
        if test.margin >= PLAIN_FAILURE:
            return name, test
        narrow.append((name, test))
    return max(narrow, key=lambda failure: failure[1].margin) if narrow else (None, _deciding(margins, None))


def _deciding(margins: ShotMargins, failed: str | None) -> ShotTest:
    """Give the test that fails, or else the one that is nearest to changing the ruling."""
    if failed == "arc":
        return margins.arc_test()
    if failed == "sight":
        return margins.sight_test()
    if failed == "range":
        return margins.search_nearby(margins.range_test())
    if failed == "range line":
        return margins.search_nearby(ShotTest("range line", LARGEST_NUDGE, margins.range_line))
    tests = [
        margins.range_test(),
        *([margins.arc_test()] if margins.zone else []),
        *([margins.sight_test()] if margins.target else []),
    ]
    nearest = min(tests, key=lambda test: test.margin)
    crossing = margins.obstruction_test(nearest.margin, "dust field" if failed else None)
    if crossing and (failed or crossing.margin < nearest.margin):
        nearest = crossing
    return margins.search_nearby(nearest) if not failed and (margins.zone or margins.target) else nearest


def _marks(margins: ShotMargins, sight_clear: bool, range_clear: bool) -> list[Mark]:
    """Draw the attacker's arc, both zones, the sight line and the range line."""
    marks = (
        [Mark("arc", arc_region(margins.table.parameters, margins.zone, margins.attacker.pose))] if margins.zone else []
    )
    for zone, pose in ((margins.zone, margins.attacker.pose), (margins.target, margins.defender.pose)):
        if zone:
            marks.append(Mark("zone", shapely.Polygon(to_xy(pose.place(np.array(zone.ring))))))
    marks.append(Mark("sight" if sight_clear else "blocked", shapely.LineString(to_xy(margins.sight_line)), "sight"))
    if margins.distance < np.inf:
        line = shapely.LineString(to_xy(margins.range_line))
        marks.append(Mark("path" if range_clear else "blocked", line, margins.table.unit.text(margins.distance)))
    return marks
