"""Each statement in Cannot Get Your Ship Out's article on pass tokens."""

import pytest

from tests.play.board import NAV, Board, ship


def fleets(first, second, more=(), **top):
    """Ships a0... for the first player, `a`, and b0... for the second, `b`, all holding still."""
    ships = [
        ship(f"{side}{i}", "CR90 A", side, (100 + 120 * i, y), speed=0, dials=[NAV])
        for side, count, y in (("a", first, 100), ("b", second, 800))
        for i in range(count)
    ]
    return Board([*ships, *more], play="game", first="a", **top)


def tokens(board):
    return tuple(player.pass_tokens for player in board.table.players.values())


def play(board, turns):
    for turn in turns.split():
        board.do(pass_=turn[1]) if turn.startswith("-") else board.straight(turn)


def destroy(board, name):
    board.do(name, manual="shot down", damage=4)


def test_the_player_with_fewer_ships_gains_the_difference():
    assert (tokens(fleets(5, 3)), tokens(fleets(3, 3))) == ((0, 2), (0, 0))


def test_the_first_player_gains_one_fewer():
    assert tokens(fleets(3, 6)) == (2, 0)


def test_neither_gains_any_if_the_first_player_has_one_ship_fewer():
    assert tokens(fleets(3, 4)) == (0, 0)


def test_a_huge_ship_gains_no_extra_token():
    huge = ship("ssd", "Star Dreadnought Command Prototype", "b", (1500, 600), dials=[NAV] * 4)
    assert tokens(fleets(3, 0, [huge])) == (0, 2)


def test_ships_that_start_off_the_table_are_counted():
    assert tokens(fleets(2, 2, [{"id": "late", "type": "CR90 A", "side": "a", "aside": True}])) == (0, 1)


def test_a_pass_takes_the_place_of_an_activation_and_gives_the_turn_to_the_opponent():
    board = fleets(3, 2)
    board.straight("a0")
    event = board.do(pass_="b")
    assert event.to_dict(board.table.unit).keys() >= {"kind", "side", "round"}
    assert (event.kind, event.fact.json_fields(), board.table.turn) == ("pass", {"side": "b", "round": 1}, "a")
    assert not any(board[name].activated for name in ("b0", "b1"))


def test_a_spent_token_is_gone_for_good():
    board = fleets(3, 2)
    play(board, "a0 -b")
    board.finish_round()
    board.straight("a0")
    board.refuses("b has no pass token", pass_="b")


def test_a_player_passes_only_on_their_own_turn():
    fleets(3, 2).refuses("it is a's", pass_="b")


def test_a_player_with_no_ship_left_to_activate_spends_no_token():
    board = fleets(4, 1)
    play(board, "a0 b0 a1")
    assert (board.table.turn, tokens(board)) == ("a", (0, 3))


def test_the_first_player_cannot_pass_as_their_first_activation():
    fleets(2, 5).refuses("before activating a ship", pass_="a")


def test_the_second_player_can_pass_as_their_first_activation():
    board = fleets(3, 2)
    play(board, "a0 -b")
    assert tokens(board) == (0, 0)


def test_the_first_player_needs_fewer_unactivated_ships():
    board = fleets(2, 4)
    play(board, "a0 b0")
    before = board.table
    board.do(pass_="a")
    board.table = before
    destroy(board, "b1")
    destroy(board, "b2")
    board.refuses("a has 1 ship left to activate and b has 1; the first player may pass only with fewer", pass_="a")


def test_the_second_player_needs_no_more_unactivated_ships():
    board = fleets(3, 2)
    play(board, "a0")
    before = board.table
    board.do(pass_="b")  # two against two
    board.table = before
    destroy(board, "a1")
    board.refuses("may not pass with more", pass_="b")


def test_tokens_cannot_be_spent_on_consecutive_turns():
    board = fleets(6, 2)
    play(board, "a0 -b a1")
    board.refuses("consecutive turns", pass_="b")
    play(board, "b0 a2 -b")
    assert tokens(board) == (0, 2)


def test_consecutive_means_within_one_ship_phase():
    board = fleets(4, 2)
    play(board, "a0 b0 a1 -b")
    destroy(board, "b1")
    board.finish_round()
    play(board, "a0 -b")
    assert tokens(board) == (0, 0)


def test_a_token_that_cannot_be_spent_becomes_usable_when_one_of_the_players_own_ships_is_destroyed():
    board = fleets(4, 3)
    destroy(board, "a3")
    play(board, "a0")
    board.refuses("b has 3 ships left to activate and a has 2", pass_="b")
    destroy(board, "b2")
    assert board.do(pass_="b").kind == "pass"


def test_a_ship_arriving_from_hyperspace_counts_from_then_on():
    late = {"id": "late", "type": "CR90 A", "side": "b", "aside": True, "dials": [NAV]}
    top = {"objective": "Hyperspace Assault", "obstacles": [{"id": "t", "type": "objective token", "at": [900, 450]}]}
    board = fleets(4, 2, [late], round=2, **top)
    destroy(board, "a3")
    before = board.table
    play(board, "a0 -b")
    board.table = before
    board.do("late", deploy=[900, 400])
    play(board, "a0")
    board.refuses("may not pass with more", pass_="b")


def test_three_ships_against_seven_can_spend_only_three_of_four_tokens_in_a_round():
    board = fleets(7, 3)
    assert tokens(board) == (0, 4)
    play(board, "a0 -b a1 b0 a2 -b a3 b1 a4 -b a5")
    board.refuses("consecutive turns", pass_="b")
    play(board, "b2")
    board.refuses("it is a's", pass_="b")
    play(board, "a6")
    assert (board.table.round, tokens(board)) == (2, (0, 1))


@pytest.mark.parametrize(("many", "spendable"), [(5, 2), (6, 3), (7, 3), (8, 3)])
def test_against_more_than_double_the_ships_some_tokens_must_wait(many, spendable):
    board, spent = fleets(many, 3), 0
    while board.table.round == 1:
        orders = board.game.legal_orders(board.table)
        order = next((o for o in orders if "pass" in o), None) or next(o for o in orders if "move" in o)
        spent += "pass" in order
        board.do(**order)
    assert spent == spendable


def test_three_ships_against_six_can_take_the_last_activation():
    board = fleets(6, 3)
    play(board, "a0 -b a1 b0 a2 -b a3 b1 a4 -b a5")
    assert (board.table.round, board.table.turn) == (1, "b")


def test_three_against_six_cannot_take_the_last_activation_without_passing_first():
    board = fleets(6, 3)
    play(board, "a0 b0 a1 -b a2 b1 a3 -b a4")
    board.refuses("consecutive turns", pass_="b")
    play(board, "b2")
    assert (board.table.round, board.table.turn) == (1, "a")
