"""The `searoom run` command."""

from searoom.commands import AsJson, Figures, File, print_json
lazy from searoom.commands import terminal
lazy from searoom.scenarios.file.loader import load
lazy from searoom.scenarios.scenario import run as rule_on


def run(file: File, figures: Figures = False, as_json: AsJson = False) -> None:
    """Rule on each order in a scenario."""
    replay = rule_on(load(file))
    if as_json:
        print_json(replay.to_dict())
    else:
        terminal.show_replay(replay, figures)
