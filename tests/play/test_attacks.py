"""Attacks, defense tokens and the damage deck."""

from collections import Counter

import pytest

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.play import damage
from searoom.rulesets.star_wars.play.dice import FACES, Die
from tests.play.board import FIRE, NAV, REPAIR, Board, duel, rock, ship, skirmish, squadron

SHOT = {"attack": "them", "from": "front", "to": "front"}
#: Six damage with a crit, from the Gladiator's front at close range.
HEAVY = ["red double", "red hit", "black hit+crit", "black hit"]
#: The Victory's front at the Gladiator's, whose tokens are a brace, an evade and a redirect.
BACK = {"attack": "us", "from": "front", "to": "front"}
SIX = ["double", "hit", "blank", "hit", "hit", "hit"]
BARE = {"shields_left": {"front": 0}}
X_WING = squadron("x", "X-wing", "red", (520, 200))


@pytest.mark.parametrize(("colour", "on_ships", "on_squadrons"), [("red", 6, 4), ("blue", 6, 4), ("black", 8, 6)])
def test_the_damage_on_a_dies_eight_faces(colour, on_ships, on_squadrons):
    dice = [Die(colour, face) for face in FACES[colour]]
    assert [len(dice), *(sum(die.damage(crits) for die in dice) for crits in (True, False))] == [
        8,
        on_ships,
        on_squadrons,
    ]


def test_damage_takes_shields_and_then_deals_cards_the_first_faceup_on_a_crit():
    board = duel()
    event = board.do("us", **SHOT, roll=HEAVY, cards="Power Failure")
    assert (board["them"].shields["front"], board["them"].damage, board["them"].faceup) == (0, 3, ("Power Failure",))
    assert (event.kind, event.fact.other, event.fact.damage) == ("attack", "them", 6)
    assert event.margin > 0 and event.witness.line and event.explanation.marks()
    assert event.text.startswith("us's front attacks them's front at close range")


def test_written_dice_must_match_the_pool():
    duel().refuses("a black die is rolled that roll does not list", "us", **SHOT, roll=HEAVY[:3])
    duel().refuses("one too many", "us", **SHOT, roll=[*HEAVY, "hit"])
    duel().refuses("falls to a black die", "us", **SHOT, roll=["hit", "hit", "accuracy", "hit"])
    for typo in ("blue blank", "red hot", ""):
        with pytest.raises(ScenarioError, match="roll"):
            duel().do("us", **SHOT, roll=[typo])


def test_the_same_seed_gives_the_same_dice_and_others_do_not():
    rolls = [tuple(duel(top={"seed": seed}).do("us", **SHOT).fact.rolled) for seed in (1, 1, 2, 3, 4)]
    assert rolls[0] == rolls[1] and len(set(rolls)) > 2


def test_a_shot_that_the_geometry_forbids_is_refused_with_the_reason():
    duel().refuses("out of arc by", "us", attack="them", from_="rear", to="front")
    duel(gap=400).refuses("out of range by", "us", **SHOT)
    duel(gap=200, battery={"front": [0, 0, 2]}).refuses("no dice", "us", **SHOT)
    skirmish(foe={"side": "blue"}).refuses("friendly", "us", **SHOT)


def test_obstruction_removes_one_die_however_many_things_obstruct():
    rocks = [rock("r", "asteroid", (600, 260)), rock("s", "debris", (600, 310))]
    rolled = duel(top={"obstacles": rocks}).do("us", **SHOT, remove="black").fact.rolled
    assert [die.split()[0] for die in rolled] == ["red", "red", "black"]


def test_a_ship_has_two_attacks_from_different_zones_and_flak_goes_on_to_each_squadron_once():
    board = duel(NAV, [X_WING, X_WING | {"id": "y", "at": [520, 160]}, X_WING | {"id": "z", "at": [680, 200]}])
    board.do("us", **SHOT, roll=HEAVY, cards="Power Failure")
    board.refuses("each attack needs another zone", "us", **SHOT)
    board.do("us", attack="x", from_="left", roll=["hit"])
    board.do("us", attack="y", from_="left", roll=["crit"])
    board.refuses("has made 2 attacks", "us", attack="x", from_="left")
    board.refuses("has made 2 attacks", "us", attack="z", from_="right")
    assert (board["x"].damage, board["y"].damage) == (1, 0)


