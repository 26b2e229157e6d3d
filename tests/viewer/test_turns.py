"""Attacks played by clicking, the players' last word, and the other choices that are made on the table."""

import pytest

from searoom.render.interaction.view import Card, Pairs
from searoom.scenarios.document import Document
from tests.viewer.driver import Driver

SHIP = '[[ships]]\nid = "{}"\ntype = "{}"\nside = "{}"\nat = [600, {}]\nspeed = 1\nheading = {}\ndials = {}\n'
GAME = (
    'game = "star-wars-armada"\nplay = "game"\nfirst = "red"\nseed = 5\n'
    + SHIP.format("a", "CR90 A", "red", 200, 0, ["concentrate fire"])
    + SHIP.format("b", "CR90 A", "blue", 520, 180, ["repair"])
)
A, B = 600 + 200j, 600 + 520j


def picked(text=GAME, at=A):
    player = Driver(Document(text))
    player.key("2")
    player.click(at)
    player.settle()
    return player


def press(player, *labels):
    for label in labels:
        player.click(label)


def dice(player):
    return [" ".join(die) for die in player.mode.aiming.attack.prompt.dice]


def test_each_player_takes_their_step_with_real_dice():
    player = picked()
    press(player, "a front at b front", "Enter real dice", "Red double", "Red accuracy")
    press(player, "Spend the dial", "Add red", "Red hit")
    assert dice(player) == ["red double", "red accuracy", "red hit"] and player.mode.aiming.attack.chooser == "red"
    press(player, "Lock redirect", "Done")
    assert player.mode.aiming.attack.chooser == "blue" and not any("Redirect" in label for label in player.labels)
    press(player, "red double", "Spend evade red double", "Done")
    assert not player.document.scenario.orders
    player.key("return")
    # Evade cancels the double at long range, which leaves one hit on two shields.
    assert player.document.scenario.table.pieces["b"].shields["front"] == 1


@pytest.mark.parametrize("seed", ["seed = 5\n", ""])
def test_the_dice_that_were_shown_are_the_dice_that_count(seed):
    player = picked(GAME.replace("seed = 5\n", seed))
    press(player, "a front at b front", "Roll the dice")
    shown = dice(player)
    player.click(100 + 100j)
    press(player, "Back", "Roll the dice")
    assert dice(player) == shown
    press(player, "Play it for me")
    assert player.document.entries("orders")[0]["roll"][:2] == shown


def test_play_it_for_me_is_one_click_and_rolls_the_same_dice():
    player = picked()
    press(player, "a front at b front", "Roll the dice")
    shown = dice(player)
    press(player, "Back", "Play it for me")
    assert player.document.entries("orders")[0]["roll"][:2] == shown


def test_a_move_out_of_turn_can_be_allowed():
    player = picked(at=B)
    assert "Commit move" not in player.labels and "Next: a" in player.labels
    player.click("Allow anyway")
    player.enter("house rule")
    player.click("Commit move")
    assert player.document.entries("orders")[0]["allow"] == "house rule"


def test_a_shot_out_of_turn_can_be_allowed_and_is_then_played():
    player = picked(at=B)
    press(player, "b front at a front", "Fire", "Allow anyway", "Roll the dice", "Play it for me")
    assert player.document.entries("orders")[0]["allow"] == "agreed at the table"


def test_replay_offers_to_allow_the_order_that_it_stops_at():
    player = Driver(Document(GAME + '[[orders]]\nship = "b"\nmove = "0"\n'))
    press(player, "Allow anyway", "Allow anyway")
    assert len(player.document.scenario.orders) == 1


def test_repairs_are_bought_one_at_a_time():
    player = picked(GAME.replace('first = "red"', 'first = "blue"') + "shields_left = { front = 0 }\n", B)
    press(player, "Reveal its dial", "Repair, with the dial", "Front")
    assert "Front" not in player.labels  # its 2 engineering points are spent
    player.click("Finish repairs")
    assert player.document.scenario.table.pieces["b"].shields["front"] == 1


def test_the_other_player_drags_a_displaced_squadron():
    player = picked(GAME + '[[squadrons]]\nid = "tie"\ntype = "TIE Fighter Squadron"\nside = "blue"\nat = [600, 300]\n')
    (tie,), ship = player.mode.plot.displaced, player.mode.plot.after.pieces["a"]
    player.drag(tie.pose.at, ship.pose.at + 30, ship.pose.at - 80)
    player.key("return")
    end = player.document.scenario.table.pieces["tie"].pose.at - ship.pose.at
    assert -50 < end.real < -30 and abs(end.imag) < 3


