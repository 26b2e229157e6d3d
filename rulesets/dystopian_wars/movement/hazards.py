"""What does harm without stopping a ship: Treacherous Water, Fog, Markers, and some models that it passes through."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.sweep import first_contacts, nearest_points
from searoom.geometry.outline import place_shape
from searoom.rulesets.core.events import Event, Explanation, Mark, Witness
from searoom.rulesets.core.names import counted
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.facts import TouchesHazard
from searoom.rulesets.dystopian_wars.model.formations import has_benefit, within
from searoom.rulesets.dystopian_wars.model.pieces import Critical, Ship, assumed_shapes
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.model.terrain import Feature
from searoom.rulesets.dystopian_wars.movement.passing import Harm, Hazard
from searoom.rulesets.dystopian_wars.movement.sailing_results import SailingResults
from searoom.rulesets.path_moves.move_evidence import MoveEvidence
from searoom.rulesets.path_moves.path_results import layout_of

BLAST_REACH = 2 * INCH
_INTERPHASE_RULE = (
    "Interphase Generator (Rules Glossary 4.04): passing through, or being passed through, costs Disorder."
)
_REPEL_NOTE = "It may try to Repel the mines. If it does so, record the marker as removed before this move."
RULES = {
    Harm.IMPEDED: "Terrain (Rule Book 4.00, pages 117-121): Treacherous Water or Fog costs 1 Disorder, once a move.",
    Harm.MINEFIELD: "Minefield (Rule Book 4.00, page 121): it gives Disorder within 2 inches, and damages the ship.",
    Harm.WRECK: "Wreck (Rule Book 4.00, page 121): one Critical Damage Die, of which Breach and Navigation Lock apply.",
    Harm.PORTAL: "Portal (Rules Glossary 4.04): moving through one costs 1 Disorder, and may collapse it.",
    Harm.EXPLOSION: "Autonomous Explosive (Rules Glossary 4.05): it goes off on contact with an enemy.",
    Harm.DISORDER_TO_BOTH: "Descend (Rules Glossary 4.05): passing through a Surface model gives both 1 Disorder.",
    Harm.DISORDER_TO_MOVER: _INTERPHASE_RULE,
    Harm.DISORDER_TO_OTHER: _INTERPHASE_RULE,
}


def touch_hazards(
    changes: TableChanges,
    sailing: SailingResults,
    move: MoveEvidence,
    harms: Collection[Harm],
    assumed: tuple[str, ...],
) -> list[Event]:
    """Resolve each hazard with one of these harms that one move touched, in the order of touching."""

    def event(hazard: Hazard, depth: float) -> Event:
        rests_on = tuple(dict.fromkeys((*assumed, *assumed_shapes(hazard.piece))))
        fact, rule = TouchesHazard(move.ship.id, hazard.piece.id), RULES[hazard.harm]
        return changes.add_effects_to(
            Event(fact, rule, lambda: replace(_explain(sailing, move, hazard, depth), assumed=rests_on))
        )

    wanted = [i for i, hazard in enumerate(sailing.hazards) if hazard.harm in harms]
    if not (touched := [i for i in wanted if sailing.touches_hazard[i, 0]]):
        return []
    if len(touched) > 1:
        layout = layout_of([sailing.hazards[i].piece for i in touched])
        moments = first_contacts(move.ship.outline, sailing.whole_paths, layout)[:, 0].round(7)
        touched = [touched[i] for i in moments.argsort(kind="stable")]
    events, impeded = [], False
    for i in touched:
        hazard = sailing.hazards[i]
        if changes.current(sailing.ship).in_play and changes.table.pieces[hazard.piece.id].in_play:
            if not (impeded and hazard.harm is Harm.IMPEDED):
                _resolve(changes, changes.current(sailing.ship), hazard)
            impeded |= hazard.harm is Harm.IMPEDED
            events.append(event(hazard, float(sailing.hazard_depths[i, 0])))
    return events


def _resolve(changes: TableChanges, ship: Ship, hazard: Hazard) -> None:
    piece, harm = hazard
    if harm in (Harm.MINEFIELD, Harm.WRECK) and changes.leaves_to_players(f"the {piece.type.title()}"):
        return
    if harm in (Harm.IMPEDED, Harm.PORTAL, Harm.DISORDER_TO_MOVER, Harm.DISORDER_TO_BOTH):
        changes.add_disorder(ship)
    if isinstance(piece, Ship):
        if harm is Harm.EXPLOSION:
            set_off_explosive(changes, piece, ship)
        elif harm is not Harm.DISORDER_TO_MOVER:
            changes.add_disorder(piece)
    elif harm is Harm.MINEFIELD:
        afloat = [other for other in changes.table.all(Ship) if other.layer is not Layer.AIRBORNE]
        _detonate(changes, ship, within(changes.table.parameters["proximity"], piece, afloat), ship.profile.mass)
        changes.remove(piece)
    elif harm is Harm.WRECK:
        _strike_wreck(changes, ship, piece)
    elif harm is Harm.PORTAL:
        _cross_portal(changes, ship, piece)


def set_off_explosive(changes: TableChanges, explosive: Ship, enemy: Ship) -> None:
    """Resolve the contact of an Autonomous Explosive with an enemy, whichever of them moved."""
    same_layer = [other for other in changes.table.all(Ship) if other.layer is enemy.layer]
    near = within(BLAST_REACH, changes.current(explosive), same_layer)
    _detonate(changes, enemy, near, explosive.profile.autonomous_explosive)
    if changes.current(explosive).in_play:
        changes.destroy(explosive)


def _detonate(changes: TableChanges, victim: Ship, near: Sequence[Ship], count: int) -> None:
    """Give Disorder to the victim and those near, and roll for the victim's Damage."""
    for model in (victim, *(other for other in near if other.id != victim.id)):
        changes.add_disorder(model)
    faces = changes.roll("other_dice", count)
    changes.say(f"The blast's {counted(count, 'die gives', 'dice give')} {dice.strikes_text(faces)}.")
    changes.add_damage(victim, sum(dice.scores(0).get(face, 0) for face in faces))


