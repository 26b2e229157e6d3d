"""The Rebellion in the Rim commander abilities in a battle, and the wiki's rules for "you" and "friendly"."""

import pytest

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.campaign.abilities import ABILITIES
from searoom.rulesets.star_wars.model.card_rules import MODELLED
from searoom.rulesets.star_wars.play.deployment import INFILTRATORS
from tests.play.board import FIRE, NAV, REPAIR, SQUAD, duel, rock, ship, squadron

SHOT = {"attack": "them", "from": "front", "to": "front"}
ROLL = ["red hit", "red blank", "black hit", "black hit"]
WING = ship("wing", "Gladiator I", "blue", (1000, 100), dials=[REPAIR, NAV])
HURT = {"shields_left": {"front": 0}, "damage": 2}


def led(ability, *arguments, top=None, friends=(WING,), **own):
    top = {"fleets": [{"side": "blue", "abilities": [ability]}], **(top or {})}
    return duel(*arguments, flagship=True, friends=friends, top=top, **own)


def test_every_battle_ability_has_an_effect():
    in_battle = {name for name, ability in ABILITIES.items() if ability.in_battle}
    assert in_battle - MODELLED == {*INFILTRATORS, "Rapid Deployment"} - {"Infiltrator III"}


def test_you_means_the_flagship():
    board = led("Master Engineer I")
    assert (board["us"].tokens, board["wing"].tokens) == ((REPAIR,), ())
    board.do("wing", manual="rammed", damage=1, shields={"front": 0})
    board.refuses("has 0 left", "wing", repair="dial", spend=["card", "move left to front"])


def test_friendly_means_the_whole_task_force_and_not_the_enemy():
    board = led("Master Engineer II")
    assert [board[name].tokens for name in ("us", "wing", "them")] == [(REPAIR,), (REPAIR,), ()]
    assert board.do("wing", repair="token").fact.points == 3


def test_friendly_includes_forces_added_during_the_battle():
    late = {"id": "late", "type": "Gladiator I", "side": "blue", "aside": True, "dials": [NAV, NAV], "tokens": [REPAIR]}
    board = led("Master Engineer II", upgrades=["Raddus"], friends=[late], top={"round": 2, "first": "red"}, gap=400)
    board.do("late", deploy=[700, 200])
    board.straight("them")
    assert board.do("late", repair="token").fact.points == 3


def test_abilities_stop_when_the_flagship_is_destroyed():
    board = led("Master Gunner II")
    board.do("us", manual="shot down", damage=5)
    board.refuses("flagship is not in play", "wing", **SHOT, concentrate="token", use="Master Gunner")
    board = led("Master Engineer II")
    board.do("us", manual="shot down", damage=5)
    assert board.do("wing", repair="token").fact.points == 2


def test_a_fleet_cannot_break_the_tier_rules_or_lack_a_flagship():
    with pytest.raises(ScenarioError, match=r"fleet 1: the tiers .* add up to 5"):
        duel(flagship=True, top={"fleets": [{"side": "blue", "abilities": ["Master Gunner III", "Ion Technician"]}]})
    with pytest.raises(ScenarioError, match="exactly one flagship"):
        duel(top={"fleets": [{"side": "blue", "abilities": ["Master Gunner I"]}]})


def test_master_engineer_makes_only_the_first_card_cheaper():
    board = led("Master Engineer I", REPAIR, engineering=4, **HURT)
    board.refuses("costs 3 engineering points, and us has 2 left", "us", repair="dial", spend=["card", "card"])
    assert board.do("us", repair="both", spend=["card", "card", "shield front"]).fact.points == 7


def test_master_engineer_iii_moves_a_shield_for_each_one_regained():
    spend = ["shield front", "move left to front", "move right to front"]
    board = led("Master Engineer III", REPAIR, **HURT)
    board.do("us", repair="dial", spend=spend)
    assert board["us"].shields["front"] == 3
    led("Master Engineer II", REPAIR, **HURT).refuses("has 0 left", "us", repair="dial", spend=spend)


@pytest.mark.parametrize(("rank", "wing_may"), [("I", False), ("II", True)])
def test_infiltrator_redeploys_one_ship_in_its_own_zone(rank, wing_may):
    board = led(f"Infiltrator {rank}", gap=400)
    board.refuses("within blue's deployment zone", "us", deploy=[400, 150])
    if not wing_may:
        board.refuses("no rule or card", "wing", deploy=[400, 100])
    board.do("wing" if wing_may else "us", deploy=[400, 149.5])
    board.refuses("no rule or card", "us", deploy=[300, 100])


def test_infiltrator_is_limited_by_size():
    big = {"type": "Imperial II", "dials": [NAV] * 3}
    led("Infiltrator II", **big).refuses("no larger than medium", "us", deploy=[400, 100])
    assert led("Infiltrator III", **big).do("us", deploy=[400, 100]).kind == "deployed"


