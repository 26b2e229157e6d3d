"""The ways in which a real table may differ from its file, and random tables drawn from them."""

import cmath
import math
from dataclasses import replace
from functools import cache, cached_property
from random import Random
from statistics import NormalDist

import numpy as np

from searoom.geometry.collision.clearance import Layout, largest_factor, overlapping
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, read_only
from searoom.geometry.pose import Poses, clockwise
from searoom.rulesets.core import names
from searoom.rulesets.core.samples import TableSamples, UncertainSizes
from searoom.rulesets.core.solids import near_pairs, solids
from searoom.rulesets.core.table import Piece, Table

#: Pieces further apart than this many standard deviations are taken never to start overlapping.
REACH = 4
#: Samples with an overlap are simply dropped while this share of them is left.
ENOUGH = 0.4
#: A crowd that fits together in fewer samples than this is moved as one block.
PACKED = 0.04

Crowd = list[tuple[Piece, Piece]]


class MeasuringErrors:
    """The errors of measurement on one table. They are arrays with a column for each sample, in standard deviations.

    Each piece has three rows, for x, y and heading. Then come the uncertain figures, the game's other unknowns, and
    the errors that pieces share, from a photo or from being measured one from another.
    """

    def __init__(self, sizes: UncertainSizes) -> None:
        self.sizes, self.start = sizes, sizes.table
        self.rows = {name: 3 * i for i, name in enumerate(self.start.pieces)}
        scale = self.start.tolerance.components
        self.figures = [figure for figure in self.start.parameters if figure.uncertainty * scale]
        self._random = np.random.default_rng(self.start.seed % 2**64)
        self.unknowns = sizes.unknowns()
        self._shared = max((self.start.tolerance_of(p).shared for p in self.start.pieces.values()), key=len, default=())
        self.shared = len(self._shared)

    @cached_property
    def names(self) -> list[str]:
        """For each row, what a player would measure."""
        poses = [phrase for name in self.rows for phrase in [f"where {name} stands"] * 2 + [f"the heading of {name}"]]
        figures = [figure.phrase for figure in self.figures]
        return [*poses, *figures, *self.unknowns, *(error.source for error in self._shared)]

    def samples(self, errors: Floats) -> TableSamples:
        """Build the tables that some errors give."""
        pieces, shared = list(self.start.pieces.values()), errors[len(errors) - self.shared :]
        poses = _poses(self.start, pieces, errors[: 3 * len(pieces)], shared)
        return replace(self._sizes(errors), poses={piece.id: poses[i] for i, piece in enumerate(pieces)})

    def evenly_spread(self, count: int) -> Floats:
        """Draw a few errors with no regard to whether pieces overlap. The first sample has none.

        Each row takes the same evenly spaced quantiles in its own order, which steadies a chance from few samples.
        """
        errors = np.zeros((len(self.names), count))
        errors[:, 1:] = _normal_quantiles(count - 1)
        self._random.permuted(errors[:, 1:], axis=1, out=errors[:, 1:])
        return errors

    def draw(self, count: int, exactly: bool = False) -> tuple[Floats, list[str]]:
        """Draw samples in which no pieces start overlapping, with notes on how they were found.

        There may be fewer than `count`, unless it is wanted `exactly`. The first has no error.
        """
        drawn = math.ceil(count / ENOUGH) if exactly and self._crowds else count
        errors = self._random.standard_normal((len(self.names), drawn))
        errors[:, 0] = 0
        sizes, kept, notes = self._sizes(errors), np.ones(drawn, bool), []
        for crowd in self._crowds:
            pieces = list({piece.id: piece for pair in crowd for piece in pair}.values())
            rows = np.concatenate([np.r_[self._rows(piece)] for piece in pieces])
            wrong = self._overlapping(crowd, errors, sizes, np.flatnonzero(kept)[1:])
            if len(wrong) > (1 - PACKED) * kept.sum() and len(pieces) > 2:
                self._as_block(pieces, errors)
                shown = names.listed([piece.id for piece in pieces[:5]] + (["others"] if pieces[5:] else []))
                notes.append(f"{shown} are packed too tightly to shift alone, so they are moved as one block.")
                wrong = self._overlapping(crowd, errors, sizes, np.flatnonzero(kept)[1:])
            else:
                # Many crowds seldom all come right at once. They are independent, so one can be drawn again alone.
                mended = len(wrong)
                while kept.sum() - len(wrong) < ENOUGH * drawn and mended > len(wrong) * PACKED / 2:
                    errors[rows[:, None], wrong] = self._random.standard_normal((len(rows), len(wrong)))
                    before, wrong = wrong, self._overlapping(crowd, errors, sizes, wrong)
                    mended = len(before) - len(wrong)
            if len(wrong) > (1 - PACKED) * kept.sum():
                notes.append(f"{pieces[0].id} and what is beside it start overlapping on most of the possible tables.")
            else:
                kept[wrong] = False
        return errors if kept.all() and drawn == count else errors[:, np.flatnonzero(kept)[:count]], notes

    def possible(self, errors: Floats) -> Flags:
        """Say in which samples no pieces start overlapping."""
        pairs = [pair for crowd in self._crowds for pair in crowd]
        possible = np.ones(errors.shape[1], bool)
        if pairs:
            possible[self._overlapping(pairs, errors, self._sizes(errors), np.arange(1, len(possible)))] = False
        return possible

    @property
    def too_vague(self) -> bool:
        """Whether the tolerance is so wide that most pieces could overlap."""
        return self._near_pairs is None

    def _rows(self, piece: Piece) -> slice:
        return slice(self.rows[piece.id], self.rows[piece.id] + 3)

    def _sizes(self, errors: Floats) -> TableSamples:
        """Build all of the samples but the poses."""
        count, scale = errors.shape[1], self.start.tolerance.components
        usual = {figure.name: figure.value for figure in self.start.parameters if figure.kind != "rule"}
        steady = np.broadcast_to(np.array([[*usual.values()]], float).T, (len(usual), count))
        values = dict(zip(usual, steady, strict=True))
        spreads = [(figure.value, figure.uncertainty, *figure.allowed) for figure in self.figures]
        spreads += [(0, spread, -math.inf, math.inf) for spread in self.unknowns.values()]
        middle, spread, least, most = np.array(spreads, float).reshape(-1, 4).T[..., None]
        varied = (middle + spread * scale * errors[3 * len(self.rows) :][: len(spreads)]).clip(least, most)
        values.update(zip([*(figure.name for figure in self.figures), *self.unknowns], varied, strict=True))
        stretches = {shape: by for shape, by in self.sizes.stretches(values).items() if (by != 1 + 1j).any()}
        table_size = np.broadcast_to(self.sizes.table_size(values), count)
        return TableSamples(count, {}, values, table_size, stretches, self.sizes.disc_growth(values))

    def _overlapping(self, pairs: Crowd, errors: Floats, sizes: TableSamples, among: Indices) -> Indices:
        """Find those of the samples `among` in which some pair overlaps."""
        groups: dict[str, list[Piece]] = {}
        for a, b in pairs:
            groups.setdefault(a.id, [a]).append(b)
        apart = np.ones(len(among), bool)
        for pieces in groups.values():
            # In a tight pack few samples are left after the first pieces.
            if len(left := among[apart]):
                rows = np.array([self.rows[piece.id] + np.arange(3) for piece in pieces]).reshape(-1, 1)
                poses = _poses(self.start, pieces, errors[rows, left], errors[len(errors) - self.shared :, left])
                growth = None if sizes.disc_growth is None else sizes.disc_growth[left]
                outlines = [piece.outline for piece in pieces]
                stretches = {shape: sizes.stretches[shape][left] for shape in outlines if shape in sizes.stretches}
                apart[apart] = ~overlapping(outlines[0], poses[0], Layout(outlines[1:], poses[1:], growth, stretches))
        return among[~apart]

    def _as_block(self, pieces: list[Piece], errors: Floats) -> None:
        """Give the pieces one shift, as small as the best known of them allows, and no turn."""
        spreads = [self.start.tolerance_of(piece).own.position for piece in pieces]
        shift = errors[self._rows(pieces[0])] * [[min(spreads)], [min(spreads)], [0]]
        for piece, spread in zip(pieces, spreads, strict=True):
            errors[self._rows(piece)] = shift / (spread or 1)

    @cached_property
    def _near_pairs(self) -> list[tuple[int, int]] | None:
        """The pairs of solid pieces that an error could overlap, or None if there are too many."""
        pieces, largest = solids(self.start), self._sizes(np.full((len(self.names), 1), float(REACH)))
        reaches = []
        for piece in pieces:
            known, outline = self.start.tolerance_of(piece), piece.outline
            errors = [REACH * known.position, REACH * math.radians(known.heading) * outline.radius]
            if largest.disc_growth is not None and outline.ring:
                errors.append(float(largest.disc_growth[0]))
            if outline in largest.stretches:
                errors.append((float(largest_factor(largest.stretches[outline])) - 1) * outline.radius)
            reaches.append(math.hypot(*errors))
        pairs: list[tuple[int, int]] = []
        for batch in near_pairs(pieces, reaches):
            pairs += batch
            if len(pairs) > 10 * len(pieces) + 100:
                return None
        return pairs

    @cached_property
    def _crowds(self) -> list[Crowd]:
        """The pairs that an error could overlap, gathered so that no piece is in two crowds."""
        pieces, pairs = solids(self.start), self._near_pairs or []
        crowd_of = np.arange(len(pieces))
        for i, j in pairs:
            crowd_of[crowd_of == crowd_of[j]] = crowd_of[i]
        crowds: dict[int, Crowd] = {}
        for i, j in pairs:
            crowds.setdefault(int(crowd_of[i]), []).append((pieces[i], pieces[j]))
        return list(crowds.values())


