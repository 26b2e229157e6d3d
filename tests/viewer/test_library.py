"""My ships and my measurements: entered once, kept in the library, and copied into each file that uses them."""

import tomllib

import pytest
from typer.testing import CliRunner

import searoom
from searoom.commands import cli
from searoom.rulesets import game_named
from searoom.scenarios.document import Document
from searoom.scenarios.library.cards import card_texts, card_type
from searoom.scenarios.library.store import Library
from tests.command import searoom as command
from tests.viewer.driver import Driver

KINGS, DYSTOPIAN, STAR_WARS = map(game_named, ("kings-of-war-armada", "dystopian-wars", "star-wars-armada"))
CARD = {"Class": "large", "Movement": "4", "Turn": "yellow", "Structure": "52", "Broadside Heavy": "3"}
PROFILE = {
    "Mass": "2",
    "Least speed": "2",
    "Most speed": "9",
    "Turn limit": "4",
    "Armour": "5",
    "Hull": "4",
    "Crew": "7",
}


def searching(game, text):
    player = Driver(Document.new(game))
    player.key("n")
    player.enter(text)
    return player


def answering(*arguments, answers):
    return CliRunner().invoke(cli.build(), list(arguments), input="\n".join(answers) + "\n")


def test_an_unlisted_ship_is_entered_once_and_rules_the_same_without_the_library(data_folder, monkeypatch):
    player = searching(KINGS, "Sea Wolf")
    player.fill(**CARD, **{"Base width": "32", "Base length": "10 cm"})
    player.click(300 + 200j)
    assert player.document.scenario.start.pieces["sea-wolf"].card.base == pytest.approx(32 + 100j)
    assert Library(KINGS).path.is_relative_to(data_folder)

    again = searching(KINGS, "wolf")
    again.click(300 + 200j)
    again.document.commit({"ship": "sea-wolf", "move": "F F"})
    monkeypatch.setenv("SEAROOM_DATA", str(data_folder / "the opponent's"))
    moved = searoom.run(searoom.loads(again.document.version.text)).to_dict()["events"][0]
    assert moved["travelled"] == 8
    assert "placeholder_cards" not in moved.get("assumed", ())


def test_a_listed_ship_asks_for_the_rest_of_its_card():
    player = searching(KINGS, "Elohi")
    assert player.dialog.fields["Broadside Heavy"].text == "2"
    player.key("return")
    assert "fill in Class, Movement, Turn and Structure" in player.message
    player.fill(**CARD | {"Turn": "green"})
    assert player.message.startswith("turn")
    assert not Library(KINGS).path.exists()


def test_a_ship_without_its_card_is_asked_for_it_when_it_moves():
    player = searching(KINGS, "Hammerfist")
    player.click("Later")
    player.click(300 + 200j)
    player.key("n")
    player.enter("Smasher")
    player.click("Later")
    player.click(500 + 200j)
    player.click("Plan")
    assert "smasher's turning angle" in player.message
    player.fill(**CARD)
    player.click(300 + 200j)
    assert "hammerfist's turning angle" in player.message
    player.fill(**CARD)
    player.key("return")
    assert player.document.scenario.table.pieces["hammerfist"].pose.at.imag == pytest.approx(200 + 8 * 25.4, abs=3)


def test_a_dystopian_wars_profile_with_properties_and_a_hull():
    player = searching(DYSTOPIAN, "Scratchbuilt")
    player.fill(**PROFILE, Layer="Airborne", Properties="Heavy Prow (2), stoic", Length="96", Beam="22")
    player.click(300 + 200j)
    ship = player.document.scenario.start.pieces["scratchbuilt"]
    assert (ship.profile.heavy_prow, ship.profile.stoic) == (2, True)
    assert ship.layer == "Airborne"
    assert ship.outline.polygon.bounds == pytest.approx((-11, -48, 11, 48))
    player.click("Card")
    player.fill(Length="100")
    assert Library(DYSTOPIAN).contents()[0][0]["length"] == "100 mm"
    assert len(player.document.entries("types")) == 1


@pytest.mark.parametrize(
    ("game", "texts"), [(KINGS, CARD | {"Elf": "yes"}), (DYSTOPIAN, PROFILE | {"Properties": "Agile 1"})]
)
def test_a_card_that_is_opened_and_saved_again_is_unchanged(game, texts):
    keys = card_type(game, {"Name": "Mine", **texts})
    assert card_type(game, card_texts(game.info.card_form, keys), keys) == keys