def test_brace_halves_the_total_rounding_up():
    assert duel().do("us", **SHOT, roll=["hit", "hit", "hit", "blank"], defend="brace").fact.damage == 2


def test_redirect_sends_damage_to_an_adjacent_zones_shields():
    board = duel()
    board.refuses("must go to the left or right", "us", **SHOT, roll=HEAVY, defend="redirect rear")
    board.refuses("at most 3", "us", **SHOT, roll=HEAVY, defend="redirect left 4")
    board.do("us", **SHOT, roll=HEAVY, defend=["brace", "redirect left 2"])
    assert dict(board["them"].shields) == {"front": 2, "right": 3, "rear": 1, "left": 1}


def test_evade_cancels_a_die_at_long_range_and_rerolls_one_nearer():
    assert skirmish(gap=250).do("them", **BACK, roll=SIX[:3], defend="evade").fact.damage == 1
    assert skirmish(gap=250).do("them", **BACK, roll=SIX[:3], defend="evade red hit").fact.damage == 2
    assert skirmish(gap=150).do("them", **BACK, roll=[*SIX, "blank"], defend="evade").fact.damage == 4


def test_evade_takes_an_extra_die_from_a_larger_ship_and_is_discarded():
    board = skirmish(gap=250)
    assert board.do("them", **BACK, roll=SIX[:3], defend="evade extra").fact.damage == 0
    assert [token.kind for token in board["us"].defense] == ["brace", "redirect"]
    skirmish(foe={"defense_tokens": ["evade"]}).refuses("larger ship", "us", **SHOT, roll=HEAVY, defend="evade extra")


def test_scatter_cancels_all_dice_and_contain_stops_the_standard_critical():
    foe = {"defense_tokens": ["scatter", "contain"]}
    assert duel(foe=foe).do("us", **SHOT, roll=HEAVY, defend="scatter").fact.damage == 0
    board = duel(foe=foe)
    board.do("us", **SHOT, roll=HEAVY, defend="contain")
    assert (board["them"].damage, board.table.seen) == (3, ())


def test_salvo_answers_with_the_rear_battery_even_from_a_destroyed_ship():
    board = skirmish(foe={"defense_tokens": ["salvo"], "damage": 7})
    board.do("us", **SHOT, roll=HEAVY, defend="salvo", reply=["red double", "red double"], reply_defend="brace")
    assert (board["them"].destroyed, board["us"].shields["front"], board.events[-1].kind) == (True, 1, "salvo")


def test_a_token_is_exhausted_and_then_discarded_and_readies_in_the_status_phase():
    board, blanks = skirmish(), ["blank"] * 4
    board.do("us", **SHOT, roll=blanks, defend=["brace", "redirect"])
    board.do("us", **SHOT, roll=blanks, defend=["brace", "redirect"])
    assert board["them"].status()["Defense"] == "redirect (exhausted), redirect (exhausted)"
    board.do(next="round")
    assert board["them"].status()["Defense"] == "redirect, redirect"


def test_what_forbids_a_defense_token():
    roll = ["accuracy", *HEAVY[1:]]
    duel().refuses("accuracy has locked it", "us", **SHOT, roll=roll, lock="brace", defend="brace")
    duel().refuses("1 accuracy", "us", **SHOT, roll=roll, lock=["brace", "redirect"])
    duel().refuses("has spent a redirect", "us", **SHOT, roll=roll, defend=["redirect", "redirect"])
    duel(foe={"speed": 0}).refuses("speed 0", "us", **SHOT, roll=roll, defend="brace")
    duel().refuses("it has none", "us", **SHOT, roll=roll, defend="evade")
    assert duel().do("us", **SHOT, roll=roll, lock="redirect", defend="redirect").fact.damage == 4


