"""Ranking a ship's moves by a player's goals."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

import numpy as np

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.movement import NOW, MoveOptions
from searoom.rulesets.core.replies import EnemyTurn
from searoom.rulesets.core.results import Drawn, OrderData
from searoom.rulesets.core.table import Table
from searoom.rulesets.core.units import Unit
from searoom.scenarios.analysis.goals import Goal, read_goals
from searoom.scenarios.analysis.outlook import Reply, arc_shares, replies_to
from searoom.scenarios.analysis.search import Effort, Lines, Search
from searoom.scenarios.scenario import Scenario, takes_scenario

DEEPEST = 3
#: How many of the best moves have all the shares of the enemy's courses worked out.
EXPLAINED = 10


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
    #: The best reply of each enemy ship that makes a difference, the worst for this ship first.
    replies: Sequence[Reply] = ()
    #: The enemy ships whose broadsides it crosses.
    broadsides: Sequence[str] = ()
    #: What it gains and loses against the next move in the ranking that scores differently.
    comparison: str = ""

    @property
    def outlook(self) -> list[str]:
        """What the enemy can do about it, in sentences."""
        rammers = [reply.ship for reply in self.replies if reply.shares["ram"]]
        return [
            *([f"It crosses the broadside of {names.listed(self.broadsides)}."] if self.broadsides else []),
            *([f"{names.listed(rammers)} can ram me next."] if rammers else []),
            *(reply.text for reply in self.replies),
        ]

    def to_dict(self, unit: Unit) -> dict[str, Any]:
        keys = "order", "then", "scores", "meets_goals", "safe", "text", "warning", "broadsides", "comparison"
        replies = [reply.to_dict(unit) for reply in self.replies]
        return {**{key: getattr(self, key) for key in keys}, **unit.export(self.end), "replies": replies}


@dataclass(frozen=True)
class Plan(Drawn):
    """A ship's moves, ranked by goals."""

    table: Table = field(repr=False)
    ship: str
    goals: Sequence[str]
    depth: int
    #: Best first. Moves that leave the table at once, or destroy the ship, are left out.
    options: Sequence[RankedMove] = field(repr=False)
    #: How many moves were tried, and whether that was all there are.
    tried: int
    exhaustive: bool
    notes: Sequence[str]
    #: Whether the other ships were taken to stand still.
    still: bool = False

    @property
    def best(self) -> RankedMove | None:
        return self.options[0] if self.options else None

    def to_dict(self) -> dict[str, Any]:
        unit = self.table.unit
        search = {"depth": self.depth, "tried": self.tried, "exhaustive": self.exhaustive, "still": self.still}
        head = {"unit": unit.name, "ship": self.ship, "goals": list(self.goals), **search, "notes": list(self.notes)}
        return {**head, "options": [option.to_dict(unit) for option in self.options]}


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
    still: bool = False,
) -> Plan:
    """Rank a ship's moves by `goals`, such as "ram victory" or "damage", looking `depth` activations ahead.

    Each move is ranked against the enemy's best reply or, with `still`, as if the other ships stood still.
    `navigate` is the command for this activation, and `later` for those after it. `progress` is called with the
    fraction done.
    """
    if depth not in range(1, DEEPEST + 1):
        raise ScenarioError(f"a plan looks 1 to {DEEPEST} activations ahead.")
    game, table = scenario.game, scenario.table
    movement = game.ship_movement(table, ship)
    commands = game.move_command(navigate), game.move_command(later)
    moves_in = cache(lambda state: movement.candidates(MoveOptions(commands[state != NOW], state)))
    wanted = read_goals([goals] if isinstance(goals, str) else goals, movement, still)
    turn = None if still else game.enemy_turn(table, movement.piece)
    search = Search(movement, moves_in, wanted, turn, Effort(depth), progress or (lambda _: None))
    orders = cache(lambda state: moves_in(state).planned_orders())
    ends = dict(zip(search.first.moves[0].tolist(), search.first.poses, strict=True))

    distinct: dict[tuple[object, ...], Lines] = {}
    for line in search.best:
        index = int(line.moves[0, 0])
        stated = (str(value) for key, value in orders(NOW)[index].items() if key not in movement.incidental_keys)
        distinct.setdefault((ends[index], *stated), line)
    lines = list(distinct.values())
    replies, broadsides = _replies(search, turn, lines[:EXPLAINED]), search.made.broadsides()
    destroys = search.made.destroys

    def option(line: Lines) -> RankedMove:
        first, *rest = (orders(int(s))[int(m)] for s, m in zip(line.made_in[:, 0], line.moves[:, 0], strict=True))
        move, scores = int(line.moves[0, 0]), dict(zip(wanted, line.scores[:, 0].tolist(), strict=True))
        lasts, safe = int(search.lasts[move]), bool(search.safe[move])
        when = "every course leaves the table" if lasts == 1 else "the ship leaves the table within two more moves"
        kills = [f"destroys {movement.ships[i].id}" for i in np.flatnonzero(destroys[:, move]).tolist()]
        return RankedMove(
            order=first,
            end=ends[move],
            then=rest,
            scores={g.text: table.unit.number(s) if g.name == "reach" else round(s, 6) + 0 for g, s in scores.items()},
            meets_goals=all(_met(goal, score) for goal, score in scores.items() if not goal.kind.graded),
            safe=safe,
            text=", ".join([*(_describe(goal, score, table) for goal, score in scores.items()), *kills])
            + ("" if safe else ", only just"),
            warning=f"After this move, {when}." if lasts < depth else None,
            replies=replies.get(move, ()),
            broadsides=[movement.ships[i].id for i in np.flatnonzero(broadsides[:, move]).tolist()],
        )

    options = _compared([option(line) for line in lines], wanted, table)
    notes = [*(turn.notes if turn else ()), movement.foresight.first_gaps]
    if turn and len(turn.replies) > 1:
        notes.append("Each enemy replies as if the others stood still.")
    unavoidable = broadsides[:, ~search.made.off_table[:, 0]].all(axis=1)
    if options and unavoidable.any():
        crossed = (movement.ships[i].id for i in np.flatnonzero(unavoidable).tolist())
        notes.insert(0, f"Every move crosses the broadside of {names.listed(crossed)}.")
    if depth > 1:
        uncommanded = game.info.move_commands and not later
        notes += [
            movement.foresight.later_gaps,
            "Later moves are planned with the other ships where they are now." if turn else "",
            "Later moves are made without a navigate command." if uncommanded else "",
        ]
    notes = [note for note in notes if note]
    if not options:
        notes.append("No move leaves the ship in play." if search.fatal.any() else "Every move leaves the table.")
    for goal in wanted:
        if options and not goal.kind.graded and not any(_met(goal, o.scores[goal.text]) for o in options):
            notes.append(f"No move was found that meets the goal {goal.text}.")
    if lost := int(search.made.off_table.sum()):
        notes.append(f"Left out: {names.counted(lost, 'move')} off the table.")
    if fatal := int(search.fatal.sum()):
        notes.append(f"Left out: {names.counted(fatal, 'move')} that would destroy {movement.piece.id}.")
    if search.unanswered:
        notes.append(f"Left out: {names.counted(search.unanswered, 'move')} that there was no time to try replies to.")
    if not search.exhaustive:
        notes.append("There were too many lines of play to try them all, so only the best were followed.")
    texts, exhaustive = [goal.text for goal in wanted], search.exhaustive and not search.unanswered
    return Plan(table, movement.piece.id, texts, depth, options, search.tried, exhaustive, notes, still)


