"""How N moves end, and which of them could Ram. Rulings, previews, odds and plans all come through here."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress

import numpy as np
import shapely

from searoom.geometry.collision.clearance import clearances, edge_clearance
from searoom.geometry.collision.sweep import closest_approaches, first_contacts
from searoom.geometry.motion.paths import Legs, Paths
from searoom.geometry.outline import Outline
from searoom.geometry.plane import TOUCH, Flags, Floats, Indices, to_xy
from searoom.geometry.pose import Poses
from searoom.rulesets.core.samples import TableSamples
from searoom.rulesets.dystopian_wars.model.orders import UNDECLARED, Declared
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.model.terrain import Feature
from searoom.rulesets.dystopian_wars.movement.carrying_on import ahead, distance_to_clear
from searoom.rulesets.dystopian_wars.movement.contacts import EnemyContacts
from searoom.rulesets.dystopian_wars.movement.navigation import PlottedMoves
from searoom.rulesets.dystopian_wars.movement.passing import (
    AT_ONCE,
    Harm,
    Hazard,
    explodes_on,
    hazards_to,
    optional_targets,
    passes_through,
)
from searoom.rulesets.dystopian_wars.movement.ram_check import RamVerdicts, ram_check
from searoom.rulesets.path_moves.path_results import PathResults, layout_of, paths_of, sail

#: Millimetres. A ship that starts in contact, and is still in contact after this far, is sliding.
_SLIDE = 1.0


@dataclass(frozen=True, eq=False)
class SailingResults:
    """How each of N moves of one ship ends, with what this game adds to the paths: Rams, hazards and carrying on."""

    table: GameTable
    ship: Ship
    plotted: PlottedMoves
    path_results: PathResults
    samples: TableSamples | None
    declared: Declared

    @classmethod
    def of(
        cls,
        table: GameTable,
        ship: Ship,
        plotted: PlottedMoves,
        starts: Poses | None = None,
        samples: TableSamples | None = None,
        declared: Declared = UNDECLARED,
        ramming: Flags | None = None,
    ) -> SailingResults:
        """Sail from where the ship stands, or from N `starts`. With `samples`, start n is in sample n.

        `ramming` flags the cases in which it chooses to run into enemies that it could pass through.
        """
        paths = paths_of(ship, ship.pose.array if starts is None else starts, plotted.legs, samples)
        ignored = [other.id for other in table.solids.pieces if passes_through(ship, other, declared)]
        mates = [mate.id for mate in table.unit_mates(ship) if mate.id != declared.collide]
        optional = {} if ramming is None else {other.id: ~ramming for other in optional_targets(table, ship, declared)}
        results = sail(table, ship, paths, samples, mates, ignored=set(ignored) - set(optional), ignored_in=optional)
        return cls(table, ship, plotted, _apply_house_rules(table, results, samples), samples, declared)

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
            enemy[i] = is_enemy(self.ship, results.solids[i]) and not explodes_on(self.ship, results.solids[i])
        return EnemyContacts(self.table, self.ship, self.plotted, results, solid[enemy[solid]], move[enemy[solid]])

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
    def passed_models(self) -> list[Ship]:
        """The models that it passes through, and so may end on. An explosive is gone once it is touched."""
        ship, others = self.ship, self.table.all(Ship)
        passed = [other for other in others if other.id != ship.id and passes_through(ship, other, self.declared)]
        return [other for other in passed if not explodes_on(other, ship)]

    @cached_property
    def carried(self) -> Floats:
        """How much further each move goes because it ended on a model."""
        results = self.path_results
        if not self.passed_models:
            return np.zeros(len(results.when))
        models = [m for m in self.table.all(Ship) if m.id != self.ship.id and not explodes_on(m, self.ship)]
        return distance_to_clear(self.ship.outline, results.ends, layout_of(models, self.samples), ~results.off_table)

    @cached_property
    def ends(self) -> Poses:
        """Where each move ends, after any carrying on."""
        return ahead(self.path_results.ends, self.carried) if self.passed_models else self.path_results.ends

    @cached_property
    def whole_paths(self) -> Paths:
        """The paths as far as they went, with any carrying on."""
        paths = self.path_results.paths_sailed
        if not self.carried.any():
            return paths
        legs, one_more = paths.legs, ((0, 1), (0, 0))
        run = np.pad(legs.run, one_more)
        run[-1] = 1j * self.carried
        return Paths(paths.starts, Legs(run, np.pad(legs.angle, one_more), np.pad(legs.pivot, one_more)))

    @cached_property
    def off_table(self) -> Flags:
        if not self.carried.any():
            return self.path_results.off_table
        stretch = self.path_results.layout.stretches.get(self.ship.outline)
        over_edge = edge_clearance(self.ship.outline, self.ends, self.table.bounds, stretch) < -TOUCH
        return self.path_results.off_table | (over_edge & (self.carried > 0))

    @cached_property
    def barred_terrain(self) -> list[Feature]:
        """The Terrain Features that it cannot rest on."""
        return [each for each in self.table.all(Feature) if each.blocks and not self.ship.may_overlap(each)]

    @cached_property
    def ends_on_terrain(self) -> Flags:
        """With shape (barred terrain, N): whether each move ends on it, and so destroys the ship."""
        crosses = self.declared.repulse or self.ship.interphasing
        if not (self.barred_terrain and (crosses or self.carried.any())):
            return np.zeros((len(self.barred_terrain), len(self.carried)), bool)
        gaps = clearances(self.ship.outline, self.ends, layout_of(self.barred_terrain, self.samples))
        on_terrain = gaps <= TOUCH if crosses else (gaps < -TOUCH) & (self.carried > 0)
        return np.asarray(on_terrain & ~self.off_table)

    @property
    def ends_in_contact(self) -> Flags:
        """Which moves end on a model or on terrain, as an Interphasing model's must not."""
        return np.asarray((self.carried > 0) | self.ends_on_terrain.any(axis=0))

    @cached_property
    def hazards(self) -> tuple[Hazard, ...]:
        """All that does harm without being run into, and that some move is long enough to come near."""
        if not (hazards := hazards_to(self.table, self.ship, self.declared)):
            return hazards
        paths, layout = self.whole_paths, layout_of([hazard.piece for hazard in hazards], self.samples)
        centres, radius = layout.poses.at, self.path_results.layout.largest_radii[self.path_results.own]
        reaches = (layout.largest_radii + [radius + hazard.rim + TOUCH for hazard in hazards])[:, None]
        detours = np.abs(centres - paths.starts.at) + np.abs(centres - self.ends.at)
        return tuple(compress(hazards, np.any(detours <= paths.legs.swept(radius) + 2 * reaches, axis=1)))

    @cached_property
    def hazard_depths(self) -> Floats:
        """How far inside each hazard each move is known to come, with shape (hazards, N). Below zero, it keeps out."""
        if not self.hazards:
            return np.empty((0, len(self.path_results.when)))
        outline, paths = self.ship.outline, self.whole_paths
        layout = layout_of([hazard.piece for hazard in self.hazards], self.samples)
        rims = np.array([[hazard.rim] for hazard in self.hazards])
        at_start = clearances(outline, paths.nodes[0], layout)
        entered = np.isfinite(first_contacts(outline, paths, layout)) & (at_start >= -TOUCH)
        gaps = np.where(entered | (at_start < -TOUCH), 0, closest_approaches(outline, paths, layout, rims.max()).gap)
        for i, (piece, harm) in enumerate(self.hazards):
            if harm is not Harm.IMPEDED:
                # Only moving into contact counts, so a ship may leave what it starts against.
                gaps[i, (at_start[i] <= TOUCH) & ~entered[i]] = np.inf
            elif piece.solid and not self.ship.profile.landstrider and (at_start[i] < -TOUCH).any():
                gaps[i, _stays_on(outline, paths, piece.outline, layout.poses[i])] = np.inf
            if harm in (Harm.MINEFIELD, Harm.WRECK) and self.declared.repulse:
                gaps[i] = np.maximum(clearances(outline, self.ends, layout)[i], 0)
        return np.asarray(rims - gaps)

    @cached_property
    def touches_hazard(self) -> Flags:
        """With shape (hazards, N). What is resolved at the end of a move does not matter to one that leaves."""
        at_once = np.array([harm in AT_ONCE for _, harm in self.hazards], bool)
        return np.asarray((self.hazard_depths >= -TOUCH) & (at_once[:, None] | ~self.off_table))


