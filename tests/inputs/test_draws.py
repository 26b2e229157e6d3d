"""Whatever Searoom rolls or draws is said, and the viewer writes it into the order."""

import pytest

import searoom
from searoom.scenarios.document import Document

STAR_WARS = """game = "star-wars-armada"
ships = [
  { id = "a", type = "ISD II", side = "x", at = [600, 300], speed = 1 },
  { id = "b", type = "Victory II", side = "y", at = [600, 500], heading = 180, speed = 1, hull = 99 },
]
"""
KINGS = """game = "kings-of-war-armada"
figures = { placeholder_cards = "used" }
ships = [
  { id = "a", type = "Elohi", side = "x", at = [10, 10] },
  { id = "b", type = "Hammerfist", side = "y", at = [16, 14] },
]
"""
DYSTOPIAN = """game = "dystopian-wars"
edition = "4.00"
ships = [
  { id = "a", type = "Chevalier", side = "x", at = [10, 10] },
  { id = "b", type = "Constitution", side = "y", at = [10, 18], heading = 90 },
]
"""
ATTACK = {"ship": "a", "attack": "b", "from": "front", "to": "front"}
ORDERS = {
    "attack": (STAR_WARS, ATTACK),
    "volley": (KINGS, {"ship": "a", "move": "F", "fire": ["right"]}),
    "best shots and reactions": (KINGS, {"ship": "a", "move": "F F", "fire_best": True, "react_all": True}),
    "ram": (DYSTOPIAN, {"ship": "a", "move": "F6", "ram": "b"}),
}
each_order = pytest.mark.parametrize(("table", "order"), ORDERS.values(), ids=ORDERS)


@each_order
def test_an_event_whose_dice_come_from_the_seed_says_so(table, order):
    events = searoom.apply(searoom.loads(table), order).to_dict()["events"]
    drawn = [event for event in events if "drawn" in event]
    assert drawn and drawn == [
        event for event in events if "Searoom rolled" in event["text"] or "Searoom drew" in event["text"]
    ]


@each_order
@pytest.mark.parametrize("seed", range(6))
def test_an_order_that_the_viewer_saved_needs_no_seed(table, order, seed):
    document = Document(f"seed = {seed}\n{table}")
    document.commit(order)
    saved = searoom.run(document.scenario).to_dict()
    assert not any("drawn" in event for event in saved["events"])
    reseeded = searoom.from_dict(document.scenario.to_dict() | {"seed": 99})
    assert searoom.run(reseeded).to_dict() == saved


def test_each_order_rolls_afresh_but_undo_does_not():
    document = Document(STAR_WARS)
    for _ in range(3):
        document.commit(ATTACK)
    rolls = [order["roll"] for order in document.entries("orders")]
    document.undo()
    document.commit(ATTACK)
    assert document.entries("orders")[-1]["roll"] == rolls[-1]
    # Three rolls of eight dice are all alike less than once in a billion.
    assert len(set(map(tuple, rolls))) > 1
