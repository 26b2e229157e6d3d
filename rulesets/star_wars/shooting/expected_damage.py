"""The shots among ships, and the damage to expect of them, with one ship at many poses."""

from collections.abc import Callable, Sequence
from copy import replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from searoom.geometry.plane import Flags, Floats, Indices
from searoom.geometry.pose import Poses
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Aim, Permit, Rule
from searoom.rulesets.star_wars.model.cards import Dice
from searoom.rulesets.star_wars.model.objectives import ADVANCED_GUNNERY
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship
from searoom.rulesets.star_wars.shooting import armament, targeting_token
from searoom.rulesets.star_wars.shooting.armament import COLOURS, Pool, PoolChange, TreatedAsObstructed
from searoom.rulesets.star_wars.shooting.shot_geometry import Pairs, ShotGeometry, ShotsInRange
from searoom.rulesets.star_wars.shooting.zone_arrays import ARCS

#: The mean of hits and crits on a red, a blue and a black die.
MEAN_DAMAGE = frozendict(red=0.75, blue=0.75, black=1.0)


class OpenShots(NamedTuple):
    """Allowed shots, with the ships as indices into `ExpectedDamage.ships`. `fire.pair` is no longer of use."""

    pose: Indices
    attacker: Indices
    defender: Indices
    fire: ShotsInRange
    #: For a shot that a card may change, its index in `pools`; for any other, -1.
    case: Indices
    #: Each as `armament.pools` gives it.
    pools: Sequence[dict[str, Pool]]

    @property
    def cards(self) -> set[str]:
        """The optional cards that any of the shots could use, and "" for none."""
        return {"", *(card for pools in self.pools for card in pools)}


class _Moving(NamedTuple):
    """One ship at N poses, the speed on its dial at each, and which of those poses each of some shots has it at."""

    own: int
    poses: Poses
    speeds: Indices
    pose: Indices


