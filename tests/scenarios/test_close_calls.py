"""What is a close call and what is not, and that the odds say the same."""

import math
import pickle
from pathlib import Path
from statistics import NormalDist

import pytest

import searoom
from searoom.render.scene.event_lines import event_lines
from searoom.render.scene.items import Dimension
from searoom.render.scene.rulings import explanation
from searoom.rulesets import GAMES
from searoom.rulesets.star_wars.model import cards
from searoom.scenarios.bundled import examples
from tests.command import searoom as command
from tests.scenarios.duel import ship

FOLDER = Path(__file__).parent / "doubtful"
PHI = NormalDist().cdf
CARDBOARD = cards.data("bases")["small"]["token"][1]
ONLY_COMPONENTS = {"position": 0, "heading": 0}
ONLY_POSITION = {"position": 1, "heading": 0, "components": 0}
FULL_GAME = examples()["full-game"]


def doubtful(name):
    return searoom.load(FOLDER / f"{name}.toml")


def as_measured(scenario, samples=4000):
    return next(outcome.chance for outcome in searoom.odds(scenario, samples).outcomes if outcome.as_written)


def in_space(*orders, **keys):
    return searoom.from_dict({"game": "star-wars-armada", **keys, "orders": list(orders)})


def squadron(name, at, side="a", **keys):
    return {"id": name, "type": "X-wing", "side": side, "at": at, **keys}


def duel(gap, *orders, **keys):
    """Two corvettes bow to bow. `gap` is the range, which is from cardboard to cardboard."""
    ships = [ship("a", (400, 200), side="a"), ship("b", (400, 200 + CARDBOARD + gap), side="b", heading=180)]
    return in_space(*orders, ships=ships, **keys)


ATTACK = {"ship": "a", "attack": "b", "from": "front", "to": "front"}


@pytest.mark.parametrize(
    ("name", "instead"),
    [
        ("arc-odds", "v cannot attack c"),
        ("guessed-hull-odds", "a cannot ram b"),
        ("missed-reaction", "s4 may react to s5 at step 2"),
        ("missed-water", "s0 touches the water around o0"),
        ("overlap-margin", "s0 stops at speed 2"),
        ("squadron-odds", "x cannot fly that far"),
    ],
)
def test_a_doubtful_ruling_is_flagged_and_the_odds_agree(name, instead):
    flagged = [event for event in searoom.run(doubtful(name)).events if event.close_call]
    assert flagged and instead in flagged[0].notes[0]
    found = searoom.odds(doubtful(name), 4000)
    assert {ruling.event.kind for ruling in found.close_calls} == {event.kind for event in flagged}
    assert found.close_calls[0].doubt.chance == pytest.approx(flagged[0].doubt.chance, abs=0.08)
    assert 0.5 < as_measured(doubtful(name)) < 0.95


def drawn_gap(scenario):
    """Give the words and the length of the line in the picture of the first event."""
    replay = searoom.run(scenario)
    (line,) = (item for item in explanation(replay.table, replay.events[0]) if isinstance(item, Dimension))
    return line[2], abs(line[1] - line[0])


def at_sea(enemy_at, heading):
    """A base of 1 by 4 inches sails 4 north, so that it ends over x from 9.5 to 10.5 and y from 12 to 16."""
    card = {"type": "Elohi", "size": [1, 4], "movement": 4, "speed": "steady", "broadside": {"heavy": 1}}
    enemy = card | {"id": "b", "side": "b", "at": enemy_at, "heading": heading}
    keys = {"game": "kings-of-war-armada", "figures": {"placeholder_cards": "used"}}
    ships = [card | {"id": "a", "side": "a", "at": [10, 10]}, enemy]
    return searoom.from_dict(keys | {"ships": ships, "orders": [{"ship": "a", "move": "F"}]})


@pytest.mark.parametrize(
    ("enemy_at", "heading", "missed"),
    [
        # The enemy's broadside covers y from 7.96 to 11.96.
        ([18, 9.96], 0, "reaction"),
        # The enemy's base starts at y = 16.04.
        ([18, 16.54], 90, "bears"),
    ],
)
def test_a_move_that_is_flagged_for_a_near_miss_draws_that_gap(enemy_at, heading, missed):
    scenario = at_sea(enemy_at, heading)
    moved = searoom.run(scenario).events[0]
    assert moved.doubt.instead.kind == missed and moved.margin > 25
    assert drawn_gap(scenario) == ("misses by 0.04 in, close call", pytest.approx(0.04 * 25.4))
    assert "Margin: 0.04 in, a close call" in map(str, event_lines(moved, scenario.start))


def test_the_gap_to_treacherous_water_is_drawn():
    scenario = doubtful("missed-water")
    swept = searoom.shapes(scenario.before(1), "s0", "F3 L22.5")["path"]
    to_the_water = swept.distance(searoom.shapes(scenario, "o0")["base"]) - 1
    assert drawn_gap(scenario)[1] == pytest.approx(25.4 * to_the_water, abs=0.05)


