"""Layouts with numbered rows, short costs or a ship to a line, and lists that do not add up."""

import pytest

import searoom
from searoom.rulesets.star_wars.fleets.fleet_list import read_lists
from tests.command import searoom as command

NUMBERED = """EMPIRE FLEET (184 points)
1 • Objectives - Precision Strike - Fire Lanes - Minefields (0)
2 • Victory II-class Star Destroyer - Admiral Screed - Gunnery Team (118)
3 • TIE Fighter Squadron (8)
4 • Soontir Fel TIE Interceptor Squadron (18)
5 • Gozanti-class Cruisers (23)
6 • TIE Bomber Squadron (9)
7 • TIE Fighter Squadron (8)
"""
ONE_LINE_SHIPS = """Picket Line (160)

• Gladiator I (Demolisher): Admiral Screed, Engine Techs
• Raider I: Ordnance Experts
• Squadrons (12): TIE Advanced
"""
SHORT_COST = """Picket Line (153/400)
=============
Gladiator I-class Star Destroyer (56 + 36)
+ Admiral Screed (26)
+ Demolisher (10)
Raider I-class Corvette (44 + 1)
+ Skilled First Officer (1)
2 x TIE Fighter Squadron (2 x 8)
"""
OBJECTIVES = ["Precision Strike", "Fire Lanes", "Minefields"]


def summary(text):
    [fleet] = read_lists(text)
    upgrades = [upgrade.name for upgrade in fleet.flagship.upgrades]
    return fleet.count("ships"), fleet.count("squadrons"), upgrades, fleet.unmet_total


@pytest.mark.parametrize("mark", [" •", ".", ")", "", " -", " â€¢", " ?"])
@pytest.mark.parametrize("head", ["", "[ "])
def test_a_row_number_is_no_count(head, mark):
    text = head + NUMBERED.replace(" •", mark)
    assert summary(text) == (2, 4, ["Admiral Screed", "Gunnery Team"], None)
    [fleet] = read_lists(text)
    assert (fleet.points, fleet.objectives, fleet.faction, fleet.remarks) == (184, OBJECTIVES, "empire", [])


def test_counts_that_happen_to_go_up_stay_counts():
    [fleet] = read_lists("1 Victory II\n2 TIE Fighter\n3 TIE Bomber")
    assert (fleet.count("ships"), fleet.count("squadrons")) == (1, 5)


def test_two_numbered_lists_in_one_text():
    assert [fleet.points for fleet in read_lists(NUMBERED * 2)] == [184, 184]


def test_one_line_to_a_ship():
    assert summary(ONE_LINE_SHIPS) == (2, 1, ["Demolisher", "Admiral Screed", "Engine Techs"], None)
    assert summary("Raider I (44) + Admiral Screed (26)\nTotal: 70") == (1, 0, ["Admiral Screed"], None)


def test_a_commander_is_told_from_an_officer_of_that_name_by_what_the_ship_costs():
    [fleet] = read_lists("Raider I - Admiral Ozzel (46)\nRaider I - Admiral Ozzel (64)")
    assert [entry.upgrades[0].name for entry in fleet.entries] == [
        f"Admiral Ozzel ({r})" for r in ("officer", "commander")
    ]


def test_short_costs():
    assert summary(SHORT_COST) == (2, 2, ["Admiral Screed", "Demolisher"], None)


@pytest.mark.parametrize("stray", ["!vassal", "Here is my list for Saturday"])
def test_a_stray_first_line_is_reported_and_is_no_objective(stray):
    [fleet] = read_lists("\n".join([stray, SHORT_COST, *OBJECTIVES]))
    assert (fleet.name, fleet.objectives) == ("Picket Line", OBJECTIVES)
    assert [(remark.line.text, remark.used) for remark in fleet.remarks] == [(stray, False)]


@pytest.mark.parametrize(
    "text",
    [
        NUMBERED.replace("Gozanti-class Cruisers", "Mystery Barge"),
        SHORT_COST.replace("2 x TIE Fighter Squadron (2 x 8)", ""),
        ONE_LINE_SHIPS.replace("Raider I", "Mystery Barge"),
        ONE_LINE_SHIPS.replace("Raider I", "3 x Raider I"),
    ],
)
def test_a_list_that_does_not_add_up_writes_nothing_unless_told_to(tmp_path, text):
    (source := tmp_path / "list.txt").write_text(text, "utf-8")
    refused = command("new", tmp_path / "battle.toml", source)
    assert refused.exit_code == 2 and "adds up to" in refused.stderr and list(tmp_path.iterdir()) == [source]
    assert command("new", tmp_path / "battle.toml", source, "--anyway").exit_code == 0
    assert searoom.load(tmp_path / "battle.toml").start.pieces