def _replies(search: Search, turn: EnemyTurn | None, in_full: Sequence[Lines]) -> dict[int, list[Reply]]:
    """Describe the replies that make a difference to each first move, the worst first."""
    found: dict[int, list[Reply]] = {}
    best = [int(line.moves[0, 0]) for line in in_full]
    for i, replies in enumerate(turn.replies if turn else ()):
        by_move: dict[int, Reply] = {}
        for moves, answered in search.answered:
            by_move |= replies_to(replies, answered.replies[i], moves)
        if explained := [move for move in best if move in by_move]:
            for move, shares in zip(explained, arc_shares(replies, search.made, np.array(explained)), strict=True):
                by_move[move] = replace(by_move[move], shares=by_move[move].shares | shares)
        for move, reply in by_move.items():
            found.setdefault(move, []).append(reply)
    return {move: sorted(each, key=lambda reply: (-reply.damage, -reply.rams)) for move, each in found.items()}


def _compared(options: Sequence[RankedMove], goals: Sequence[Goal], table: Table) -> list[RankedMove]:
    """Say of each move what it gains and loses against the next that scores differently."""
    compared: list[RankedMove] = []
    rival: RankedMove | None = None
    for option in reversed(options):
        if compared and compared[-1].scores != option.scores:
            rival = compared[-1]
        compared.append(replace(option, comparison=_comparison(option, rival, goals, table)) if rival else option)
    return compared[::-1]


def _comparison(option: RankedMove, rival: RankedMove, goals: Sequence[Goal], table: Table) -> str:
    parts = []
    for goal in goals:
        ours, theirs = option.scores[goal.text], rival.scores[goal.text]
        if not (gain := ours - theirs):
            continue
        more, less = ("more", "less") if gain > 0 else ("less", "more")
        amount = f"{abs(gain):.2f}".removesuffix("0")
        words = {
            "reach": f"{amount} {table.unit.name} {'nearer' if gain > 0 else 'further off'}",
            "damage": f"{amount} {more} net damage",
            "attack": f"{amount} {more} damage given",
            "safety": f"{amount} {less} damage taken",
        }
        parts.append(words.get(goal.name, f"{'better' if gain > 0 else 'worse'} for {goal.text}"))
    return f"Against the next best, {rival.order.get('move') or 'stay'}: {names.listed(parts)}."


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
        "no-ram": ("cannot be rammed", "can be rammed"),
        "no-reaction": ("no reaction", "invites a reaction"),
    }[goal.name]
    if not _met(goal, score):
        return no
    return f"{yes} later" if 0 < score < 1 else yes