def test_with_real_dice_no_choice_is_made_for_the_defender():
    board = duel()
    board.do("us", **SHOT, roll=HEAVY, cards="Power Failure")
    assert not any(token.exhausted for token in board["them"].defense)


# The damage deck


def test_the_deck_has_52_cards_of_22_kinds():
    assert (damage.DECK.total(), len(damage.DECK), damage.DECK["Structural Damage"]) == (52, 22, 8)


def test_cards_are_drawn_without_replacement_until_the_deck_is_rebuilt():
    board = skirmish(hull=200, speed=0, top={"seed": 5, "obstacles": [rock("r", "asteroid", (600, 200))]})
    seen = ()
    while len(board.table.seen) >= len(seen):
        seen = board.table.seen
        board.do("us", move="")
    assert len(seen) > 15 and Counter(seen) <= damage.DECK and board["us"].damage >= 52


def test_an_unnamed_card_changes_nothing_unless_the_scenario_has_a_seed():
    top = {"obstacles": [rock("r", "asteroid", (600, 270))]}
    board = skirmish(gap=400, top=top)
    event = board.do("us", move="0")
    assert (event.kind, board["us"].damage, board["us"].faceup) == ("obstacle", 1, (damage.UNNAMED,))
    assert "cards =" in event.notes[-1]
    board = skirmish(gap=400, top={**top, "seed": 0})
    board.do("us", move="0")
    assert board.table.seen[0] in damage.CARDS


def dealt(card, **order):
    board = duel(FIRE, speed=2, tokens=[NAV], shields_left={"left": 1})
    board.do("us", manual="test", cards=card, **order)
    return board["us"]


def test_cards_that_act_at_once_are_turned_facedown():
    assert (dealt("Structural Damage").damage, dealt("Structural Damage").faceup) == (2, ())
    assert (dealt("Comm Noise").speed, dealt("Comm Noise", choose="repair").dials) == (1, (REPAIR, NAV))
    assert [token.kind for token in dealt("Injured Crew", discard="brace").defense] == ["evade", "redirect"]
    assert list(dealt("Projector Misaligned").shields.values()) == [0, 2, 1, 1]
    assert list(dealt("Shield Failure", choose=["front", "rear"]).shields.values()) == [2, 2, 0, 1]


def test_life_support_failure_takes_all_tokens_and_allows_no_more():
    assert dealt("Life Support Failure").tokens == ()
    board = duel(faceup="Life Support Failure")
    board.do("us", reveal=True, token=True)
    assert board["us"].tokens == ()


def test_cards_that_forbid_an_attack():
    duel(gap=250, faceup="Depowered Armament").refuses("Depowered Armament", "us", **SHOT)
    rocks = {"obstacles": [rock("r", "asteroid", (600, 280))]}
    duel(faceup="Disengaged Fire Control", top=rocks).refuses("obstructed", "us", **SHOT)
    duel(faceup="Blinded Gunners").refuses("0 accuracies", "us", **SHOT, roll=["acc", *HEAVY[1:]], lock="brace")
    board = duel(faceup="Coolant Discharge", friends=[ship("c", "CR90 A", "red", (480, 200), dials=[NAV])])
    board.do("us", **SHOT)
    board.refuses("Coolant Discharge", "us", attack="c")


def test_cards_that_weaken_an_attack():
    for card, counts in (("Damaged Munitions", [3, 1]), ("Point-Defense Failure", [4, 0])):
        board = duel(NAV, [X_WING], faceup=card)
        assert [len(board.do("us", attack=name).fact.rolled) for name in ("them", "x")] == counts
    board = duel(faceup="Targeter Disruption")
    board.do("us", **SHOT, roll=HEAVY)
    assert (board["them"].damage, board.table.seen) == (3, ("Targeter Disruption",))