def aligned(samples: TableSamples, table: Table) -> TableSamples:
    """Bring samples up to date with a table. A piece that was set down by hand keeps its error; a new one gets one."""
    changed: dict[str, Poses] = {}
    for name, piece in table.pieces.items():
        pose, poses = piece.pose, samples.poses.get(name)
        if poses is None:
            random = np.random.default_rng(Random(f"{table.seed}/{name}").getrandbits(64))
            errors = random.standard_normal((3, samples.count))
            errors[:, 0] = 0
            changed[name] = _poses(table, [piece], errors, errors[:0])[0]
        elif not (abs(poses.at.item(0) - pose.at) < TOUCH and cmath.isclose(poses.turn.item(0), pose.turn)):
            changed[name] = Poses(poses.at - poses.at[0] + pose.at, poses.turn / poses.turn[0] * pose.turn)
    return replace(samples, poses={**samples.poses, **changed}) if changed else samples


@cache
def _normal_quantiles(count: int) -> Floats:
    return read_only(np.array([NormalDist().inv_cdf((i + 0.5) / count) for i in range(count)]))


def _poses(table: Table, pieces: list[Piece], errors: Floats, shared: Floats) -> Poses:
    """Place each piece on each sample, given three rows of errors for each and the rows that pieces share."""
    tolerances, usual = [table.tolerance_of(piece) for piece in pieces], Poses.of([piece.pose for piece in pieces])
    owns = [known.own if known.shared else known for known in tolerances]
    position, heading = np.array([(own.position, own.heading) for own in owns]).reshape(-1, 2).T[..., None]
    shifts, degrees = position * (errors[::3] + 1j * errors[1::3]), heading * errors[2::3]
    for i, known in enumerate(tolerances):
        for error, row in zip(known.shared, shared, strict=False):
            shifts[i] += error.shift * row
            degrees[i] += error.turn * row
    return Poses(usual.at[:, None] + shifts, usual.turn[:, None] * clockwise(degrees))