def test_a_doubtful_rally_does_not_put_the_move_in_doubt():
    card = {"type": "Gladius", "size": [1, 4], "disorder": 1}
    ships = [card | {"id": "a", "side": "a", "at": [10, 10]}, card | {"id": "b", "side": "b", "at": [13.02, 13]}]
    data = {"game": "dystopian-wars", "edition": "4.00", "ships": ships, "orders": [{"ship": "a", "move": "F3"}]}
    assert [event.kind for event in searoom.run(searoom.from_dict(data)).events if event.close_call] == ["rally"]


def test_a_graze_that_decides_nothing_is_not_quoted():
    overlap = searoom.run(doubtful("graze-decides-nothing")).events[1]
    # At speed 1 the bow dial reaches 200 + 67.3 + 43, and the friend's side dial starts at 330 - 29.
    assert overlap.margin == pytest.approx(9.3) and "0.1 mm" not in overlap.text


def test_hairline_windows_decide_nothing():
    assert not any(event.close_call for event in searoom.run(doubtful("square-on-odds")).events)
    assert as_measured(doubtful("square-on-odds")) > 0.99


def test_an_overlaps_margin_covers_the_speed_at_which_it_stops():
    overlap = searoom.run(doubtful("overlap-margin")).events[1]
    assert overlap.margin == pytest.approx(3.3, abs=0.05) and overlap.close_call


def test_the_ruler_varies():
    gap = 304.8 - 1
    assert as_measured(duel(gap, ATTACK, tolerance=ONLY_COMPONENTS)) == pytest.approx(PHI(1), abs=0.02)


def test_a_huge_ships_length_varies():
    # Its bow dial stops 7 mm short. Half of its length and the two dials each err by 3.5 and 4, and the joint by 0.9.
    huge = ship("huge", (400, 200), type="Star Dreadnought Command Prototype", speed=1)
    ahead = ship("b", (400, 200 + 67.3 + 351.5 / 2 + 7.5 + 7 + 43), heading=180)
    scenario = in_space({"ship": "huge", "move": "0"}, ships=[huge, ahead], tolerance=ONLY_COMPONENTS)
    assert as_measured(scenario) == pytest.approx(PHI(7 / math.hypot(3.5, 2, 0.9)), abs=0.02)


@pytest.mark.parametrize("game", GAMES)
def test_every_guessed_length_is_uncertain_and_every_guess_has_words(game):
    guesses = [each for each in searoom.rulesets.game_named(game).info.parameters if each.status == "assumed"]
    assert [each.name for each in guesses if each.kind == "length" and not each.uncertainty] == []
    assert [each.name for each in guesses if not each.assumption] == []


def test_a_size_that_the_file_states_is_not_varied():
    data = dict(doubtful("guessed-hull-odds").data) | {"figures": {"hull_per_mass": "24 mm", "hull_beam": 0.22}}
    assert as_measured(searoom.from_dict(data)) > 0.99


@pytest.mark.parametrize(("shifts", "spread"), [((3, 3), 0), ((3, -3), 6)])
def test_pieces_from_one_photo_share_their_error(shifts, spread):
    gap = 304.8 - 3
    data = dict(duel(gap, ATTACK, tolerance={"components": 0}).data)
    for entry, shift in zip(data["ships"], shifts, strict=True):
        entry["tolerance"] = {"position": 3 / math.sqrt(2), "heading": 0, "shared": [[0, shift, 0]]}
    scenario = searoom.from_dict(data)
    assert as_measured(scenario) == pytest.approx(PHI(3 / spread) if spread else 1, abs=0.025)
    assert searoom.run(scenario).events[0].close_call == bool(spread)


def test_an_attack_that_is_out_of_range_as_measured_has_odds():
    gap = 304.8 + 1
    scenario = duel(gap, ATTACK, ATTACK, tolerance=ONLY_POSITION)
    found = searoom.odds(scenario, 4000)
    assert found.chances["a attacks b at long range (order 1)"] == pytest.approx(PHI(-1 / math.sqrt(2)), abs=0.02)
    assert "order 1 is illegal" in found.notes[0] and "do not cover the orders after it" in found.notes[1]
    with pytest.raises(searoom.IllegalOrder, match=r"the real table allows it is about 1 in [35]\b"):
        searoom.run(scenario)


def test_an_order_that_is_illegal_for_another_reason_has_no_odds():
    with pytest.raises(searoom.IllegalOrder, match="order 1"):
        searoom.odds(duel(100, {"ship": "a", "move": "R2 R2"}))


def test_a_shot_that_is_out_of_range_as_measured_has_odds():
    card = {"type": "Elohi", "size": [1, 4], "broadside": {"heavy": 1}}
    ships = [card | {"id": "a", "side": "a", "at": [5, 9]}, card | {"id": "b", "side": "b", "at": [26 + 1 / 25.4, 9]}]
    order = {"ship": "a", "fire": [{"position": "right", "target": "b"}]}
    data = {"game": "kings-of-war-armada", "ships": ships, "orders": [order], "figures": {"placeholder_cards": "used"}}
    scenario = searoom.from_dict(data | {"tolerance": ONLY_POSITION | {"position": "1 mm"}})
    assert as_measured(scenario) == pytest.approx(PHI(1 / math.sqrt(2)), abs=0.02)