def test_a_squadron_that_touches_a_ship_may_stay_where_it_is():
    tie = '[[squadrons]]\nid = "tie"\ntype = "TIE Fighter Squadron"\nside = "blue"\nat = [600, 300]\n'
    for move in ("R1", "R2", "L1", "L2"):
        document = Document(GAME.replace('play = "game"', "") + tie + f'[[orders]]\nship = "a"\nmove = "{move}"\n')
        game, table = document.scenario.game, document.scenario.table
        document.commit(game.movement(table, table.pieces["tie"]).start())
        assert document.scenario.table.pieces["tie"].pose.at == pytest.approx(table.pieces["tie"].pose.at)


def test_the_verdict_comes_before_the_card():
    blocks = picked().viewer.session.view().screen.panel
    verdict = next(i for i, block in enumerate(blocks) if isinstance(block, Card) and "flies" in block.lines[0].text)
    assert not any(isinstance(block, Pairs) for block in blocks[:verdict])


def test_a_change_by_hand_starts_from_the_present_values():
    player = picked()
    player.click("Other orders")
    player.enter("change")
    assert (player.dialog.fields["speed"].text, player.dialog.fields["shields front"].text) == ("1", "2")
    player.fill(**{"shields front": "0", "tokens": "repair"})
    ship = player.document.scenario.table.pieces["a"]
    assert (ship.shields["front"], ship.shields["left"], ship.tokens) == (0, 2, ("repair",))


def test_a_piece_is_placed_by_clicking_the_ends_of_each_measurement():
    player = Driver(Document(GAME))
    player.key("3")
    player.click(A)
    player.click("By tape")
    corner = player.mode.selected.outline.corners.real.min() + 1j * player.mode.selected.outline.corners.imag.min()
    for edge, reading in ((5 + 200j, "50 cm"), (600 + 5j, "100")):
        player.click(complex(A + corner))
        player.click(edge)
        player.enter(reading)
    player.click("Place it")
    assert player.mode.table.pieces["a"].pose.at + corner == pytest.approx(500 + 100j, abs=0.01)


def test_a_press_on_an_enemy_aims_at_it():
    player = picked()
    player.click(B)
    player.click("Play it for me")
    assert player.document.entries("orders")[0]["attack"] == "b"


def test_a_dial_stays_secret_until_it_is_revealed_and_can_then_be_banked():
    player = picked(GAME.replace("concentrate fire", "navigate"))
    assert "navigate" not in repr(player.viewer.session.view().screen.panel) and "dial" not in player.labels
    player.click("Reveal its dial")
    assert player.mode.order["navigate"] == "dial"
    player.click("Bank it as a token")
    assert player.document.entries("orders") == [{"ship": "a", "reveal": True, "token": True}]
    assert player.document.scenario.table.pieces["a"].tokens == ("navigate",)


def test_an_exact_match_comes_first_in_a_search():
    player = picked(GAME.replace("dials = ", "# "))
    player.click("Other orders")
    player.enter("squadron")
    assert player.document.entries("orders") == [{"ship": "a", "dials": ["squadron"]}]


def test_a_card_that_moves_another_piece_is_offered_and_takes_a_click():
    carrier = GAME.replace("speed = 1", 'upgrades = ["Fighter Coordination Team"]\nspeed = 1', 1)
    player = picked(carrier + '[[squadrons]]\nid = "x"\ntype = "X-wing Squadron"\nside = "red"\nat = [700, 250]\n')
    press(player, "Commit move", "x: Use Fighter Coordination Team")
    player.click(750 + 250j)
    assert player.document.scenario.table.pieces["x"].pose.at == pytest.approx(750 + 250j, abs=3)


def test_the_order_that_ends_a_round_is_shown_above_the_next_dials():
    player = picked()
    press(player, "Commit move", "Next: b", "Commit move")
    assert player.spot("b flies") and player.spot("Navigate")


def test_an_obstacle_does_not_snap_to_a_neighbour():
    rock = '[[obstacles]]\nid = "{}"\ntype = "asteroid"\ndiameter = 100\nat = [{}, 450]\n'
    player = Driver(Document(GAME + rock.format("one", 1000) + rock.format("two", 1300)))
    player.key("3")
    player.drag(1300 + 450j, 1200 + 450j, 1106 + 450j)
    assert player.mode.table.pieces["two"].pose.at.real == pytest.approx(1106, abs=3)
