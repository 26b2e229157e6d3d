"""An Ignition ship's targeting token: where it may be placed, and the range from it that decides the dice."""

from dataclasses import dataclass, replace

import numpy as np
import shapely

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.outline import disc, rectangle
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Pose, Poses
from searoom.geometry.sight.arcs import Arc
from searoom.rulesets.core.measuring_errors import aligned
from searoom.rulesets.core.questions import OrderSamples, Question
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Table
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Change
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Ship
from searoom.rulesets.star_wars.shooting.sampled_zones import sampled_arc

#: The range from a token to what is beyond the ruler. No die reaches it.
TOO_FAR = "extreme"


class Ignition(Change):
    """The targeting token may be placed within this band as well."""

    range: str


def ignition_ranges(table: GameTable, ship: Ship) -> list[str]:
    """List the bands in which a ship may place its token, nearest first. A special battery gives close range."""
    if not ship.token.special:
        return []
    granted = {each.rule.change.range for each in card_rules.acting(Ignition, table, ship)}
    return [band for band in ruler.RANGES if band == "close" or band in granted]


def token_at(table: GameTable, ship: Ship, at: complex) -> Marker:
    """Give a ship's token as a piece, to measure or draw. It is never one of the table's pieces."""
    outline = disc(table.parameters["token_diameter"])
    return Marker(id=f"{ship.id}'s targeting token", type="targeting token", pose=Pose(at), outline=outline)


def depth_in_arc(table: GameTable, ship: Ship, token: Marker) -> float:
    """Measure how far inside the special arc all of a token is. It is negative if some is outside."""
    arc = Arc.left_of(ship.token.special[0].bounds, table.parameters["arc_line_width"] / 2).placed(ship.pose.array)
    return float(arc.insides(np.array([[token.pose.at]])).min()) - token.outline.radius


@dataclass
class InSpecialArc(Question):
    """Is all of a token inside a ship's special arc?"""

    token: Marker
    ship: Ship

    def answers(self, samples: OrderSamples) -> Flags:
        arc = sampled_arc(self.ship, self.ship.token.special[0], samples.before).placed(samples.poses(self.ship))
        centres, radius = ruler.sampled_rim(self.token, samples)
        return np.asarray(arc.insides(centres).min(axis=(0, 1)) - radius >= -TOUCH)

    def clause(self, answer: int, table: Table) -> tuple[str, str]:
        return self.token.id, f"is {'' if answer else 'not '}wholly within its special arc"


def special_arcs(ship: Ship) -> list[Ship]:
    """Give a ship with each of its special arcs in turn as the one in use."""
    return [replace(ship, card=replace(ship.card, special_zone=zone)) for zone in ship.card.special_zones] or [ship]


def aimed_at(table: GameTable, ship: Ship, at: complex) -> Ship:
    """Give a ship with its token at a point, and the special arc that holds it in use."""
    best = max(special_arcs(ship), key=lambda each: depth_in_arc(table, each, token_at(table, ship, at)))
    return replace(best, targeting_token=at)


def depth_in_band(table: GameTable, ship: Ship, token: Marker, band: str) -> float:
    """Measure how far inside a band of the ruler all of a token is. It is negative if some is outside."""
    near, far = ruler.reach(table, band)
    return min(ruler.distance(ship, token) - near, far - ruler.farthest(ship, token))


def distances(table: GameTable, token: complex, defender: Ship, poses: Poses) -> Floats:
    """Measure from a token to the nearest part of a ship's cardboard, with the ship at each of N poses."""
    cardboard = rectangle(defender.card.token.real, defender.card.token.imag)
    layout = Layout([disc(table.parameters["token_diameter"])], Pose(token).array)
    gaps: Floats = np.maximum(clearances(cardboard, poses, layout, np.inf)[0], 0)
    return gaps


def sampled_distances(table: GameTable, attacker: Ship, defender: Ship, samples: TableSamples) -> Floats:
    """Measure from a ship's token to a defender on each sample, where the token's place is in doubt too."""
    assert attacker.targeting_token is not None
    token, poses = token_at(table, attacker, attacker.targeting_token), samples.poses[defender.id]
    error = aligned(samples, table.with_pieces(token)).poses[token.id].at - token.pose.at
    return distances(table, token.pose.at, defender, Poses(poses.at - error, poses.turn))


def bands(table: GameTable, token: complex, defender: Ship, poses: Poses) -> Indices:
    """Give the range from a token to a ship at each of N poses, as indices into `ruler.RANGES`."""
    return band_indices(distances(table, token, defender, poses), ruler.range_ends(table.parameters)[:3].tolist())


def dice_range(table: GameTable, attacker: Ship, defender: Ship | None, attack_range: str) -> str:
    """Name the range that decides an ignition attack's dice, or give nothing if none reaches.

    With no token in play, it is the attack's own range. With no defender, as for a threat, the token is as far out as
    it may be, and the target is at the far end of `attack_range`.
    """
    if defender is None:
        gap = ruler.reach(table, attack_range)[1] - ruler.reach(table, ignition_ranges(table, attacker)[-1])[1]
        return ruler.band_of(table, max(gap, 0), ruler.RANGES[:3]) or "long"
    if attacker.targeting_token is None:
        return attack_range
    band = ruler.RANGES[bands(table, attacker.targeting_token, defender, defender.pose.array)[0]]
    return "" if band == TOO_FAR else band


def range_sentence(table: GameTable, attacker: Ship, defender: Ship) -> str:
    """Say what an ignition attack's dice go by."""
    if attacker.targeting_token is None:
        return "It has no targeting token in play, so these dice go by the range from the ship."
    gap = float(distances(table, attacker.targeting_token, defender, defender.pose.array)[0])
    band = ruler.band_of(table, gap, ruler.RANGES[:3])
    reach = f"at {band} range" if band else "out of range"
    return f"The dice go by its targeting token, from which {defender.id} is {reach} ({table.unit.text(gap)})."


def token_shape(table: GameTable, at: complex) -> shapely.Geometry:
    """Draw a token."""
    return disc(table.parameters["token_diameter"]).drawn_at(Pose(at))
