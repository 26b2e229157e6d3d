"""Raid tokens, and what a manual order sets for the cards that are left to the players."""

from tests.play.board import FIRE, NAV, REPAIR, duel, skirmish, squadron


def test_a_raid_token_forbids_its_command_and_no_other():
    board = duel(tokens=[REPAIR], raid=[NAV])
    board.refuses("navigate raid token", "us", move="0 0", navigate="dial")
    assert not any("navigate" in order for order in board.game.legal_orders(board.table))
    board.do("us", repair="token")


def test_the_dial_clears_every_raid_token_and_a_token_can_then_be_spent():
    board = duel(tokens=[NAV], raid=[NAV, FIRE], gap=400)
    board.do("us", reveal=True, clear_raid=True)
    assert (board["us"].raid, board["us"].activation.held) == ((), ())
    board.do("us", move="0 0", navigate="token")


def test_a_command_token_clears_only_its_match():
    board = duel(tokens=[NAV], raid=[NAV, FIRE])
    board.refuses("no concentrate fire token", "us", reveal=True, clear_raid=FIRE)
    board.refuses("no such raid token", "us", reveal=True, clear_raid=REPAIR)
    board.do("us", reveal=True, clear_raid=NAV)
    assert (board["us"].raid, board["us"].tokens, board["us"].activation.held) == ((FIRE,), (), (NAV,))


def test_assault_spends_a_die_for_a_raid_token_and_a_ship_has_one_of_each():
    board = skirmish(NAV, [squadron("g", "Gauntlet", "blue", (530, 320))])
    for _ in range(2):
        event = board.do("g", attack="them", roll=["hit", "hit"], modify=["Assault: spend hit", "Assault: raid nav"])
    assert (event.fact.damage, board["them"].raid) == (1, (NAV,))


def test_a_manual_order_sets_dials_tokens_and_activation():
    board = duel()
    board.do("them", manual="cards", dials=[FIRE, REPAIR, NAV], defense=["exhausted evade"], raid=FIRE, activated=True)
    them = board["them"]
    assert (them.dials[0], them.raid, them.status()["Defense"], them.activated) == (
        FIRE,
        (FIRE,),
        "evade (exhausted)",
        True,
    )
    board.do("us", move="0")
    assert board.table.round == 2


def test_a_destroyed_ship_can_be_kept_in_play_as_under_general_rieekan():
    board = skirmish(damage=4)
    board.do("us", manual="a hit", damage=1)
    board.refuses("destroyed = false", "us", attack="them")
    board.do("us", manual="General Rieekan", destroyed=False)
    board.do("us", attack="them")
    board.do("us", manual="the round ends", destroyed=True)
    assert (board["us"].destroyed, board["us"].damage) == (True, 5)
