"""The printed profiles, fleet lists, and two rounds of a game from them."""

import pytest

import searoom
from searoom.rulesets.dystopian_wars.game import GAME
from searoom.rulesets.dystopian_wars.model.profiles import printed_profiles
from searoom.scenarios.file.loader import from_data, loads
from searoom.scenarios.file.starter import draft_text
from tests.command import searoom as command
from tests.dystopian_wars.tables import mover, scenario, ship

INDENT = "\N{NO-BREAK SPACE}" * 8
ALLIANCE = f"""**Harbour Raid - Alliance - 1,045 pts**

*Battlefleet: Italian Battlefleet - 1,045 pts*
- 2x **Gladius** - **280 pts**
{INDENT}*4 H. Gun Battery / 1 Atomic G. / 2 X-Ray Laser Banks*
{INDENT}Attachment: 2x **Pugio** - **110 pts**
{INDENT * 2}*4 L. Gun Battery*
- 1x **Titan** - **85 pts**
{INDENT}*1 Olympia Levant Drive*

*Battlefleet: Reserve Battlefleet - 0 pts*
- No ships
""".replace(" - ", " \N{EM DASH} ").replace("x **", "\N{MULTIPLICATION SIGN} **")
UNION = "Constitution Battleship\n3 Farraguts\n"


def imported(*texts, whole_game=False):
    draft = GAME.read_fleet_lists([("list", text) for text in texts], None, whole_game)
    return loads(draft_text(GAME, draft)), [line for report in draft.reports for line in report.lines]


