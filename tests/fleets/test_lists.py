"""Fleet lists. Those in lists/ are one invented fleet, in each builder's layout."""

import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import searoom
from searoom.rulesets.star_wars.fleets.fleet_list import read_lists
from searoom.rulesets.star_wars.game import GAME
from searoom.rulesets.star_wars.model.cards import data
from searoom.scenarios.file.starter import draft_text

LISTS = {path.stem: path.read_text("utf-8") for path in sorted(Path(__file__).with_name("lists").glob("*.txt"))}
each_format = pytest.mark.parametrize("text", LISTS.values(), ids=LISTS)

HARBOUR_WATCH = [
    (1, "Assault Frigate Mark II B", 107, ["Leia Organa (commander)", "Gunnery Team"]),
    (1, "CR90 Corvette A", 57, ["Jainas Light", "Engine Techs"]),
    (1, "Providence-class Carrier", 95, []),
    (1, "Luke Skywalker", 20, []),
    (3, "X-wing Squadron", 13, []),
    (2, "YT-2400", 16, []),
    (1, "A-wing Squadron", 11, []),
]


def scenario_text(lists, table=None, whole_game=False):
    return draft_text(GAME, GAME.read_fleet_lists([("list", lists)], table, whole_game), table=table)


def read(text):
    (fleet,) = read_lists(text)
    return fleet


def pieces(fleet):
    return [(e.count, e.card.name, e.points, [u.name.replace("'", "") for u in e.upgrades]) for e in fleet.entries]


def unused(fleet):
    return [remark.line.text for remark in fleet.remarks if not remark.used]


def last_card(line, faction=""):
    fleet = read(f"Faction: {faction}\nCR90 Corvette A (44)\n= 44 Points\n{line}")
    assert len(fleet.entries) == 2, fleet.remarks
    return fleet.entries[-1].card


@each_format
def test_each_format_imports_the_same_fleet(text):
    fleet = read(text)
    assert pieces(fleet) == HARBOUR_WATCH
    assert (fleet.name, fleet.faction, fleet.points) == ("Harbour Watch", "rebel", 361)
    assert fleet.objectives == ["Opening Salvo", "Hyperspace Assault", "Solar Corona"]
    assert fleet.flagship is fleet.entries[0]
    assert {entry.card.faction for entry in fleet.entries} == {"rebel"}
    assert fleet.remarks == []


def test_all_six_formats_give_the_same_scenario():
    scenarios = [tomllib.loads(scenario_text(text).replace("Jaina's", "Jainas")) for text in LISTS.values()]
    assert scenarios == [scenarios[0]] * 6


@each_format
@pytest.mark.parametrize(
    "mangle",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text,
        lambda text: text.encode().decode("cp1252"),
        lambda text: text.replace(" ", "\N{NO-BREAK SPACE}"),
        lambda text: text.replace("\n", "\n\n"),
        lambda text: f"```\n{text}```\n",
        lambda text: re.sub(r"(?m)^[ \t]*[•·+-]", "", text),
        lambda text: re.sub(r"(?m)^", "> ", text),
    ],
    ids=["crlf", "cr", "bom", "mojibake", "nbsp", "double-spaced", "fenced", "no-bullets", "quoted"],
)
def test_a_list_survives_being_pasted(text, mangle):
    fleet = read(mangle(text))
    assert (pieces(fleet), fleet.name, unused(fleet)) == (HARBOUR_WATCH, "Harbour Watch", [])


@each_format
def test_letter_case_makes_no_difference(text):
    assert [piece[:3] for piece in pieces(read(text.upper()))] == [piece[:3] for piece in HARBOUR_WATCH]


@each_format
def test_two_lists_pasted_together_stay_two_fleets(text):
    for other in LISTS.values():
        fleets = read_lists(text + other.replace("Harbour Watch", "Second Watch"))
        assert [(f.name, pieces(f), unused(f)) for f in fleets] == [
            ("Harbour Watch", HARBOUR_WATCH, []),
            ("Second Watch", HARBOUR_WATCH, []),
        ]


def test_every_card_is_found_by_its_own_name():
    for card in data("ships") + data("squadrons") + data("aces"):
        found = last_card(f"{card['name']} ({card['points']})", card["faction"])
        assert (found.name, found.faction, found.like) == (card["name"], card["faction"], card.get("like", ""))


