"""Ranking a ship's moves by a player's goals."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from functools import cache
from typing import Any

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.movement import NOW, MoveOptions
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Table
from searoom.scenarios.analysis.goals import Goal, read_goals
from searoom.scenarios.analysis.search import Lines, Search
from searoom.scenarios.scenario import Scenario, takes_scenario

DEEPEST = 3


@dataclass(frozen=True)
class RankedMove:
    """A first move, and the best line of play found to follow it."""

    order: OrderData
    end: Pose
    #: The moves for the later activations.
    then: Sequence[OrderData]
    #: By goal; higher is better.
    scores: dict[str, float]
    #: Every yes-or-no goal is met.
    meets_goals: bool
    #: A nudge of the ship by a few millimetres changes none of its verdicts.
    safe: bool
    text: str
    warning: str | None


@dataclass(frozen=True)
class Plan:
    """A ship's moves, ranked by goals."""

    table: Table = field(repr=False)
    ship: str
    goals: Sequence[str]
    depth: int
    #: Best first. Moves that leave the table at once are left out.
    options: Sequence[RankedMove] = field(repr=False)
    #: How many moves were tried, and whether that was all there are.
    tried: int
    exhaustive: bool
    notes: Sequence[str]

    @property
    def best(self) -> RankedMove | None:
        return self.options[0] if self.options else None

    def to_dict(self) -> dict[str, Any]:
        unit = self.table.unit
        options = [
            {key: value for key, value in asdict(option).items() if key != "end"} | unit.export(option.end)
            for option in self.options
        ]
        search = {"depth": self.depth, "tried": self.tried, "exhaustive": self.exhaustive}
        head = {"unit": unit.name, "ship": self.ship, "goals": list(self.goals), **search, "notes": list(self.notes)}
        return {**head, "options": options}


@takes_scenario
def plan(
    scenario: Scenario,
    ship: str,
    goals: Sequence[str] = (),
    depth: int = 1,
    progress: Callable[[float], None] | None = None,
    *,
    navigate: str | None = None,
    later: str | None = None,
) -> Plan:
    """Rank a ship's moves by `goals`, such as "ram victory" or "damage", looking `depth` activations ahead.

    The other ships stand still. `navigate` is the command for this activation, and `later` for those after it.
    `progress` is called with the fraction done.
    """
    if depth not in range(1, DEEPEST + 1):
        raise ScenarioError(f"a plan looks 1 to {DEEPEST} activations ahead.")
    game, table = scenario.game, scenario.table
    movement = game.ship_movement(table, ship)
    commands = game.move_command(navigate), game.move_command(later)
    moves_in = cache(lambda state: movement.candidates(MoveOptions(commands[state != NOW], state)))
    wanted = read_goals([goals] if isinstance(goals, str) else goals, movement)
    search = Search(movement, moves_in, wanted, depth, progress or (lambda _: None))
    orders = cache(lambda state: moves_in(state).planned_orders())
    ends = dict(zip(search.first.moves[0].tolist(), search.first.poses, strict=True))

    def option(line: Lines) -> RankedMove:
        first, *rest = (orders(int(s))[int(m)] for s, m in zip(line.made_in[:, 0], line.moves[:, 0], strict=True))
        move, scores = int(line.moves[0, 0]), dict(zip(wanted, line.scores[:, 0].tolist(), strict=True))
        lasts, safe = int(search.lasts[move]), bool(search.safe[move])
        when = "every course leaves the table" if lasts == 1 else "the ship leaves the table within two more moves"
        return RankedMove(
            order=first,
            end=ends[move],
            then=rest,
            scores={g.text: table.unit.number(s) if g.name == "reach" else round(s, 6) + 0 for g, s in scores.items()},
            meets_goals=all(_met(goal, score) for goal, score in scores.items() if not goal.kind.graded),
            safe=safe,
            text=", ".join(_describe(goal, score, table) for goal, score in scores.items())
            + ("" if safe else ", only just"),
            warning=f"After this move, {when}." if lasts < depth else None,
        )

    distinct: dict[tuple[object, ...], RankedMove] = {}
    for found in map(option, search.best):
        # A straight course is the same from either side of the tool.
        distinct.setdefault((found.end, *(str(v) for key, v in found.order.items() if key != "tool")), found)
    options = list(distinct.values())
    notes = [movement.foresight.first_gaps]
    if depth > 1:
        uncommanded = game.info.move_commands and not later
        notes += [
            movement.foresight.later_gaps,
            "Later moves are made without a navigate command." if uncommanded else "",
        ]
    notes = [note for note in notes if note]
    if not options:
        notes.append("Every move leaves the table.")
    for goal in wanted:
        if options and not goal.kind.graded and not any(_met(goal, o.scores[goal.text]) for o in options):
            notes.append(f"No move was found that meets the goal {goal.text}.")
    if lost := len(orders(NOW)) - len(search.best):
        notes.append(f"Left out: {names.counted(lost, 'move')} off the table.")
    if not search.exhaustive:
        notes.append("There were too many lines of play to try them all, so only the best were followed.")
    return Plan(
        table, movement.piece.id, [goal.text for goal in wanted], depth, options, search.tried, search.exhaustive, notes
    )


def _met(goal: Goal, score: float) -> bool:
    return score > 0 if goal.kind.once else score == 0


def _describe(goal: Goal, score: float, table: Table) -> str:
    if goal.name == "reach":
        return f"{table.unit.text(-score)} away"
    if goal.kind.graded:
        words = {"damage": f"{score:+z.1f} net", "attack": f"{score:.1f} given", "safety": f"{-score:z.1f} taken"}
        return f"{words[goal.name]} damage"
    whom = goal.text.removeprefix(goal.name)
    yes, no = {
        "ram": (f"rams{whom}", "no ram"),
        "avoid": (f"misses{whom or ' all ships'}", f"hits{whom or ' a ship'}"),
        "clear": ("clear of obstacles", "hits an obstacle"),
        "double-arc": ("double arc" + whom.replace(" ", " on ", 1), "no double arc"),
        "no-reaction": ("no reaction", "invites a reaction"),
    }[goal.name]
    if not _met(goal, score):
        return no
    return f"{yes} later" if 0 < score < 1 else yes
