"""Random legal games: no crash, no stuck position, no broken invariant, and the same events on a replay."""

from collections import Counter, defaultdict

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule

from searoom.geometry.collision.clearance import clearance
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES
from searoom.rulesets.star_wars.cards import UPGRADES, is_modelled
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.model.objectives import OBJECTIVES
from searoom.rulesets.star_wars.model.pieces import Ship, Squadron
from searoom.rulesets.star_wars.model.state import COMMANDS
from searoom.rulesets.star_wars.play import damage
from searoom.scenarios.file.loader import from_data
from tests.play.board import rock, ship, squadron

TYPES = ["Gladiator I", "CR90 A", "Victory I", "MC75 Armored", "Gozanti Cruisers", "Onager Testbed", "Nebulon-B Escort"]
FIGHTERS = [
    "X-wing",
    "TIE Interceptor",
    "TIE Bomber",
    "YT-2400",
    "HWK-290",
    "VCX-100",
    "Delta-7",
    "Hyena",
    "E-wing",
    "TIE Phantom",
    "Vulture",
    "Belbullab-22 Starfighter",
]
ACES = [ace["name"] for ace in data("aces") if is_modelled(ace["name"])]
OBSTACLES = ["asteroid", "debris", "station", "dust field", "gravity rift", "purrgil", "proximity mine"]
FACEUP = [card for card in damage.CARDS if damage.stays_faceup(card)]


def random_battle(chance):
    ships, squadrons = [], []
    for side, y, heading in (("a", 300, 0), ("b", 600, 180)):
        for i in range(chance.randint(1, 3)):
            more = {"upgrades": chance.sample(UPGRADES, 8), "faceup": chance.sample(FACEUP, chance.randint(0, 1))}
            more |= {"flagship": i == 0, "aside": i == 2, "stored_dials": chance.choices(COMMANDS, k=3)}
            more |= {"tokens": [chance.choice(COMMANDS)]}
            ships.append(ship(f"{side}{i}", chance.choice(TYPES), side, (700 + 200 * i, y), heading, **more))
        for i in range(chance.randint(0, 4)):
            at, type = (740 + 40 * i, 300 + y // 3), chance.choice(chance.choice([FIGHTERS, ACES]))
            squadrons.append(squadron(f"{side}s{i}", type, side, at, aside=i == 3))
    obstacles = [rock(f"o{i}", chance.choice(OBSTACLES), (chance.randint(600, 1000), 450)) for i in range(3)]
    return {
        "game": "star-wars-armada",
        "play": "game",
        "edition": chance.choice(["1.5", "1.6"]),
        "seed": chance.randrange(1000),
        "objective": chance.choice(["Hyperspace Assault"] * 9 + list(OBJECTIVES)),
        "tournament": chance.random() < 0.5,
        "ships": ships,
        "squadrons": squadrons,
        "obstacles": [*obstacles, rock("token", "objective token", (chance.choice([500, 800]), 450))],
        "fleets": [{"side": side, "abilities": [chance.choice(list(ABILITIES))]} for side in "ab"],
    }


class WholeGame(RuleBasedStateMachine):
    @initialize(chance=st.randoms(use_true_random=True))
    def set_up(self, chance):
        self.data = random_battle(chance)
        scenario = from_data(self.data)
        self.game, self.table = scenario.game, scenario.start
        self.before, self.orders, self.events = self.table, [], []

    @rule(chance=st.randoms(use_true_random=True))
    def give_orders(self, chance):
        for _ in range(5):
            kinds = defaultdict(list)
            for order in self.game.legal_orders(self.table):
                kinds[frozenset(order), str(order.get("use"))].append(order)
            assert bool(kinds) == (self.table.phase != "over")
            if kinds:
                self.give(chance.choice(chance.choice(list(kinds.values()))))

    def give(self, order):
        self.before = self.table
        self.table, events = self.game.apply(self.table, self.game.parse_order(order))
        self.orders.append(order)
        self.events += events
        assert events and all(event.text and event.rule for event in events)
        moved = [event for event in events if event.kind == "moved"]
        if "move" in order and moved:
            courses = self.game.preview(self.before, order["ship"], order.get("navigate")).courses
            (course,) = [course for course in courses if course.order == order]
            assert course.end.at == pytest.approx(moved[0].fact.end.at)
        self.time_runs_forward()
        self.ships_are_sound()
        self.nothing_overlaps()

    def time_runs_forward(self):
        before, table = self.before, self.table
        assert before.round <= table.round <= 6
        for side, player in table.players.items():
            assert 0 <= player.pass_tokens <= before.players[side].pass_tokens
        if self.orders[-1].get("use") != "Reserve Hangar Deck":
            assert all(table.score[side] >= before.score[side] for side in table.players)
            assert all(table.pieces[name].destroyed for name, piece in before.pieces.items() if piece.destroyed)
        assert (table.winner in table.players) == (table.phase == "over")

    def ships_are_sound(self):
        for s in self.table.all(Ship):
            assert len(s.faceup) <= s.damage < s.card.hull
            assert 0 <= s.speed <= len(s.card.speed_chart)
            assert all(0 <= s.shields[zone] <= most for zone, most in s.most_shields.items())
            assert len(set(s.tokens)) == len(s.tokens) <= s.card.command >= len(s.dials)
            assert len(set(s.activation.resolved)) == len(s.activation.resolved)
            repeats = len(s.activation.attacks) - len(set(s.activation.attacks))
            assert len(s.activation.attacks) <= 2
            assert not repeats or "Gunnery Team" in s.upgrades or s.objective_ship
            assert Counter(token.kind for token in s.defense) <= Counter(s.card.defense_tokens)
        assert all(0 <= s.damage < s.card.hull for s in self.table.all(Squadron))

    def nothing_overlaps(self):
        solid = [*self.table.all(Ship), *self.table.all(Squadron)]
        for a in (piece for piece in solid if piece.pose != self.before.pieces[piece.id].pose):
            assert all(clearance(a.outline, a.pose, b.outline, b.pose) > -1e-6 for b in solid if b is not a)

    @invariant()
    def a_ship_reveals_at_most_once_a_round(self):
        last = max((i for i, e in enumerate(self.events) if e.kind == "phase" and e.fact.phase == "command"), default=0)
        reveals = Counter(event.ship for event in self.events[last:] if event.kind == "reveal")
        assert max(reveals.values(), default=0) <= 1

    def teardown(self):
        if hasattr(self, "orders"):
            replay = from_data({**self.data, "orders": self.orders})
            assert [event for step in replay.steps for event in step.events] == self.events
            assert replay.table == self.table


TestWholeGame = WholeGame.TestCase
TestWholeGame.settings = settings(max_examples=settings().max_examples // 15, stateful_step_count=30)
