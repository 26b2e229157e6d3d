"""The players state the steps of an attack, and so play cards that Searoom has no code for."""

import pytest

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.play.attack_actions import read_stated
from tests.play.board import FIRE, NAV, duel, ship, skirmish, squadron

SHOT = {"attack": "them", "from": "front", "to": "front"}
#: Three damage and an accuracy, from the Gladiator's front at close range.
ROLL = ["red accuracy", "red double", "black blank", "black hit"]
#: Six damage with a crit.
HEAVY = ["red double", "red hit", "black hit+crit", "black hit"]


def tokens(piece):
    return sorted(map(str, piece.defense))


def test_rerolls_that_no_rule_grants_are_recorded_as_by_hand():
    roll = ["red hit", "red hit", "black blank", "black blank", "black hit", "black hit"]
    event = duel(upgrades="Ordnance Experts").do("us", **SHOT, roll=roll, reroll=["black blank", "black blank"])
    assert event.fact.damage == 4 and not event.drawn
    assert event.explanation.effects.count("By hand: The black blank is rerolled to hit.") == 2


@pytest.mark.parametrize(
    ("modify", "damage"),
    [
        ("add blue hit", 4),
        ("Ordnance Experts: reroll black blank to hit + crit", 5),
        ("Warlord: Change acc to double", 5),
        ("spend red double", 1),
        ("damage +2", 5),
        (["reroll black blank to blank", "reroll black blank to hit", "cancel black hit"], 3),
    ],
)
def test_any_die_can_be_added_rerolled_changed_or_cancelled(modify, damage):
    assert duel().do("us", **SHOT, roll=ROLL, modify=modify).fact.damage == damage


def test_the_pool_can_be_changed_before_the_roll():
    rolled = duel().do("us", **SHOT, gather=["Commander Sato: remove red", "Commander Sato: add blue"]).fact.rolled
    assert [die.split()[0] for die in rolled] == ["red", "blue", "black", "black"]


def test_with_modify_the_command_adds_and_rerolls_only_what_is_stated():
    steps = ["reroll black blank to hit", "add red hit", "add red hit"]
    event = duel(FIRE, tokens=[FIRE]).do("us", **SHOT, roll=ROLL, concentrate="both", modify=steps)
    sources = [line.split(":")[0] for line in event.explanation.effects if ":" in line]
    assert (sources[:3], event.fact.damage) == (["Concentrate fire", "Concentrate fire", "By hand"], 6)


def test_damage_that_is_added_to_the_total_is_braced_and_damage_that_is_taken_off_is_not():
    assert duel().do("us", **SHOT, roll=ROLL, modify="damage +2", defend="brace").fact.damage == 3
    assert duel().do("us", **SHOT, roll=HEAVY, defend="brace", resolve="Major Derlin: damage -1").fact.damage == 2


def test_a_spent_accuracy_has_left_the_pool():
    duel().refuses("no red accuracy", "us", **SHOT, roll=ROLL, modify=["lock brace", "change red accuracy to hit"])


def test_a_card_can_lock_or_spend_a_token_against_the_rules():
    duel().refuses("0 accuracies", "us", **SHOT, roll=HEAVY, modify="lock brace")
    duel().refuses("has locked it", "us", **SHOT, roll=HEAVY, modify="A card: lock brace", defend="brace")
    event = duel().do("us", **SHOT, roll=ROLL, lock="brace", defend="Electronic Countermeasures: brace")
    assert event.fact.damage == 2


def test_an_accuracy_can_lock_the_exhausted_one_of_two_tokens():
    worn = {"exhausted": ["redirect"]}
    duel(foe=worn).refuses("locked", "us", **SHOT, roll=ROLL, lock="exhausted redirect", defend="exhausted redirect")
    duel(foe=worn).do("us", **SHOT, roll=ROLL, lock="exhausted redirect", defend="redirect")


def test_a_token_that_pays_for_a_card_has_no_effect_and_cannot_be_spent_again():
    board = duel()
    board.refuses("only once", "us", **SHOT, roll=ROLL, modify="exhaust brace of defender", defend="brace")
    event = board.do("us", **SHOT, roll=ROLL, modify="exhaust evade", defend="discard brace")
    assert (tokens(board["us"]), tokens(board["them"])) == (
        ["brace", "evade (exhausted)", "redirect"],
        ["redirect"] * 2,
    )
    assert event.fact.damage == 3


def test_damage_can_be_moved_to_any_zone_or_piece():
    board = duel(friends=[ship("c", "CR90 A", "red", (900, 700), dials=[NAV])])
    board.refuses("only 6 damage", "us", **SHOT, roll=HEAVY, resolve="move 7 to left")
    board.do("us", **SHOT, roll=HEAVY, resolve=["move 1 to rear", "move 2 to c", "deal 1 to left"], zone="front")
    assert dict(board["them"].shields) == {"front": 0, "right": 3, "rear": 0, "left": 2}
    assert (board["them"].damage, board["c"].shields["front"]) == (0, 0)