def test_cards_that_weaken_the_defense():
    worn = {"exhausted": ["brace"]}
    duel(foe={"faceup": "Faulty Countermeasures", **worn}).refuses("Faulty", "us", **SHOT, defend="brace")
    duel(foe={"faceup": "Capacitor Failure", **BARE}).refuses("Capacitor", "us", **SHOT, defend="redirect")
    board = duel(gap=400, faceup="Compartment Fire", **worn)
    board.finish_round()
    assert sum(token.exhausted for token in board["us"].defense) == 1


def test_two_power_failures_halve_in_turn():
    assert duel(REPAIR, engineering=5, faceup=["Power Failure"] * 2).do("us", repair="dial").fact.points == 1


def test_crew_panic_costs_a_damage_or_the_dial():
    board = duel(faceup="Crew Panic")
    board.do("us", reveal=True)
    assert (board["us"].shields["front"], board["us"].activation.held) == (2, (NAV,))
    board = duel(faceup="Crew Panic")
    board.do("us", reveal=True, choose="dial")
    assert (board["us"].shields["front"], board["us"].activation.held, len(board["us"].dials)) == (3, (), 1)


def test_thrust_control_malfunction_takes_the_last_adjustable_joint_before_any_bonus():
    hurt = {"type": "Gozanti Cruisers", "dials": [NAV], "speed": 3, "gap": 500, "faceup": "Thrust-Control Malfunction"}
    board = duel(**hurt)
    assert board.moves("us") == {"L1 0 0", "0 0 0", "R1 0 0"}
    assert "R1 R1 0" in board.moves("us", "dial")
    board.refuses("as its cards leave it, is I - -", "us", move="0 R1 0")


def test_thruster_fissure_hurts_once_for_any_change_of_speed():
    board = duel(tokens=[NAV], faceup="Thruster Fissure", gap=500)
    event = board.do("us", move="0 0 0", navigate="both", zone="rear")
    assert "Thruster Fissure: us loses 1 rear shield." in event.explanation.effects
    board = duel(faceup="Thruster Fissure", damage=4, **BARE)
    board.do("us", move="0 0", navigate="dial", zone="front")
    assert (board["us"].destroyed, board["us"].pose.at, board["them"].damage) == (True, 600 + 200j, 0)


@pytest.mark.parametrize(("speed", "shields"), [(1, 3), (2, 2)])
def test_ruptured_engine_hurts_above_speed_1(speed, shields):
    board = duel(speed=speed, faceup="Ruptured Engine", gap=500)
    board.straight("us")
    assert board["us"].shields["front"] == shields


def test_damaged_controls_adds_one_card_a_maneuver_on_the_overlap():
    board = duel(gap=40, faceup="Damaged Controls", top={"obstacles": [rock("r", "dust field", (600, 200))]})
    board.straight("us")
    (overlap,) = [event for event in board.events if event.kind == "overlap"]
    assert (board["us"].damage, overlap.explanation.effects) == (3, ("Damaged Controls: us takes 1 facedown card.",))


def test_a_station_discards_the_card_chosen():
    board = duel(gap=400, faceup="Power Failure", damage=2, top={"obstacles": [rock("s", "station", (600, 270))]})
    board.straight("us", discard="facedown")
    assert (board["us"].damage, board["us"].faceup) == (1, ("Power Failure",))


@pytest.mark.parametrize(("edition", "cards"), [("1.6", 3), ("1.5", 1)])
def test_mines_at_distance_1_deal_a_card_for_each_hit_or_crit(edition, cards):
    # The ship's side is at x = 621.5, distance 1 is 76.5 mm, and a mine's radius is 9.5 mm.
    mines = [{"id": f"m{i}", "type": "mine", "at": [x, 267]} for i, x in enumerate((700, 707.5, 707.6))]
    board = Board([ship("us", "Gladiator I", "blue", (600, 200))], obstacles=mines, edition=edition)
    board.do("us", move="0", roll=["hit", "accuracy", "crit", "hit"][: cards + 1])
    assert (board["us"].damage, board["us"].shields["front"]) == (cards, 3)
    assert [board[f"m{i}"].destroyed for i in range(3)] == [True, edition == "1.6", False]
