"""Arc, range and line of sight, zone to zone, for any number of attackers and defenders at once."""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, Points, unit_vectors
from searoom.geometry.pose import Poses
from searoom.geometry.segments import nearest_on_chain
from searoom.geometry.sight.arcs import Range, disc_range_in_arc, range_in_arc
from searoom.geometry.sight.lines import box_stretch, crossings, disc_stretch
from searoom.rulesets.core.ranges import band_indices
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece, PieceSet
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.objectives import DUST
from searoom.rulesets.star_wars.model.pieces import Fighter, GameTable, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.shooting.objective_lines import barrier_depths, barrier_layout, on_barrier_token
from searoom.rulesets.star_wars.shooting.sampled_zones import TokenErrors, sampled_zones
from searoom.rulesets.star_wars.shooting.zone_arrays import ARCS, ZoneArrays, pack_zones

#: In millimetres, at each end of a sight line.
_LENGTHENED = 0.01


class Pairs(NamedTuple):
    """N attackers posed `at`, each with its defender posed `on`. Both are indices into `ShotGeometry.fighters`."""

    attackers: Indices
    at: Poses
    defenders: Indices
    on: Poses


class ShotLines(NamedTuple):
    """N possible shots. Points are on the table."""

    #: Which pair of attacker and defender, and the index of each zone in its token's `arcs`.
    pair: Indices
    zone: Indices
    target: Indices
    #: Infinite for a zone out of arc.
    distance: Floats
    in_reach: Flags
    range_line: Points
    range_blocked: Flags
    sight_line: Points
    #: How far the attacker's end of the sight line is from where it would cross another zone. Negative if it does.
    sight: Floats

    @property
    def clear(self) -> Flags:
        """Whether the defender is in arc and in range, with both lines clear of its other zones."""
        return self.in_reach & ~self.range_blocked & (self.sight >= -TOUCH)

    def only(self, kept: Indices) -> ShotLines:
        return ShotLines._make(column.take(kept, axis=-1) for column in self)


class SightCrossings(NamedTuple):
    """Sight line `line` crosses piece `piece`, an index into the ships and then the obstacles."""

    line: Indices
    piece: Indices


class ShotsInRange(NamedTuple):
    """The shots that geometry allows. `band` indexes `ruler.RANGES`."""

    pair: Indices
    zone: Indices
    target: Indices
    distance: Floats
    band: Indices
    obstructed: Flags
    #: By the Jamming Barrier.
    jammed: Flags