def _strike_wreck(changes: TableChanges, ship: Ship, wreck: Piece) -> None:
    (critical,) = changes.roll_criticals(1)
    if critical in (Critical.BREACH, Critical.NAVIGATION_LOCK):
        changes.remove(wreck)
        changes.add_criticals(ship, [critical])
    else:
        changes.say(f"The Critical Damage Die shows {critical}, which has no effect.")


def _cross_portal(changes: TableChanges, ship: Ship, portal: Piece) -> None:
    if within(0, ship, [portal]):
        changes.remove(portal, f"collapses, as {ship.id} ends on it")
        return
    faces = changes.roll("other_dice", ship.profile.mass)
    changes.say(f"{ship.id} rolls {counted(len(faces), 'die', 'dice')} for its Mass: {dice.strikes_text(faces)}.")
    if dice.HEAVY in faces or dice.EXPLODING in faces:
        changes.remove(portal, "collapses")


def _may_repel_mines(sailing: SailingResults) -> bool:
    sweeps = any(model.working.mine_sweeper for model in sailing.table.unit_of(sailing.ship))
    return sweeps or has_benefit(sailing.table, sailing.ship, lambda profile: profile.magnetic_generator)


def _explain(sailing: SailingResults, move: MoveEvidence, hazard: Hazard, known_depth: float) -> Explanation:
    """Explain a touch. Its margin is how deep into the hazard the ship is sure to come before it stops."""
    ship, piece, approach = move.ship, hazard.piece, move.approach(move.first)
    depths = hazard.rim - clearances(ship.outline, approach.poses, layout_of([piece]), np.inf)[0]
    reached = np.where(approach.moments <= move.when, depths, -np.inf)
    margin = max(float(reached.max()), 0 if sailing.carried[0] else known_depth)
    if move.stopped:
        margin = min(margin, approach.keeps(np.maximum.accumulate(depths)))
    if hazard.harm is not Harm.IMPEDED:
        # Had it started in contact, it would not have moved into contact.
        margin = min(margin, -depths[0])
    elif piece.solid and depths[0] > hazard.rim:
        # It starts ashore, where the water counts only if it reaches the shore.
        margin = 0
    if sailing.declared.repulse and hazard.harm in (Harm.MINEFIELD, Harm.WRECK):
        margin = min(margin, move.margin_at_end(lambda poses: -move.gaps(poses, [piece])))
    deepest = approach.poses.pose(int(reached.argmax()))
    witness = Witness(points=nearest_points(ship.outline, deepest, piece.outline, piece.pose)[0])
    if isinstance(piece, Feature):
        what = f"the Treacherous Water around {piece.id}" if piece.rim else f"{piece.id} ({piece.type})"
        text, shape = f"{ship.id} touches {what}.", piece.shape_with_rim
    else:
        text = f"{ship.id} {'sets off' if hazard.harm is Harm.EXPLOSION else 'passes through'} {piece.id}."
        shape = piece.outline.polygon
    return Explanation(
        text,
        move.evidence(margin, witness),
        notes=(_REPEL_NOTE,) if hazard.harm is Harm.MINEFIELD and _may_repel_mines(sailing) else (),
        marks=lambda: [*move.marks(), Mark("band", place_shape(shape, piece.pose))],
    )
