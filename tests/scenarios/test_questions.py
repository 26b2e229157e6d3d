"""Close calls and odds for the distances that cards, set-up and turn order depend on.

Each table has a gap `spare` millimetres inside its limit. Unless a test says otherwise, each piece is off by 1 mm along
each axis, so a gap between two is off by the square root of 2.
"""

import cmath
import math
from statistics import NormalDist

import numpy as np
import pytest

import searoom
from searoom.render.scene.event_lines import event_lines
from searoom.render.scene.items import Dimension
from searoom.render.scene.rulings import dispute_priority, explanation
from searoom.rulesets.core.measuring_errors import MeasuringErrors
from searoom.rulesets.core.other_answers import OtherAnswers
from searoom.rulesets.core.questions import OrderSamples
from tests.dystopian_wars import tables as dystopian
from tests.kings_of_war import tables as kings
from tests.play.board import rock, ship, squadron

PHI = NormalDist().cdf
ONLY_POSITION = {"position": "1 mm", "heading": 0, "components": 0}
ONLY_RULER = {"position": 0, "heading": 0}
TWO = math.sqrt(2)
INCH = 25.4
#: A squadron's base, half of a corvette's length, and where distances 1, 2 and 3 and medium range end.
BASE, BOW, ONE, TWO_END, THREE, MEDIUM = 34.2, 35.5, 76.5, 124.5, 185, 187


def in_space(*orders, tolerance=ONLY_POSITION, **keys):
    return searoom.from_dict({"game": "star-wars-armada", "tolerance": tolerance, **keys, "orders": list(orders)})


def corvette(name="a", at=(600, 200), side="blue", **keys):
    return ship(name, "CR90 Corvette A", side, at, **keys)


def held_by_engagement(spare, **keys):
    pair = [
        squadron("x", "X-wing", "blue", (400, 300)),
        squadron("y", "X-wing", "red", (400 + BASE + ONE + spare, 300)),
    ]
    return in_space({"ship": "x", "to": [300, 300]}, squadrons=pair, **keys)


def escorted(spare):
    others = [("tie", "TIE Fighter", (340, 300)), ("escort", "TIE Advanced", (400 + BASE + ONE + spare, 300))]
    squadrons = [squadron("x", "X-wing", "blue", (400, 300)), *(squadron(n, kind, "red", at) for n, kind, at in others)]
    return in_space({"ship": "x", "attack": "tie"}, squadrons=squadrons)


def commanded(spare):
    y = 200 + BOW + MEDIUM - spare + BASE / 2
    pieces = {"ships": [corvette(tokens=["squadron"])], "squadrons": [squadron("x", "X-wing", "blue", (600, y))]}
    return in_space({"ship": "a", "squadron": "token"}, {"ship": "x", "to": [650, y]}, **pieces)


def token_picked_up(spare, **keys):
    token = rock("token", "objective token", (600, 200 + BOW + ONE + 15 - spare))
    ships = [corvette(), corvette("b", (1200, 700), "red")]
    return in_space({"ship": "a", "pick_up": "token"}, ships=ships, obstacles=[token], objective="Salvage Run", **keys)


def deploying(*orders, **keys):
    ships = [
        {"id": name, "type": "CR90 A", "side": side, "aside": True} for name, side in [("a", "blue"), ("b", "red")]
    ]
    return in_space(*orders, ships=ships, **keys)


def in_zone(spare, **keys):
    return deploying({"ship": "a", "deploy": [900, THREE - BOW - spare], "heading": 0, "speed": 1}, **keys)


def squadron_deployed(spare):
    fighter = {"id": "x", "type": "X-wing", "side": "blue", "aside": True}
    order = {"ship": "x", "deploy": [600, 100 + BOW + TWO_END - BASE / 2 - spare]}
    return in_space(order, ships=[corvette(at=(600, 100))], squadrons=[fighter])


def mines_apart(spare):
    order = {"new_token": "mine", "at": [600 + 15 + ONE + 19 / 2 + spare, 500]}
    return in_space(order, ships=[corvette()], obstacles=[rock("first", "mine", (600, 500))])


def obstacle_from_edge(spare):
    waiting = [{"id": "rock", "type": "asteroid", "diameter": 60, "aside": True}]
    order = {"ship": "rock", "deploy": [900, THREE + 30 + spare]}
    return deploying(order, obstacles=waiting, play="game", first="blue")