class ShotGeometry:
    """Shots among some fighters on one table. They are named by their index in `fighters`, and may be at any pose."""

    def __init__(
        self, table: GameTable, fighters: Sequence[Fighter], samples: TableSamples | None = None, reach: str = "1"
    ) -> None:
        """With `samples`, pair n and line n are on sample n, counting round the samples as often as need be.

        `reach` is the furthest band at which a squadron attacks.
        """
        self.table, self.fighters, self.samples = table, fighters, samples
        faces = [f.token if isinstance(f, Ship) else f.outline.radius for f in fighters]
        kinds = tuple(sorted(set(faces), key=hash))
        parameters = table.parameters
        reaches = (*ruler.range_ends(parameters)[2:].tolist(), ruler.reach(table, reach)[1])
        self.zones = pack_zones(kinds, parameters["arc_line_width"], reaches)
        #: For each fighter, its first column in `zones`.
        self.first = np.array([ARCS * kinds.index(face) for face in faces], np.intp)
        counts = [(len(f.token.arcs), len(f.token.zones)) if isinstance(f, Ship) else (1, 1) for f in fighters]
        self.arc_counts, self.zone_counts = np.array(counts, np.intp).reshape(-1, 2).T
        self.any_round = any(isinstance(f, Squadron) for f in fighters)

    @cached_property
    def poses(self) -> Poses:
        return Poses.of([fighter.pose for fighter in self.fighters])

    def standing(self, attackers: Indices, defenders: Indices) -> Pairs:
        """Pair some fighters where they stand."""
        return Pairs(attackers, self.poses[attackers], defenders, self.poses[defenders])

    def fire(self, pairs: Pairs) -> ShotsInRange:
        """Find every allowed shot of each attacker at its defender.

        Pairs of zones that are plainly out of reach or out of arc are dropped before they are measured.
        """
        attackers, at, defenders, on = pairs
        zones, seen = self.zones, on.seen_from(at)
        size = zones.extent[self.first[defenders]] + TOUCH
        spare = np.abs(seen.at) - size - zones.extent[self.first[attackers]]
        columns = self.first[attackers] + np.arange(self.arc_counts.max(initial=0))[:, None]
        zone, pair = (spare <= zones.reach[columns]).nonzero()
        facing = zones.arc(columns[zone, pair]).insides(seen.at[None, pair]).min(axis=0)[0] >= -size[pair]
        zone, pair = zone[facing], pair[facing]
        targets = np.arange(self.zone_counts.max(initial=0))[:, None]
        target, kept = (targets < self.zone_counts[defenders[pair]]).nonzero()
        lines = self.lines(pairs, pair[kept], zone[kept], target, screened=True)
        lines = lines.only(lines.clear.nonzero()[0])
        across = self.obstruction(lines, pairs)
        obstructed = np.zeros(len(lines.pair), bool)
        obstructed[across.line] = True
        band = band_indices(lines.distance, ruler.range_ends(self.table.parameters))
        jammed = self.jammed(lines, pairs)
        fire = ShotsInRange(lines.pair, lines.zone, lines.target, lines.distance, band, obstructed, jammed)
        if len(across.line) and len(stopped := across.line[self.stops(across, attackers[lines.pair])]):
            return ShotsInRange._make(np.delete(column, stopped) for column in fire)
        return fire

    def jammed(self, lines: ShotLines, pairs: Pairs) -> Flags:
        """Say which lines the Jamming Barrier halves."""
        if (barrier := barrier_layout(self.table, self.samples)) is None:
            return np.zeros(len(lines.pair), bool)
        jammed: Flags = barrier_depths(barrier, lines.sight_line, lines.pair % barrier.samples) > TOUCH
        for parties, poses in ((pairs.attackers, pairs.at), (pairs.defenders, pairs.on)) if jammed.any() else ():
            for fighter in np.unique(parties[lines.pair[jammed]]).tolist():
                own = np.flatnonzero(parties[lines.pair] == fighter)
                jammed[own] &= ~on_barrier_token(barrier, self.fighters[fighter], poses)[lines.pair[own]]
        return jammed

    def lines(self, pairs: Pairs, pair: Indices, zone: Indices, target: Indices, screened: bool = False) -> ShotLines:
        """Measure arc, range and sight for the given zones of the given pairs, working in the defender's frame.

        If `screened`, lines that plainly fail are left out. Among samples, that is a shot which fails on every one.
        """
        attackers, at, defenders, on = pairs
        zones, seen = self.zones, at.seen_from(on)[pair]
        ours, theirs = self.first[attackers[pair]] + zone, self.first[defenders[pair]] + target
        if samples := self.samples:
            errors = TokenErrors.of(self.fighters, samples, self.table.parameters)
            cases = np.array([attackers[pair], defenders[pair]]) * samples.count + pair % samples.count
            # Several lines share each zone on each sample.
            keys, index = np.unique(cases * len(zones.dot) + [ours, theirs], return_inverse=True)
            zones = sampled_zones(zones, keys % len(zones.dot), errors, keys // len(zones.dot))
            ours, theirs = index
        eye, dot = seen.place(zones.dot[ours]), zones.dot[theirs]
        if self.any_round and self.table.edition == "1.5":
            # A squadron's end is the point of its base nearest the other zone, and not its centre.
            toward_us = unit_vectors(nearest_on_chain(seen.place(zones.ring.take(ours, axis=1)), dot) - dot)[0]
            toward_them = unit_vectors(nearest_on_chain(zones.ring.take(theirs, axis=1), eye) - eye)[0]
            eye, dot = eye + zones.radius[ours] * toward_them, dot + zones.radius[theirs] * toward_us
        sides = ((eye - dot) * zones.wedge.take(theirs, axis=1)).imag
        sight = np.where(zones.reflex[theirs], np.maximum(*sides), np.minimum(*sides))
        if screened:
            hopeful = sight >= -TOUCH
            if samples:
                hopeful &= _may_bear(zones, ours, theirs, seen)
                hopeful = hopeful.reshape(-1, samples.count).any(axis=1).repeat(samples.count)
            kept = hopeful.nonzero()[0]
            pair, zone, target, ours, theirs = pair[kept], zone[kept], target[kept], ours[kept], theirs[kept]
            seen, eye, dot, sight = seen[kept], eye[kept], dot[kept], sight[kept]
        distance, source, nearest = self._range(zones, seen, ours, theirs)
        enter, leave = box_stretch(source, nearest, zones.half_size[theirs])
        ends = on[pair].place(np.array((source, nearest, eye, dot)))
        in_reach = distance <= zones.reach[ours] + TOUCH
        return ShotLines(pair, zone, target, distance, in_reach, ends[:2], enter < leave, ends[2:], sight)

    def _range(self, zones: ZoneArrays, seen: Poses, ours: Indices, theirs: Indices) -> Range:
        outer, arc = seen.place(zones.outer.take(ours, axis=1)), zones.arc(ours).placed(seen)
        radius, ring = zones.radius[theirs], zones.ring.take(theirs, axis=1)
        if not self.any_round:
            return range_in_arc(outer, arc, ring, zones.inner.take(theirs, axis=1), facing=True)
        is_round: Flags = radius > 0
        found = []
        if is_round.any():
            found.append(disc_range_in_arc(outer, arc, np.zeros(len(theirs), complex), radius))
        if not (found and is_round.all()):
            found.append(range_in_arc(outer, arc, ring, zones.inner.take(theirs, axis=1), facing=True))
        distance, source, target = (np.where(is_round, *both) for both in zip(found[0], found[-1], strict=True))
        source = source + zones.radius[ours] * unit_vectors(target - source)[0]
        return Range(np.maximum(distance - zones.radius[ours], 0), source, target)

    @cached_property
    def blockers(self) -> list[Ship | Obstacle]:
        return [*self.table.piece_set(Ship).pieces, *self.table.piece_set(Obstacle).pieces]

    def obstruction(self, lines: ShotLines, pairs: Pairs) -> SightCrossings:
        """Find the third ships that sight lines cross, and the obstacles that they cross between the two bases.

        Where the bases touch, that is any obstacle under the point at which they do.
        """
        ships, obstacles = self.table.piece_set(Ship), self.table.piece_set(Obstacle)
        attackers, at, defenders, on = pairs
        starts, ends = lines.sight_line
        parties = np.array((attackers[lines.pair], defenders[lines.pair]))
        own = np.array([ships.index.get(fighter.id, -1) for fighter in self.fighters], np.intp)
        over_ships = crossings(starts, ends, self._layout(ships), own[parties])
        if not obstacles.pieces:
            return SightCrossings(over_ships.line, over_ships.piece)
        # Lengthened a little, the line still has a direction where two squadrons touch.
        between = (on.at - at.at)[lines.pair]
        along = unit_vectors(np.where(np.abs(ends - starts) > _LENGTHENED, ends - starts, between))[0]
        longer = np.array((starts - _LENGTHENED * along, ends + _LENGTHENED * along))
        over = crossings(longer[0], longer[1], self._layout(obstacles))
        if len(over.line):
            pair, line = lines.pair[over.line], longer[:, over.line]
            discs_hide = ~_dust(obstacles.pieces)[over.piece] & discs_hide_obstacles(self.table)
            emerges = self._hidden_share(attackers[pair], at[pair].local(line), discs_hide)
            arrives = 1 - self._hidden_share(defenders[pair], on[pair].local(line[::-1]), discs_hide)
            slack = 4 * TOUCH / np.abs(line[1] - line[0])
            obstructs = np.array([obstacle.obstructs for obstacle in obstacles.pieces])[over.piece]
            over = over.only(obstructs & (over.leave > emerges + slack) & (over.enter < arrives - slack))
        return SightCrossings(
            np.concatenate((over_ships.line, over.line)),
            np.concatenate((over_ships.piece, over.piece + len(ships.pieces))),
        )

    def _layout[P: Piece](self, others: PieceSet[P]) -> Layout:
        return self.samples.layout({p.id: p.outline for p in others.pieces}) if self.samples else others.layout

    def stops(self, across: SightCrossings, attackers: Indices) -> Flags:
        """Say which obstructions forbid the shot, given each line's attacker: a ship cannot attack across dust."""
        return np.asarray(_dust(self.blockers)[across.piece] & (self.zone_counts[attackers[across.line]] > 1))

    def _hidden_share(self, fighters: Indices, line: Points, discs_hide: Flags) -> Floats:
        """Give the share of each line, which starts on its fighter and is in its frame, that hides obstacles.

        A ship's base hides what is under it. Its shield dials and a squadron's base do so only if `discs_hide`.
        """
        half_size = np.array([f.card.base / 2 if isinstance(f, Ship) else 0 for f in self.fighters], complex)[fighters]
        over_base = box_stretch(line[0], line[1], half_size)[1]
        share: Floats = np.where(half_size == 0, _LENGTHENED / np.abs(line[1] - line[0]), over_base)
        if discs_hide.any():
            # Each fighter's discs are repeated to make six, which is a huge ship's number.
            centres, radii = np.array([(f.outline.discs * 6)[:6] for f in self.fighters], complex)[fighters].T
            enter, leave = disc_stretch(line[0] - centres, line[1] - centres, radii.real)
            adjoining: Flags = (enter <= share) & (enter < leave) & discs_hide
            share = np.where(adjoining, np.maximum(leave, share), share).max(axis=0)
        return share


def _may_bear(zones: ZoneArrays, ours: Indices, theirs: Indices, attackers: Poses) -> Flags:
    """Give False where a circle around the defender, in whose frame `attackers` stand, is out of arc or of reach."""
    extents, centres = np.abs(zones.half_size) + zones.radius + TOUCH, attackers.local(0j)
    in_arc = zones.arc(ours).insides(centres[None]).min(axis=0)[0] >= -extents[theirs]
    return np.asarray(in_arc & (np.abs(centres) - extents[ours] - extents[theirs] <= zones.reach[ours]))


def discs_hide_obstacles(table: GameTable) -> bool:
    """Tell whether the players read 1.6 as letting shield dials and squadrons hide obstacles other than dust."""
    return table.edition != "1.5" and table.parameters.rule("covered_obstacles") == "hidden"


def _dust(pieces: Sequence[Piece]) -> Flags:
    return np.array([isinstance(piece, Obstacle) and piece.type == DUST for piece in pieces], bool)
