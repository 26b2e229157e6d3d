"""Plans against the best reply, checked by ordering every move and every reply and measuring the shots."""

import random

import pytest

import searoom
from tests.command import searoom as command
from tests.star_wars.tables import VICTORY, box, ship, squadron, table

MEAN = {"red": 0.75, "blue": 0.75, "black": 1}
NEBULON = "Nebulon-B Escort"


def by_zone(scenario, a, b):
    best = {}
    for shot in searoom.measure(scenario, a, b).shots:
        pool = sorted(MEAN[colour] for colour, count in shot.dice.items() for _ in range(count))
        if damage := sum(pool[shot.obstructed :]):
            best[shot.source] = max(best.get(shot.source, 0), damage)
    return best


def two_attacks(scenario, a, b):
    return sum(sorted(by_zone(scenario, a, b).values())[-2:])


def outcomes(scenario, name, navigate=None):
    """Order each of a ship's courses that stays on the table, and say whether it rams."""
    for course in searoom.preview(scenario, name, navigate).courses:
        done = searoom.apply(scenario, course.order)
        kinds = [event.kind for event in done.events]
        if "off-table" not in kinds:
            yield course.order, done.scenario, "overlap" in kinds


def duel(seed, **theirs):
    rng = random.Random(seed)
    return table(
        ship("a", (450, rng.uniform(170, 220)), rng.uniform(-30, 30), NEBULON, hull=50),
        ship("b", (rng.uniform(400, 500), 490), rng.uniform(140, 220), "Gladiator I", 1, hull=50, **theirs),
        obstacles=[box("rock", "asteroid", 530, 330, 570, 370)],
        table=[900, 640],
    )


def key(order):
    return order["move"], order["tool"]


@pytest.mark.parametrize("seed", range(2))
def test_the_search_agrees_with_every_move_against_every_reply(seed):
    scenario = duel(seed)
    found = searoom.plan(scenario, "a", ["damage"])
    options, worst = {key(option.order): option for option in found.options}, {}
    for order, moved, _ in outcomes(scenario, "a"):
        taken, replies = two_attacks(moved, "b", "a"), list(outcomes(moved, "b", "dial"))
        given = [by_zone(after, "a", "b") for _, after, _ in replies]
        worst[key(order)] = min(sum(sorted(zones.values())[-2:]) for zones in given) - taken
        if option := options.get(key(order)):
            (reply,) = option.replies
            assert option.scores["damage"] == worst[key(order)]
            assert two_attacks(moved.then(reply.orders[0]), "a", "b") - reply.damage == worst[key(order)]
            assert moved.then(reply.orders[0]).table.pieces["b"].pose.at == pytest.approx(reply.end.at)
            counts = {
                "ram": sum(rams for *_, rams in replies),
                "double-arc": sum(len(by_zone(after, "b", "a")) > 1 for _, after, _ in replies),
                "escape": sum("front" not in zones for zones in given),
            }
            counts = counts if option in found.options[:10] else {"ram": counts["ram"]}
            assert reply.shares == pytest.approx({k: count / len(replies) for k, count in counts.items()}, abs=1e-6)
    assert found.exhaustive and len(set(worst.values())) > 1
    assert found.best.scores["damage"] == max(worst[k] for k, o in options.items() if o.safe >= found.best.safe)


def test_demolisher_and_engine_techs_agree_with_ordering_them():
    scenario = duel(7, upgrades=["Demolisher", "Engine Techs"], speed_chart=[[1]])
    options = {key(option.order): option for option in searoom.plan(scenario, "a", ["damage"]).options}
    for order, moved, _ in list(outcomes(scenario, "a"))[::4]:
        before, nets = by_zone(moved, "b", "a"), []
        for _, first, rammed in outcomes(moved, "b", "dial"):
            late = by_zone(first, "b", "a")
            pairs = [before[x] + late[y] for x in before for y in late if x != y]
            taken = max([0, *before.values(), *late.values(), *pairs])
            seconds = [] if rammed else [s for o, s, _ in outcomes(first, "b") if o.get("use") == "Engine Techs"]
            nets += [two_attacks(after, "a", "b") - taken for after in (first, *seconds)]
        assert options[key(order)].scores["damage"] == min(nets)


def standoff(**theirs):
    return table(
        ship("demo", (900, 100), 0, "Gladiator I", 3, "empire", **theirs),
        ship("mc30", (900, 760), 180, "MC30c Scout", 2, "rebel"),
    )