@pytest.mark.parametrize(
    ("written", "name"),
    [
        ("Imperial I", "Imperial I-class Star Destroyer"),
        ("ISD Cymoon 1 Refit", "Imperial Star Destroyer Cymoon 1 Refit"),
        ("SSD Executor II", "Executor II-class Star Dreadnought"),
        ("Super Star Destroyer Command Prototype", "Star Dreadnought Command Prototype"),
        ("MC80 Liberty Star Cruiser", "MC80 Star Cruiser"),
        ("CR90 Corellian Corvette B", "CR90 Corvette B"),
        ("Pelta Command Ship", "Modified Pelta-class Command Ship"),
        ("Starhawk Mk.II", "Starhawk-class Battleship Mark II"),
        ("Nebulon-B Support Frigate", "Nebulon-B Support Refit"),
        ("Quasar I Cruiser-Carrier", "Quasar Fire I-class Cruiser-Carrier"),
        ("2 Lambda-class Shuttles", "Lambda-class Shuttle"),
        ("2 X wing", "X-wing Squadron"),
        ("2 xwings", "X-wing Squadron"),
        ("TIE Fighters x4", "TIE Fighter Squadron"),
        ("1x Moldy Crow - Jan Ors", "Jan Ors"),
        ("IG-88B", "IG-88B"),
    ],
)
def test_builders_spell_cards_differently(written, name):
    assert last_card(written).name == name


def test_the_faction_tells_namesakes_apart():
    assert last_card("Victory I (73)", "Galactic Republic").faction == "republic"
    assert last_card("Victory I (73)", "Imperial").faction == "empire"
    assert last_card("Victory I {GAR} (73)").faction == "republic"
    without_header = read("Venator II (100)\nAcclamator I (64)")
    assert [entry.card.faction for entry in without_header.entries] == ["republic", "republic"]


def test_namesakes_that_nothing_tells_apart_are_not_guessed():
    with pytest.raises(searoom.ScenarioError, match=r"could be .*\(empire\) or .*\(republic\)"):
        read_lists("Venator II (100)")


def test_a_commander_is_told_from_the_officer_of_that_name():
    fleet = read(
        "Commander: Leia Organa\nGR-75 Medium Transports (18)\n• Leia Organa (3)\nCR90 A (44)\n• Leia Organa (38)"
    )
    assert [piece[3] for piece in pieces(fleet)] == [["Leia Organa (officer)"], ["Leia Organa (commander)"]]
    assert fleet.flagship.card.name == "CR90 Corvette A"


def test_an_ace_is_told_from_the_commander_and_the_other_ace_of_that_name():
    fleet = read("ISD II (120)\n• Darth Vader (36)\n= 156 Points\nSquadrons:\n• Darth Vader (25)")
    assert fleet.entries[0].upgrades[0].name == "Darth Vader (commander)"
    assert fleet.entries[1].card.like == "TIE Defender Squadron"


@pytest.mark.parametrize("line", ["2 x E-wing Squadron (30)", "2 E-wing Squadron (15)", "2 x E-wing (2 x 15)"])
def test_a_cost_from_before_an_erratum_is_kept_whether_for_one_or_for_all(line):
    scenario = tomllib.loads(scenario_text(f"Victory II (85)\n= 85\n{line}"))
    assert [piece["points"] for piece in scenario["ships"] + scenario["squadrons"]] == [85, 15, 15]


@pytest.mark.parametrize("line", ["Red Nine - X-wing Squadron (18)", "1x Red Nine X-Wing Squadron (18)"])
def test_an_unknown_ace_is_placed_as_the_chassis_that_the_list_names(line):
    squadron = searoom.loads(text := scenario_text(f"CR90 A (44)\nSquadrons:\n{line}")).start.pieces["red-nine"]
    assert (squadron.type, squadron.card.points, squadron.card.hull) == ("Red Nine", 18, 5)
    assert "this ace is placed with the dice" in text


def test_a_known_ace_has_its_own_speed():
    table = searoom.loads(scenario_text("CR90 A (44)\n1 Han Solo (26)\n1 YT-1300 (13)")).start
    assert (table.pieces["han-solo"].card.speed, table.pieces["yt-1300"].card.speed) == (3, 2)