def _stays_on(outline: Outline, paths: Paths, land: Outline, land_poses: Poses) -> Flags:
    """Say which paths keep a hull wholly on land, and so out of the water round it. A turn counts as its chords."""
    corners = paths.nodes.seen_from(land_poses)[..., None].place(outline.corners)
    swept = shapely.convex_hull(shapely.multipoints(to_xy(np.concatenate([corners[:-1], corners[1:]], axis=-1))))
    return np.asarray(np.all(shapely.covers(land.polygon, swept), axis=0))


def _apply_house_rules(table: GameTable, results: PathResults, samples: TableSamples | None) -> PathResults:
    """Change the results where a scenario reads an assumed rule in its other way."""
    ship, paths, rule = results.ship, results.paths, table.parameters.rule
    when, touched = results.when, results.touched
    if rule("unit_mate_stop") == "any model":
        solid = sail(table, ship, paths, samples, ignored=[results.solids[i].id for i in results.ignored])
        on_mate = touched[list(results.passable)].any(axis=0)
        when, touched = np.where(on_mate, solid.when, when), np.where(on_mate, solid.touched, touched)
    if rule("sliding") == "collides":
        first = Legs(paths.legs.run[:1], paths.legs.angle[:1], paths.legs.pivot[:1]).swept(ship.outline.radius)
        soon = paths.at(_SLIDE / np.maximum(first, _SLIDE))
        gaps = [np.abs(clearances(ship.outline, poses, results.layout)) for poses in (paths.nodes[0], soon)]
        slides = (np.maximum(*gaps) <= TOUCH) & (first > 0)
        slides[[results.own, *results.passable, *results.ignored]] = False
        when, touched = np.where(slides.any(axis=0), 0, when), np.where(slides.any(axis=0), slides, touched)
    if rule("same_instant") == "first listed":
        touched = touched & (touched.cumsum(axis=0) == 1)
    if touched is results.touched:
        return results
    return replace(results, when=when, touched=touched, off_table=results.off_table & ~touched.any(axis=0))
