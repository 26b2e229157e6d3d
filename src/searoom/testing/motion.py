"""Laws about moves."""

import math
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from random import Random

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearance, clearances
from searoom.geometry.plane import TOUCH, Floats
from searoom.geometry.pose import Pose, Poses
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.facts import Collision, Fact, Moved
from searoom.rulesets.core.solids import solids
from searoom.rulesets.core.table import Piece
from searoom.rulesets.path_moves.facts import PathCollision, Sailed
from searoom.scenarios.file.loader import loads
from searoom.scenarios.file.toml_writer import to_toml
from searoom.scenarios.scenario import Replay, Scenario, run
from searoom.testing.verdicts import (
    SAME_PLACE,
    Broken,
    RuledMove,
    end_of,
    facts_of,
    moves_in,
    overlapped_by,
    pairs_to_measure,
    place_text,
    require,
    ruled,
    same_place,
    same_verdicts,
    verdicts,
)

#: Millimetres between the poses at which a track is looked at.
TRACK_STEP = 0.25
#: A replay's close calls are compared if its seed is a multiple of this, as the default seed is.
CLOSE_CALLS_EVERY = 5


def no_move_ends_in_an_overlap(scenario: Scenario) -> None:
    """After each order, no solid piece overlaps another that it did not overlap before."""
    for number, step in enumerate(scenario.steps, 1):
        for piece in step.after.pieces.values():
            was = step.before.pieces.get(piece.id, piece)
            if piece.pose != was.pose:
                fresh = overlapped_by(piece, step.after) - overlapped_by(was, step.before)
                require(not fresh, f"after order {number}, {piece.id} overlaps {', '.join(sorted(fresh))}.")


def touching_is_not_overlapping(scenario: Scenario) -> None:
    """A ship is stopped or sent back only by a piece that it would have overlapped, had it gone on."""
    traits = scenario.game.info.traits
    for move in moves_in(scenario):
        for collision in facts_of(Collision, move.step.events):
            if collision.ship == move.ship.id:
                other, track = move.step.before.pieces[collision.other], _free_track(scenario, move)
                poses = Poses.of(track) if traits.lifted else _past_the_stop(track, move)
                gap = _gaps(move.ship, poses, other).min()
                require(
                    gap < (TOUCH if traits.stops_at_a_touch(move.step.before, move.ship, other) else -TOUCH),
                    f"{move} is stopped by {other.id}, though the least gap is {gap:.3g} mm.",
                )


def collisions_end_in_contact(scenario: Scenario) -> None:
    """A ship that collides stops touching what it struck: neither short of it nor in it."""
    for move in moves_in(scenario):
        for collision in facts_of(PathCollision, move.step.events):
            other = move.step.before.pieces[collision.other]
            gap = clearance(move.ship.outline, end_of(move.step.events), other.outline, other.pose)
            require(abs(gap) <= 2 * TOUCH, f"{move} collides with {other.id}, but ends {gap:.3g} mm from it.")


def nothing_tunnels(scenario: Scenario) -> None:
    """A ship that sails never passes through a solid piece, unless its game allows that."""
    for move in moves_in(scenario):
        if isinstance(move.moved.fact, Sailed):
            ship, facts = move.ship, facts_of(Fact, move.step.events)
            poses = _blended(move.moved.explanation.track(), ship)
            for other in solids(move.step.before):
                if other.id != ship.id and not scenario.game.info.traits.passes_through(ship, other, facts):
                    gap = _gaps(ship, poses, other).min()
                    require(gap >= -2 * TOUCH, f"{move} passes {-gap:.3g} mm through {other.id}.")


def splitting_a_run_changes_nothing(scenario: Scenario) -> None:
    """A straight run ends the same way if it is written as two."""
    rng, traits = Random(scenario.start.seed), scenario.game.info.traits

    def split(run: re.Match[str]) -> str:
        first = round(float(run[1]) * rng.choice([0.5, rng.uniform(0.1, 0.9)]), 9)
        return f"F{first:.9f} F{float(run[1]) - first:.9f}"

    for move in moves_in(scenario) if traits.measured_runs else ():
        text = re.sub(r"F([\d.]+)", split, move.order["move"])
        events = ruled(scenario, move.step.before, move.order | {"move": text})
        if not same_verdicts(move.step.events, events, traits):
            whole, parts = verdicts(move.step.events, traits), verdicts(events, traits)
            raise Broken(f'{move} gives {whole}, but "{text}" gives {parts}.')
        require(same_place(end_of(events), end_of(move.step.events)), f'{move} and "{text}" end in different places.')


def previews_match_orders(scenario: Scenario) -> None:
    """A previewed course is legal, and ordering it ends where the preview says, against the same ship."""
    rng = Random(scenario.start.seed)
    for move in list(moves_in(scenario))[:1]:
        table = move.step.before
        courses = scenario.game.preview(table, move.ship.id, move.order.get("navigate")).courses
        troubled = [course for course in courses if course.outcome != "clear"]
        for course in (course for pool in (courses, troubled) for course in rng.sample(pool, min(len(pool), 3))):
            try:
                events = ruled(scenario, table, {**scenario.game.info.traits.failing_keys, **course.order})
            except IllegalOrder as error:
                raise Broken(f"{course.order} is previewed, but refused: {error}") from None
            end = [fact.end for fact in facts_of(Moved, events) if fact.ship == move.ship.id][-1]
            require(
                same_place(end, course.end),
                f"{course.order} is previewed to end at {place_text(table, course.end)}, "
                f"but ends at {place_text(table, end)}.",
            )
            struck = [collision.other for collision in facts_of(Collision, events)]
            ships = [name for name in struck if table.pieces[name].group == "ships"]
            require(
                course.overlaps in struck if course.overlaps else not ships,
                f"{course.order} is previewed to strike {course.overlaps}, but strikes {struck}.",
            )