def token_moved(spare):
    ships, token = [corvette(), corvette("b", (1200, 700), "red")], rock("token", "objective token", (900, 400))
    order = {"ship": "token", "to": [900 + TWO_END - spare, 400]}
    return in_space(order, ships=ships, obstacles=[token], objective="Fire Lanes")


def ignition(spare):
    """An Onager's bow is at y = 214.5, and close range ends 123.3 mm from it."""
    onager = ship("a", "Onager-class Star Destroyer", "blue", (900, 150))
    scenario = in_space(ships=[onager])
    y = 214.5 + scenario.start.parameters["range_close"] - 19 / 2 - spare
    return in_space({"ship": "a", "ignition": [900, y]}, ships=[onager])


def first_in_the_wind(spare):
    ships = [kings.mover(10, 20 + spare / INCH), kings.ship("orc", 30, 20)]
    return kings.scenario(ships, {"move": "F"}, play="game", wind="north", tolerance=ONLY_POSITION)


def closest_enemy(spare, **keys):
    ships = [kings.mover(**keys), kings.abeam(5, y=3.9), kings.abeam(5 + spare / INCH, y=8.1, name="other")]
    order = {"fire": [{"position": "right", "target": "orc"}]}
    return kings.scenario(ships, order, tolerance=ONLY_POSITION)


#: Orders that are legal only while the gap holds, with its standard deviation and what is said if it does not.
LEGAL_BY_A_HAIR = [
    (held_by_engagement, TWO, "x is engaged with y"),
    (escorted, TWO, "x is engaged with escort"),
    (commanded, TWO, "x is beyond close-medium range of a"),
    (token_picked_up, TWO, "token is beyond distance 1 of a"),
    (in_zone, 1, "a is not wholly within blue's deployment zone"),
    (squadron_deployed, TWO, "x is not wholly within distance 1-2 of a"),
    (mines_apart, TWO, "mine-1 is at distance 1 of first"),
    (obstacle_from_edge, 1, "rock is not wholly within the part of the table beyond distance 3"),
    (token_moved, TWO, "token is not wholly within distance 1-2 of where token was"),
    (ignition, TWO, "is not wholly within close range of a"),
    (first_in_the_wind, TWO, "orc is reached by the wind before mover"),
]


def flagged(scenario):
    return [event for event in searoom.run(scenario).events if event.close_call]


def as_measured(scenario):
    return next(outcome.chance for outcome in searoom.odds(scenario, 3000).outcomes if outcome.as_written)


def check_doubt(build, spread, words, spare=0.8):
    (event,) = flagged(build(spare))
    assert words in event.notes[0]
    assert event.doubt.chance == pytest.approx(PHI(spare / spread), abs=0.09)
    assert as_measured(build(spare)) == pytest.approx(PHI(spare / spread), abs=0.03)
    assert not flagged(build(6))
    return event


@pytest.mark.parametrize(("build", "spread", "words"), LEGAL_BY_A_HAIR)
def test_an_order_that_is_legal_by_a_hair_is_a_close_call(build, spread, words):
    event = check_doubt(build, spread, words)
    assert "so the order is illegal" in event.notes[0]
    assert event.near_miss.gap == pytest.approx(0.8, abs=0.01)


@pytest.mark.parametrize(("build", "spread"), [case[:2] for case in LEGAL_BY_A_HAIR])
def test_an_order_that_is_illegal_by_a_hair_may_be_legal_on_the_real_table(build, spread):
    with pytest.raises(searoom.IllegalOrder, match="the chance that the real table allows it is about"):
        searoom.run(build(-0.8))
    assert searoom.odds(build(-0.8), 3000).chances["the order is legal"] == pytest.approx(PHI(-0.8 / spread), abs=0.03)
    with pytest.raises(searoom.IllegalOrder) as refusal:
        searoom.run(build(-8))
    assert "Close call" not in str(refusal.value)


@pytest.mark.parametrize("build", [held_by_engagement, token_picked_up, in_zone])
def test_the_ruler_varies_too(build):
    """Each mark is known to 1 mm."""
    assert as_measured(build(0.8, tolerance=ONLY_RULER)) == pytest.approx(PHI(0.8), abs=0.03)


def test_the_gap_is_given_as_the_margin_and_drawn():
    scenario = token_picked_up(0.2)
    (event,) = flagged(scenario)
    assert "Margin: 0.2 mm, a close call" in map(str, event_lines(event, scenario.start))
    (line,) = [item for item in explanation(scenario.start, event) if isinstance(item, Dimension)]
    assert "0.2 mm" in line.text
    assert searoom.run(scenario).to_dict()["events"][-1]["close_call"]


