"""An attack played one choice at a time, as a front end does it."""

from dataclasses import replace
from random import Random

import pytest

from searoom.rulesets.star_wars.cards import UPGRADES
from searoom.rulesets.star_wars.model.card_names import official
from searoom.rulesets.star_wars.model.cards import data
from searoom.rulesets.star_wars.play.attack_offers import attack_cards
from tests.play.board import FIRE, NAV, duel, rock, ship, skirmish, squadron

SHOT = {"ship": "us", "attack": "them", "from": "front", "to": "front"}


class Player:
    def __init__(self, board, order=SHOT):
        self.board, self.order = board, order

    @property
    def prompt(self):
        return self.board.game.attack_prompt(self.board.table, self.order)

    def offered(self, source=""):
        return [one.label for one in self.prompt.choices if one.source == source and not one.by_hand]

    def click(self, *labels, source=""):
        for label in labels:
            self.order = next(one.order for one in self.prompt.choices if (one.label, one.source) == (label, source))


def test_real_dice_are_entered_modified_locked_defended_and_dealt():
    board = duel(FIRE, upgrades=["Ordnance Experts", "Assault Proton Torpedoes"])
    player = Player(board)
    assert (player.prompt.title, player.prompt.dice) == ("Roll Attack Dice", (("red", ""),) * 2 + (("black", ""),) * 2)
    player.click("Enter real dice", "Red accuracy", "Red double")
    assert player.prompt.dice == (("red", "accuracy"), ("red", "double"), ("black", ""), ("black", ""))
    assert player.offered() == ["Black blank", "Black hit", "Black hit+crit"]
    player.click("Black blank", "Black hit")
    assert (player.prompt.title, player.prompt.piece) == ("Resolve Attack Effects", "us")
    assert player.offered() == ["Done", "Lock brace", "Lock redirect"]
    assert player.offered("Concentrate fire") == ["Spend the dial"]
    assert [one.die for one in player.prompt.choices if one.source == "Ordnance Experts"] == [2, 3]
    player.click("Reroll black blank", source="Ordnance Experts")
    player.click("Black hit+crit")
    player.click("Spend the dial", "Add black", source="Concentrate fire")
    player.click("Black hit", "Lock brace", "Done")
    assert (player.prompt.title, player.prompt.piece) == ("Spend Defense Tokens", "them")
    assert "Spend brace" not in player.offered()
    player.click("Spend redirect 2 to left", "Done")
    player.click("Choose the critical effect of Assault Proton Torpedoes", source="Assault Proton Torpedoes")
    player.click("Power Failure")
    assert player.prompt.choices == ()
    board.do(**player.order)
    # Six damage: two on the left shields, three on the front ones and one card. The torpedoes deal another.
    them = board["them"]
    assert (them.shields["left"], them.shields["front"], them.damage, them.faceup) == (1, 0, 2, ("Power Failure",))


def test_the_seeds_dice_stay_as_they_lie_from_one_prompt_to_the_next():
    player = Player(duel(top={"seed": 3}))
    player.click("Roll the dice")
    dice = player.prompt.dice
    player.click("Done")
    assert player.prompt.dice == dice and all(die.face for die in dice)


def test_a_card_is_offered_only_at_its_step_and_a_commanders_to_the_whole_fleet():
    flagship = ship("flag", "Victory I", "blue", (200, 100), dials=[NAV] * 3, upgrades="Admiral Screed")
    player = Player(duel(friends=[flagship], foe={"upgrades": "Admonition"}))
    offered = []
    for label in ("Roll the dice", "Done", "Done"):
        offered.append({one.source for one in player.prompt.choices} - {""})
        player.click(label)
    assert offered == [set(), {"Admiral Screed"}, {"Admonition"}]


def test_a_counter_can_be_declined():
    flight = [squadron("x", "X-wing", "blue", (200, 600)), squadron("i", "TIE Interceptor", "red", (250, 600))]
    player = Player(board := skirmish(NAV, flight), {"ship": "x", "attack": "i", "roll": ["crit"] * 4})
    player.click("Enter real dice", "Done", "Done")
    assert (player.prompt.title, player.prompt.piece) == ("Counter: Roll Attack Dice", "i")
    player.click("Do not counter")
    board.do(**player.order)
    assert [event.kind for event in board.events] == ["attack"]


def test_an_order_that_is_not_an_attack_has_no_prompt():
    assert Player(duel(), {"ship": "us", "move": "0"}).prompt is None


def test_every_card_that_is_offered_is_official():
    cards = attack_cards()
    steps = [*cards["attacker"].values(), *cards["defender"].values(), cards["critical"]]
    offered = {card for step in steps for card in step}
    assert offered - official("upgrades").keys() - {ace["name"] for ace in data("aces")} == {"assault"}
    assert set(cards["for_friends"]) <= offered


def random_attack(chance):
    cards = attack_cards()
    upgrades = sorted(
        official("upgrades").keys() & {*cards["attacker"]["modify"], *cards["defender"]["defend"], *cards["critical"]}
    )
    upgrades += [card for card in UPGRADES if card not in upgrades]
    aces = [ace["name"] for ace in data("aces")]
    flight = [
        squadron("a", chance.choice(aces), "blue", (530, 330)),
        squadron("b", chance.choice(aces), "red", (530, 260)),
    ]
    foe = {"upgrades": chance.sample(upgrades, 4), "defense_tokens": ["evade", "brace", "redirect", "salvo", "contain"]}
    top = {"seed": chance.randrange(99), "obstacles": [rock("r", "debris", (600, 280))][: chance.randrange(2)]}
    board = skirmish(FIRE, flight, upgrades=chance.sample(upgrades, 4), foe=foe, top=top)
    orders = [order for order in board.game.legal_orders(board.table) if "attack" in order]
    return board, chance.choice(orders)


@pytest.mark.parametrize("seed", [*range(20), 50, 106])
def test_any_run_of_choices_ends_in_an_order_that_stands_and_tells_the_same(seed):
    chance = Random(seed)
    player = Player(*random_attack(chance))
    while choices := player.prompt.choices:
        kinds = [[one for one in choices if one.ends_step], [one for one in choices if not one.by_hand], choices]
        player.order = chance.choice(chance.choice(kinds) or choices).order
    account, board = player.prompt.account, player.board
    board.table, events = board.game.apply(board.table, board.game.parse_order(player.order))
    assert [line for event in events for line in event.explanation.effects if line not in account] == []


@pytest.mark.parametrize("seed", range(25))
def test_an_order_with_what_searoom_drew_written_in_needs_no_seed(seed):
    board, order = random_attack(Random(seed))
    game = board.game
    after, events = game.apply(board.table, game.parse_order(order))
    again, stated = game.apply(replace(board.table, seed=1234), game.parse_order(game.with_draws(order, events)))
    assert again.pieces == after.pieces and not any(event.drawn for event in stated)
    assert "Searoom rolled the dice" in events[0].text or not events[0].fact.rolled
