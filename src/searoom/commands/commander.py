"""The `commander` command, which keeps a Rebellion in the Rim commander's roster."""

from pathlib import Path
from typing import Annotated, Any

import typer

from searoom.commands import AsJson, print_json
lazy from searoom.commands import terminal
lazy from searoom.commands.roster_file import (
    copy_abilities_into,
    copy_abilities_nearby,
    create_roster,
    load_roster,
    read_battle,
    update_roster,
)
lazy from searoom.rulesets.core.errors import ScenarioError
lazy from searoom.rulesets.core.names import listed
lazy from searoom.rulesets.star_wars.campaign.abilities import ABILITIES, MOST_TIERS, Ability, ability, tiers
lazy from searoom.rulesets.star_wars.campaign.commander import Commander, experience

commands = typer.Typer(help="Keep a Rebellion in the Rim commander's roster.", no_args_is_help=True)

Roster = Annotated[Path, typer.Argument(metavar="ROSTER", help="The commander's roster file.")]
Words = Annotated[list[str], typer.Argument(metavar="ABILITY", help="Its name, such as: master gunner 1")]
ASSUMED = '* An assumed cost. To correct it, add [costs] to the roster, and under it: "{}" = N'


def _points(help: str) -> Any:
    return typer.Option(min=0, max=10_000, metavar="POINTS", help=help)


@commands.command()
def abilities(as_json: AsJson = False) -> None:
    """List all the abilities."""
    rows = [_described(Commander("", ()), one) for one in ABILITIES.values()]
    if as_json:
        print_json({"abilities": rows})
    else:
        _show_abilities(rows, "category")


@commands.command()
def new(
    roster: Roster,
    words: Words,
    name: Annotated[str | None, typer.Option(help="The commander's name. By default, the file's.")] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace ROSTER if it exists.")] = False,
    as_json: AsJson = False,
) -> None:
    """Create a commander, with one free tier-1 ability."""
    commander = Commander.created(name or roster.stem.title(), ability(" ".join(words)))
    create_roster(roster, commander, overwrite=force)
    _show(commander, as_json, f"Created {roster}.")


@commands.command()
def show(roster: Roster, as_json: AsJson = False) -> None:
    """Show a commander's abilities and XP."""
    commander = load_roster(roster)
    _show(commander, as_json)


@commands.command()
def award(
    roster: Roster,
    xp: Annotated[int | None, typer.Argument(metavar="[XP]", min=0, max=1000, help="A number of XP.")] = None,
    battle: Annotated[Path | None, typer.Option(metavar="FILE", help="A scenario of a finished game.")] = None,
    side: Annotated[str | None, typer.Option(help="The commander's side in it, if no fleet names ROSTER.")] = None,
    won_by: Annotated[int | None, _points("The margin of a victory.")] = None,
    lost: Annotated[bool, typer.Option("--lost", help="The battle was lost.")] = False,
    cheaper_by: Annotated[int, _points("How much less the fleet cost than the enemy's.")] = 0,
    as_json: AsJson = False,
) -> None:
    """Award XP: a number, or what a battle's result earns."""
    if sum([xp is not None, battle is not None, won_by is not None, lost]) != 1:
        raise ScenarioError("give exactly one of: a number of XP, --won-by POINTS, --lost or --battle FILE.")
    if (cheaper_by and not lost and won_by is None) or (side and not battle):
        raise ScenarioError("--cheaper-by goes with --won-by or --lost, and --side goes with --battle.")
    commander, reasons, copied = load_roster(roster), "", list[Path]()
    if xp is None:
        if battle:
            fought = read_battle(battle, roster, side)
            commander, earned = commander.having_fought(fought.name, fought.fingerprint), fought.earned
            copied = [battle] if copy_abilities_into(battle, roster) else []
        else:
            earned = experience(won=not lost, margin=won_by or 0, fleet_gap=cheaper_by)
        xp, reasons = sum(earned.values()), ": " + listed(f"{n} for {why}" for why, n in earned.items())
    commander = commander.awarded(xp)
    update_roster(roster, commander)
    _show(commander, as_json, f"Awarded {xp} XP{reasons}.{_copied_text(copied)}")


@commands.command()
def options(roster: Roster, as_json: AsJson = False) -> None:
    """List what the commander can buy now, and what needs more XP."""
    commander = load_roster(roster)
    rows = [
        {
            **_described(commander, option.ability),
            "affordable": option.cost <= commander.xp,
            "replaces": [one.name for one in option.replaces],
        }
        for option in commander.options()
    ]
    if as_json:
        print_json({"xp": commander.xp, "options": rows})
        return
    terminal.say(_summary(commander), "bold")
    for affordable, heading in ((True, "Can be bought now"), (False, "Needs more XP")):
        if shown := [row for row in rows if row["affordable"] == affordable]:
            terminal.say(f"\n{heading}", "bold")
            _show_abilities([{**row, "replaces": " or ".join(row["replaces"])} for row in shown], "replaces")


@commands.command()
def buy(
    roster: Roster,
    words: Words,
    replace: Annotated[str | None, typer.Option(metavar="ABILITY", help="The ability to give up for it.")] = None,
    as_json: AsJson = False,
) -> None:
    """Buy an ability, or the next rank of one."""
    before, bought = load_roster(roster), ability(" ".join(words))
    after = before.buying(bought, ability(replace) if replace else None)
    copied = copy_abilities_nearby(roster)
    update_roster(roster, after)
    gone = "".join(f", in place of {one.name}" for one in before.abilities if one not in after.abilities)
    assumed = " (an assumed cost)" if before.cost_assumed(bought) else ""
    _show(after, as_json, f"Bought {bought.name} for {before.cost(bought)} XP{assumed}{gone}.{_copied_text(copied)}")


def _copied_text(battles: list[Path]) -> str:
    return f" Wrote the abilities that were fought with into {listed(map(str, battles))}." if battles else ""


def _described(commander: Commander, one: Ability) -> dict[str, Any]:
    return one._asdict() | {"cost": commander.cost(one), "cost_assumed": commander.cost_assumed(one)}


def _summary(commander: Commander) -> str:
    used = f"{tiers(commander.abilities)} of {MOST_TIERS} tiers used"
    return f"{commander.name}: {commander.xp} XP available, {commander.xp_spent} spent, {used}"


def _show(commander: Commander, as_json: bool, news: str = "") -> None:
    held = [_described(commander, one) for one in commander.abilities]
    if as_json:
        print_json({"name": commander.name, "xp": commander.xp, "xp_spent": commander.xp_spent, "abilities": held})
        return
    if news:
        terminal.say(f"{news}\n")
    terminal.say(_summary(commander), "bold")
    _show_abilities(held, "category")


def _show_abilities(rows: list[dict[str, Any]], column: str) -> None:
    terminal.grid(
        ["Ability", "Tier", "XP", column.capitalize(), "Effect"],
        (
            [r["name"], r["tier"], f"{r['cost']}*" if r["cost_assumed"] else r["cost"], r[column], r["effect"]]
            for r in rows
        ),
    )
    for row in rows:
        if row["cost_assumed"]:
            terminal.say(ASSUMED.format(row["name"]), "dim")