class ExpectedDamage:
    """The shots among a table's ships. A ship is named by its index in `ships`."""

    def __init__(self, table: GameTable) -> None:
        self.table = table
        self.piece_set = table.piece_set(Ship)
        self.ships = self.piece_set.pieces
        self.shot_geometry = ShotGeometry(table, self.ships)
        self.poses = self.piece_set.layout.poses.ravel()
        #: The pools that cards have been read for, by all that tells one shot from another.
        self._pools: dict[tuple[object, ...], dict[str, Pool]] = {}

    def standing(self) -> OpenShots:
        """Find every shot between enemies, where they stand."""
        pairs = [(i, j) for i, a in enumerate(self.ships) for j, b in enumerate(self.ships) if enemies(a, b)]
        attacker, defender = np.array(pairs, np.intp).reshape(-1, 2).T
        fire = self.shot_geometry.fire(Pairs(attacker, self.poses[attacker], defender, self.poses[defender]))
        return self._with_cards(fire.pair * 0, attacker[fire.pair], defender[fire.pair], fire, ())

    def at(self, own: int, poses: Poses, taken: bool = False, speeds: Indices | None = None) -> OpenShots:
        """Find the shots that one ship would give, or take, at each of N poses, with its dial at N `speeds`."""
        foes = np.array([i for i, other in enumerate(self.ships) if enemies(self.ships[own], other)], np.intp)
        zones, first = self.shot_geometry.zones, self.shot_geometry.first
        reach = zones.reach.reshape(-1, ARCS).max(axis=1)[first[foes if taken else [own]] // ARCS]
        apart = reach + zones.extent[first[foes]] + zones.extent[first[own]] + 1
        # Many courses end at the same place, most of all in a crowd, and each place is measured once.
        groups = poses.groups()
        places = poses[groups.firsts]
        foe, place = (np.abs(self.poses.at[foes, None] - places.at) <= apart[:, None]).nonzero()
        ours, theirs = (np.full(len(place), own), places[place]), (foes[foe], self.poses[foes[foe]])
        pairs = Pairs(*theirs, *ours) if taken else Pairs(*ours, *theirs)
        fire = self.shot_geometry.fire(pairs)
        shot, pose = groups.members(place[fire.pair])
        fire = ShotsInRange._make(column[shot] for column in fire)
        moving = _Moving(own, poses, np.full(len(poses), self.ships[own].speed) if speeds is None else speeds, pose)
        return self._with_cards(pose, pairs.attackers[fire.pair], pairs.defenders[fire.pair], fire, [moving])

    def between(
        self, own: int, poses: Poses, speeds: Indices, other: int, ends: Poses, taken: bool, wanted: Flags | None = None
    ) -> Floats:
        """Give each zone's best shot, with one ship at N poses and another at (R, N), with shape (zones, R, N).

        The shots are the first ship's, or those that it has `taken`.
        """
        zones, first = self.shot_geometry.zones, self.shot_geometry.first
        attacker, defender = (other, own) if taken else (own, other)
        reach = zones.reach[first[attacker] : first[attacker] + ARCS].max() + zones.extent[first[[own, other]]].sum()
        near = np.abs(ends.at - poses.at) <= reach + 1
        pairs = np.flatnonzero(near if wanted is None else near & wanted)
        pose = pairs % len(poses)
        # Many courses end at the same place, and each pair of places is measured once.
        groups = poses[pose].groups(ends.take(pairs))
        firsts = groups.firsts
        ours = np.full(len(firsts), own), poses[pose[firsts]]
        theirs = np.full(len(firsts), other), ends.take(pairs[firsts])
        fire = self.shot_geometry.fire(Pairs(*theirs, *ours) if taken else Pairs(*ours, *theirs))
        shot, member = groups.members(fire.pair)
        fire = ShotsInRange._make(column[shot] for column in fire)._replace(pair=member)
        parties = np.full(len(fire.pair), attacker), np.full(len(fire.pair), defender)
        movers = [_Moving(own, poses, speeds, pose[fire.pair])]
        if self._measures:
            movers.append(_Moving(other, ends.take(pairs), np.full(len(pairs), self.ships[other].speed), fire.pair))
        best = self.by_zone(self._with_cards(pairs[fire.pair], *parties, fire, movers), near.size)
        return best[: len(self.ships[attacker].token.arcs)].reshape(-1, *near.shape)

    def by_zone(self, open_shots: OpenShots, poses: int) -> Floats:
        """Give the best of one attacker's shots from each zone, using its best card, with shape (zones, poses)."""
        damage = np.max([self.damage(open_shots, card) for card in open_shots.cards], axis=0)
        best = np.zeros(ARCS * poses)
        np.maximum.at(best, open_shots.fire.zone * poses + open_shots.pose, damage)
        return best.reshape(ARCS, poses)

    @cached_property
    def _rules(self) -> list[list[Rule]]:
        """For each ship, the rules that might change an attack by it or on it."""
        kinds = PoolChange, TreatedAsObstructed
        return [[rule for kind in kinds for rule in card_rules.reaching(kind, self.table, ship)] for ship in self.ships]

    def _with_cards(
        self, pose: Indices, attacker: Indices, defender: Indices, fire: ShotsInRange, movers: Sequence[_Moving]
    ) -> OpenShots:
        """Gather the pool once for each set of shots that no card can tell apart."""
        case, pools = np.full(len(pose), -1), []
        has_rules = np.array([bool(rules) for rules in self._rules], bool)
        has_rules |= np.array([ship.targeting_token is not None for ship in self.ships], bool)
        ruled = np.flatnonzero(has_rules[attacker] | has_rules[defender] | fire.jammed)
        if len(ruled):
            readings = [(moving, self.readings(moving.own, moving.poses, moving.speeds)) for moving in movers]
            shots = np.array([attacker, defender, fire.zone, fire.target, fire.band, fire.obstructed, fire.jammed])
            likeness = [np.unique(read, axis=1, return_inverse=True)[1].ravel()[each.pose] for each, read in readings]
            columns = np.vstack([shots, *likeness])[:, ruled]
            keys = np.ravel_multi_index(tuple(columns), tuple(columns.max(axis=1) + 1))
            _, examples, case[ruled] = np.unique(keys, return_index=True, return_inverse=True)
            for i, shot in zip(ruled[examples].tolist(), shots[:, ruled[examples]].T.tolist(), strict=True):
                key = (*shot, *((each.own, *read[:, each.pose[i]].tolist()) for each, read in readings))
                if key not in self._pools:
                    ours, theirs = (self._ship_at(index, i, movers) for index in shot[:2])
                    zones = ours.token.arcs[fire.zone[i]].name, theirs.token.arcs[fire.target[i]].name
                    aim = Aim(*zones, ruler.RANGES[fire.band[i]], bool(fire.obstructed[i]))
                    gathered = armament.pools(self.table, ours, theirs, aim).items()
                    self._pools[key] = {card: replace(pool, jammed=bool(fire.jammed[i])) for card, pool in gathered}
                pools.append(self._pools[key])
        return OpenShots(pose, attacker, defender, fire, case, pools)

    @cached_property
    def _measures(self) -> list[Callable[[GameTable, Ship, Poses], Flags]]:
        """What the rules' conditions measure of where a ship is."""
        conditions = (condition for rules in self._rules for rule in rules for condition in (*rule.on, *rule.when))
        return list(dict.fromkeys(filter(None, (condition.measure for condition in conditions))))

    def readings(self, own: int, poses: Poses, speeds: Indices) -> Indices:
        """Give all that any condition reads of one ship, with a column for each of its poses."""
        ship, rows = self.ships[own], [speeds]
        for measure in self._measures:
            rows += list(measure(self.table, ship, poses))
        tokens = [other.targeting_token for other in self.ships if other.targeting_token is not None]
        return np.array([*rows, *(targeting_token.bands(self.table, token, ship, poses) for token in tokens)])

    def _ship_at(self, index: int, shot: int, movers: Sequence[_Moving]) -> Ship:
        if not (moving := next((each for each in movers if each.own == index), None)):
            return self.ships[index]
        end, speed = moving.poses.pose(int(moving.pose[shot])), int(moving.speeds[moving.pose[shot]])
        return replace(self.ships[index], pose=end, speed=speed, targeting_token=None)

    def pools(self, open_shots: OpenShots) -> list[Pool]:
        """Give the pool of each shot, with no optional card."""
        fire, batteries = open_shots.fire, [_batteries(ship) for ship in self.ships]
        columns = open_shots.case, open_shots.attacker, fire.zone, fire.band, fire.obstructed
        return [
            open_shots.pools[case][""] if case >= 0 else Pool(batteries[ship][zone], ruler.RANGES[band], obstructed)
            for case, ship, zone, band, obstructed in zip(*(column.tolist() for column in columns), strict=True)
        ]

    @cached_property
    def _printed_means(self) -> Floats:
        """Expected damage with no card, by ship, zone, range band and whether obstructed."""
        return np.array([_means(_batteries(ship)) for ship in self.ships])

    def threat(self, own: int, zone: int, obstructed: bool, jammed: bool) -> Floats:
        """Give the damage that a zone threatens a ship with, at each range, using its best card."""
        ship = self.ships[own]
        aims = (Aim(ship.token.arcs[zone].name, "", band, obstructed) for band in ruler.RANGES)
        choices = (armament.pools(self.table, ship, None, aim).values() for aim in aims)
        return np.array([max(mean_damage(replace(pool, jammed=jammed)) for pool in pools) for pools in choices])

    def damage(self, open_shots: OpenShots, card: str = "") -> Floats:
        """Give the expected damage of each shot, with an optional card used wherever it can be."""
        fire = open_shots.fire
        means: Floats = self._printed_means[open_shots.attacker, fire.zone, fire.band, fire.obstructed.astype(np.intp)]
        if open_shots.pools:
            by_case = np.array([mean_damage(pools.get(card, pools[""])) for pools in open_shots.pools])
            means = np.where(open_shots.case >= 0, by_case[open_shots.case], means)
        return means

    def best_total(self, open_shots: OpenShots, poses: int) -> Floats:
        """Total the expected damage at each pose, if every attacker makes its best attacks with its best card."""
        totals = [self._totals(open_shots, self.damage(open_shots, card), poses) for card in open_shots.cards]
        return np.asarray(np.max(totals, axis=0).sum(axis=0))

    def _totals(self, open_shots: OpenShots, damage: Floats, poses: int) -> Floats:
        """Total each attacker's best attacks, with shape (attackers, poses)."""
        attackers, attacker = np.unique(open_shots.attacker, return_inverse=True)
        best = np.zeros((len(attackers), poses, ARCS + 1))
        np.maximum.at(best, (attacker, open_shots.pose, open_shots.fire.zone), damage)
        totals = self._best_attacks(best, attackers)
        for row, index in enumerate(attackers.tolist()):
            ship = self.ships[index]
            advanced = self.table.objective_card is ADVANCED_GUNNERY and ship.objective_ship
            if advanced or self.may_repeat_zone(ship):
                same_target = advanced and ship.side == self.table.second
                own = attacker == row
                repeats = best[row, :, :ARCS].copy() if same_target else _second_best(open_shots, damage, own, poses)
                for zone in np.flatnonzero(repeats.any(axis=0)):
                    best[row, :, ARCS] = repeats[:, zone]
                    totals[row] = np.maximum(totals[row], self._best_attacks(best[[row]], attackers[[row]])[0])
        return totals

    def _best_attacks(self, best: Floats, attackers: Indices) -> Floats:
        """A ship has two attacks, and a huge ship three. `best` has shape (attackers, poses, attacks)."""
        ranked = np.sort(best, axis=2)
        huge = np.array([self.ships[i].card.size == "huge" for i in attackers], bool)
        totals: Floats = ranked[..., -1] + ranked[..., -2]
        totals[huge] += ranked[huge, :, -3]
        return totals

    def may_repeat_zone(self, ship: Ship) -> bool:
        """Tell whether a ship has Gunnery Team, and a concentrate fire command in sight to pay for it."""
        if not (ship.upgrades and card_rules.acting(Permit.SECOND_ATTACK_FROM_ZONE, self.table, ship)):
            return False
        return not self.table.whole_game or "concentrate fire" in (*ship.tokens, *ship.dials)

    def double_arcs(self, given: OpenShots, poses: int) -> Flags:
        """Say whether two zones with dice to roll bear on each ship, with shape (ships, poses)."""
        bearing = np.zeros((len(self.ships), poses), np.uint8)
        armed = self.damage(given) > 0
        zone_bits = (1 << given.fire.zone[armed]).astype(np.uint8)
        np.bitwise_or.at(bearing, (given.defender[armed], given.pose[armed]), zone_bits)
        return np.bitwise_count(bearing) > 1


def attacks_after_moving(table: GameTable, ship: Ship) -> bool:
    """Tell whether a card moves one of a ship's attacks to after its first maneuver."""
    return bool(card_rules.acting(Permit.ONE_ATTACK_AFTER_MOVING, table, ship))


def _second_best(open_shots: OpenShots, damage: Floats, kept: Flags, poses: int) -> Floats:
    """Give the damage to each zone's second best defender, among some shots, with shape (poses, zones)."""
    defenders, defender = np.unique(open_shots.defender[kept], return_inverse=True)
    best = np.zeros((poses, ARCS, len(defenders) + 1))
    np.maximum.at(best, (open_shots.pose[kept], open_shots.fire.zone[kept], defender), damage[kept])
    return np.sort(best, axis=2)[..., -2]


def mean_damage(pool: Pool) -> float:
    """Give the damage to expect of a pool against a ship, before any reroll or defense token."""
    means = sorted(MEAN_DAMAGE[colour] for colour, count in pool.dice.items() for _ in range(count))
    if pool.forbidden or not means:
        return 0.0
    kept = means[1:] if pool.obstructed and pool.loses_die else means  # obstruction removes the worst die
    kept = kept[len(kept) // 2 :] if pool.jammed else kept
    swapped = [MEAN_DAMAGE["black"]] * len(kept[: pool.swaps]) + kept[pool.swaps :]
    return sum(swapped) + sum(count * MEAN_DAMAGE[colour] for colour, count in zip(COLOURS, pool.added, strict=True))


def _batteries(ship: Ship) -> tuple[Dice, ...]:
    return tuple(ship.card.battery.get(zone.row, armament.NO_DICE) for zone in ship.token.arcs)


@lru_cache(maxsize=256)
def _means(batteries: Sequence[Dice]) -> Floats:
    means = np.zeros((ARCS, len(ruler.RANGES), 2))
    for zone, dice in enumerate(batteries):
        means[zone] = [
            [mean_damage(Pool(dice, band, obstructed)) for obstructed in (False, True)] for band in ruler.RANGES
        ]
    return means