def test_a_ship_against_the_table_edge_is_plainly_on_the_table():
    assert not flagged(deploying({"ship": "a", "deploy": [900, BOW + 0.1], "heading": 0, "speed": 1}))


def test_a_refusal_counts_both_the_length_of_a_flight_and_engagement():
    """The flight is along y and the enemy lies along x, so the two errors are independent."""
    pair = [squadron("x", "X-wing", "blue", (400, 300)), squadron("y", "X-wing", "red", (400 + BASE + ONE + 0.5, 300))]
    found = searoom.odds(in_space({"ship": "x", "to": [400, 300 + THREE + 0.5]}, squadrons=pair), 3000)
    legal = sum(outcome.chance for outcome in found.outcomes if outcome.label == "clear")
    assert legal == pytest.approx(PHI(-0.5) * PHI(0.5 / TWO), abs=0.03)


def outpost(spare, *others):
    ships = [corvette(), corvette("b", (1200, 700), "red"), *others]
    dock = rock("dock", "station", (600, 200 + BOW + ONE + 15 - spare))
    return in_space({"next": "round"}, ships=ships, obstacles=[dock], objective="Contested Outpost")


def test_a_score_that_is_won_by_a_hair_is_a_close_call():
    assert check_doubt(outpost, TWO, "dock is beyond distance 1 of a").kind == "victory-tokens"


def test_a_score_that_is_missed_by_a_hair_counts_against_the_order():
    check_doubt(lambda spare: outpost(-spare), TWO, "dock is at distance 1 of a")


def test_fire_lanes_doubts_a_range():
    """Only red dice reach past medium range, and the corvette's front has two of those, against the enemy's two."""

    def build(spare):
        ships = [corvette(), corvette("b", (600, 700), "red", heading=180)]
        cardboard = in_space(ships=ships).start.pieces["a"].card.token.imag / 2
        token = rock("token", "objective token", (600, 200 + cardboard + MEDIUM + 15 - spare))
        return in_space({"next": "round"}, ships=ships, obstacles=[token], objective="Fire Lanes")

    check_doubt(build, TWO, "a has 2 dice on token")


def under_stronghold(*spares, kind="TIE Fighter"):
    """Stronghold obstructs an attack on a squadron with Swarm at distance 1-2. One bearer is ahead, and one astern."""
    ys = [400 - way * (BASE / 2 + TWO_END + BOW - spare) for way, spare in zip((1, -1), spares, strict=False)]
    ships = [corvette(f"s{i}", (600, y), "red", upgrades=["Stronghold"]) for i, y in enumerate(ys)]
    squadrons = [squadron("tie", kind, "red", (600, 400)), squadron("x", "X-wing", "blue", (660, 400))]
    return in_space({"ship": "x", "attack": "tie"}, ships=ships, squadrons=squadrons)


def test_a_card_that_acts_by_a_hair_is_a_close_call():
    assert check_doubt(under_stronghold, TWO, "tie is beyond distance 1-2 of s0").kind == "attack"
    check_doubt(lambda spare: under_stronghold(-spare), TWO, "tie is at distance 1-2 of s0")


def test_a_distance_that_decides_nothing_is_no_close_call():
    assert not flagged(under_stronghold(0.2, 30))
    assert not flagged(under_stronghold(0.2, kind="TIE Bomber"))
    pair = [
        squadron("x", "X-wing", "blue", (400, 300)),
        squadron("y", "TIE Bomber", "red", (400 + BASE + ONE + 0.2, 300)),
    ]
    assert not flagged(in_space({"ship": "x", "to": [300, 300]}, squadrons=pair)), "a bomber is Heavy"


def test_a_card_that_either_of_two_ships_gives_fails_only_if_both_do():
    """The two gaps share the squadron's error with opposite signs, so their correlation is -1/2."""
    both_fail = 1 / 4 + math.asin(-1 / 2) / math.tau
    assert as_measured(under_stronghold(1e-3, 1e-3)) == pytest.approx(1 - both_fail, abs=0.03)


