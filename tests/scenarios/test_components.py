import pytest
import tomlkit

from searoom import ScenarioError
from searoom.scenarios.file.loader import from_data, load, self_contained
from tests.scenarios.duel import ship, table, text

TANK = {"name": "Tank", "like": "Victory II", "hull": 12, "shields": {"front": 6, "rear": 4}}
MINE = """
game = "Star Wars Armada"
[figures]
joint_spacing = { value = "6.8 cm", uncertainty = 0.1 }
dial_stands_out = 5
[[types]]
name = "Tank"
like = "Victory II"
hull = 12
"""


def test_a_type_lies_under_each_piece_that_names_it():
    pieces = table(
        ship("a", (200, 200), type="tank"),
        ship("b", (400, 200), type="TANK", Hull=3, shields={"Rear": 0}),
        types=[TANK],
    ).pieces
    assert (pieces["a"].type, pieces["a"].card.hull, pieces["a"].card.size) == ("Tank", 12, "medium")
    assert (pieces["b"].card.hull, pieces["b"].shields["front"], pieces["b"].shields["rear"]) == (3, 6, 0)


def test_a_type_or_a_piece_can_be_like_a_type():
    types = [{"name": "Heavy", "like": "Tank", "command": 4}, TANK]
    pieces = table(ship("a", (200, 200), type="Heavy"), ship("b", (400, 200), type="Boss", like="Heavy"), types=types)
    assert [(p.type, p.card.hull, p.card.command) for p in pieces.pieces.values()] == [
        ("Heavy", 12, 4),
        ("Boss", 12, 4),
    ]


@pytest.mark.parametrize("entry", ["ISD II", "Imperial II-class Star Destroyer"])
@pytest.mark.parametrize("piece", ["isd 2", "Imperial II"])
def test_a_type_named_for_a_printed_card_changes_it_under_any_of_its_names(entry, piece):
    card = table(ship("a", (200, 200), type=piece), types=[{"name": entry, "hull": 20}]).pieces["a"].card
    assert (card.hull, card.size) == (20, "large")


def test_a_new_type_does_not_capture_a_printed_cards_short_name():
    types = [{"name": "Victory II refit", "like": "Victory II", "hull": 20}]
    assert table(ship("a", (200, 200), type="Victory II"), types=types).pieces["a"].card.hull == 8


@pytest.mark.parametrize(
    ("types", "keys", "message"),
    [
        ([TANK | {"hull": -1}], {}, r"ship 1 \(a\), from type 1 \(Tank\), hull"),
        ([TANK | {"hul": 1}], {}, r"from type 1 \(Tank\): unknown key 'hul'"),
        ([TANK], {"hull": -1}, r"ship 1 \(a\), hull"),
        ([TANK | {"name": "Tonk"}], {}, "Your own types include Tonk"),
        ([TANK, TANK], {}, "type 2: two types have the name"),
        ([{"hull": 3}], {}, "type 1: name is missing"),
        ([{"name": "Tank", "like": "B"}, {"name": "B", "like": "Tank"}], {}, "circle"),
    ],
)
def test_a_mistake_names_the_entry_that_holds_it(types, keys, message):
    with pytest.raises(ScenarioError, match=message):
        table(ship("a", (200, 200), type="Tank", **keys), types=types)


def test_a_components_file_is_found_beside_the_scenario_and_yields_to_it(tmp_path):
    (tmp_path / "mine.toml").write_text(MINE, "utf-8-sig", newline="\r\n")
    file = tmp_path / "game.toml"
    file.write_text(text(ship("a", (200, 200), type="Tank"), components="mine.toml", figures={"Dial stands out": 6}))
    scenario = load(file)
    shared = tomlkit.dumps(self_contained(scenario))
    (tmp_path / "mine.toml").unlink()
    for start in (scenario.start, from_data(tomlkit.loads(shared).unwrap()).start):
        spacing = start.parameters.named["joint_spacing"]
        assert (spacing.value, spacing.uncertainty, start.parameters["dial_stands_out"]) == (68, 0.1, 6)
        assert start.pieces["a"].card.hull == 12


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("hull = 12", "hull = 0", r"from type 1 \(Tank\) in mine.toml, hull"),
        ("out = 5", "out = 500", "components 'mine.toml', figures, dial_stands_out"),
        ("[figures]", "[figurs]", "Did you mean 'figures'"),
    ],
)
def test_a_mistake_in_a_components_file_names_that_file(tmp_path, old, new, message):
    (tmp_path / "mine.toml").write_text(MINE.replace(old, new))
    with pytest.raises(ScenarioError, match=message):
        table(ship("a", (200, 200), type="Tank"), components="mine.toml", folder=tmp_path)