@pytest.mark.parametrize(
    ("resolve", "damage", "faceup"),
    [
        ("critical standard", 3, 1),
        ("critical none", 3, 0),
        ("XX-9 Turbolasers: critical 2 faceup", 3, 2),
        (["critical torpedoes", "deal 1 faceup"], 4, 1),
    ],
)
def test_the_attacker_chooses_the_critical_effect(resolve, damage, faceup):
    board = duel()
    board.do("us", **SHOT, roll=HEAVY, resolve=resolve, cards=["Power Failure", "Crew Panic"])
    assert (board["them"].damage, len(board["them"].faceup)) == (damage, faceup)


def test_contain_stops_only_the_standard_critical_and_any_needs_an_icon():
    foe = {"defense_tokens": ["contain"]}
    duel(foe=foe).refuses("contain", "us", **SHOT, roll=HEAVY, defend="contain", resolve="critical standard")
    duel(foe=foe).do("us", **SHOT, roll=HEAVY, defend="contain", resolve="critical 2 faceup")
    duel().refuses("no critical effect", "us", **SHOT, roll=ROLL, resolve="critical standard")


def test_a_salvo_takes_no_added_die_and_a_salvo_token_spent_against_it_does_nothing():
    board = skirmish(defense_tokens=["salvo"], foe={"defense_tokens": ["salvo"]})
    order = {**SHOT, "roll": ROLL, "defend": "salvo", "reply": ["red hit", "red blank"]}
    board.refuses("cannot be added", "us", **order, reply_modify="add red hit")
    board.do("us", **order, reply_modify="change red blank to crit", reply_defend="salvo")
    assert [(event.kind, event.fact.damage) for event in board.events] == [("attack", 3), ("salvo", 2)]
    assert tokens(board["us"]) == ["salvo (exhausted)"]


def test_a_salvo_is_a_ships_one_attack_on_a_ship_under_coolant_discharge():
    board = duel(foe={"defense_tokens": ["salvo"], "faceup": "Coolant Discharge"})
    board.do("us", **SHOT, roll=ROLL, defend="salvo", reply=["blank", "blank"])
    board.do("us", move="0")
    board.refuses("Coolant Discharge", "them", attack="us")


def test_the_opponent_may_decline_shield_failure_and_comm_noise():
    board = duel()
    board.do("us", manual="test", cards=["Shield Failure", "Comm Noise"], choose=["front", "none", "none"])
    assert (sum(board["us"].shields.values()), board["us"].speed) == (7, 1)


def dogfight(ace, **more):
    return skirmish(NAV, [squadron("x", "X-wing", "blue", (200, 600)), squadron("a", ace, "red", (250, 600), **more)])


def test_an_ace_spends_defense_tokens_and_readies_them_in_the_status_phase():
    board, roll = dogfight("Howlrunner"), ["hit", "hit", "hit", "accuracy"]
    board.refuses("locked", "x", attack="a", roll=roll, lock="scatter", defend="scatter")
    board.do("x", attack="a", roll=roll, defend="scatter")
    board.do("x", attack="a", roll=roll, lock="scatter", defend="brace")
    assert (board["a"].damage, tokens(board["a"])) == (2, ["brace (exhausted)", "scatter (exhausted)"])
    board.do(next="round")
    assert tokens(board["a"]) == ["brace", "scatter"]


def test_an_aces_evade_rerolls_at_distance_1_and_takes_no_extra_die():
    board = dogfight("Darth Vader (TIE Defender)")
    board.refuses("only a ship", "x", attack="a", roll=["hit"] * 6, defend="evade extra")
    assert board.do("x", attack="a", roll=[*["hit"] * 4, "crit"], defend="evade").fact.damage == 3


def test_dice_and_cards_from_the_seed_say_so():
    event = duel().do("us", **SHOT, modify="add black hit+crit", resolve="damage +3")
    assert event.text.endswith("Searoom rolled the dice and drew the damage card.")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("rerol black blank", "cannot read"),
        ("", "unknown|cannot read"),
        ("add hit", "cannot read"),
        ("change red hit", "cannot read"),
        ("reroll blue blank", "no blank face"),
        ("lock brase", "Did you mean 'brace'"),
        ("brace", "Put it in defend"),
        ("\x1b[31m: add red", "cannot read"),
    ],
)
def test_an_action_that_cannot_be_read_is_named(text, message):
    with pytest.raises(ScenarioError, match=message):
        read_stated(text, "modify")


def test_a_card_whose_die_is_stated_does_not_act_again():
    board = duel(upgrades="Defiance", foe={"activated": True})
    assert len(board.do("us", **SHOT, roll=ROLL, modify="Defiance: add blue hit").fact.dice) == 5


def test_a_salvo_is_a_ships_first_attack_for_opening_salvo_and_gains_no_dice():
    board = skirmish(foe={"defense_tokens": ["salvo"]}, top={"objective": "Opening Salvo"})
    board.do("us", **SHOT, roll=[*ROLL, "blank", "blank"], defend="salvo", reply=["blank", "blank"])
    assert len(board.do("them", attack="us", from_="front").fact.dice) == 6


def test_a_roll_that_is_short_names_the_cards_that_changed_the_pool():
    board = duel(upgrades="Expanded Launchers")
    board.refuses('skip = "Expanded Launchers"', "us", **SHOT, roll=ROLL)
    board.do("us", **SHOT, roll=ROLL, skip="Expanded Launchers")
