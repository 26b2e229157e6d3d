"""Lengths, angles, moves and TOML as people really type them."""

import pytest

import searoom
from searoom.rulesets.core.units import INCHES, MM
from searoom.rulesets.path_moves import notation
from searoom.rulesets.star_wars.model.course import read_move
from searoom.scenarios.file.editing import length_like

MINUS, EN_DASH, NO_BREAK = "\N{MINUS SIGN}", "\N{EN DASH}", "\N{NO-BREAK SPACE}"
FOOT, OPENING = "\N{RIGHT SINGLE QUOTATION MARK}", "\N{LEFT SINGLE QUOTATION MARK}"
SHIP = 'game = "star-wars-armada"\n[[ships]]\nid = "a"\ntype = "CR90 A"\nspeed = 2\nat = [600, 300]\n'
TWELVE_AND_A_HALF = ["12½ in", "12 ½in", "12-1/2 in", "12-½”", "12¹\N{FRACTION SLASH}₂″", "12,5 in", "12.5“"]
TWELVE_AND_A_HALF += [f"12.5{FOOT}{FOOT}", f"12.5{NO_BREAK}IN.", f"12{EN_DASH}1/2''", "1 ft ½ in", "31,75 cm"]
THIRTY_INCHES = ["2 ft 6 in", "2'6\"", f"2{FOOT} 6”", f"2{OPENING}6“", "2'-6\"", "2 feet, 6 inches", "2ft6", "2½ ft"]


@pytest.mark.parametrize(
    ("typed", "millimetres"),
    [
        *((typed, 317.5) for typed in TWELVE_AND_A_HALF),
        *((typed, 762) for typed in THIRTY_INCHES),
        ("30,5 cm", 305),
        ("0,125 m", 125),
        ("¾ in", 19.05),
        (f"{MINUS}2 cm", -20),
        (f"{MINUS}1½ in", -38.1),
        ("-1 ft 1 in", -330.2),
    ],
)
def test_a_length(typed, millimetres):
    assert [MM.read(typed), INCHES.read(typed)] == pytest.approx([millimetres] * 2)


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("1,200 mm", "decimals or thousands"),
        ("121/2 in", "lost a space"),
        ("2 ft 6 cm", "only inches"),
        ("1 200", "not a"),
    ],
)
def test_a_length_that_could_be_read_two_ways_is_refused(typed, cause):
    with pytest.raises(searoom.ScenarioError, match=cause):
        MM.read(typed)


@pytest.mark.parametrize(
    ("typed", "degrees"),
    [("90º", 90), ("90˚", 90), (f"{MINUS}90", 270), (f"{EN_DASH}90 °", 270), ("22,5 deg", 22.5), ("22½°", 22.5)],
)
def test_an_angle(typed, degrees):
    assert searoom.loads(f'{SHIP}heading = "{typed}"').start.pieces["a"].pose.heading == degrees


@pytest.mark.parametrize(("old", "new"), [("12½in", "10in"), ("30,5 cm", "25.4 cm"), ("2 ft 6 in", "10 in")])
def test_a_moved_piece_keeps_the_unit_that_was_typed(old, new):
    assert length_like(old, 254, MM) == new


@pytest.mark.parametrize(
    ("typed", "clicks"),
    [
        ("- - -", (0, 0, 0)),
        ("---", (0, 0, 0)),
        (f"{EN_DASH} {EN_DASH}", (0, 0)),
        ("-", (0,)),
        ("- R1 R2", (0, 1, 2)),
        ("-, -, L1", (0, 0, -1)),
        ("R1 - - L1", (1, 0, 0, -1)),
        ("0 - R1 - L2", (0, 1, -2)),
        ("R1-R1", (1, 1)),
    ],
)
def test_a_dash_is_a_straight_joint_as_on_a_speed_chart(typed, clicks):
    assert read_move(typed) == clicks


def test_a_dash_that_could_be_either_is_refused_but_means_what_it_did_in_an_older_file():
    text = f'{SHIP}[[orders]]\nship = "a"\nmove = "R1 - R1"'
    with pytest.raises(searoom.ScenarioError, match="straight joint or a separator"):
        searoom.loads(text)
    assert searoom.loads(f"format = 1\n{text}").table.pieces["a"].pose.heading == pytest.approx(45)


def test_a_speed_chart_with_long_dashes():
    def chart(dash):
        return searoom.loads(f'{SHIP}speed_chart = ["II", "{dash} I"]').start.pieces["a"].card

    assert chart(EN_DASH) == chart("\N{EM DASH}") == chart("-")


def test_a_sailing_move():
    assert notation.move_text(notation.read_move("F2½” R22,5º F1-1/2 L7½")) == "F2.5 R22.5 F1.5 L7.5"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("side = “rebel”", "curly quotes"),
        ('side = "rebel”', "curly quotes"),
        ("side = rebel", "text in straight quotes"),
        ('side = "rebel', "no closing"),
        (f"heading = {MINUS}90", "minus sign"),
        ("heading = 90º", "with its unit in straight quotes"),
        ("heading = 045", "no 0 in front"),
        ("heading = 22,5", "decimal point"),
        ("heading =", "no value"),
        ("heading: 90", "Put ="),
        ("heading 90", "a key and its value"),
        (f"heading{NO_BREAK}= 90", "no-break"),
        ("base = 43, 71", "square brackets"),
        ("base = [43 71]", "comma between"),
        ("base = [43, 71", "closing bracket"),
        ("base = [43, 71\nspeed = 2", "closing bracket"),
        ("base = [43 mm, 71 mm]", "with its unit"),
        ("flagship = True", "small letters"),
        ("shields left = 2", "no spaces"),
        ("[[orders]", "matching brackets"),
        ("// turn two", "comment"),
        ('id = "b"', "twice"),
        (r'side = "C:\Users\me"', "forward slashes"),
        ("```", "backticks"),
    ],
)
def test_a_slip_in_the_toml_is_told_its_own_cause(line, advice):
    with pytest.raises(searoom.ScenarioError, match="not valid TOML") as refusal:
        searoom.loads(f"{SHIP}{line}\n")
    assert advice in refusal.value.fix
