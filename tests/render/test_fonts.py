"""Letters that Searoom's own typeface lacks."""

import pytest

from searoom.render.scene import text


def ink(letter):
    return bytes(text.font(letter, 12).getmask(letter))


def test_a_letter_that_the_typeface_has_is_drawn_in_it():
    assert {text.font(letter, 12).getname()[0] for letter in "aéЖλ \N{NO-BREAK SPACE}"} == {"Source Sans Pro"}


def test_a_letter_that_no_font_has_is_still_drawn():
    assert text.font("\U0010fffd", 12).getname()[0] == "Source Sans Pro"


def test_chinese_japanese_and_korean_take_a_full_square_each():
    assert text.width("大和やまと거북선", 10) == 80


@pytest.mark.parametrize("name", ["大和", "やまと", "定远", "거북선"])
def test_each_letter_of_a_name_has_its_own_shape(name):
    if not any("CJK" in file for file in text._installed_fonts()):
        pytest.skip("Noto Sans CJK is not installed")
    assert len({ink(letter) for letter in name + "\uffff"}) == len(name) + 1