def test_every_profile_loads_and_its_previewed_moves_are_legal():
    assert len(printed_profiles()) > 400
    tried = set()
    for name, printed in printed_profiles().items():
        table = from_data(
            {"game": GAME.info.name, "edition": "4.01", "ships": [{"id": "a", "type": name, "at": [24, 24]}]}
        ).table
        assert table.pieces["a"].profile == printed.profile
        movement = GAME.movement(table, table.pieces["a"])
        if (
            ways := (
                printed.profile.mobile,
                *((way.turn_limit, way.free_pivots, way.slide > 0) for way in movement.ways.values()),
            )
        ) not in tried:
            tried.add(ways)
            courses = GAME.preview(table, "a").courses
            for course in courses[:: len(courses) // 7 + 1]:
                after, _ = GAME.apply(table, GAME.parse_order(course.order))
                assert abs(after.pieces["a"].pose.at - course.end.at) < 1e-6


@pytest.mark.parametrize("kind", ["Bangpae", "Einherjar", "Charlemagne", "Farpoint", "Ketos", "Akula", "Konig Primär"])
def test_every_choice_while_plotting_is_legal(kind):
    table = scenario("4.01", [mover(kind, at=(24, 24), disorder=1, atomic_generator=True, vanguard=5)]).table
    movement = GAME.movement(table, table.pieces["mover"])
    for first in movement.choices(movement.start()):
        order = movement.toward(first.order, 700 + 700j)
        for choice in movement.choices(order)[::3]:
            GAME.apply(table, GAME.parse_order(choice.order))
        assert len(movement.fan(order))


@pytest.mark.parametrize(
    ("typed", "side", "name"),
    [
        ("Columbia", "b", "Columbia"),
        ("columbia", "Alliance", "Columbia (Alliance)"),
        ("Titan", "crown", "Titan (Crown)"),
        ("titan crown", "b", "Titan (Crown)"),
        ("Blucher", "b", "Blücher"),
        ("Mars Heavy Battleship", "b", "Mars"),
    ],
)
def test_a_profile_as_people_name_it(typed, side, name):
    assert scenario("4.01", [ship("a", typed, (9, 9), side=side)]).table.pieces["a"].type == name


def test_a_type_of_ones_own_from_format_1_takes_nothing_from_a_printed_namesake():
    own = ship("a", "Magenta", (9, 9), mass=2, min_speed=1, max_speed=5, turn_limit=2, armour=3, hull=5, crew=6)
    layers = [scenario("4.00", [own], format=saved).table.pieces["a"].layer for saved in (1, 2)]
    assert layers == ["Surface", "Airborne"]


@pytest.mark.parametrize(
    "text", [ALLIANCE, ALLIANCE.replace("*", "").replace("- ", "\N{BULLET} ").replace("\n", "\r\n")]
)
def test_a_shared_list_keeps_its_units_and_what_changes_a_ruling(text):
    loaded, remarks = imported(text)
    ships = list(loaded.table.pieces.values())
    assert [(each.type, each.attachment) for each in ships] == [
        *[("Gladius", False)] * 2,
        *[("Pugio", True)] * 2,
        ("Titan (Alliance)", False),
    ]
    assert [each.unit == ships[0].unit for each in ships] == [True] * 4 + [False]
    assert [each.profile.atomic_generator for each in ships[:2]] == [True, False]
    assert ships[4].layer == "Airborne"
    assert ["does not say which Gladius has '1 Atomic G.'" in remark.text for remark in remarks] == [True]


def test_a_line_that_is_not_understood_is_reported_and_takes_its_equipment_along():
    loaded, remarks = imported("2x Gladius\n1x Gladdius - 140 pts\n*1 Atomic G.*\nAttachment: 1x Pugio\n")
    assert [(each.type, each.attachment) for each in loaded.table.pieces.values()][1:] == [
        ("Gladius", False),
        ("Pugio", False),
    ]
    assert not any(each.profile.atomic_generator for each in loaded.table.pieces.values())
    assert [("line 2" in line.text, "Did you mean 'Gladius'" in line.text) for line in remarks] == [(True, True)]


@pytest.mark.parametrize(
    ("text", "refusal"),
    [("hello", "no Dystopian Wars unit"), ("999999999x Pugio", "at most 100"), ("x" * 60_000, "at most")],
)
def test_a_list_that_cannot_be_used_is_refused(text, refusal):
    with pytest.raises(searoom.ScenarioError, match=refusal):
        imported(text)


def test_two_rounds_from_imported_lists_with_recorded_gunnery(tmp_path):
    for name, text in (("a.txt", ALLIANCE), ("u.txt", UNION)):
        (tmp_path / name).write_text(text, "utf-8")
    made = command(
        "new", *(tmp_path / name for name in ("b.toml", "a.txt", "u.txt")), "--game", "dystopian-wars", "--whole-game"
    )
    assert made.exit_code == 0

    def unit(move, *names, **last):
        return [{"ship": name, "move": move, **(last if name == names[-1] else {})} for name in names]

    italians, farraguts = ("gladius-1", "gladius-2", "pugio-1", "pugio-2"), ("farragut-1", "farragut-2", "farragut-3")
    orders = [
        *unit("F6", *italians),
        {"ship": "constitution", "record": {"damage": 5, "disorder": 1, "criticals": ["breach"]}},
        *unit("F4", "constitution"),
        {"ship": "gladius-1", "record": {"damage": 4, "disorder": 3}},
        *unit("F5", "titan"),
        *unit("F5", *farraguts),
        {"next_round": True, "first": "union"},
        *unit("F5", *farraguts),
        {"ship": "pugio-1", "record": {"damage": 5}},
        *unit("F4", *italians, consolidate=False),
        {"ship": "farragut-2", "record": {"destroyed": True}},
        {"ship": "gladius-1", "consolidate": True, "rally": 2},
        *unit("F2 PL45 F2", "constitution"),
        *unit("F5", "titan"),
        {"next_round": True, "first": "alliance"},
    ]
    start = searoom.load(tmp_path / "b.toml")
    result = searoom.run(from_data({**start.data, "orders": orders})).to_dict()
    ships = result["ships"]
    assert result["play"] == {"round": 3, "turn": "alliance", "activating": None, "over": False}
    # Its Breach does 1 Damage in each round, and it Rallies in the first.
    assert (ships["constitution"]["damage"], ships["constitution"]["disorder"]) == (7, 0)
    # A Crippled Attachment stops the whole unit from Rallying.
    assert (ships["pugio-1"]["crippled"], ships["gladius-1"]["disorder"]) == (True, 3)
    assert ships["gladius-2"]["at"][1] == pytest.approx(start.start.pieces["gladius-2"].pose.at.imag / 25.4 + 10)
    assert not any(event["kind"] in ("collision", "coherency") for event in result["events"])
