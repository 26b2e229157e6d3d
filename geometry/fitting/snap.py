"""Snapping a base's outline to a photo from a rough stroke along it, and judging whether to trust the result."""

import math
from typing import NamedTuple

import numpy as np

from searoom.geometry.fitting.base_search import PatchReader, search
from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.feature_finding import feature_count, find_features
from searoom.geometry.fitting.feature_fit import Fitted, fit_features
from searoom.geometry.fitting.guesses import Guesses, is_backwards, turned_round
from searoom.geometry.fitting.joint_fit import Sighting
from searoom.geometry.fitting.missing_print import Missing, missing_print
from searoom.geometry.plane import Floats

#: How far from where a guess puts it each feature is looked for, in millimetres: at first, and in later rounds.
FIRST_REACH, LAST_REACHES = 2.2, (2.2, 1.8)
#: How many of the search's guesses are measured, and how far apart they must put some corner, in millimetres.
CANDIDATES, DISTINCT = 3, 2.0
#: A guess is measured again only if it has this share of the best one's support, and moved so many millimetres.
CONTENDER, SETTLED = 0.85, 0.4
#: A snap is sure only with this support for each feature of the base, and if no other place has this share of it.
LEAST_SUPPORT, RIVAL = 0.36, 0.92
#: A disc needs less, as it has only its edge, which is the faintest kind of feature. Its turn does not matter.
LEAST_DISC_SUPPORT = 0.32
#: A sure snap has no more than this chance of being out by so many millimetres or so many degrees.
MOST_RISK, LIMIT_PLACE, LIMIT_TURN = 0.03, 1.0, 1.0
#: It lacks no more than these shares of its lines and of its stern's marks.
MOST_MISSING_LINES, MOST_MISSING_MARKS = 0.1, 0.4
#: A fit that has the bow where the stroke began counts for this share of one that follows the stroke.
BACKWARDS_TRUST = 0.75


class Snap(NamedTuple):
    """Where a base was found."""

    #: The features that agree on it, and the standard deviation of each in millimetres.
    sightings: tuple[Sighting, ...]
    error: float
    #: The matrix that takes the base's own frame to the photo's pixels.
    to_pixels: Floats
    sure: bool
    #: Whether its bow is where the stroke began.
    backwards: bool


def snap(read: PatchReader, top: BaseTop, stroke: Segment, cameras: PhotoCamera, scale_known: bool) -> Snap:
    """Find a base near a stroke from its stern to its bow, in pixels. Raises ValueError if that is off the table.

    `cameras` is a camera of arrays, with many that may have taken the photo. Their distances count if `scale_known`.
    """
    space = Guesses(top, stroke, cameras, scale_known)
    guesses = search(read, top, space)
    candidates: list[Fitted] = []
    while len(guesses) and len(candidates) < CANDIDATES:
        candidates.append(_measure(read, top, space, guesses[0], FIRST_REACH))
        guesses = guesses[space.apart(guesses, guesses[0]).max(axis=1) > DISTINCT]
    for reach in LAST_REACHES:
        least = CONTENDER * max(candidate.support for candidate in candidates)
        contenders = [candidate for candidate in candidates if candidate.support >= least] or candidates[:1]
        candidates = [
            _measure(read, top, space, candidate.guess, reach) if candidate.moved > SETTLED else candidate
            for candidate in _distinct(space, contenders)
        ]
    found, *others = sorted(candidates, key=lambda candidate: -candidate.support)
    best, missing = _right_way_round(read, top, space, found)
    sure = _is_sure(top, space, best, others, missing)
    return Snap(best.sightings, best.error, space.to_pixels(best.guess), sure, bool(is_backwards(best.guess)))


def chance_of_being_out(covariance: Floats) -> float:
    """Give the chance that a pose with this covariance of x, y and its turn is out by more than the limits."""
    draws = np.random.default_rng(0).multivariate_normal(np.zeros(3), covariance, 2000, check_valid="ignore")
    across, ahead, turn = draws.T
    return float(((np.hypot(across, ahead) > LIMIT_PLACE) | (np.abs(turn) > math.radians(LIMIT_TURN))).mean())


def _right_way_round(read: PatchReader, top: BaseTop, space: Guesses, found: Fitted) -> tuple[Fitted, Missing]:
    """Choose between a fit and the same turned round, as many tokens have much the same lines from both ends."""

    def with_missing(fitted: Fitted) -> tuple[Fitted, Missing]:
        return fitted, missing_print(read, top, space.to_pixels(fitted.guess))

    def merit(way: tuple[Fitted, Missing]) -> float:
        fitted, missing = way
        trust = BACKWARDS_TRUST if is_backwards(fitted.guess) else 1.0
        return fitted.support * trust * (1 - missing.lines) * (1 - missing.stern_marks)

    _, missing = as_found = with_missing(found)
    if not top.stern_marks or missing.stern_marks_if_turned - missing.stern_marks > MOST_MISSING_MARKS:
        return as_found
    return max(as_found, with_missing(_measure(read, top, space, turned_round(found.guess), FIRST_REACH)), key=merit)


def _distinct(space: Guesses, candidates: list[Fitted]) -> list[Fitted]:
    """Drop each candidate that has come to the same place as a better one."""
    kept: list[Fitted] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.support):
        if all(space.apart(candidate.guess, other.guess).max() > DISTINCT / 2 for other in kept):
            kept.append(candidate)
    return kept


def _is_sure(top: BaseTop, space: Guesses, best: Fitted, others: list[Fitted], missing: Missing) -> bool:
    """Tell whether enough of the base was found, whether that pins it down, and whether nothing says otherwise."""
    rivals = [other for other in others if space.apart(other.guess, best.guess)[3:].max() > LIMIT_PLACE]
    least_support, covariance = LEAST_SUPPORT, best.covariance
    if not top.outline.ring:
        least_support, covariance = LEAST_DISC_SUPPORT, covariance * np.outer([1, 1, 0], [1, 1, 0])
    return (
        best.support >= least_support * feature_count(top)
        and chance_of_being_out(covariance) <= MOST_RISK
        and missing.lines <= MOST_MISSING_LINES
        and missing.stern_marks <= MOST_MISSING_MARKS
        and all(rival.support < RIVAL * best.support for rival in rivals)
    )


def _measure(read: PatchReader, top: BaseTop, space: Guesses, guess: Floats, reach: float) -> Fitted:
    """Find the features near a guess, and the guess that fits them best."""
    if features := find_features(read, top, space.to_pixels(guess), reach):
        return fit_features(space, guess, features)
    return Fitted(guess, 0.0, np.eye(3), (), math.inf, 0.0)
