"""How N moves end, and which of them could Ram. Rulings, previews, odds and plans all come through here."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np

from searoom.geometry.collision.clearance import Layout, clearances
from searoom.geometry.collision.sweep import closest_approaches, first_contacts
from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.dystopian_wars.model.pieces import Feature, GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.movement.navigation import Plotted
from searoom.rulesets.path_moves.hulls import hull_section, inside_quarter
from searoom.rulesets.path_moves.path_results import PathResults, layout_of, sail

#: Millimetres. A ship that starts in contact, and is still in contact after this far, is sliding.
_SLIDE = 1.0


@dataclass(frozen=True, eq=False)
class Moves:
    table: GameTable
    ship: Ship
    plotted: Plotted
    voyages: PathResults
    samples: TableSamples | None
    _run_ups: dict[str, Floats] = field(default_factory=dict)

    @classmethod
    def sailed(
        cls,
        table: GameTable,
        ship: Ship,
        plotted: Plotted,
        starts: Poses | None = None,
        samples: TableSamples | None = None,
    ) -> Moves:
        """From where the ship stands, or from N `starts`. With `worlds`, start n is in world n."""
        paths = Paths(ship.pose.array if starts is None else starts, plotted.legs)
        voyages = sail(table, ship, paths, samples, {mate.id for mate in table.mates(ship)})
        return cls(table, ship, plotted, _as_read(table, voyages, samples), samples)

    @cached_property
    def harmless(self) -> Flags:
        """Which moves are stopped without a Collision."""
        if self.table.parameters.rule("swinging") == "collides":
            return np.zeros(len(self.voyages.when), bool)
        leg, case = self.voyages.leg, np.arange(len(self.voyages.when))
        swinging = (self.plotted.legs.angle != 0) & ~self.plotted.pivoting
        return np.asarray(swinging[leg, case % swinging.shape[1]])

    @cached_property
    def meetings(self) -> tuple[Indices, Indices]:
        """Each collision with an enemy: its index among the voyages' `solids`, and the move."""
        other, case = (self.voyages.touched & ~self.harmless).nonzero()
        enemy = np.zeros(len(self.voyages.solids), bool)
        for i in set(other.tolist()):
            enemy[i] = is_enemy(self.ship, self.voyages.solids[i])
        return other[enemy[other]], case[enemy[other]]

    def run_up(self, edition: str) -> Floats:
        """Of each meeting."""
        if edition not in self._run_ups:
            case = self.meetings[1]
            plotted = self.plotted if len(self.plotted.legs) == 1 else self.plotted.only(case)
            self._run_ups[edition] = run_up(
                self.table, edition, plotted, self.voyages.when[case], self.voyages.leg[case]
            )
        return self._run_ups[edition]

    def in_arc(self, edition: str) -> Flags:
        """Whether each meeting passes the test of the Fore arc."""
        if edition == "diary":
            return inside_quarter("front", self.voyages.ends[self.meetings[1]].local(self._met.at)) >= -TOUCH
        fore = self.touches(front=True)
        return fore if self.table.parameters.rule("edge_contact") == "any part" else fore & ~self.touches(front=False)

    def allowed(self, edition: str) -> Flags:
        """Whether each meeting may be a Ram."""
        pivoted = self.plotted.pivoting[self.voyages.leg[self.meetings[1]], self.meetings[1] % len(self.plotted.legs)]
        return np.asarray(is_enough(self.table, self.run_up(edition)) & self.in_arc(edition) & ~pivoted)

    @cached_property
    def impacts(self) -> list[tuple[float, bool]]:
        """Of each meeting: the distance that earns dice, and whether the ship is in the enemy's Fore arc."""
        bow_on = inside_quarter("front", self._met.local(self.voyages.ends.at[self.meetings[1]])) >= -TOUCH
        return list(zip(self.run_up("4.00").tolist(), bow_on.tolist(), strict=True))

    @cached_property
    def _met(self) -> Poses:
        """The enemy's pose at each meeting."""
        (other, case), poses = self.meetings, self.voyages.layout.poses
        return poses[other, case % poses.at.shape[1]]

    @cached_property
    def rams(self) -> Indices:
        """For each move, its first meeting that may be a Ram, or -1."""
        first = np.full(len(self.voyages.when), -1)
        allowed = np.flatnonzero(self.allowed(self.table.edition))[::-1]
        first[self.meetings[1][allowed]] = allowed
        return first

    @cached_property
    def struck(self) -> Indices:
        """For each move, the piece that it may Ram or else the first that it runs into, or -1."""
        return np.where(self.rams < 0, self.voyages.struck, np.append(self.meetings[0], -1)[self.rams])

    @cached_property
    def waters(self) -> list[Feature]:
        """The features that do harm without being run into."""
        return [feature for feature in self.table.all(Feature) if feature.rim or not feature.blocks]

    @cached_property
    def wading(self) -> Floats:
        """With shape (waters, N): how far inside each the move is known to come. Below zero, it keeps out."""
        outline, paths = self.ship.outline, self.voyages.paths_sailed
        if not self.waters:
            return np.empty((0, len(paths)))
        layout = layout_of(self.waters, self.samples)
        rims = np.array([[feature.rim] for feature in self.waters])
        depth: Floats = rims - closest_approaches(outline, paths, layout, rims.max()).gap
        if len(solid := [i for i, feature in enumerate(self.waters) if feature.blocks]) < len(self.waters):
            entered = np.isfinite(first_contacts(outline, paths, layout, solid))
            depth[entered | (clearances(outline, paths.nodes[0], layout) < -TOUCH)] = 0
        return depth

    @cached_property
    def touches_hazard(self) -> Flags:
        return np.asarray((self.wading >= -TOUCH) & ~self.voyages.off_table)

    def touches(self, front: bool) -> Flags:
        """Whether, at each meeting, the hull is in contact with the enemy in its Fore arc, or outside it."""
        return self._fore_touches if front else self._touches(front=False)

    @cached_property
    def _fore_touches(self) -> Flags:
        return self._touches(front=True)

    def _touches(self, front: bool) -> Flags:
        other, case = self.meetings
        voyages, touches = self.voyages, np.zeros(len(other), bool)
        for i in set(other.tolist()):
            mine = other == i
            layout = Layout([voyages.solids[i].outline], self._met[None, mine])
            for part in hull_section(self.ship.outline, front).outlines:
                touches[mine] |= clearances(part, voyages.ends[case[mine]], layout)[0] <= 2 * TOUCH
        return touches


