"""Fleet lists and rosters. Run as `python -m benchmarks.fleets`."""

import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.timing import WALL, report, timed
from searoom.commands.roster_file import create_roster, load_roster, update_roster
from searoom.rulesets.star_wars.campaign.abilities import ability
from searoom.rulesets.star_wars.campaign.commander import Commander
from searoom.rulesets.star_wars.game import GAME
from searoom.scenarios.file.starter import draft_text

USUAL = (Path(__file__).parents[1] / "tests/fleets/lists/kingston.txt").read_text("utf-8")


def scenario_text(lists, table=None, whole_game=False):
    return draft_text(GAME, GAME.read_fleet_lists([("list", lists)], table, whole_game), table=table)


def largest(run):
    """The most pieces and lines that a list may have, with lines that are slow to give up on."""
    unknown = "".join(f"Unknown ship {run} number {i} with a long name to try (40)\n" for i in range(998))
    return f"15 CR90 Corvette A\n85 X-wings\n{unknown}"


def command(arguments):
    subprocess.run([sys.executable, "-m", "searoom", *map(str, arguments)], check=True, capture_output=True)


def main():
    report("Two fleet lists to a scenario", timed(lambda text: scenario_text(text), [USUAL * 2] * 20))
    report("A list at the limits", timed(lambda text: scenario_text(text), map(largest, range(3))))
    with tempfile.TemporaryDirectory() as folder:
        roster, lists = Path(folder, "roster.toml"), Path(folder, "lists.txt")
        lists.write_text(USUAL * 2, "utf-8")
        create_roster(roster, Commander.created("Sarah", ability("Rockhopper I")))
        award = timed(lambda xp: update_roster(roster, load_roster(roster).awarded(xp)), [1] * 20)
        report("Award XP and save the roster", award)
        report(
            "searoom new, with two lists", timed(command, [["new", Path(folder, "a.toml"), lists, "--force"]] * 5, WALL)
        )
        report("searoom commander options", timed(command, [["commander", "options", roster]] * 5, WALL))


if __name__ == "__main__":
    main()
