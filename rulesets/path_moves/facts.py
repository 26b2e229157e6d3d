"""The facts of a move along a path, which both sailing games share."""

from dataclasses import field

from searoom.rulesets.core.facts import Collision, LeftTable, Moved
from searoom.rulesets.core.units import Length

NO_LENGTH = Length(0)


class Sailed(Moved):
    """A ship sailed its move, or as much of it as it could."""

    #: As a player writes it, such as "F3 R20 F2".
    move: str
    travelled: Length = field(default=NO_LENGTH, compare=False)


class PathCollision(Collision):
    """A ship was stopped part of the way along its path."""

    travelled: Length = field(default=NO_LENGTH, compare=False)
    #: Whether it was stopped in a turn, and not on a straight run.
    turning: bool = field(default=False, compare=False)


class SailedOffTable(LeftTable):
    """A ship's path took it over the table's edge."""

    travelled: Length = field(default=NO_LENGTH, compare=False)
