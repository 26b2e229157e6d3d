"""Speed levels, Move Steps and turns: which moves are legal, and the legs that they come to."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from searoom.geometry.motion.paths import Legs
from searoom.geometry.plane import Floats, Indices
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted, listed
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.kings_of_war.model.cards import TURNS
from searoom.rulesets.kings_of_war.model.pieces import ANCHORED, BATTLE, FULL, SPEED_NAMES, STEADY, GameTable, Ship
from searoom.rulesets.path_moves.notation import MoveWord, move_text

#: How many angles a preview tries at each turn, by the number of steps.
PREVIEW_ANGLES = (31, 31, 19, 9)
#: The point that a ship turns about, in half widths toward the inside of the turn, and half lengths forward.
_PIVOTS = {"rear-corner": 1 - 1j, "front-corner": 1 + 1j, "stern": -1j, "centre": 0j}


class Moves(NamedTuple):
    """N moves. Each is a turn, then a step and a turn for each of its steps; most turns are of no angle.

    So step k, counted from 1, is sailed between the moments 2k - 1 and 2k.
    """

    steps: Indices
    #: Degrees clockwise, with shape (4, N).
    turns: Floats

    def only(self, index: Indices | list[int] | slice) -> Moves:
        return Moves(self.steps[index], self.turns[:, index])

    def legs(self, table: GameTable, ship: Ship) -> Legs:
        most = max(int(self.steps.max(initial=0)), 1)
        run, angle = np.zeros((2 * most + 1, len(self.steps)), complex), np.zeros((2 * most + 1, len(self.steps)))
        run[1::2] = 1j * ship.card.movement * (np.arange(most)[:, None] < self.steps)
        angle[::2] = self.turns[: most + 1]
        pivot, base = _PIVOTS[table.parameters.rule("turn_pivot")], ship.card.base / 2
        pivots = np.sign(angle) * pivot.real * base.real + 1j * pivot.imag * base.imag
        return Legs(run, angle, np.asarray(pivots, complex))

    def texts(self) -> list[str]:
        """Write each move as a player would, such as "F R30 F"."""
        words = {
            angle: str(MoveWord("R" if angle > 0 else "L", abs(angle))) for angle in set(self.turns.ravel().tolist())
        }
        words[0] = ""
        rows = zip(self.steps.tolist(), self.turns.T.tolist(), strict=True)
        return [" ".join(" F ".join(words[angle] for angle in turns[: steps + 1]).split()) for steps, turns in rows]


def step_counts(ship: Ship) -> range:
    """The speed may change by one level, but a ship that drops anchor from Steady still takes one step."""
    if ship.grounded:
        return range(1)
    fastest = min(ship.speed + 1, BATTLE if ship.crippled else FULL)
    return range(max(ship.speed - 1, min(ship.speed, STEADY)), fastest + 1)


def turn_limits(table: GameTable, ship: Ship, steps: int) -> list[float]:
    """Give the most that a ship may turn before its first step, and after each of three."""
    turns = [0.0 if ship.grounded else ship.card.turn] * max(steps, 1)
    if steps and ship.card.elf:
        turns[0] += TURNS["yellow"]
    if steps and table.parameters.rule("turn_timing") == "after-step":
        turns.insert(0, 0.0)
    return [*turns, 0.0, 0.0, 0.0][:4]


def moves_with_steps(
    table: GameTable, ship: Ship, steps: int, choices: int, kept: Mapping[int, float] | None = None
) -> Moves:
    """List the moves of so many steps, with an odd number of evenly spaced angles at each turn not `kept`."""
    shares = np.arange(choices) - choices // 2
    angles = [
        np.unique(np.trunc(shares * most * 100 / (choices // 2)) / 100) for most in turn_limits(table, ship, steps)
    ]
    for slot, angle in (kept or {}).items():
        angles[slot] = np.array([angle])
    turns = np.array(np.meshgrid(*angles, indexing="ij")).reshape(4, -1) + 0.0
    return Moves(np.full(turns.shape[1], steps), turns)


def candidate_moves(table: GameTable, ship: Ship, choices: Sequence[int] = PREVIEW_ANGLES) -> Moves:
    """List legal moves at every speed open to the ship."""
    parts = [moves_with_steps(table, ship, steps, choices[steps]) for steps in step_counts(ship)]
    return Moves(np.concatenate([part.steps for part in parts]), np.hstack([part.turns for part in parts]))


def check_move(table: GameTable, ship: Ship, move: Sequence[MoveWord], waiver: Waiver) -> Moves:
    """Read a written move, and refuse it if it is not legal."""
    turns: list[list[float]] = [[]]
    for step in move:
        if step.letter in ("L", "R"):
            if step.amount is None:
                raise IllegalOrder(f"{step} needs an angle.", f"Write it like {step}30.")
            turns[-1] += [step.angle] if step.angle else []
        elif step.letter != "F":
            raise IllegalOrder(
                f"a ship cannot go astern, slide or pivot ({step}).", "Use F for a Move Step, L or R to turn."
            )
        elif step.amount is not None and abs(step.amount - ship.card.movement) > 0.01:
            whole = table.unit.text(ship.card.movement)
            raise IllegalOrder(f"each Move Step of {ship.id} is its whole Movement, {whole}.", f"Write F, not {step}.")
        else:
            turns.append([])
    steps = len(turns) - 1
    _check_steps(ship, steps, waiver)
    if any(turns):
        _check_turns(table, ship, move, turns, waiver)
    return Moves(np.array([steps]), np.array([*map(sum, turns), 0, 0, 0][:4], float)[:, None])


def _check_turns(
    table: GameTable, ship: Ship, move: Sequence[MoveWord], turns: list[list[float]], waiver: Waiver
) -> None:
    steps = len(turns) - 1
    for i, (angles, most) in enumerate(zip(turns, turn_limits(table, ship, steps), strict=False)):
        if angles and not most:
            waiver.forbid(*_why_no_turn(table, ship, move))
            continue
        # An Elf ship's extra turn may be written apart from its usual one, if both go the same way.
        two_turns = steps and most > ship.card.turn and min(angles, default=0) * max(angles, default=0) > 0
        if len(angles) > (2 if two_turns else 1):
            waiver.forbid(f"{ship.id} may turn only once {'with each step' if steps else 'at anchor'}.")
        if abs(angle := sum(angles)) > most + 1e-9:
            fix, where = f"The most is {most:g}.", f" after step {i}" if i else ""
            if "turn" in ship.card.placeholders:
                fix += " That angle is a placeholder: give its card's, like turn = 30."
            waiver.forbid(f"{ship.id} cannot turn {abs(angle):g} degrees{where}.", fix)


def _check_steps(ship: Ship, steps: int, waiver: Waiver) -> None:
    if steps in (counts := step_counts(ship)):
        return
    fix = "Write " + listed([f'"{" ".join("F" * count)}"' for count in counts], "or") + ", with any turns."
    cannot = f"{ship.id} ({SPEED_NAMES[ship.speed]}) cannot take {counted(steps, 'step')}"
    if steps > FULL:
        raise IllegalOrder(f"{cannot}: Full Speed is three.", fix)
    if ship.grounded:
        waiver.forbid(f"{ship.id} is grounded, so it cannot move.", "To refloat it: record = { grounded = false }.")
    elif steps == FULL and ship.crippled:
        waiver.forbid(f"{ship.id} is crippled, so it cannot exceed Battle Speed.", fix)
    elif (steps, ship.speed) == (ANCHORED, STEADY):
        waiver.forbid(f"{ship.id} must take one step before it anchors.", 'Write move = "F" and speed = "anchored".')
    else:
        waiver.forbid(f"{cannot}: speed changes by one level at most.", fix)


def _why_no_turn(table: GameTable, ship: Ship, move: Sequence[MoveWord]) -> tuple[str, str]:
    if ship.grounded:
        return f"{ship.id} is grounded, so it cannot turn.", ""
    if not ship.card.turn:
        return f"{ship.id} cannot turn.", ""
    timing = table.parameters.rule("turn_timing")
    return (
        f"in {move_text(move)!r}, each turn must come {timing.replace('-', ' a ')}.",
        "That timing is assumed: turn_timing under [figures] changes it.",
    )


def speed_after(ship: Ship, steps: int, declared: int | None) -> int:
    """Give the speed after a move, and refuse a declared speed that does not go with its steps."""
    if declared in (None, steps) or (declared, steps, ship.speed) == (ANCHORED, 1, STEADY):
        return steps if declared is None else declared
    assert declared is not None
    raise IllegalOrder(
        f"{SPEED_NAMES[declared]} is {counted(declared, 'Move Step')}, but this move has {steps}.",
        "Leave speed out: it is needed only to anchor from Steady Speed.",
    )