def test_a_plan_does_not_promise_safety_from_demolisher():
    scenario = standoff(upgrades=["Demolisher", "Engine Techs"], tokens=["navigate"])
    promised = searoom.plan(scenario, "mc30", ["safety"], navigate="dial", still=True).best
    assert promised.scores == {"safety": 0}
    found = searoom.plan(scenario, "mc30", ["safety"], navigate="dial")
    (reply,) = next(option for option in found.options if option.order == promised.order).replies
    after = scenario.then(promised.order).then(reply.orders[0])
    assert reply.damage == max(by_zone(after, "demo", "mc30").values()) > 0
    assert searoom.plan(standoff(), "mc30", ["safety"], navigate="dial").best.scores == {"safety": 0}


def test_gunnery_team_shoots_at_a_second_ship_after_the_replies():
    def given(*upgrades):
        targets = [
            ship(name, (x, 480), 0, speed=0, side="rebel", raid=["navigate"]) for name, x in (("b", 540), ("c", 660))
        ]
        scenario = table(ship("a", (600, 200), 0, VICTORY, 0, "empire", upgrades=list(upgrades)), *targets)
        return searoom.plan(scenario, "a", ["attack"]).best.scores["attack"]

    assert given("Gunnery Team") == 2 * given() > 0


def game(first, *others):
    """A stationary Nebulon-B, with a Victory's front at long range: 3 red dice. Ours has 3 red back."""
    ships = [ship("a", (600, 200), 0, NEBULON, 0, "rebel"), ship("b", (600, 560), 180, VICTORY, 0, "empire"), *others]
    scenario = table(*ships, play="game", first=first)
    for piece in scenario.table.pieces.values():
        scenario = scenario.then({"ship": piece.id, "dials": ["navigate"] * piece.card.command})
    return scenario


def taken(scenario):
    return -searoom.plan(scenario, "a", ["safety"]).best.scores["safety"]


def test_an_enemy_that_has_yet_to_act_shoots_before_it_moves():
    assert taken(game("rebel")) == 2.25


def test_an_enemy_that_has_acted_shoots_only_if_it_goes_first_in_the_next_round():
    assert taken(game("empire").then({"ship": "b", "move": ""})) == 2.25
    far = ship("far", (100, 100), 0, speed=0, side="rebel")
    assert taken(game("rebel", far).then({"ship": "far", "move": ""}).then({"ship": "b", "move": ""})) == 2.25
    assert taken(game("rebel").then({"ship": "b", "move": "", "allow": "out of turn"})) == 0


def test_only_one_enemy_opens_the_next_round():
    # Each Victory has 3 red dice at long range, and the one abeam has yet to act.
    scenario = game("empire", ship("c", (960, 200), 270, VICTORY, 0, "empire")).then({"ship": "b", "move": ""})
    # It shoots, closes with its navigate dial, and does more by opening the next round than the other would.
    moved = scenario.then({"ship": "a", "move": ""})
    again = max(two_attacks(after, "c", "a") for _, after, _ in outcomes(moved, "c", "dial"))
    assert again > 2.25 and taken(scenario) == 2.25 + again


@pytest.mark.parametrize(
    ("carrier", "kind", "distance", "damage"),
    [
        (False, "TIE Bomber", 80, 1.0),
        (False, "TIE Bomber", 250, 0),
        (True, "TIE Bomber", 250, 1.0),
        (True, "TIE Fighter", 250, 0.5),
        (False, "Firespray-31", 200, 1.5),
        (True, "TIE Bomber", 420, 0),
    ],
)
def test_a_squadron_moves_and_attacks_only_with_a_command_or_rogue(carrier, kind, distance, damage):
    theirs = ship("b", (1100, 450) if carrier else (1700, 800), 90, VICTORY, 0, "empire")
    squadrons = [squadron("s", (600 + distance, 450), type=kind, side="empire")]
    scenario = table(ship("a", (600, 450), speed=0, side="rebel"), theirs, squadrons=squadrons)
    assert taken(scenario) == damage


def test_the_command_says_what_the_enemy_can_do_and_draws_it(tmp_path):
    searoom.save(duel(0), path := tmp_path / "duel.toml")
    done = command("plan", path, "a", "-o", tmp_path / "plan.svg")
    assert "b's best reply is" in done.stdout and "Against the next best" in done.stdout
    assert "s ram<" in (tmp_path / "plan.svg").read_text()
    assert "reply" not in command("plan", path, "a", "--still").stdout