def run_up(table: GameTable, edition: str, plotted: Plotted, when: Floats, leg: Indices) -> Floats:
    """The distance that counts toward a Ram at each of N moments, each on a stated leg."""
    legs = plotted.legs
    done = legs.run.imag * legs.shares(when)
    numbers = np.arange(len(done))[:, None]
    restarts = plotted.pivoting if edition != "diary" or _any_run(table) else legs.angle != 0
    counts = numbers > np.where(restarts & (numbers <= leg), numbers, -1).max(axis=0)
    if edition == "diary":
        return np.asarray((done * counts).max(axis=0, initial=0))
    return np.asarray((np.abs(done) * counts).sum(axis=0))


def _any_run(table: GameTable) -> bool:
    return table.parameters.rule("diary_run_up") == "any run"


def is_enough(table: GameTable, distance: Floats) -> Flags:
    return distance >= table.parameters["ram_run_up"] - TOUCH


def _as_read(table: GameTable, voyages: PathResults, samples: TableSamples | None) -> PathResults:
    """With a scenario's own readings of the assumed rules."""
    ship, paths, rule = voyages.ship, voyages.paths, table.parameters.rule
    when, touched = voyages.when, voyages.touched
    if rule("unit_mate_stop") == "any model":
        on_mate, solid = touched[list(voyages.passable)].any(axis=0), sail(table, ship, paths, samples)
        when, touched = np.where(on_mate, solid.when, when), np.where(on_mate, solid.touched, touched)
    if rule("sliding") == "collides":
        first = Legs(paths.legs.run[:1], paths.legs.angle[:1], paths.legs.pivot[:1]).swept(ship.outline.radius)
        soon = paths.at(_SLIDE / np.maximum(first, _SLIDE))
        gaps = [np.abs(clearances(ship.outline, poses, voyages.layout)) for poses in (paths.nodes[0], soon)]
        slides = (np.maximum(*gaps) <= TOUCH) & (first > 0)
        slides[[voyages.own, *voyages.passable]] = False
        when, touched = np.where(slides.any(axis=0), 0, when), np.where(slides.any(axis=0), slides, touched)
    if rule("same_instant") == "first listed":
        touched = touched & (touched.cumsum(axis=0) == 1)
    if touched is voyages.touched:
        return voyages
    return replace(voyages, when=when, touched=touched, off_table=voyages.off_table & ~touched.any(axis=0))
