"""The ways in which a real table may differ from its file, and random tables drawn from them."""

import math
from dataclasses import replace
from functools import cached_property

import numpy as np

from searoom.geometry.collision.clearance import Layout, overlapping
from searoom.geometry.outline import Disc, Outline
from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses, clockwise
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.file.placement import near_pairs, solids
from searoom.scenarios.scenario import Scenario

#: Pieces further apart than this many standard deviations are taken never to start overlapping.
REACH = 5
#: Samples with an overlap are simply dropped while this share of them is left.
ENOUGH = 0.4
#: A crowd that fits together in fewer samples than this is moved as one block.
PACKED = 0.04

Crowd = list[tuple[Piece, Piece]]


class MeasuringErrors:
    """The errors of measurement on one table. They are arrays with a column for each sample, in standard deviations.

    Each piece has three rows, for x, y and heading. One for each uncertain figure follows.
    """

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.start = scenario, scenario.start
        self.rows = {name: 3 * i for i, name in enumerate(self.start.pieces)}
        self.parameters = [
            figure for figure in self.start.parameters if figure.uncertainty * self.start.tolerance.components
        ]

    @property
    def names(self) -> list[str]:
        """For each row, what a player would measure."""
        poses = [phrase for name in self.rows for phrase in [f"where {name} stands"] * 2 + [f"the heading of {name}"]]
        return poses + [f"the figure {figure.name}" for figure in self.parameters]

    def samples(self, errors: Floats) -> TableSamples:
        poses = {name: self._poses(piece, errors[self._rows(piece)]) for name, piece in self.start.pieces.items()}
        return TableSamples(errors.shape[1], poses, self._parameter_values(errors))

    def table(self, errors: Floats) -> Table:
        """Build the starting table of one sample."""
        start, sample, disc_growth = self.start, self.samples(errors[:, None]), self._disc_growth(errors[:, None])
        values = {figure.name: float(sample.parameters[figure.name][0]) for figure in self.parameters}
        parameters = Parameters(tuple(replace(f, value=values.get(f.name, f.value)) for f in start.parameters))
        pieces = [
            replace(piece, pose=sample.poses[name].pose(0), outline=_with_grown_discs(piece.outline, disc_growth))
            for name, piece in start.pieces.items()
        ]
        return replace(start.with_pieces(*pieces), parameters=parameters)

    def draw(self, count: int) -> tuple[Floats, list[str]]:
        """Draw up to `count` samples in which no pieces start overlapping, and notes on how they were found."""
        random = np.random.default_rng(self.start.seed % 2**64)
        errors = random.standard_normal((3 * len(self.rows) + len(self.parameters), count))
        disc_growth, kept, notes = self._disc_growth(errors), np.ones(count, bool), []
        for crowd in self._crowds:
            pieces = list({piece.id: piece for pair in crowd for piece in pair}.values())
            rows = np.concatenate([self._rows(piece) for piece in pieces])
            wrong = self._overlapping(crowd, errors, disc_growth, np.flatnonzero(kept))
            if len(wrong) > (1 - PACKED) * kept.sum() and len(pieces) > 2:
                self._as_block(pieces, errors)
                shown = names.listed([piece.id for piece in pieces[:5]] + (["others"] if pieces[5:] else []))
                notes.append(f"{shown} are packed too tightly to shift alone, so they are moved as one block.")
                wrong = self._overlapping(crowd, errors, disc_growth, np.flatnonzero(kept))
            else:
                # Many crowds seldom all come right at once. They are independent, so one can be drawn again alone.
                mended = len(wrong)
                while kept.sum() - len(wrong) < ENOUGH * count and mended > len(wrong) * PACKED / 2:
                    errors[rows[:, None], wrong] = random.standard_normal((len(rows), len(wrong)))
                    before, wrong = wrong, self._overlapping(crowd, errors, disc_growth, wrong)
                    mended = len(before) - len(wrong)
            kept[wrong] = False
        if not kept.any():
            raise ScenarioError("in every sample, pieces start overlapping.", "Ask for more samples.")
        return errors if kept.all() else errors[:, kept], notes

    def possible(self, errors: Floats) -> Flags:
        pairs = [pair for crowd in self._crowds for pair in crowd]
        every = np.arange(errors.shape[1])
        return ~np.isin(every, self._overlapping(pairs, errors, self._disc_growth(errors), every))

    def _rows(self, piece: Piece) -> Indices:
        return np.arange(self.rows[piece.id], self.rows[piece.id] + 3)

    def _poses(self, piece: Piece, errors: Floats) -> Poses:
        known, (x, y, turn) = self.start.tolerance_of(piece), errors
        return Poses(piece.pose.at + known.position * (x + 1j * y), piece.pose.turn * clockwise(known.heading * turn))

    def _parameter_values(self, errors: Floats) -> dict[str, Floats]:
        values = {f.name: np.full(errors.shape[1], f.value) for f in self.start.parameters if f.kind != "rule"}
        for figure, row in zip(self.parameters, errors[3 * len(self.rows) :], strict=True):
            spread = figure.uncertainty * self.start.tolerance.components
            values[figure.name] = np.clip(values[figure.name] + spread * row, *figure.allowed)
        return values

    def _disc_growth(self, errors: Floats) -> Floats | None:
        return self.scenario.game.disc_growth(
            self.start, TableSamples(errors.shape[1], {}, self._parameter_values(errors))
        )

    def _overlapping(self, pairs: Crowd, errors: Floats, disc_growth: Floats | None, among: Indices) -> Indices:
        """Find those of the samples `among` in which some pair overlaps."""
        apart = np.ones(len(among), bool)
        for a, b in pairs:
            if len(left := among[apart]):
                ours, theirs = (self._poses(piece, errors[np.ix_(self._rows(piece), left)]) for piece in (a, b))
                layout = Layout([b.outline], theirs[None], None if disc_growth is None else disc_growth[left])
                apart[apart] = ~overlapping(a.outline, ours, layout)
        return among[~apart]

    def _as_block(self, pieces: list[Piece], errors: Floats) -> None:
        """Give the pieces one shift, as small as the best known of them allows, and no turn."""
        spreads = [self.start.tolerance_of(piece).position for piece in pieces]
        shift = errors[self._rows(pieces[0])] * [[min(spreads)], [min(spreads)], [0]]
        for piece, spread in zip(pieces, spreads, strict=True):
            errors[self._rows(piece)] = shift / (spread or 1)

    @cached_property
    def _crowds(self) -> list[Crowd]:
        """The pairs that an error could overlap, gathered so that no piece is in two crowds."""
        pieces, table = solids(self.start), self.start
        disc_growth = self._disc_growth(np.full((3 * len(self.rows) + len(self.parameters), 1), float(REACH)))
        reaches = [
            REACH * math.hypot(known.position, math.radians(known.heading) * piece.outline.radius)
            + (0 if disc_growth is None or not piece.outline.ring else abs(float(disc_growth[0])))
            for piece in pieces
            for known in [table.tolerance_of(piece)]
        ]
        pairs = [pair for batch in near_pairs(pieces, reaches) for pair in batch]
        if len(pairs) > 10 * len(pieces) + 100:
            raise ScenarioError("the tolerance is so wide that most pieces could overlap.", "Check its unit.")
        crowd_of = np.arange(len(pieces))
        for i, j in pairs:
            crowd_of[crowd_of == crowd_of[j]] = crowd_of[i]
        crowds: dict[int, Crowd] = {}
        for i, j in pairs:
            crowds.setdefault(int(crowd_of[i]), []).append((pieces[i], pieces[j]))
        return list(crowds.values())


def _with_grown_discs(outline: Outline, disc_growth: Floats | None) -> Outline:
    """Give an outline as the `Layout` of one sample has it."""
    if disc_growth is None or not outline.ring:
        return outline
    return Outline(outline.ring, tuple(Disc(c, max(radius + float(disc_growth[0]), 0)) for c, radius in outline.discs))
