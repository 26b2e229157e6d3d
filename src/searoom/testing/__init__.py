"""Property tests for rulings and geometry: strategies biased toward trouble, and the laws that Searoom keeps."""

from searoom.testing.install import require_hypothesis

require_hypothesis()

# ruff: noqa: E402
from searoom.testing.laws import LAWS, Counterexample, check, search
from searoom.testing.other_tools import check_first_contact, check_move, check_overlap, check_within
from searoom.testing.shapes import Shape, outlines, pairs, poses
from searoom.testing.tables import moves, scenarios
from searoom.testing.verdicts import Broken

__all__ = [
    "LAWS",
    "Broken",
    "Counterexample",
    "Shape",
    "check",
    "check_first_contact",
    "check_move",
    "check_overlap",
    "check_within",
    "moves",
    "outlines",
    "pairs",
    "poses",
    "scenarios",
    "search",
]
