"""How N moves end, and which of them could Ram. Rulings, previews, odds and plans all come through here."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from searoom.geometry.collision.clearance import clearances
from searoom.geometry.collision.sweep import closest_approaches, first_contacts
from searoom.geometry.motion.paths import Legs
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.dystopian_wars.model.pieces import Feature, GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.movement.contacts import EnemyContacts
from searoom.rulesets.dystopian_wars.movement.navigation import PlottedMoves
from searoom.rulesets.dystopian_wars.movement.ram_check import RamVerdicts, ram_check
from searoom.rulesets.path_moves.path_results import PathResults, layout_of, paths_of, sail

#: Millimetres. A ship that starts in contact, and is still in contact after this far, is sliding.
_SLIDE = 1.0


@dataclass(frozen=True, eq=False)
class SailingResults:
    """How each of N moves of one ship ends, with what this game adds to the paths: Rams and hazards."""

    table: GameTable
    ship: Ship
    plotted: PlottedMoves
    path_results: PathResults
    samples: TableSamples | None

    @classmethod
    def of(
        cls,
        table: GameTable,
        ship: Ship,
        plotted: PlottedMoves,
        starts: Poses | None = None,
        samples: TableSamples | None = None,
    ) -> SailingResults:
        """Sail from where the ship stands, or from N `starts`. With `samples`, start n is in sample n."""
        paths = paths_of(ship, ship.pose.array if starts is None else starts, plotted.legs, samples)
        results = sail(table, ship, paths, samples, {mate.id for mate in table.unit_mates(ship)})
        return cls(table, ship, plotted, _apply_house_rules(table, results, samples), samples)

    @cached_property
    def harmless(self) -> Flags:
        """Which moves are stopped without a Collision."""
        leg, swinging = self.path_results.leg, self.plotted.swinging
        if self.table.parameters.rule("swinging") == "collides":
            return np.zeros(len(leg), bool)
        return np.asarray(swinging[leg, np.arange(len(leg)) % swinging.shape[1]])

    @cached_property
    def contacts(self) -> EnemyContacts:
        results = self.path_results
        solid, move = (results.touched & ~self.harmless).nonzero()
        enemy = np.zeros(len(results.solids), bool)
        for i in set(solid.tolist()):
            enemy[i] = is_enemy(self.ship, results.solids[i])
        return EnemyContacts(self.table, self.plotted, results, solid[enemy[solid]], move[enemy[solid]])

    @cached_property
    def ram_verdicts(self) -> RamVerdicts:
        return ram_check(self.contacts, self.table.edition)

    @cached_property
    def rams(self) -> Indices:
        """For each move, the index of its first contact that may be a Ram, or -1."""
        first = np.full(len(self.path_results.when), -1)
        allowed = np.flatnonzero(self.ram_verdicts.allowed)[::-1]
        first[self.contacts.move[allowed]] = allowed
        return first

    @cached_property
    def struck(self) -> Indices:
        """For each move, the piece that it may Ram or else the first that it runs into, or -1."""
        return np.where(self.rams < 0, self.path_results.struck, np.append(self.contacts.solid, -1)[self.rams])

    @cached_property
    def hazards(self) -> tuple[Feature, ...]:
        """The features that do harm without being run into."""
        return tuple(feature for feature in self.table.all(Feature) if feature.rim or not feature.blocks)

    @cached_property
    def hazard_depths(self) -> Floats:
        """How far inside each hazard each move is known to come, with shape (hazards, N). Below zero, it keeps out."""
        if not self.hazards:
            return np.empty((0, len(self.path_results.when)))
        outline, paths = self.ship.outline, self.path_results.paths_sailed
        layout = layout_of(self.hazards, self.samples)
        rims = np.array([[feature.rim] for feature in self.hazards])
        depth: Floats = rims - closest_approaches(outline, paths, layout, rims.max()).gap
        if len(solid := [i for i, feature in enumerate(self.hazards) if feature.blocks]) < len(self.hazards):
            entered = np.isfinite(first_contacts(outline, paths, layout, solid))
            depth[entered | (clearances(outline, paths.nodes[0], layout) < -TOUCH)] = 0
        return depth

    @cached_property
    def touches_hazard(self) -> Flags:
        return np.asarray((self.hazard_depths >= -TOUCH) & ~self.path_results.off_table)


def _apply_house_rules(table: GameTable, results: PathResults, samples: TableSamples | None) -> PathResults:
    """Change the results where a scenario reads an assumed rule in its other way."""
    ship, paths, rule = results.ship, results.paths, table.parameters.rule
    when, touched = results.when, results.touched
    if rule("unit_mate_stop") == "any model":
        on_mate, solid = touched[list(results.passable)].any(axis=0), sail(table, ship, paths, samples)
        when, touched = np.where(on_mate, solid.when, when), np.where(on_mate, solid.touched, touched)
    if rule("sliding") == "collides":
        first = Legs(paths.legs.run[:1], paths.legs.angle[:1], paths.legs.pivot[:1]).swept(ship.outline.radius)
        soon = paths.at(_SLIDE / np.maximum(first, _SLIDE))
        gaps = [np.abs(clearances(ship.outline, poses, results.layout)) for poses in (paths.nodes[0], soon)]
        slides = (np.maximum(*gaps) <= TOUCH) & (first > 0)
        slides[[results.own, *results.passable]] = False
        when, touched = np.where(slides.any(axis=0), 0, when), np.where(slides.any(axis=0), slides, touched)
    if rule("same_instant") == "first listed":
        touched = touched & (touched.cumsum(axis=0) == 1)
    if touched is results.touched:
        return results
    return replace(results, when=when, touched=touched, off_table=results.off_table & ~touched.any(axis=0))
