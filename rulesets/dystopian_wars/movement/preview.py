"""A fan of moves, which of them ram whom, and whether it is worth it."""

from typing import Any

from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import Course, Preview
from searoom.rulesets.core.units import Length
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.fan import WAYS, Fan
from searoom.rulesets.dystopian_wars.movement.ram_odds import ram_odds
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults

GROUPS = {"ahead": "ahead", "pivot": "with a Pivot", "boost": "boosted", "astern": "Full Reverse"}


def preview(table: GameTable, ship: Ship, fan: Fan) -> Preview:
    moves = SailingResults.of(table, ship, fan.plotted)
    return Preview(table, ship, moves.path_results.ends, lambda: _describe(moves, fan))


def _describe(moves: SailingResults, fan: Fan) -> list[Course]:
    table, ship, voyages = moves.table, moves.ship, moves.path_results
    waded: list[list[str]] = [[] for _ in fan.ways]
    for water, case in zip(*moves.touches_hazard.nonzero(), strict=True):
        waded[case].append(moves.hazards[water].id)
    reversing = TableChanges(table)
    reversing.pay_for_manoeuvre(ship, "Full Reverse")
    courses = []
    columns = (voyages.ends, voyages.outcomes(), voyages.travelled.tolist(), moves.rams.tolist(), waded)
    for i, (end, (outcome, summary, overlaps), travelled, meeting, waters) in enumerate(zip(*columns, strict=True)):
        order, way = fan.order(ship, i, fan.moves[i]), WAYS[fan.ways[i]]
        details: dict[str, Any] = {"travelled": Length(travelled), "rams": None, "obstacles": waters}
        if meeting >= 0:
            target = table.get(voyages.solids[moves.struck[i]].id, Ship)
            rammer = reversing.current(ship) if way == "astern" else ship
            odds = ram_odds(table, rammer, target, moves.contacts.impacts[meeting])
            order["ram"] = details["rams"] = overlaps = target.id
            details["odds"] = odds.json_fields()
            damage = f"on average {odds.target.mean:.1f} Damage for {odds.rammer.mean:.1f}"
            outcome, summary = "ram", f"rams {target.id}: {odds.dice} dice, {damage}"
        elif waters and outcome == "clear":
            outcome, summary = "obstacle", f"touches the waters of {listed(waters)}"
        courses.append(Course(order, end, GROUPS[way], outcome, summary, overlaps, details))
    return courses
