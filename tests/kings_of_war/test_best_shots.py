"""The best shot of a move is sought all along it."""

import pytest

import searoom


def test_a_target_that_is_hidden_as_the_step_ends_is_shot_at_in_passing():
    card = {"class": "large", "movement": 5, "turn": 30, "structure": 50, "broadside": {"heavy": 2}}
    ships = [
        {"id": "us", "type": "Liner", "side": "a", "at": [10, 10], "speed": "steady"},
        {"id": "them", "type": "Liner", "side": "b", "at": [16, 12.5]},
    ]
    island = {"id": "island", "type": "island", "at": [13, 15.9], "size": [1, 6]}
    types = [{"name": "Liner", "front": {}, "rear": {}, **card}]
    table = searoom.from_dict({"game": "kings-of-war-armada", "types": types, "ships": ships, "obstacles": [island]})
    course = next(each for each in searoom.preview(table, "us").courses if each.order["move"] == "F")
    # Two dice of 2 damage need 7: +1 for a Large target, and -2 for Fire as She Bears.
    assert course.details["given"] == pytest.approx(2 * 0.4 * 2)
    events = searoom.apply(table, course.order | {"fire_best": True}).to_dict()["events"]
    (shot,) = (event for event in events if event["kind"] == "shot")
    assert shot["as_she_bears"] and shot["needs"] == {"heavy": 7}