def test_measuring_agrees_with_the_odds_of_the_attack():
    scenario = doubtful("arc-odds")
    shot = searoom.measure(scenario.before(1), "v", "c").shots[0]
    assert shot.ruling.close_call and shot.ruling.doubt == searoom.run(scenario).events[0].doubt


def test_errors_carry_over_from_order_to_order():
    # After a move of 2 joints, half a degree of heading has become 1.2 mm to the side.
    moves = [{"ship": "a", "move": "0 0"}] * 3
    ships = [ship("a", (400, 100)), ship("b", (400 + 58 + 3, 100 + 6 * 67.3))]
    known = {"position": 0, "heading": 0.5, "components": 0}
    scenario = in_space(*moves, ships=ships, tolerance=known)
    last = searoom.run(scenario).events[-1]
    assert last.close_call and last.doubt.chance == pytest.approx(PHI(3 / math.radians(0.5 * 6 * 67.3)), abs=0.06)
    assert searoom.odds(scenario, 4000).close_calls[0].doubt.chance == pytest.approx(last.doubt.chance, abs=0.06)
    assert pickle.loads(pickle.dumps(scenario.table)).last_order is None


def test_a_game_played_in_searoom_has_no_close_calls():
    assert not any(event.close_call for event in searoom.run(searoom.load(FULL_GAME)).events)
    shown = command("odds", FULL_GAME).stdout
    assert "its table is exact" in shown and "%" not in shown


@pytest.mark.parametrize(
    ("table", "piece", "exact"),
    [({}, {}, True), ({"tolerance": {}}, {}, False), ({}, {"tolerance": {"position": 2}}, False)],
)
def test_a_game_is_exact_unless_something_was_measured(table, piece, exact):
    data = dict(searoom.load(FULL_GAME).before(1).data) | table
    data["ships"][0] |= piece
    assert searoom.from_dict(data).start.exact == exact


def test_many_orders_give_each_close_call_worst_first(tmp_path):
    (file := tmp_path / "game.toml").write_text(FULL_GAME.read_text() + "\n[tolerance]\nposition = 1\n")
    lines = command("odds", file, "--samples", 200).stdout.splitlines()
    chances = [int(line.split("%")[0].strip(" <>")) for line in lines if "%  Order" in line]
    assert len(chances) > 5 and chances == sorted(chances) and chances[-1] <= 98


def test_no_chance_is_printed_where_nothing_was_sampled(tmp_path):
    (file := tmp_path / "table.toml").write_text('game = "kings-of-war-armada"\n[[orders]]\nend_turn = true\n')
    assert "%" not in command("odds", file).stdout


def test_each_assumption_is_said_once_in_words_and_only_if_it_decides():
    shown = command("run", examples()["fire-as-she-bears"]).stdout
    assumed = [line for line in shown.splitlines() if "Assumed:" in line]
    assert len(assumed) == len(set(assumed)) and "_" not in shown
    assert "turns about its rear corner" in shown
    # Every target is well within range, and no base is near enough to anything for its size to matter.
    assert "Range is measured" not in shown and "Every base is" not in shown
    assert "turn_pivot" in command("run", examples()["fire-as-she-bears"], "--figures").stdout


def test_any_order_that_geometry_refuses_has_odds():
    # The north wind reaches b 1 mm before a, so it is a's turn only if the errors make that up.
    card = {"type": "Elohi", "size": [1, 4], "movement": 4, "speed": "steady"}
    ships = [card | {"id": "a", "side": "a", "at": [5, 9]}, card | {"id": "b", "side": "b", "at": [40, 9 + 1 / 25.4]}]
    keys = {"play": "game", "wind": "north", "tolerance": ONLY_POSITION | {"position": "1 mm"}}
    keys |= {"game": "kings-of-war-armada", "figures": {"placeholder_cards": "used"}}
    found = searoom.odds(searoom.from_dict({**keys, "ships": ships, "orders": [{"ship": "a", "move": "F"}]}))
    assert found.chances["the order is legal"] == pytest.approx(PHI(-1 / math.sqrt(2)), abs=0.08)
    assert [outcome.label for outcome in found.outcomes] == ["the order is illegal", "the order is legal"]


@pytest.mark.parametrize(
    ("top", "guessed", "measured"),
    [
        ({"game": "dystopian-wars", "edition": "4.01"}, {"type": "Gladius"}, {"length": 3.8, "beam": 0.85}),
        ({"game": "kings-of-war-armada", "wind": "north"}, {"type": "Hammerfist"}, {"size": [1.2, 4]}),
    ],
)
def test_an_exact_game_says_once_which_sizes_are_guesses(top, guessed, measured):
    ships = [
        guessed | {"id": "a", "side": "x", "at": [9, 9]},
        guessed | measured | {"id": "b", "side": "y", "at": [20, 9]},
    ]

    def guesses(**more):
        notes = searoom.run(searoom.from_dict(top | {"play": "game", "ships": ships} | more)).to_dict()["notes"]
        return [note.split(",")[0] for note in notes if "guess" in note]

    assert guesses() == ["The size of a is a guess"]
    assert guesses(tolerance={}) == []
