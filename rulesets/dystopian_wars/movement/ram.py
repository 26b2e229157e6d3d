"""Resolving a declared Ram: the Crew check, the roll, and moving the target back."""

import numpy as np

from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.plane import unit_vectors
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event, Explanation
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.facts import Pushed, RamResult
from searoom.rulesets.dystopian_wars.model.orders import MoveOrder
from searoom.rulesets.dystopian_wars.model.pieces import Critical, GameTable, Ship
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.movement.ram_odds import RamRoll, Resistance, crew_check_exemption, is_daredevil
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import PathResults, sail

RULE = (
    "Ram (Rule Book 4.00, pages 82-83): after a Crew check, one roll of Hull plus 1 die an inch moved (at most 5) "
    "does Damage to each ship by its Mass. Any attempt costs the rammer its Actions."
)
PUSH_RULE = (
    "Ram (Rule Book 4.00, pages 82-83): the target moves 1 inch directly backwards, stopping harmlessly at anything."
)
ERRATA_PUSH_RULE = "Ram (Rule Book 4.01, errata to page 83): the target moves 1 inch directly away from the rammer."


def crew_check(changes: TableChanges, ship: Ship, order: MoveOrder) -> tuple[bool, int | None]:
    """Say whether the ship passes, and give the card if it needed one."""
    if exemption := crew_check_exemption(changes.table, ship):
        changes.say(f"{ship.id} has {exemption}, and passes its Crew check without a card.")
        return True, None
    card = order.card
    if card is None:
        if order.dice is not None or order.hits is not None:
            raise IllegalOrder("the order states a roll, but not the Crew check before it.", "Add card = its value.")
        card = dice.draw(changes.table, changes.chance())
        changes.note_draw(Draw("card", card, "the card", "drew"))
    changes.say(f"The card is {card}, against Crew {ship.crew}: {'a pass' if card <= ship.crew else 'a failure'}.")
    return card <= ship.crew, card


def strike(changes: TableChanges, ship: Ship, target: Ship, roll: RamRoll, order: MoveOrder) -> RamResult:
    """Resolve the Disorder, the roll and the Damage of a Ram that passed its Crew check."""
    if not (is_daredevil(changes.table, ship) or ship.profile.very_large):
        changes.add_disorder(ship)
    if not target.profile.very_large:
        changes.add_disorder(target)
    faces: tuple[str, ...] = ()
    if order.hits is None:
        faces = changes.roll("dice", roll.dice, explodes=True)
        hits, own_hits = (sum(roll.scores(against_self).get(f, 0) for f in faces) for against_self in (False, True))
        lessened = f" at Disorder {roll.disorder}" if roll.disorder >= 2 else ""
        changes.say(f"{roll.dice} dice give {dice.strikes_text(faces)}: {counted(hits, 'hit')}{lessened}.")
    elif roll.ramming_ship:
        raise IllegalOrder("a Ramming Ship's own Damage depends on the faces rolled.", "Give dice instead of hits.")
    else:
        hits = own_hits = order.hits
        changes.say(f"{roll.dice} dice give {counted(hits, 'hit')}.")
    given = _take_hits(changes, target, hits, roll.target, "Mass" if roll.rammer else "Armour")
    if roll.ramming_ship:
        changes.say(f"{ship.id} is a Ramming Ship, and ignores Standard and Heavy Strikes against itself.")
    taken = _take_hits(changes, ship, own_hits, roll.rammer, "Mass") if roll.rammer else 0
    if ship.profile.breaching_drill and given and changes.current(target).in_play:
        _drill(changes, target, given, order.breaches)
    return RamResult(roll.dice, faces, hits, given, taken)


def _take_hits(changes: TableChanges, ship: Ship, hits: int, resistance: Resistance, rating_name: str) -> int:
    rating, prow = resistance
    points = max(hits // rating - prow, 0)
    less = f", less {prow} for Heavy Prow" if prow else ""
    changes.add_damage(ship, points, f" ({counted(hits, 'hit')} against {rating_name} {rating}{less})")
    return points


def _drill(changes: TableChanges, target: Ship, count: int, breaches: int | None) -> None:
    rolled = counted(count, "critical die", "critical dice")
    if breaches is None:
        breaches = changes.roll_criticals(count).count(Critical.BREACH)
    elif breaches > count:
        raise IllegalOrder(f"the drill rolls {rolled}, so it cannot make {breaches} Breaches.")
    changes.say(f"The Breaching Drill rolls {rolled}: {counted(breaches, 'Breach', 'Breaches')}.")
    changes.add_criticals(target, [Critical.BREACH] * breaches)


def push(
    table: GameTable, target: Ship, starts: Poses, rammer: Poses, samples: TableSamples | None = None
) -> PathResults:
    """Find where a rammed ship ends, from each of N poses."""
    ways = {
        "own keel": -1j * starts.turn,
        "rammer's keel": 1j * rammer.turn,
        "centre to centre": unit_vectors(starts.at - rammer.at)[0],
    }
    run = table.parameters["ram_push"] * ways[table.parameters.rule(_push_rule(table))] * starts.turn.conj()
    legs = Legs(run[None], np.zeros((1, len(run))), np.zeros((1, len(run)), complex))
    crossed = [piece.id for piece in table.solids.pieces if target.may_overlap(piece)]
    return sail(table, target, Paths(starts, legs), samples, arriving=False, ignored=crossed)


def _push_rule(table: GameTable) -> str:
    return "pushed_away" if table.edition == "4.01" else "pushed_along"


def move_back(changes: TableChanges, target: Ship, rammer: Pose) -> Event:
    """Move a rammed ship back on the table."""
    table = changes.table
    move = MoveEvidence(push(table, target, target.pose.array, rammer.array))
    changes.change(target, pose=move.end)
    errata = table.edition == "4.01"
    text = f"{target.id} moves {'away' if errata else 'back'} {table.unit.text(move.travelled)}"
    assumed = table.parameters.assumed(_push_rule(table))
    if move.first:
        text += f", and stops harmlessly at {move.first.id}"
    if move.off_table:
        text += ", to the table edge"
        assumed += table.parameters.assumed("pushed_off_table") + table.assumed
        if table.parameters.rule("pushed_off_table") == "abandoned":
            changes.abandon(target)
    said = Explanation(
        text + ".",
        notes=('With edition = "4.01", it would move away from the rammer instead.',)
        if table.edition == "4.00"
        else (),
        assumed=assumed,
        track=lambda: [target.pose, move.end],
        marks=move.marks,
    )
    fact = Pushed(target.id, move.end, move.off_table)
    return changes.add_effects_to(Event(fact, ERRATA_PUSH_RULE if errata else PUSH_RULE, lambda: said))
