"""A whole Kings of War move against the oracle, with a ship to evade at or near the end of a step."""

import math
from collections import Counter
from copy import replace

import searoom
from searoom.geometry.outline import rectangle
from searoom.geometry.pose import Pose
from tests.oracle import cases, exact, reach

TOLERANCE, ROUNDING = 1e-6, 1e-9
STEP = 150


def evasions(rng, size=10):
    """A ship that evades sails on only if it is clear as each step ends. If not, it stops at first contact."""
    own, other = rectangle(30, 50), rectangle(30, 30)
    ships = [
        {"id": "a", "type": "Cutter", "size": ["30 mm", "50 mm"], "movement": f"{STEP} mm", "at": [5, 5]},
        {"id": "b", "type": "Raft", "size": ["30 mm", "30 mm"], "at": [9, 9]},
    ]
    scenario, tally = searoom.from_dict({"game": "kings-of-war-armada", "ships": ships}), Counter()
    for _ in range(size):
        start = Pose(600 + 450j, rng.choice([0, rng.uniform(0, 360)]))
        ends = [start.shifted(start.turn * 1j * STEP * step) for step in (1, 2)]
        stands = cases.against(rng, own, rng.choice(ends), other, rng.choice([0, 0, rng.uniform(-30, 30)]))
        host, case = exact.standing(other, stands), f"from {start}, with the other at {stands}"
        gaps = [exact.gap(exact.standing(own, end), host) for end in ends]
        run = reach.Motion(shift=exact.point(start.turn * 2j * STEP))
        pared = [body.pared(exact.count(10 * TOLERANCE)) for body in host]
        touches, cuts = (reach.first_meeting(exact.standing(own, start), bodies, run) for bodies in (host, pared))
        evade = rng.random() < 0.8
        pieces = scenario.table.pieces
        table = scenario.table.with_pieces(replace(pieces["a"], pose=start), replace(pieces["b"], pose=stands))
        order = scenario.game.parse_order({"ship": "a", "move": "F F", "evade": evade})
        after, events = scenario.game.apply(table, order)
        end = after.pieces["a"].pose
        met = [(e.kind, getattr(e.fact, "stops", True)) for e in events if e.kind in ("evade", "collision")]
        assert exact.gap(exact.standing(own, end), host) >= -TOLERANCE - ROUNDING, case
        if met and met[0][1]:
            assert touches - 1e-6 <= abs(end.at - start.at) / (2 * STEP) <= cuts + 1e-6, case
        else:
            assert abs(end.at - ends[1].at) <= ROUNDING, case
        if (math.isfinite(touches) and math.isinf(cuts)) or any(abs(gap) <= 2 * TOLERANCE for gap in gaps):
            tally["evading: within the tolerance, so either verdict"] += 1
            continue
        expected = [] if math.isinf(touches) else [("evade", min(gaps) < 0) if evade else ("collision", True)]
        assert met == expected, case
        tally[f"evading: {'clear' if not met else met[0][0] + (', stops' if met[0][1] else ', sails on')}"] += 1
    return tally
