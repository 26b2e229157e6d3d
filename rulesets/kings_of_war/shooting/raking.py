"""Whether a shot is from a raking position. What that does is left to the players."""

import cmath
import math

from searoom.geometry.pose import Pose
from searoom.rulesets.core.units import Length
from searoom.rulesets.kings_of_war.model.facts import Rake


def raking_position(side: Pose, half_length: float, target: Pose) -> Rake | None:
    """Test whether the target's centre line, carried on past its bow or stern, meets the side that fires.

    `side` is the middle of that side of the firer's base, facing out.

    >>> raking_position(Pose(0j), 50, Pose(20 + 100j, 0))
    Rake(end='stern', angle=0.0, margin=30.0)
    >>> raking_position(Pose(0j), 50, Pose(20 + 100j, 45))
    """
    ends = [target.local(side.place(complex(along))) for along in (-half_length, half_length)]
    # Each end of the side is this far from the centre line, on its own side of it.
    margin = min(-min(end.real for end in ends), max(end.real for end in ends))
    if margin <= 0:
        return None
    off_square = abs(math.degrees(cmath.phase(target.turn / side.turn)))
    return Rake("stern" if off_square < 90 else "bow", round(min(off_square, 180 - off_square), 6), Length(margin))
