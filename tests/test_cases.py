"""Scenario files with answers that were worked out apart from this code, run through the command."""

import json
from pathlib import Path

import pytest

from tests.command import searoom

FOLDER = Path(__file__).with_name("cases")
CASES = json.loads((FOLDER / "expected.json").read_text())


def holds(wanted, found):
    """Whether `wanted` is part of `found`. Each table in a list must match some item; numbers match within 0.01."""
    match wanted:
        case dict():
            return all(key in found and holds(value, found[key]) for key, value in wanted.items())
        case [dict(), *_]:
            return all(any(holds(item, candidate) for candidate in found) for item in wanted)
        case str() | bool() | None:
            return wanted == found
    return found == pytest.approx(wanted, abs=0.01)


@pytest.mark.parametrize("name", CASES)
def test_case(name):
    case = CASES[name]
    verb, *rest = case["args"]
    done = searoom(verb, FOLDER / f"{name}.toml", *rest, "--json")
    assert done.exit_code == case.get("exit", 0), done.stderr
    if done.exit_code:
        assert case["message"] in done.stderr.lower()
        return
    found = json.loads(done.stdout)
    assert holds(case.get("expect", {}), found)
    assert not any(holds([event], found["events"]) for event in case.get("absent", []))
    if "courses" in case:
        assert len(found["courses"]) == case["courses"]
    if "allowed" in case:
        assert sorted([s["from"], s["to"], s["range"]] for s in found["shots"] if s["allowed"]) == case["allowed"]
