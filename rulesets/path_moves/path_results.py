"""Sailing N moves at once, each as far as its first contact. A ruling, a preview and the odds all come through here."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.collision.sweep import INSTANT, closest_approaches, first_contacts, table_exits
from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, stretched
from searoom.geometry.pose import Poses
from searoom.rulesets.core.results import Outcome
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.core.table import Piece, Table


@dataclass(frozen=True, eq=False)
class PathResults:
    """How each of N moves of one ship ends."""

    table: Table
    ship: Piece
    #: As ordered, whatever is in the way.
    paths: Paths
    #: The M solid pieces, their layout, and the indices of the ship itself and of those that it may pass through.
    solids: Sequence[Piece]
    layout: Layout
    own: int
    passable: Sequence[int]
    #: The moment at which each move ends.
    when: Floats
    #: With shape (M, N): all that each move runs into at that moment.
    touched: Flags
    off_table: Flags
    #: The indices of the solid pieces that do not stop it, wherever it ends.
    ignored: Sequence[int] = ()

    @cached_property
    def ends(self) -> Poses:
        return self.paths.at(self.when)

    @cached_property
    def collided(self) -> Flags:
        return np.asarray(self.touched.any(axis=0))

    @cached_property
    def struck(self) -> Indices:
        """The index in `solids` of the first piece touched, or -1."""
        return np.where(self.collided, self.touched.argmax(axis=0), -1)

    @cached_property
    def leg(self) -> Indices:
        """The leg on which each move ended."""
        return np.minimum(self.when.astype(np.intp), len(self.paths.legs.run) - 1)

    @cached_property
    def travelled(self) -> Floats:
        return self.paths.legs.travelled(self.when)

    @cached_property
    def paths_sailed(self) -> Paths:
        """The paths as far as they went."""
        return self.paths.until(self.when) if (self.when < len(self.paths.legs.run)).any() else self.paths

    def outcomes(self) -> list[tuple[Outcome, str, str | None]]:
        """For a preview, of each move: its outcome, its summary, and the id of any ship that it runs into."""
        endings: list[tuple[Outcome, str, str | None]] = [
            ("collision", f"collides with {other.id}", other.id if other.group == "ships" else None)
            for other in self.solids
        ]
        endings += [("off-table", "leaves the table", None), ("clear", "clear", None)]
        return [endings[i] for i in np.where(self.off_table, -2, self.struck).tolist()]


def sail(
    table: Table,
    ship: Piece,
    paths: Paths,
    samples: TableSamples | None = None,
    passable: Collection[str] = (),
    arriving: bool = True,
    ignored: Collection[str] = (),
    ignored_in: Mapping[str, Flags] = frozendict(),
) -> PathResults:
    """Stop each path at the first solid piece or the table's edge. With `samples`, path n is in sample n.

    The ship goes through the pieces whose ids are `passable`, but if it would end on one, it stops where it first
    touched it. Those that are `ignored` never stop it, and those in `ignored_in` do not on the paths that it flags.
    `arriving` is as for `first_contacts`.
    """
    solids, index = table.solids.pieces, table.solids.index
    own, layout = index[ship.id], layout_of(solids, samples) if samples else table.solids.layout
    skipped = sorted({index[name] for name in ignored if name in index} - {own})
    through = sorted({index[name] for name in passable if name in index} - {own, *skipped})
    meets = first_contacts(ship.outline, paths, layout, [own, *skipped], arriving)
    for name, flagged in ignored_in.items():
        meets[index[name], flagged] = np.inf
    meets_passable = meets[through]
    meets[through] = np.inf
    growth = samples.table_size - table.size if samples else 0j
    leaves = table_exits(ship.outline, paths, table.bounds, layout.stretches.get(ship.outline), growth)
    when = np.minimum(meets.min(axis=0, initial=len(paths.legs.run)), leaves)
    for _ in through:
        passed = layout_of([solids[i] for i in through], samples)
        ends_on = (clearances(ship.outline, paths.at(when), passed) <= TOUCH) & (when < leaves)
        if arriving and (flush := ends_on & (meets_passable > when + INSTANT)).any():
            np.minimum(meets_passable, _first_flush_touch(ship.outline, paths, passed), out=meets_passable, where=flush)
        if not (stops := ends_on & (meets_passable <= when + INSTANT) & np.isinf(meets[through])).any():
            break
        # Stopping short of one may leave it on another, so look again.
        meets[through] = np.where(stops, meets_passable, meets[through])
        when = np.minimum(when, meets[through].min(axis=0))
    touched = meets <= when + INSTANT
    off_table = (leaves <= when) & ~touched.any(axis=0)
    return PathResults(table, ship, paths, solids, layout, own, through, when, touched, off_table, skipped)


def paths_of(ship: Piece, starts: Poses, legs: Legs, samples: TableSamples | None) -> Paths:
    """Lay out a ship's moves. On a sample where its hull has another size, it turns about another point."""
    if samples and (stretch := samples.stretches.get(ship.outline)) is not None:
        legs = legs[np.arange(samples.count) % len(legs)]
        legs = Legs(legs.run, legs.angle, stretched(legs.pivot, stretch))
    return Paths(starts, legs)


def _first_flush_touch(outline: Outline, paths: Paths, layout: Layout) -> Floats:
    """Find when each path first touches each piece that it starts apart from, if only flush; infinite for never."""
    gap, when = closest_approaches(outline, paths, layout, TOUCH)
    apart = clearances(outline, paths.nodes[0], layout) > TOUCH
    # Just short, so that a touch at the end of a leg is not taken for one at the start of the next.
    return np.where(apart & (gap <= TOUCH), when - 1e-13, np.inf)


def layout_of(pieces: Sequence[Piece], samples: TableSamples | None = None) -> Layout:
    """Give the shapes and poses of some pieces, as they stand or in each of the samples."""
    if samples:
        return samples.layout({piece.id: piece.outline for piece in pieces})
    return Layout([piece.outline for piece in pieces], Poses.of([piece.pose for piece in pieces]))
