"""Many samples of one table, each as it might really be."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Final, NamedTuple

import numpy as np

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.outline import Disc, Outline, disc
from searoom.geometry.plane import Flags, Floats, Indices, Points, stretched
from searoom.geometry.pose import Poses
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.parameters import Parameters
from searoom.rulesets.core.table import Piece, Table

#: For each thing that an order may do, the samples on which it does.
type Verdicts = dict[Fact, Flags]
#: The value of each length and number on each sample, by name.
type SampledParameters = Mapping[str, Floats]


@dataclass(frozen=True)
class TableSamples:
    """The uncertain parts of a table. Every array has one entry for each of `count` samples.

    The first sample has no error at all, so its verdicts are those of the ruling.
    """

    count: int
    #: For every piece, by id.
    poses: Mapping[str, Poses]
    #: Every length and number among the parameters, and each of `UncertainSizes.unknowns`.
    parameters: SampledParameters
    #: The next three are as `UncertainSizes` gives them.
    table_size: Points
    stretches: Mapping[Outline, Points]
    disc_growth: Floats | None
    #: The latest layouts. `moved` hands them on, as most pieces stand still from one order to the next.
    _layouts: deque[tuple[list[Poses], Layout]] = field(
        default_factory=lambda: deque(maxlen=4), compare=False, repr=False
    )

    @classmethod
    def exact(cls, table: Table, count: int) -> TableSamples:
        """Give so many copies of a table, with no error in any."""
        poses = {
            id: Poses(np.broadcast_to(piece.pose.at, count), np.broadcast_to(piece.pose.turn, count))
            for id, piece in table.pieces.items()
        }
        figures = {f.name: np.broadcast_to(f.value, count) for f in table.parameters if not isinstance(f.value, str)}
        return cls(count, poses, figures, np.broadcast_to(table.size, count), {}, None)

    def moved(self, name: str, poses: Poses) -> TableSamples:
        """Give the same samples with one piece at other poses."""
        return replace(self, poses={**self.poses, name: poses})

    def only(self, kept: Indices) -> TableSamples:
        """Pick some of the samples."""
        return TableSamples(
            len(kept),
            {name: poses[kept] for name, poses in self.poses.items()},
            {name: values[kept] for name, values in self.parameters.items()},
            self.table_size[kept],
            {outline: stretch[kept] for outline, stretch in self.stretches.items()},
            None if self.disc_growth is None else self.disc_growth[kept],
        )

    def layout(self, outlines: Mapping[str, Outline]) -> Layout:
        """Lay out the outlines of the pieces with these ids, at their sizes and poses on every sample."""
        poses, shapes = [self.poses[name] for name in outlines], tuple(outlines.values())
        for known_poses, known in tuple(self._layouts):
            if known_poses == poses and known.outlines == shapes and known.stretches is self.stretches:
                return known
        layout = Layout(shapes, self.stacked(outlines), self.disc_growth, self.stretches)
        self._layouts.append((poses, layout))
        return layout

    def stacked(self, names: Iterable[str]) -> Poses:
        """Give the poses of the pieces with these ids, with a row for each."""
        poses = [self.poses[name] for name in names]
        at = np.array([p.at for p in poses], complex).reshape(-1, self.count)
        return Poses(at, np.array([p.turn for p in poses], complex).reshape(-1, self.count))


class SampledResult(NamedTuple):
    """What an order does on each sample."""

    after: TableSamples
    #: Works out the verdicts. That can wait, as a later order needs only to know where the pieces are.
    verdicts: Callable[[], Verdicts] = dict


def distinct(indices: Indices) -> list[int]:
    """List the indices that occur, in order. `np.unique` would first import all of `numpy.ma`."""
    found: list[int] = np.bincount(indices).nonzero()[0].tolist()
    return found


def sorted_alike(readings: Sequence[Indices | Flags]) -> Indices:
    """Give each sample a number that it shares with just those on which every reading is the same."""
    columns = np.ascontiguousarray(np.array(readings, np.uint8).T)
    sorts: Indices = np.unique(columns.view(f"V{len(readings)}").ravel(), return_inverse=True)[1]
    return sorts


class UncertainSizes[T: Table = Table]:
    """How the shapes on a table depend on a game's uncertain figures. As it stands, none does."""

    def __init__(self, table: T) -> None:
        self.table: Final = table

    def unknowns(self) -> Mapping[str, float]:
        """Give errors that belong to no figure, by what a player would measure, each with its standard deviation."""
        return {}

    def stretches(self, sampled: SampledParameters) -> Mapping[Outline, Points]:
        """Give, for each outline whose size is uncertain, the factors on its width and its length."""
        return {}

    def guessed_ships(self) -> list[str]:
        """List the ids of the ships whose sizes are guesses."""
        return []

    def disc_growth(self, sampled: SampledParameters) -> Floats | None:
        """Give how much further the discs of an outline stand out, if that varies."""
        return None

    def table_size(self, sampled: SampledParameters) -> Points | complex:
        """Give the table's width and depth."""
        return self.table.size

    def resized(self, piece: Piece, sample: TableSamples) -> Piece:
        """Give a piece the shape that it has on a lone sample."""
        outline, growth = piece.outline, 0.0 if sample.disc_growth is None else float(sample.disc_growth[0])
        by = sample.stretches.get(outline, np.array([1 + 1j]))
        if not outline.ring:
            return replace(piece, outline=disc(2 * outline.radius * float(by[0].real)))
        discs = [Disc(stretched(np.array(at), by).item(), max(radius + growth, 0)) for at, radius in outline.discs]
        return replace(piece, outline=Outline(tuple(stretched(outline.corners, by).tolist()), tuple(discs)))

    def table_on(self, sample: TableSamples) -> T:
        """Build the table as a lone sample of it has it."""
        table = self.table
        figures = [
            replace(f, value=float(sample.parameters[f.name][0])) if f.uncertainty else f for f in table.parameters
        ]
        poses = sample.stacked(table.pieces)
        pieces = [replace(self.resized(p, sample), pose=at) for p, at in zip(table.pieces.values(), poses, strict=True)]
        size = complex(sample.table_size[0])
        return replace(table.with_pieces(*pieces), parameters=Parameters(tuple(figures)), size=size, last_order=None)

    def guessed_discs(self, sampled: SampledParameters, *diameters: str) -> dict[Outline, Points]:
        """Give the stretches of the round pieces whose diameters are these figures."""
        return {disc(self.table.parameters[name]): self.ratio(sampled, name) * (1 + 1j) for name in diameters}

    def ratio(self, sampled: SampledParameters, name: str) -> Floats:
        """Give a figure on each sample, as a multiple of its usual value."""
        return sampled[name] / self.table.parameters[name]
