import json
import math
from pathlib import Path
from statistics import NormalDist

import pytest

from searoom import ScenarioError, run
from searoom.scenarios.analysis.odds import odds
from searoom.scenarios.file.loader import load, loads
from tests.command import searoom
from tests.scenarios.duel import scenario, ship

CASES = Path(__file__).parents[1] / "cases"
PHI = NormalDist().cdf
ONLY_POSITION = "\n[tolerance]\nposition = 1\nheading = 0\ncomponents = 0\n"
MILLIMETRE = (CASES / "move-by-a-millimetre.toml").read_text()
AHEAD = [{"ship": "a", "move": "0 0"}]


def chance_of(found, kind, **fields):
    def has(outcome):
        return any(e["kind"] == kind and fields.items() <= e.items() for e in outcome.to_dict()["events"])

    return sum(outcome.chance for outcome in found.outcomes if has(outcome))


def test_a_millimetre_of_overlap_holds_three_times_in_four():
    # Two discs of radius 12.5 whose centres are 24 apart, with an error of root 2 along each axis.
    across = [NormalDist(0, math.sqrt(2)).inv_cdf((i + 0.5) / 999) for i in range(999)]
    exact = sum(PHI((math.sqrt(25**2 - x**2) - 24) / math.sqrt(2)) for x in across) / 999
    assert exact == pytest.approx(0.75, abs=0.002)
    given = loads(MILLIMETRE + ONLY_POSITION)
    found = odds(given, 40_000)
    assert chance_of(found, "overlap", other="victory") == pytest.approx(exact, abs=0.007)
    assert [o.label for o in found.outcomes] == ["mover overlaps victory and stops at speed 1", "clear"]
    assert found.outcomes[0].to_dict()["events"] == run(given).to_dict()["events"]
    assert {each.what for each in found.remeasure} == {"where mover stands", "where victory stands"}


def test_figures_count_and_the_vaguest_is_the_one_to_measure():
    found = odds(loads(MILLIMETRE + "\n[tolerance]\nposition = 0\nheading = 0\n"))
    # Two dials of 1 mm each, which err together, and two joints of 0.9.
    assert chance_of(found, "overlap") == pytest.approx(PHI(1 / math.hypot(2, 1.8)), abs=0.015)
    assert [each.figure for each in found.remeasure] == ["dial_stands_out", "joint_spacing"]
    assert "again: how far a shield dial stands out from the base (" in found.advice and "_" not in found.advice


def test_a_pieces_own_tolerance_counts():
    vague = MILLIMETRE.replace("speed = 1", "speed = 1\ntolerance = { position = 3 }") + ONLY_POSITION
    assert odds(loads(vague)).remeasure[0].what == "where victory stands"


def test_the_seed_fixes_the_answer():
    first, again, other = (odds(loads(f"seed = {seed}\n{MILLIMETRE}"), 999).chances for seed in (-1, -1, 2))
    assert first == again != other


def test_an_exact_table_has_one_outcome():
    found = odds(loads(MILLIMETRE + ONLY_POSITION.replace("1", "0")))
    assert [(o.chance, o.as_written) for o in found.outcomes] == [(1, True)] and not found.remeasure


@pytest.mark.parametrize("pairs", [1, 12])
def test_tables_that_start_overlapping_are_left_out(pairs):
    # Each pair touches dial to dial, and b goes as far as a does: if they did not overlap before, they do not after.
    ships = [ship(f"{n}{i or ''}", (100 + 140 * i + x, 200)) for i in range(pairs) for n, x in (("a", 0), ("b", 58))]
    orders = [*AHEAD, {"ship": "b", "move": "0 0"}]
    found = odds(scenario(*ships, orders=orders, tolerance={"heading": 0}), 2000)
    assert [o.label for o in found.outcomes] == ["clear"]
    assert 500 < found.samples < 1200


def test_a_packed_row_moves_as_one_block():
    ships = [ship(f"s{i}" if i else "a", (100 + 58 * i, 200)) for i in range(20)]
    found = odds(scenario(*ships, orders=AHEAD, tolerance={"components": 0}), 500)
    assert found.samples == 500 and "one block" in found.notes[0]


def test_an_order_that_is_illegal_in_one_outcome_ends_its_events():
    found = odds(scenario(ship("a", (600, 914.4 - 35.5 - 134.6 - 0.5)), orders=AHEAD * 2), 2000)
    lost = next(o.to_dict() for o in found.outcomes if "leaves the table (order 1)" in o.label)
    assert [event["kind"] for event in lost["events"]] == ["moved", "off-table"]
    assert "order 2 cannot be given" in lost["notes"][0]


@pytest.mark.parametrize("at", [(600, 435), (625, 424), (655, 385), (665, 352), (668, 334)])
def test_each_outcomes_events_bear_out_its_label(at):
    found = odds(scenario(ship("a", (600, 200)), ship("victory", at, type="Victory I"), orders=AHEAD), 2000)
    assert sum(o.chance for o in found.outcomes) == pytest.approx(1)
    for outcome in found.outcomes:
        assert ("overlaps victory" in outcome.label) == any(e.kind == "overlap" for e in outcome.events)


@pytest.mark.parametrize("samples", [0, -1, 10**9])
def test_samples_have_a_limit(samples):
    with pytest.raises(ScenarioError, match="samples must be from 1 to 200,000"):
        odds(loads(MILLIMETRE), samples)


def test_the_command(tmp_path):
    (file := tmp_path / "duel.toml").write_text(MILLIMETRE + ONLY_POSITION)
    assert json.loads(searoom("odds", file, "--json").stdout) == odds(load(file)).to_dict()
    shown = searoom("odds", file, "--events").stdout
    assert "75%  mover overlaps victory" in shown and "25%  clear" in shown and "Most worth measuring" in shown
    assert searoom("odds", CASES / "move-illegal-yaw.toml").exit_code == 2


@pytest.mark.parametrize(("case", "short_by"), [("ram-exactly-three", 0), ("ram-just-short", 0.1 * 25.4)])
def test_the_ram_check_turns_on_the_gap_between_the_two_ships(case, short_by):
    found = odds(loads((CASES / f"{case}.toml").read_text() + ONLY_POSITION.replace("1", '"2 mm"')), 4000)
    assert chance_of(found, "ram-check", allowed=True) == pytest.approx(PHI(-short_by / math.sqrt(8)), abs=0.025)


def test_a_firing_window_turns_on_the_range():
    # The broadside is at x = 10.6 and reaches 20 inches. The enemy's stern is 1 mm further.
    text = (CASES / "bears-in-passing.toml").read_text().replace("[18, 9]", f"[{32.6 + 1 / 25.4}, 9]")
    found = odds(loads(text + ONLY_POSITION.replace("1", '"1 mm"')), 4000)
    assert chance_of(found, "bears", position="right") == pytest.approx(PHI(-1 / math.sqrt(2)), abs=0.025)
