import pytest

from searoom import from_dict


@pytest.mark.parametrize(("saved_format", "point"), [(1, 26.5 - 21.1j), (2, 26.4 - 18.3j)])
def test_an_older_files_attacks_keep_their_targeting_points(saved_format, point):
    ships = [
        {"id": "a", "type": "MC80 Star Cruiser", "side": "rebel", "at": [400, 400], "speed": 1},
        {"id": "b", "type": "Victory II", "side": "empire", "at": [600, 400], "speed": 1},
    ]
    orders = [{"ship": "a", "attack": "b", "from": "right", "to": "left"}]
    scenario = from_dict({"format": saved_format, "game": "star-wars-armada", "ships": ships, "orders": orders})
    assert scenario.start.pieces["a"].token.zones[1].dot == point