def heat(scenario, x, y, name="a"):
    found = searoom.threats(scenario, name)
    return found.damage[int(y // found.cell), int(x // found.cell)]


def test_a_threat_map_counts_demolisher_and_the_extra_maneuver_that_a_token_pays_for():
    def reach(**cards):
        found = searoom.threats(standoff(tokens=["navigate"], **cards), "demo")
        return found.damage.max(), found.damage.any(axis=1).nonzero()[0].max() * found.cell

    most, furthest = reach()
    assert reach(upgrades=["Demolisher"]) == (2 * most, furthest)
    assert reach(upgrades=["Engine Techs"])[1] > furthest + 60  # one more joint of the tool


@pytest.mark.parametrize(("kind", "behind"), [("asteroid", 1.5), ("dust field", 0)])
def test_a_threat_map_has_shadows_behind_obstacles(kind, behind):
    scenario = table(ship("a", (600, 200), 0, VICTORY, 0), obstacles=[box("o", kind, 580, 330, 620, 370)])
    assert [heat(scenario, *spot) for spot in ((600, 520), (720, 500), (600, 310))] == [behind, 2.25, 4.5]


@pytest.mark.parametrize(
    ("left_token", "rocks", "across"),
    [
        ((450, 420), [], 1.5),  # one of three red dice is lost
        ((450, 420), [box("o", "asteroid", 580, 330, 620, 370)], 0.75),  # obstruction takes one, and then half of two
        ((640, 420), [], 2.25),  # the line passes the barrier's end
        ((565, 250), [], 2.25),  # the attacker is on a token
    ],
)
def test_a_threat_map_counts_the_jamming_barrier(left_token, rocks, across):
    ends = {"left": left_token, "right": (750, 420)}
    tokens = [{"id": id, "type": "objective token", "at": at} for id, at in ends.items()]
    scenario = table(ship("a", (600, 200), 0, VICTORY, 0), objective="Jamming Barrier", obstacles=tokens + rocks)
    assert [heat(scenario, 600, y) for y in (520, 310)] == [across, 4.5]


def test_a_threat_map_counts_a_squadron_unless_it_is_engaged():
    bomber = squadron("s", (600, 400), type="TIE Bomber", side="empire")
    free = table(ship("a", (100, 100)), squadrons=[bomber])
    assert [heat(free, 600 + distance, 400, "empire") for distance in (320, 360)] == [1, 0]
    engaged = table(ship("a", (100, 100)), squadrons=[bomber, squadron("x", (600, 460))])
    assert heat(engaged, 650, 400, "empire") == 0


@pytest.mark.parametrize(("kind", "behind"), [("asteroid", 1.5), ("dust field", 0)])
def test_a_threat_map_has_shadows_behind_round_obstacles(kind, behind):
    round_one = {"id": "o", "type": kind, "at": (600, 350), "diameter": 40}
    scenario = table(ship("a", (600, 200), 0, VICTORY, 0), obstacles=[round_one])
    assert [heat(scenario, *spot) for spot in ((600, 520), (720, 500), (600, 310))] == [behind, 2.25, 4.5]


def test_a_card_reads_the_enemy_where_its_reply_ends():
    def with_squadron(*upgrades):
        # The enemy starts at distance 1 of the squadron, which Sato needs, and can fly out of that.
        return table(
            ship("a", (450, 170), 0, NEBULON, side="rebel", hull=50, upgrades=list(upgrades)),
            ship("b", (450, 560), 180, "Gladiator I", 3, "empire", hull=50, speed_chart=[[0], [0, 0], [0, 0, 0]]),
            squadrons=[squadron("x", (450, 680), side="rebel")],
            table=[900, 900],
        )

    scenario = with_squadron("Commander Sato")
    options = searoom.plan(scenario, "a", ["damage"]).options
    plain = {key(option.order): option.scores for option in searoom.plan(with_squadron(), "a", ["damage"]).options}
    assert any(option.replies[0].end.at.imag < 500 for option in options)
    for option in options:
        assert option.scores == plain[key(option.order)]


@pytest.mark.parametrize(("start", "ends_in_cover"), [(100, True), (290, False)])
def test_a_threat_map_reads_a_card_where_each_move_ends(start, ends_in_cover):
    def threat(*abilities):
        # It flies straight on for about 200 mm, into or out of distance 1-2 of the rock. The wall is further off.
        flagship = ship("a", (450, start), 0, NEBULON, 3, "rebel", flagship=True, speed_chart=[[0], [0, 0], [0, 0, 0]])
        rocks = [box("rock", "asteroid", 510, 280, 520, 290), box("wall", "asteroid", 300, 740, 600, 745)]
        fleets = [{"side": "rebel", "abilities": list(abilities)}]
        found = searoom.threats(table(flagship, obstacles=rocks, fleets=fleets, table=[900, 900]), "a")
        return found.damage.sum()

    assert (threat("Ambush Gunner I") != threat()) == ends_in_cover
