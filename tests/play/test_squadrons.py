"""Squadron moves, engagement and keywords."""

import pytest

from tests.play.board import NAV, SQUAD, Board, duel, rock, squadron


def dogfight(*types, **top):
    """`a` has `b` and `c` at distance 1, and `d` is a friend of `a`'s at distance 1 of `b`."""
    places = [("a", "blue", (300, 300)), ("b", "red", (360, 300)), ("c", "red", (300, 360)), ("d", "blue", (420, 300))]
    return Board([], [squadron(i, t, side, at) for (i, side, at), t in zip(places, types, strict=False) if t], **top)


def test_a_squadron_moves_up_to_the_distance_of_its_speed():
    board = dogfight("X-wing")
    board.refuses("0.1 mm longer", "a", to=[485.1, 300])
    event = board.do("a", to=[485, 300])
    assert (event.kind, [pose.at for pose in event.explanation.track()]) == ("moved", [300 + 300j, 485 + 300j])


def test_a_squadron_cannot_end_on_a_ship_a_squadron_or_the_edge():
    board = duel(
        NAV,
        [squadron("a", "A-wing", "blue", (500, 200)), squadron("b", "A-wing", "blue", (400, 200))],
        top={"play": "orders"},
    )
    board.refuses("overlap us", "a", to=[560, 200])
    board.refuses("overlap b by 0.2 mm", "a", to=[434, 200])
    board.refuses("overlap the table edge by 7.1 mm", "a", to=[500, 10])
    assert board.do("a", to=[434.2, 200]).margin == pytest.approx(0, abs=1e-6)


def test_a_station_repairs_a_squadron_and_a_purrgil_hurts_it():
    board = dogfight("X-wing", obstacles=[rock("s", "station", (300, 400)), rock("p", "purrgil", (400, 300))])
    board.do("a", to=[400, 300])
    assert board["a"].damage == 1
    board.do("a", to=[300, 400])
    assert board["a"].damage == 0


@pytest.mark.parametrize(
    ("types", "free"),
    [
        (("X-wing", "TIE Fighter"), False),
        (("X-wing", "TIE Bomber"), True),
        (("Scurrg", "TIE Fighter"), True),
        (("Scurrg", "TIE Fighter", "TIE Bomber"), False),
        (("HWK-290", "TIE Fighter"), True),
    ],
    ids=["engaged", "heavy", "grit", "grit against two", "intel"],
)
def test_engagement_and_what_frees_a_squadron(types, free):
    board = dogfight(*types)
    if free:
        assert board.do("a", to=[200, 200]).kind == "moved"
    else:
        board.refuses("engaged with b", "a", to=[200, 200])


def test_an_obstructed_line_does_not_engage():
    assert dogfight("X-wing", "TIE Fighter", obstacles=[rock("r", "asteroid", (330, 300))]).do("a", to=[200, 200])


@pytest.mark.parametrize(("foe", "may"), [("TIE Fighter", False), ("TIE Bomber", True)])
def test_an_engaged_squadron_cannot_attack_a_ship_unless_the_enemy_is_heavy(foe, may):
    board = duel(SQUAD, [squadron("a", "X-wing", "blue", (600, 290)), squadron("b", foe, "red", (660, 290))])
    board.do("us", squadron="dial")
    if may:
        assert board.do("a", attack="them").kind == "attack"
    else:
        board.refuses("cannot attack a ship", "a", attack="them")


@pytest.mark.parametrize(("type", "damage", "faceup"), [("TIE Bomber", 2, 1), ("TIE Advanced", 1, 0)])
def test_only_a_bomber_counts_crits_against_a_ship(type, damage, faceup):
    board = duel(
        NAV, [squadron("a", type, "blue", (600, 290))], foe={"shields_left": {"front": 0}}, top={"play": "orders"}
    )
    board.do("a", attack="them", roll=["hit+crit"])
    assert (board["them"].damage, len(board["them"].faceup)) == (damage, faceup)


def test_counter_answers_even_when_destroyed_and_is_not_itself_countered():
    board = dogfight("A-wing", "TIE Interceptor")
    board.do("a", attack="b", roll=["hit"] * 3, reply=["hit", "crit"])
    assert (board["b"].destroyed, board["a"].damage, [e.kind for e in board.events]) == (True, 1, ["attack", "counter"])


def test_with_real_dice_a_counter_is_not_rolled_for_the_players():
    board = dogfight("A-wing", "TIE Interceptor")
    assert "may counter with 2 blue" in board.do("a", attack="b", roll=["crit"] * 3).notes[-1]
    assert board["a"].damage == 0


def test_escort_must_be_attacked_first():
    board = dogfight("TIE Fighter", "Y-wing", "X-wing")
    board.refuses("must attack c", "a", attack="b")
    assert board.do("a", attack="c").kind == "attack"


def test_swarm_rerolls_one_die_if_the_target_is_engaged_with_another_squadron():
    roll = ["crit", "crit", "hit", "hit"]
    assert dogfight("TIE Fighter", "Y-wing", None, "TIE Bomber").do("a", attack="b", roll=roll).fact.damage == 2
    dogfight("TIE Fighter", "Y-wing").refuses("one too many", "a", attack="b", roll=roll)


def test_adept_rerolls_for_the_attacker_and_dodge_for_the_defender():
    assert dogfight("Delta-7", "Y-wing").do("a", attack="b", roll=[*["crit"] * 3, "hit", "hit"]).fact.damage == 2
    assert dogfight("Y-wing", "Delta-7").do("a", attack="b", roll=["hit", "hit", "crit"]).fact.damage == 1


def test_ai_adds_a_die_under_a_command_and_relay_extends_the_command():
    flight = [squadron("h", "Hyena", "blue", (600, 290)), squadron("far", "X-wing", "blue", (300, 200))]
    board = duel(SQUAD, [*flight, squadron("v", "VCX-100", "blue", (450, 200))])
    board.do("us", squadron="dial")
    assert len(board.do("h", attack="them").fact.dice) == 2
    assert board.do("far", end=True).kind == "end"


def squadron_phase(*types):
    blue = [squadron(f"b{i}", type, "blue", (550 + 50 * i, 500)) for i, type in enumerate(types)]
    board = duel(NAV, [*blue, *(squadron(f"r{i}", "X-wing", "red", (100 + 50 * i, 800)) for i in range(3))], gap=450)
    board.refuses("in the Squadron Phase", "b0", to=[550, 520])
    board.straight("us")
    board.straight("them")
    return board


def test_in_the_squadron_phase_players_take_turns_with_two_squadrons_each():
    board, turns = squadron_phase(*["TIE Fighter"] * 3), []
    board.refuses("it is blue's", "r0", end=True)
    for name in ("b0", "b1", "r0", "r1", "b2", "r2"):
        turns.append(board.table.turn)
        board.do(name, end=True)
    assert (turns, board.table.round) == (["blue", "blue", "red", "red", "blue", "red"], 2)


def test_only_a_rogue_both_moves_and_attacks_in_the_squadron_phase():
    board = squadron_phase("TIE Fighter", "Firespray")
    board.do("b0", to=[570, 570])
    board.refuses("moves or attacks, once", "b0", attack="them")
    board.do("b1", to=[620, 570])
    board.do("b1", attack="them")
    assert board.table.turn == "red"