def test_every_line_that_is_not_used_is_reported():
    strays = ["Picket Corvette A [Legacy] (40)", "• Admiral Example (20)", "= 60 Points"]
    more = ["• Ace Person (18)", "• 2 x Dart Squadron (22)", "• TIE (7)", "• 0 x YT-1300 (0)", "Good luck!"]
    text = LISTS["kingston"].replace("Squadrons:", "\n".join([*strays, "Squadrons:", *more]))
    fleet = read(text)
    assert (pieces(fleet), unused(fleet)) == (HARBOUR_WATCH, strays + more)
    assert all(f"NOT USED: line {n}, {line!r}" in scenario_text(text) for n, line in enumerate(strays, 22))


def test_totals_that_do_not_add_up_are_reported():
    fleet = read(LISTS["kingston"].replace("• Engine Techs (8)\n", "").replace("• A-wing Squadron (11)\n", ""))
    said = [(remark.line.text, re.findall(r"\d+", remark.text)) for remark in fleet.remarks if "add" in remark.text]
    assert said == [("= 57 Points", ["49"]), ("= 102 Points", ["91"]), ("Total Points: 361", ["342"])]


def test_fan_content_is_never_passed_off_as_official():
    fleet = read("CR90 Corvette A [Legacy] (40)\n• Engine Techs [Nexus] (6)")
    assert pieces(fleet) == [(1, "CR90 Corvette A", 46, ["Engine Techs [Nexus]"])]
    assert "Legacy fan content" in fleet.remarks[0].text


def test_a_list_typed_by_hand():
    fleet = read("isd ii\n- gunnery team\n2 gozanti cruisers\n4 tie fighters (32)")
    assert [piece[:3] for piece in pieces(fleet)] == [
        (1, "Imperial II-class Star Destroyer", 120 + 7),
        (2, "Gozanti-class Cruisers", 23),
        (4, "TIE Fighter Squadron", 8),
    ]
    assert "no cost" in fleet.remarks[0].text


def test_a_title_that_names_a_card_is_a_title():
    fleet = read(LISTS["warlords"].replace("Harbour Watch", "B-wings"))
    assert (fleet.name, pieces(fleet)) == ("B-wings", HARBOUR_WATCH)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no known ship"),
        ("4 x TIE Fighter Squadron (32)", "no known ship"),
        ("CR90 A\n" * 1001, "at most 1000 lines"),
        ("x" * 100_001, "100,000 characters"),
        ("CR90 A\n9999 X-wings", "limit of 100 pieces"),
    ],
    ids=["empty", "shipless", "lines", "characters", "pieces"],
)
def test_refusals(text, message):
    with pytest.raises(searoom.ScenarioError, match=message):
        read_lists(text)


ROWS = sorted({row for text in LISTS.values() for row in text.splitlines()})
rows = st.sampled_from(ROWS)
spliced = st.builds(lambda row, i, junk: row[:i] + junk + row[i:], rows, st.integers(0, 40), st.text(max_size=4))


@given(st.lists(st.one_of(rows, spliced, st.text(max_size=30)), max_size=20))
def test_any_text_gives_a_scenario_that_loads_or_a_clear_refusal(lines):
    try:
        text = scenario_text("\n".join([*lines, "1 CR90 Corvette B (39)"]))
    except searoom.ScenarioError as error:
        assert re.search("no known ship|one or two|limit of|room for|do not fit", str(error))
    else:
        assert "CR90 Corvette B" in [piece.type for piece in searoom.loads(text).start.pieces.values()]


@given(
    st.sampled_from(list(LISTS.values())),
    st.integers(0, 40),
    st.from_regex(r"(|• |2 x )Qzx[a-z ]{0,9}q(| \(7\))", fullmatch=True),
)
def test_a_stray_line_anywhere_is_never_dropped_silently(text, place, stray):
    lines = text.splitlines()
    lines.insert(place, stray)
    assert "Qzx" in scenario_text("\n".join(lines))


@pytest.mark.parametrize("between", ["vs", "VS.", "--- versus ---", "v"])
def test_a_line_that_says_versus_parts_two_lists(between):
    fleets = read_lists(f"CR90 A\n{between}\nVictory II")
    assert [[entry.card.faction for entry in fleet.entries] for fleet in fleets] == [["rebel"], ["empire"]]


@pytest.mark.parametrize("stray", ["x", "19", "ys"])
def test_a_stray_letter_or_number_is_no_card(stray):
    assert unused(read(f"CR90 A\n{stray}")) == [stray]
