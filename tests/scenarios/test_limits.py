"""Malformed files: each must give exit status 2 and a message that names the cause."""

import math
import os

import pytest

from searoom.rulesets.core import limits
from tests.command import searoom

HEAD = 'game = "star-wars-armada"\n'
SHIP = '[[ships]]\nid = "{}"\ntype = "CR90 A"\nspeed = 1\nat = [300, 300]\n'
ONE = HEAD + SHIP.format("a")
ROCK = '[[obstacles]]\nid = "{}"\ntype = "asteroid"\noutline = {}\n'
ORDER = '[[orders]]\nship = "a"\nmove = "0"\n'


def star(points):
    radii = [(50 + 40 * (i % 2), 2 * math.pi * i / points) for i in range(points)]
    return [[round(r * math.cos(a), 2), round(r * math.sin(a), 2)] for r, a in radii]


def typed_rocks(count):
    rocks = "".join(f'[[obstacles]]\nid = "r{i}"\ntype = "Big"\nat = [9, 9]\n' for i in range(count))
    return HEAD + f'[[types]]\nname = "Big"\nlike = "asteroid"\noutline = {star(500)}\n' + rocks


MALFORMED = {
    "empty": (lambda: "", "it is empty"),
    "large": (lambda: HEAD + "#" * limits.BYTES, "limit of 2 MB"),
    "many values": (lambda: HEAD + "x = [" + "1," * 900_000 + "]", "100,000 values"),
    "many lines": (lambda: HEAD + "\n" * 1_900_000, "100,000 values"),
    "deep lists": (lambda: HEAD + "x = " + "[" * 50_000 + "]" * 50_000, "nests"),
    "deep tables": (lambda: HEAD + "x = " + "{a=" * 200 + "1" + "}" * 200, "nests"),
    "dotted key": (lambda: HEAD + "a." * 500_000 + "a = 1", "nests"),
    "quoted dotted header": (lambda: HEAD + "[" + "'a' . \"b\"." * 100_000 + "a]", "nests"),
    "long integer": (lambda: HEAD + "seed = " + "9" * 1_000_000, "too large"),
    "hexadecimal integer": (lambda: HEAD + "format = 0x" + "f" * 100_000, "too large"),
    "long key": (lambda: HEAD + "k" * 100_000 + " = 1", "unknown key"),
    "long length": (lambda: ONE.replace("300,", '"' + "1 " * 100_000 + '",'), "not a length"),
    "long move": (lambda: ONE + ORDER.replace('"0"', '"' + "0 " * 500_000 + '"'), "move"),
    "long title": (lambda: HEAD + 'title = "' + "x" * 2001 + '"', "at most 2000"),
    "nan": (lambda: ONE.replace("300,", "nan,"), "finite"),
    "inf": (lambda: ONE + "heading = inf", "finite"),
    "nan tolerance": (lambda: ONE + "tolerance = { position = nan }", "finite"),
    "future format": (lambda: "format = 3\nnew_key = 1\n" + ONE, "newer Searoom"),
    "crossed outline": (lambda: HEAD + ROCK.format("r", [[0, 0], [9, 9], [9, 0], [0, 9]]), "crosses itself"),
    "long outline": (lambda: HEAD + ROCK.format("r", star(502)), "3 to 500 points"),
    "many outlines": (lambda: typed_rocks(41), "20,000 points"),
    "a type multiplied": (lambda: typed_rocks(2000), "100,000 values"),
    "duplicate ids": (lambda: ONE + SHIP.format("A"), "two pieces have the id"),
    "stacked": (lambda: HEAD + "".join(map(SHIP.format, range(limits.PIECES))), "start overlapping"),
    "many ships": (lambda: HEAD + "".join(map(SHIP.format, range(limits.PIECES + 1))), "at most 2000"),
    "many orders": (lambda: "orders = [" + "{}," * (limits.ORDERS + 1) + "]\n" + ONE, "at most 20,000"),
    "many dice": (lambda: ONE + "battery = { front = [999, 0, 0] }", "less than or equal to 20"),
    "many taped": (lambda: HEAD + '[[ships]]\ntouching = "a"\n' * 151, "at most 150"),
    "many dotted headers": (lambda: HEAD + "".join(f"[k{i}{'.a' * 22}]\n" for i in range(30_000)), "100,000 values"),
    "many shapes": (lambda: HEAD + "".join(f"{SHIP.format(i)}base = [43.{i}1, 71]\n" for i in range(501)), "shapes"),
    "many types": (lambda: HEAD + "[[types]]\n" * 301, "at most 300"),
    "single brackets": (lambda: HEAD + SHIP.format("a").replace("[[ships]]", "[ships]"), "[[ships]]"),
    "null byte": (lambda: HEAD + "\0", "not valid TOML"),
    "components a folder": (lambda: HEAD + 'components = "."', "a folder"),
    "components a device": (lambda: HEAD + f"components = '{os.devnull}'", "components"),
    "components itself": (lambda: HEAD + 'components = "bad.toml"', "unknown key 'components'"),
    "components missing": (lambda: HEAD + 'components = "gone.toml"', "cannot read it"),
    "components name too long": (lambda: HEAD + 'components = "' + "x" * 1000 + '"', "cannot read it"),
}


def refusal(path):
    result = searoom("run", path)
    assert result.exit_code == 2 and not result.stdout and len(result.stderr) < 1500
    return result.stderr


@pytest.mark.parametrize("name", MALFORMED)
def test_a_malformed_file_is_refused_with_its_cause(name, tmp_path):
    text, cause = MALFORMED[name]
    (tmp_path / "bad.toml").write_text(text())
    assert cause in refusal(tmp_path / "bad.toml")


def test_what_is_not_a_text_file_is_refused(tmp_path):
    (tmp_path / "wide.toml").write_text(ONE, "utf-16")
    assert "not UTF-8" in refusal(tmp_path / "wide.toml")
    assert "a folder" in refusal(tmp_path)


@pytest.mark.skipif(os.name != "posix", reason="named pipes")
def test_a_pipe_is_refused_without_waiting_on_it(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    assert "a pipe" in refusal(tmp_path / "pipe")
