"""Every official card is known by name, and those that Searoom does not play are left to the players."""

import pytest

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.fleets.fleet_list import read_lists
from searoom.rulesets.star_wars.model.card_names import card_name, official
from searoom.rulesets.star_wars.model.cards import data
from tests.play.board import Board, duel, squadron


def card(type, **more):
    return Board(squadrons=[squadron("s", type, "blue", (100, 100), **more)])["s"].card


def test_every_official_name_finds_its_own_card():
    assert (len(official("upgrades")), len(data("aces"))) == (294, 74)
    for group in ("upgrades", "objectives"):
        assert [name for name in official(group) if card_name(name.upper(), group) != name] == []
    assert [ace["name"] for ace in data("aces") if card(ace["name"]).name != ace["name"]] == []
    assert not official("upgrades").keys() & {ace["name"] for ace in data("aces")}


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("jainas light", "Jaina's Light"),
        ("Jaina\N{RIGHT SINGLE QUOTATION MARK}s Light", "Jaina's Light"),
        ("XI-7", "XI7 Turbolasers"),
        ("Thrawn", "Grand Admiral Thrawn"),
        ("Commander Leia", "Leia Organa (commander)"),
        ("Darth Vader (wpn)", "Darth Vader (boarding team)"),
        ("Plo Koon", "Plo Koon (commander)"),
        ("Ion Sprayer [own]", "Ion Sprayer [own]"),
        ("Engine Techs [Nexus]", "Engine Techs [Nexus]"),
    ],
)
def test_names_as_players_type_them(typed, meant):
    assert card_name(typed, "upgrades") == meant


def test_a_misspelt_or_ambiguous_name_is_an_error_with_a_suggestion():
    with pytest.raises(ScenarioError, match=r"ship 1 \(us\)(?s:.*)Did you mean 'Gunnery Team'.*Gunery Team \[own\]"):
        duel(upgrades="Gunery Team")
    with pytest.raises(ScenarioError, match=r"Leia Organa \(commander\) or Leia Organa \(officer\)"):
        duel(upgrades="Leia Organa")
    with pytest.raises(ScenarioError, match="Did you mean 'Most Wanted'"):
        duel(top={"objective": "Most Wantd"})
    with pytest.raises(ScenarioError, match="Did you mean 'Howlrunner'"):
        card("Howlruner")
    with pytest.raises(ScenarioError, match=r"TIE Advanced.*TIE Defender"):
        card("Darth Vader")


def test_an_ace_has_its_own_dice_keywords_and_tokens():
    han, plain = card("Han Solo"), card("YT-1300")
    assert (han.anti_squadron, han.battery, han.defense_tokens) == ((0, 2, 2), (0, 1, 1), ("brace", "brace"))
    assert (set(han.keywords), han.unique, plain.unique) == ({"grit", "rogue"}, True, False)
    assert card("Gold Squadron").defense_tokens == ()
    assert card("X-wing").name == "X-wing Squadron"


def test_cards_left_to_the_players_are_listed_once():
    flight = [squadron("w", "Wedge Antilles", "blue", (100, 100)), squadron("g", "Gold Squadron", "blue", (200, 100))]
    board = duel(squadrons=flight, upgrades=["ordnance experts", "Engine Techs", "Ion Sprayer [own]"])
    assert board.table.notes == (
        "Left to the players: Ordnance Experts and Ion Sprayer [own] on us; Wedge Antilles on w.",
    )
    board.refuses("left to the players", "us", attack="them", use="Ordnance Experts")


def test_a_fleet_list_keeps_an_unknown_upgrade_as_the_players_own_and_says_so():
    (fleet,) = read_lists("ISD II (120)\n• Gunery Team (7)\n• Darth Vader (3)\n= 130 Points")
    assert [upgrade.name for upgrade in fleet.entries[0].upgrades] == [
        "Gunery Team [own]",
        "Darth Vader (boarding team)",
    ]
    assert "Did you mean 'Gunnery Team'?" in fleet.remarks[0].text


def test_a_file_of_format_1_keeps_any_name_as_the_players_own():
    saved = {"format": 1, "objective": "Our Scenario"}
    board = duel(upgrades=["Engine Tech", "Leia Organa", "nav team"], top=saved)
    assert (board["us"].upgrades, board["us"].not_modelled) == (
        ("Nav Team",),
        ("Engine Tech [own]", "Leia Organa [own]"),
    )
    assert board.table.objective == "Our Scenario [own]"


def test_a_file_of_format_1_keeps_its_own_squadron_of_an_aces_name_and_the_dice_that_were_rolled():
    own = squadron("h", "Howlrunner", "red", (150, 100), speed=4, hull=3)
    order = {"ship": "g", "attack": "h", "roll": ["blue hit", "blue hit", "black blank"]}
    board = Board(squadrons=[squadron("g", "Gauntlet", "blue", (100, 100)), own], format=1, orders=[order])
    assert (board.do(**order).fact.damage, board["h"].defense, board["h"].card.keywords) == (2, (), {})