def test_a_corona_that_is_only_just_out_of_the_arc_is_a_close_call():
    """The port line of the front arc passes just beyond the corona's far end. Only the heading is in doubt."""

    def build(spare):
        ships = [corvette(at=(600, 300)), corvette("b", (600, 480), "red")]
        table = in_space(ships=ships).start
        origin, direction = table.pieces["a"].token.zones[0].bounds[0]
        # That is the starboard line, so the table is mirrored for it.
        corner, ahead = 600 + (table.size.imag - 300) * 1j, cmath.phase(direction)
        aside = (origin / direction).imag * abs(direction) - table.parameters["arc_line_width"] / 2
        ships[0]["heading"] = math.degrees(cmath.phase(corner) - ahead - math.asin(aside / abs(corner))) + spare / 2
        order = {
            "ship": "a",
            "attack": "b",
            "from": "front",
            "to": "rear",
            "roll": ["red accuracy", "red hit", "blue hit"],
        }
        tolerance = {"position": 0, "heading": 0.5, "components": 0}
        return in_space(order, ships=ships, objective="Solar Corona", corona="left", tolerance=tolerance)

    check_doubt(build, 1, "a has some of the corona in its front arc")


def test_an_indirect_miss_that_only_just_lands_on_a_ship_is_a_close_call():
    """The miss lands 3 inches to starboard of its target's centre."""

    def build(spare):
        ships = [kings.mover(broadside={"indirect": 1}), kings.abeam(8), kings.abeam(11.6 - spare / INCH, name="other")]
        order = {"fire": [{"position": "right", "roll": {"indirect": [1]}, "scatter": [[1, 90]]}]}
        return kings.scenario(ships, order, tolerance=ONLY_POSITION)

    check_doubt(build, TWO, "other is not under an Indirect miss")


def terrified(spare):
    pieces = [dystopian.mover("Kongo"), dystopian.ship("other", "Pugio", (26 - spare / INCH, 14))]
    return dystopian.scenario("4.01", pieces, "F4", tolerance=ONLY_POSITION)


def test_a_dystopian_wars_reach_is_a_close_call_on_either_side():
    assert check_doubt(terrified, TWO, "other is over 5.00 in from mover").kind != "moved"
    assert check_doubt(lambda spare: terrified(-spare), TWO, "other is within 5.00 in of mover").kind == "moved"


def test_whether_a_unit_begins_in_coherency_is_a_close_call():
    def build(spare):
        xs = {"second": 17, "third": 25 - spare / INCH}
        mates = [dystopian.ship(name, "Chevalier", (x, 10), side="a", unit="u") for name, x in xs.items()]
        return dystopian.scenario("4.01", [dystopian.mover(unit="u"), *mates], "F2", tolerance=ONLY_POSITION)

    check_doubt(build, TWO, "began over 4.00 in from")


def test_a_walker_that_is_only_just_ashore_may_take_damage_from_its_breach():
    def build(spare):
        pieces = [dystopian.mover(amphibious=True, criticals=["breach"], at=(20, 12 + spare / INCH))]
        return dystopian.scenario("4.01", [*pieces, dystopian.wall(0, "island")], "F2", tolerance=ONLY_POSITION)

    chances = searoom.odds(build(0.8), 3000).chances
    assert chances["mover is not wholly on wall"] == pytest.approx(PHI(-0.8 / TWO), abs=0.03)


@pytest.mark.parametrize(("crew", "words"), [("regular", "mover has no such shot"), ("veteran", "needs a Skill Test")])
def test_a_shot_at_the_closest_enemy_by_a_hair_says_so(crew, words):
    event = check_doubt(lambda spare: closest_enemy(spare, crew=crew), TWO, words)
    # The firer could swing toward one as it leaves the other, so the margin is half of the lead.
    assert event.margin == pytest.approx(0.4)
    assert event.explanation.effects[0] == "orc is the closest enemy in the arc: other is 0.03 in further off."


def test_a_shots_margin_covers_a_closer_enemy_that_is_just_outside_the_arc():
    ships = [kings.mover(), kings.abeam(5), kings.abeam(1, y=10.1, name="other")]
    (event,) = searoom.run(kings.scenario(ships, {"fire": [{"position": "right"}]})).events
    assert event.margin == pytest.approx(0.1 * INCH)
    assert "other is outside it" in event.explanation.effects[0]


def melee(seed):
    """Squadrons around one that attacks. Most are near the end of distance 1, and a rock lies among them."""
    random = np.random.default_rng(seed)
    kinds = ["TIE Fighter", "TIE Advanced", *random.choice(["TIE Advanced", "TIE Fighter", "TIE Bomber"], 3).tolist()]
    reaches = [60, *(BASE + ONE + random.normal(1, 2, 4))]
    spots = (600 + 400j + reach * np.exp(1.2j * i) for i, reach in enumerate(reaches))
    foes = [
        squadron(f"t{i}", kind, "red", (at.real, at.imag))
        for i, (kind, at) in enumerate(zip(kinds, spots, strict=True))
    ]
    squadrons = [squadron("x", "X-wing", "blue", (600, 400)), *foes]
    obstacle = rock("rock", "asteroid", (600 + random.normal(6, 1.5), 458))
    return in_space({"ship": "x", "attack": "t0"}, squadrons=squadrons, obstacles=[obstacle], tolerance={"position": 2})