def right_is_starboard(scenario: Scenario) -> None:
    """A turn to the right is clockwise, and a broadside on the right bears only on what lies to starboard."""
    for move in moves_in(scenario):
        turns = re.findall(r"([LR])([\d.]+)", str(move.order["move"]))
        hands = {hand for hand, size in turns if float(size)}
        if len(hands) == 1:
            headings = [pose.heading for pose in _free_track(scenario, move)]
            turned = sum((b - a + 180) % 360 - 180 for a, b in pairwise(headings))
            require(turned * (1 if "R" in hands else -1) >= 0, f"{move} turns {turned:.4g} degrees clockwise.")
    table = scenario.start
    for a, b in pairs_to_measure(table):
        abeam = a.pose.local(b.pose.at).real
        for shot in scenario.game.measure(table, a.id, b.id).shots:
            wrong = {"right": -abeam, "left": abeam}.get(shot.source, 0) > b.outline.radius
            require(not (wrong and shot.allowed), f"{a.id}'s {shot.source} bears on {b.id}, on its other side.")


def replays_repeat(scenario: Scenario) -> None:
    """Saved and loaded again, a scenario gives the same result; and ruling on an order leaves its table as it was."""
    again = loads(to_toml(scenario.data), scenario.source, scenario.folder)
    require(_result(again) == _result(scenario), "saved and loaded again, it gives another result.")
    for number, step in enumerate(scenario.steps, 1):
        after, events = scenario.game.apply(step.before, step.order)
        require((after, list(events)) == (step.after, list(step.events)), f"order {number} differs when it is redone.")


def _result(scenario: Scenario) -> object:
    """Give all the JSON of a run. Its close calls take longer than the rest, so most seeds leave them out."""
    if scenario.start.seed % CLOSE_CALLS_EVERY == 0:
        return run(scenario).to_dict()
    steps = [step._replace(events=[replace(event, checks=None) for event in step.events]) for step in scenario.steps]
    return Replay(scenario, steps).to_dict()


def _free_track(scenario: Scenario, move: RuledMove) -> Sequence[Pose]:
    """Give the track that a move would have taken, far from any edge and from all else that is solid."""
    table = move.step.before
    far = (abs(table.size) + 2000) * (1 + 1j)
    taken = [piece for piece in table.pieces.values() if piece.id == move.ship.id or not piece.solid]
    wide = replace(table, size=3 * far).with_pieces(*(replace(piece, pose=piece.pose.shifted(far)) for piece in taken))
    events = ruled(scenario, scenario.game.info.traits.free_of_turn_order(wide), move.course)
    moved = next(event for event in events if isinstance(event.fact, Moved))
    track = moved.explanation.track() or [wide.pieces[move.ship.id].pose, end_of(events)]
    return [pose.shifted(-far) for pose in track]


def _gaps(ship: Piece, poses: Poses, other: Piece) -> Floats:
    gaps: Floats = clearances(ship.outline, poses, Layout([other.outline], other.pose.array), 1)[0]
    return gaps


def _between(a: Pose, b: Pose, shares: Floats) -> Poses:
    """Give poses along the one run, or the one rotation about a point, that leads from `a` to `b`."""
    angle = np.angle(b.turn / a.turn)
    chord = np.sinc(angle * shares / math.tau) / np.sinc(angle / math.tau) * np.exp(0.5j * angle * (shares - 1))
    return Poses(a.at + (b.at - a.at) * shares * chord, a.turn * np.exp(1j * angle * shares))


def _blended(track: Sequence[Pose], ship: Piece) -> Poses:
    """Give poses along a track, so close that no part of the ship goes further than `TRACK_STEP` between two."""
    legs = [track[0].array]
    for a, b in pairwise(track):
        legs.append(_between(a, b, np.linspace(0, 1, 2 + int(_apart(a.array, b, ship)[0] / TRACK_STEP))[1:]))
    return _joined(legs)


def _apart(poses: Poses, pose: Pose, ship: Piece) -> Floats:
    return np.abs(poses.at - pose.at) + np.abs(poses.turn - pose.turn) * ship.outline.radius


def _past_the_stop(track: Sequence[Pose], move: RuledMove) -> Poses:
    """Give a free track, and many more poses just past the stop, since a graze may be shorter than one step.

    A run may end just as it comes into contact, so the ship is also carried on in the way that it came.
    """
    way, stop, hairs = _blended(track, move.ship), end_of(move.step.events), np.geomspace(1e-6, 1, 80)
    nearest = int(_apart(way, stop, move.ship).argmin())
    legs = [way, *(_between(stop, way.pose(min(i, len(way) - 1)), hairs) for i in (nearest, nearest + 1))]
    behind = [pose for pose in move.moved.explanation.track() if _apart(pose.array, stop, move.ship)[0] > SAME_PLACE]
    return _joined(legs + [_between(pose, stop, 1 + hairs) for pose in behind[-1:]])


def _joined(legs: Sequence[Poses]) -> Poses:
    return Poses(np.concatenate([leg.at for leg in legs]), np.concatenate([leg.turn for leg in legs]))