def test_infiltrator_iii_gives_two_ships_a_speed_1_maneuver():
    board = led("Infiltrator III", speed=3, friends=[WING, WING | {"id": "third", "at": [1200, 100]}], gap=500)
    board.do("us", move="R2", use="Infiltrator")
    board.refuses("no maneuver now", "us", move="0", use="Infiltrator")
    board.do("wing", move="0", use="Infiltrator")
    board.refuses("no maneuver now", "third", move="0", use="Infiltrator")
    assert (board["us"].speed, board["us"].activated, board["us"].pose.heading) == (3, False, 45)


@pytest.mark.parametrize(("rank", "discard", "damage"), [("I", ["evade"], 4), ("III", ["evade", "brace"], 2)])
def test_concealment_discards_tokens_to_cancel_dice(rank, discard, damage):
    shot = {"attack": "us", "to": "front", "roll": ["double", "double", "blank", "hit", "hit", "accuracy"]}
    shot |= {"from": "front", "use": "Concealment", "discard": discard}
    led(f"Concealment {rank}", top={"first": "red"}).refuses("an obstacle at distance 1", "them", **shot)
    board = led(f"Concealment {rank}", top={"first": "red", "obstacles": [rock("r", "asteroid", (520, 200))]})
    assert board.do("them", **shot).fact.damage == damage
    assert len(board["us"].defense) == 3 - len(discard)


def test_master_gunner_spends_a_token_as_a_dial():
    event = led("Master Gunner I").do("us", **SHOT, concentrate="token", use="Master Gunner", roll=[*ROLL, "black hit"])
    assert event.fact.dice == (*ROLL, "black hit")


def test_master_gunner_iii_adds_any_colour():
    assert (
        led("Master Gunner III", FIRE).do("us", **SHOT, concentrate="dial", roll=[*ROLL, "blue hit"]).fact.damage == 4
    )
    led("Master Gunner II", FIRE).refuses("not an option", "us", **SHOT, concentrate="dial", add="blue")


@pytest.mark.parametrize(("rock_y", "dice"), [(290, 2), (400, 1)])
def test_ambush_gunner_ignores_obstruction_near_an_obstacle(rock_y, dice):
    board = led("Ambush Gunner I", gap=250, top={"obstacles": [rock("r", "asteroid", (600, rock_y))]})
    assert len(board.do("us", **SHOT).fact.rolled) == dice


@pytest.mark.parametrize(("ability", "die"), [("Ion Technician", "blue crit"), ("Ordnance Expert", "black hit+crit")])
def test_ion_technician_and_ordnance_expert_add_a_die_and_remove_one(ability, die):
    event = led(ability).do("us", **SHOT, use=ability, roll=[*ROLL, die])
    assert event.fact.dice == ("red hit", "black hit", "black hit", die)


def test_ordnance_expert_needs_close_range():
    led("Ordnance Expert", gap=150).refuses("close range", "us", **SHOT, use="Ordnance Expert")


def test_master_navigator_gives_yaw_at_the_last_joint_or_a_step_of_speed():
    moves = led("Master Navigator I", gap=500).moves("us", "token")
    assert {"R1 R2", "0 R1 R1"} <= moves
    assert not {"R2 R1", "0 R1 R2"} & moves
    assert "R2 R1" in led("Master Navigator III", gap=500).moves("us", "token")
    assert led("Master Navigator I", speed=2, gap=500).moves("us") == duel(speed=2, gap=500).moves("us")


def test_rockhopper_ignores_one_obstacle_a_game():
    rocks = [rock("r", "asteroid", (600, 270)), rock("s", "asteroid", (1000, 170))]
    board = led("Rockhopper II", gap=500, top={"obstacles": rocks})
    board.straight("us", use="Rockhopper")
    board.straight("them")
    assert board["us"].damage == 0
    board.refuses("once a game", "wing", move="0", use="Rockhopper")
    led("Rockhopper I", top={"obstacles": rocks}).refuses("nothing to act on", "wing", move="0", use="Rockhopper")


def test_master_coordinator_activates_one_more_with_a_token_and_at_rank_iii_reaches_long_range():
    far = [squadron("far", "TIE Fighter", "blue", (300, 200))]
    board = led("Master Coordinator I", SQUAD, far)
    assert board.do("us", squadron="both").fact.squadrons == 4
    board.refuses("close-medium", "far", end=True)
    board = led("Master Coordinator III", SQUAD, far)
    assert board.do("us", squadron="dial").fact.squadrons == 2
    assert board.do("far", end=True).kind == "end"


def test_rapid_deployment_sets_squadrons_down_at_distance_3():
    waiting = [{"id": "tie", "type": "TIE Fighter", "side": "blue", "aside": True}]
    duel(NAV, waiting).refuses("distance 1-2", "tie", deploy=[400, 200])
    assert led("Rapid Deployment", NAV, waiting).do("tie", deploy=[400, 200]).kind == "deployed"


def test_fighter_group_leader_gives_a_commanded_squadron_a_reroll():
    board = led("Fighter Group Leader", SQUAD, [squadron("b", "TIE Bomber", "blue", (600, 290))])
    board.do("us", squadron="dial")
    assert board.do("b", attack="them", roll=["blank", "hit"]).fact.damage == 1