@pytest.mark.parametrize("seed", range(6))
def test_each_sample_is_legal_just_where_a_ruling_on_its_table_is(seed):
    scenario = melee(seed)
    game, table, (order,) = scenario.game, scenario.start, scenario.orders
    errors = MeasuringErrors(sizes := game.uncertain_sizes(table))
    samples = errors.samples(errors.draw(40, exactly=True)[0])
    legal = []
    for index in range(samples.count):
        try:
            legal.append(game.apply(sizes.table_on(samples.only(np.array([index]))), order) is not None)
        except searoom.IllegalOrder:
            legal.append(False)
    assert OtherAnswers(game.apply, order, OrderSamples(table, samples, samples)).legal().tolist() == legal
    assert 0 < sum(legal) < len(legal)


def coherency_broken(spare):
    """The third model begins within 4 inches of the second by `spare`, and is left behind."""
    xs = {"second": 17, "third": 25 - spare / INCH}
    mates = [dystopian.ship(name, "Chevalier", (x, 10), side="a", unit="u") for name, x in xs.items()]
    orders = [{"ship": "mover", "move": "F8"}, {"ship": "second", "move": "F8"}, {"ship": "third", "move": "F2"}]
    return dystopian.scenario("4.01", [dystopian.mover(unit="u"), *mates], *orders, tolerance=ONLY_POSITION)


@pytest.mark.parametrize("spare", [0.8, -0.8])
def test_whether_a_straggler_is_abandoned_is_as_doubtful_as_where_it_began(spare):
    scenario = coherency_broken(spare)
    (broken,) = [event for event in scenario.steps[-1].events if event.kind == "coherency"]
    assert broken.fact.abandoned == (spare < 0)
    assert broken.doubt.chance == pytest.approx(PHI(0.8 / TWO), abs=0.09)
    assert not flagged(coherency_broken(8 * spare))


def test_a_close_call_quotes_what_hangs_on_the_distance():
    obstructed = '"Stronghold: The attack counts as obstructed."'
    assert flagged(under_stronghold(0.8))[0].notes[0].endswith(f"It would undo {obstructed}")
    assert flagged(under_stronghold(-0.8))[0].notes[0].endswith(f"It would mean {obstructed}")
    assert 'It would mean "third begins out of coherency' in flagged(coherency_broken(0.8))[0].notes[0]


def test_the_nearest_friend_by_a_hair_is_a_close_call():
    """A friend lies on either side, so the mover's error counts twice in the lead, whose variance is 4 + 1 + 1."""

    def build(spare):
        xs = {"near": 17, "far": 23 + spare / INCH}
        friends = [dystopian.ship(name, "Chevalier", (x, 10), side="a") for name, x in xs.items()]
        pieces, order = [dystopian.mover(disorder=3), *friends], {"record": {"disorder": 1}}
        return dystopian.scenario("4.01", pieces, order, tolerance=ONLY_POSITION)

    assert 'It would mean "far ' in check_doubt(build, math.sqrt(6), "far is nearer than near to mover").notes[0]


def no_room_to_dive(spare):
    """A walker may stand on an Island only while it is on the surface. This one dives beside it, and backs away."""
    pieces = [
        dystopian.mover(layer="Underwater", surfacing=True, amphibious=True, very_large=True),
        dystopian.wall(spare / INCH, "island"),
    ]
    return dystopian.scenario("4.01", pieces, {"move": "B2", "surface": False}, tolerance=ONLY_POSITION)


def test_room_to_dive_by_a_hair_is_a_close_call():
    event = check_doubt(no_room_to_dive, TWO, "mover overlaps wall")
    assert event.notes[0].endswith("The order would be refused: mover is on wall, so it cannot dive.")
    check_refusal(no_room_to_dive(-0.8), PHI(-0.8 / TWO))


def check_refusal(scenario, chance):
    with pytest.raises(searoom.IllegalOrder, match="the chance that the real table allows it is about"):
        searoom.run(scenario)
    assert searoom.odds(scenario, 3000).chances["the order is legal"] == pytest.approx(chance, abs=0.03)