def test_measurements_go_into_this_table_and_each_new_one(tmp_path):
    player = Driver(Document.new(STAR_WARS))
    player.click("Measure my components")
    player.fill(**{"Three joints apart": "20.1"})
    assert "Check the reading" in player.message
    player.key("escape")
    player.click("Measure my components")
    player.fill(**{"Three joints apart": "20.1 cm", "Over the dials": "56", "Base alone": "43", "Good to": "0,3"})
    assert command("new", tmp_path / "new.toml").exit_code == 0
    for scenario in (player.document.scenario, Document.new(STAR_WARS).scenario, searoom.load(tmp_path / "new.toml")):
        figures = scenario.start.parameters.named
        assert (figures["joint_spacing"].value, figures["joint_spacing"].uncertainty) == pytest.approx((67, 0.1))
        assert (figures["dial_stands_out"].value, figures["dial_stands_out"].uncertainty) == pytest.approx((6.5, 0.21))


def test_the_commands(tmp_path):
    answers = ["large", "4", "yellow", "52", *[""] * 15]
    assert answering("library", "add", "Smasher", "--game", KINGS.info.name, answers=answers).exit_code == 0
    assert answering("library", "measure", answers=["201", *[""] * 5]).exit_code == 0
    assert all(word in command("library", "show").stdout for word in ("Smasher", "joint_spacing"))

    file = tmp_path / "mine.toml"
    file.write_text('# Mine.\ngame = "kings-of-war-armada"\n[[ships]]\nid = "a"\ntype = "smasher"\nat = [9, 9]\n')
    assert command("preview", file, "a").exit_code == 2
    assert command("library", "copy", file).exit_code == 0
    assert file.read_text().startswith("# Mine.")
    assert command("library", "remove", "smasher", "--game", KINGS.info.name).exit_code == 0
    assert command("preview", file, "a").exit_code == 0
    assert Library(KINGS).contents() == ([], {})


def test_a_new_card_never_replaces_another():
    Library(KINGS).save_type(wolf := card_type(KINGS, {"Name": "Sea Wolf", **CARD}))
    player = searching(KINGS, "Gnasher")
    player.fill(**CARD | {"Movement": "9", "Name": "sea wolf"})
    assert "already" in player.message
    with pytest.raises(searoom.ScenarioError, match="short for the Ripper Hulk"):
        card_type(KINGS, {"Name": "Ripper", **CARD})
    assert Library(KINGS).contents()[0] == [wolf]


def test_a_new_file_starts_with_my_ships_or_else_one_that_is_plainly_made_up(tmp_path):
    for name, expected in (("first.toml", "Made-up ship"), ("second.toml", "Sea Wolf")):
        command("new", tmp_path / name, "--game", KINGS.info.name)
        assert {ship["type"] for ship in tomllib.loads((tmp_path / name).read_text())["ships"]} == {expected}
        assert command("run", tmp_path / name).exit_code == 0
        Library(KINGS).save_type(card_type(KINGS, {"Name": "Sea Wolf", **CARD}))


def test_a_library_that_cannot_be_read_is_named_and_never_written_over():
    library = Library(KINGS)
    library.path.parent.mkdir(parents=True)
    library.path.write_text("[[types]\nname = 'Mine'")
    with pytest.raises(searoom.ScenarioError, match=library.path.name):
        library.save_type({"name": "Other"})
    assert library.path.read_text() == "[[types]\nname = 'Mine'"


def test_two_whole_rounds_from_my_own_cards():
    for name, guns in (("Sea Wolf", "3"), ("Gnasher", "1")):
        Library(KINGS).save_type(card_type(KINGS, {"Name": name, **CARD, "Broadside Heavy": guns, "Structure": "10"}))
    text = """game = "kings-of-war-armada"
play = "game"
wind = "south"
turns = 2
ships = [
    { id = "wolf", type = "Sea Wolf", side = "basilea", at = [10, 5] },
    { id = "gnasher", type = "Gnasher", side = "orcs", at = [16, 9] },
]
orders = [
    { ship = "wolf", move = "F", fire = [{ position = "right", roll = { heavy = [5, 4, 9] } }] },
    { ship = "gnasher", move = "F", speed = "steady" },
    { end_turn = true, wind = "south-west" },
    { ship = "wolf", move = "F", fire = [{ position = "right", roll = { heavy = [6, 1, 1] } }], react = [{ ship = "gnasher", roll = { heavy = [7] } }] },
    { ship = "gnasher", move = "F R30" },
    { ship = "gnasher", record = { damage = 1, crippled = true } },
    { end_turn = true },
]
"""  # noqa: E501
    result = searoom.run(searoom.loads(Library(KINGS).copied_into(text))).to_dict()
    # A Large target is hit on 5+, or on 7+ as she bears. Each Heavy hit does 2.
    assert [result["ships"][name]["damage"] for name in ("wolf", "gnasher")] == [2, 4 + 2 + 1]
    assert result["events"][-1]["kind"] == "game-over"
