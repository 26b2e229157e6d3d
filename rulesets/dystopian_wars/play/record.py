"""What the players work out themselves and record: the results of gunnery, and Markers that they place."""

from dataclasses import replace

from searoom.geometry.pose import Pose
from searoom.rulesets.core import limits, names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.facts import PiecePlaced, Recorded
from searoom.rulesets.dystopian_wars.model.formations import kept_apart_from, overlapped
from searoom.rulesets.dystopian_wars.model.orders import Changes, Place, Record
from searoom.rulesets.dystopian_wars.model.pieces import Ship
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.model.terrain import Feature, build_feature

RULE = "Recorded by the players: Searoom leaves gunnery, boarding and repairs to them."
_FEATURE_KEYS = ("at", "heading", "mass", "removed", "destroyed")


def record(changes: TableChanges, order: Record) -> Event:
    """Change a piece as the players say, with all that follows by the rules, such as an explosion."""
    piece, stated = changes.table.get(order.ship, Piece), order.record
    if piece.destroyed:
        raise IllegalOrder(f"{piece.id} is out of the game.")
    if piece.aside:
        if stated.at is None:
            raise IllegalOrder(f"{piece.id} is in Reserve.", "To bring it on, add at = [x, y] to the record.")
        piece = replace(piece, aside=False)
    if isinstance(piece, Ship):
        _record_ship(changes, piece, stated)
    elif isinstance(piece, Feature):
        _record_feature(changes, piece, stated)
    return changes.add_effects_to(Event(Recorded(piece.id), RULE))


def place(changes: TableChanges, order: Place) -> Event:
    table = changes.table
    feature = build_feature(order.place, table.parameters)
    if feature.objection:
        raise IllegalOrder(*feature.objection)
    if names.folded(feature.id) in map(names.folded, table.pieces):
        raise IllegalOrder(f"a piece has the id {feature.id!r} already.", "Give this one its own.")
    if len(table.all(Feature)) >= limits.PIECES:
        raise IllegalOrder(f"a table has at most {limits.PIECES} obstacles.")
    _set_down(changes, feature)
    return Event(PiecePlaced(feature.id), RULE)


def _record_feature(changes: TableChanges, feature: Feature, stated: Changes) -> None:
    if wrong := sorted(stated.model_fields_set.difference(_FEATURE_KEYS)):
        raise IllegalOrder(
            f"{feature.id} is not a ship, so it has no {wrong[0]}.", f"Use {names.listed(_FEATURE_KEYS, 'or')}."
        )
    if stated.mass is not None:
        feature = replace(feature, mass=stated.mass)
        changes.say(f"{feature.id} has Mass {stated.mass}.")
    _set_down(changes, _moved(changes, feature, stated))
    if stated.removed or stated.destroyed:
        changes.remove(feature)


def _record_ship(changes: TableChanges, ship: Ship, stated: Changes) -> None:
    if stated.mass is not None:
        raise IllegalOrder("only the Mass of terrain can be recorded.", f"Give {ship.id} its mass in its own entry.")
    _set_down(changes, _moved(changes, _with_states(changes, ship, stated), stated))
    _repair(changes, changes.current(ship), stated)
    # An Attack's Damage comes first, then its Disorder and its Critical Damage.
    if stated.damage > 0:
        changes.add_damage(ship, stated.damage)
    for _ in range(stated.disorder):
        changes.add_disorder(ship)
    changes.add_criticals(ship, stated.criticals)
    if changes.current(ship).in_play:
        if stated.destroyed:
            changes.destroy(ship)
        elif stated.removed:
            changes.remove(ship, "Withdraws")
        elif stated.damage >= ship.profile.mass and "disorder" not in stated.model_fields_set:
            changes.say("If that was one Attack, it is Under Fire: add disorder = 1.")


def _with_states(changes: TableChanges, ship: Ship, stated: Changes) -> Ship:
    if stated.surfacing is not None:
        if ship.profile.layer is Layer.SURFACE:
            raise IllegalOrder(f"{ship.id} is always on the surface.", "Take out surfacing.")
        ship = replace(ship, surfacing=stated.surfacing)
        changes.say(f"{ship.id} is now {'on the surface' if ship.surfacing else ship.layer}.")
    if stated.interphasing is not None:
        ship = replace(ship, interphasing=stated.interphasing)
        changes.say(f"{ship.id} is {'now' if ship.interphasing else 'no longer'} Interphasing.")
    if stated.speed_change is not None:
        ship = replace(ship, speed_change=stated.speed_change)
        change = f"{changes.table.unit.text(abs(ship.speed_change))} {'less' if ship.speed_change < 0 else 'more'}"
        changes.say(f"In its next move, the Maximum Speed of {ship.id} is {change}.")
    return ship


def _repair(changes: TableChanges, ship: Ship, stated: Changes) -> None:
    left = list(ship.criticals)
    for critical in stated.repaired:
        if critical not in left:
            raise IllegalOrder(f"{ship.id} has no {critical} left to repair.")
        left.remove(critical)
    changes.change(ship, criticals=tuple(left), damage=max(ship.damage + min(stated.damage, 0), 0))
    if stated.repaired:
        changes.say(f"{ship.id} repairs {names.listed(stated.repaired)}.")
    if stated.damage < 0:
        changes.say(f"{ship.id} recovers {min(-stated.damage, ship.damage)} Damage.")
    if stated.disorder < 0:
        changes.remove_disorder(ship, -stated.disorder, "recovers")


def _moved[P: Piece](changes: TableChanges, piece: P, stated: Changes) -> P:
    if stated.at is None and stated.heading is None:
        return piece
    at = piece.pose.at if stated.at is None else stated.at
    pose = Pose(at, piece.pose.heading if stated.heading is None else stated.heading % 360)
    size, unit = changes.table.size, changes.table.unit
    if not (0 <= at.real <= size.real and 0 <= at.imag <= size.imag):
        raise IllegalOrder(f"{unit.point_text(at)} is off the table, which ends at {unit.point_text(size)}.")
    changes.say(f"{piece.id} is moved {unit.text(abs(at - piece.pose.at))} by hand.")
    return replace(piece, pose=pose)


def _set_down(changes: TableChanges, piece: Piece) -> None:
    if under := overlapped(piece, kept_apart_from(changes.table, piece)):
        raise IllegalOrder(f"{piece.id} would be on top of {under[0].id}.")
    changes.table = changes.table.with_pieces(piece)