def ignition_target(spare, order, reach="range_long"):
    """An enemy's cardboard is dead ahead of an Onager's token, and within a range of it by `spare`."""
    onager = ship("a", "Onager-class Star Destroyer", "blue", (900, 100), targeting_token=[900, 250], dials=["repair"])
    ships = [onager, corvette("b", (900, 700), "red", dials=["repair"])]
    table = in_space(ships=ships).start
    ships[1]["at"][1] = 250 + 19 / 2 + table.parameters[reach] - spare + table.pieces["b"].card.token.imag / 2
    onager["dials"] *= table.pieces["a"].card.command
    return in_space({"ship": "a", **order}, ships=ships, play="game", first="blue", round=2)


def test_a_forced_ignition_attack_by_a_hair_is_a_close_call():
    check_doubt(lambda spare: ignition_target(-spare, {"move": "0"}), TWO, "a can make an ignition attack on b")
    check_refusal(ignition_target(0.8, {"move": "0"}), PHI(-0.8 / TWO))


def test_the_place_of_a_targeting_token_is_in_doubt_too():
    order = {"attack": "b", "from": "special", "to": "rear"}
    check_doubt(lambda spare: ignition_target(spare, order, "range_medium"), TWO, "b at long range of its targeting")


def flak(gap):
    """A corvette's anti-squadron die is blue, so it reaches only medium range."""
    cardboard = in_space(ships=[corvette()]).start.pieces["a"].card.token.imag / 2
    fighter = squadron("x", "X-wing", "red", (600, 200 + cardboard + gap + BASE / 2))
    return in_space({"ship": "a", "attack": "x", "from": "front"}, ships=[corvette()], squadrons=[fighter])


def test_an_attack_that_has_no_dice_by_a_hair_may_be_legal_on_the_real_table():
    check_refusal(flak(MEDIUM + 0.8), PHI(-0.8 / TWO))


def test_an_attack_that_would_have_no_dice_if_it_were_in_range_is_no_close_call():
    with pytest.raises(searoom.IllegalOrder, match=r"out of range by 0\.8 mm") as refusal:
        searoom.run(flak(304.8 + 0.8))
    assert "Close call" not in str(refusal.value)


def test_a_shot_that_is_lost_to_a_collision_makes_no_order_illegal():
    """The mover is second in the wind by a hair, and an island stops it before the step in which it would fire."""
    ships = [kings.mover(10, 20 - 0.8 / INCH), kings.ship("orc", 30, 20)]
    island = {"id": "isle", "type": "island", "at": [10, 26], "diameter": 3}
    order = {"move": "F F", "fire": ["right"]}
    scenario = kings.scenario(ships, order, obstacles=[island], play="game", wind="north", tolerance=ONLY_POSITION)
    check_refusal(scenario, PHI(-0.8 / TWO))


def test_room_to_rally_is_in_doubt_after_a_ram_sinks_a_neighbour():
    def build(spare):
        bystander = dystopian.ship("bystander", "Columbia", (23 + spare / INCH, 12))
        pieces = [dystopian.mover(disorder=1), dystopian.across(4, light_vessel=True, size=[1, 1], hull=1), bystander]
        order = {"move": "F6", "ram": True, "card": 1, "hits": 2}
        return dystopian.scenario("4.01", pieces, order, tolerance=ONLY_POSITION)

    assert check_doubt(build, TWO, "bystander is within 2.00 in of mover").kind == "rally"


@pytest.mark.parametrize(
    ("build", "label", "start"),
    [(under_stronghold, "distance 1-2", 400 - BASE / 2 - TWO_END + 0.2), (first_in_the_wind, "reaches orc", 22 * INCH)],
)
def test_the_picture_shows_a_close_call_and_what_it_is_measured_from(build, label, start):
    replay = searoom.run(build(0.2))
    event = max(replay.events, key=dispute_priority)
    assert event.close_call
    line, _ = event.near_miss.marks
    assert label in line.label
    assert line.shape.coords[0][1] == pytest.approx(start)


def test_a_token_that_only_just_lies_on_an_obstacle_may_not_be_taken():
    def build(spare):
        ships = [corvette(speed=0), corvette("b", (1200, 700), "red")]
        obstacles = [rock("dust", "dust field", (600, 200)), rock("token", "objective token", (630 - spare, 200))]
        return in_space({"ship": "a", "move": ""}, ships=ships, obstacles=obstacles, objective="Dangerous Territory")

    check_doubt(build, TWO, "token is clear of dust")
