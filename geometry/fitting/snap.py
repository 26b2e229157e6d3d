"""Snapping a base's outline to a photo from a rough stroke along it, and judging whether to trust the result."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.fitting.base_search import PatchReader, search
from searoom.geometry.fitting.base_top import BaseTop, Segment
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.feature_finding import Found, find_features, straight_features
from searoom.geometry.fitting.guesses import Guesses
from searoom.geometry.fitting.joint_fit import Sighting
from searoom.geometry.fitting.perspective import project
from searoom.geometry.plane import Floats, Points

#: The standard deviation of where each kind of feature is found, in millimetres, if it shows plainly.
ERRORS = frozendict(line=0.18, edge=0.5, box=0.22, dot=0.2)
#: That of the figures that place each kind, and over how many millimetres such an error stays much the same.
FIGURE_ERRORS, FIGURE_SPAN = frozendict(line=0.8, edge=0.2, box=0.25, dot=0.4), 25
#: A feature that misses by this many standard deviations counts for half, and one that misses by more is dropped.
OUTLIER = 2.0
#: How far from where a guess puts it each feature is looked for, in millimetres: at first, and in later rounds.
FIRST_REACH, LAST_REACHES = 2.2, (2.2, 1.5)
#: How many of the search's guesses are measured, and how far apart they must put some corner, in millimetres.
CANDIDATES, DISTINCT = 3, 2.0
#: A guess is measured again only if it has this share of the best one's support.
CONTENDER = 0.85
#: A snap is sure only with this support for each feature of the base, with standard deviations of at most this many
#: millimetres and degrees, and if no other place has this share of its support.
LEAST_SUPPORT, MOST_DOUBT, RIVAL = 0.39, 0.6, 0.92


class Snap(NamedTuple):
    """Where a base was found."""

    #: The features that agree on it.
    sightings: tuple[Sighting, ...]
    #: The matrix that takes the base's own frame to the photo's pixels.
    to_pixels: Floats
    sure: bool


class _Candidate(NamedTuple):
    guess: Floats
    covariance: Floats
    features: list[Found]
    sightings: tuple[Sighting, ...]
    #: How well its features agree with it: each that is plain and exact counts for 1.
    support: float


def snap(read: PatchReader, top: BaseTop, stroke: Segment, cameras: PhotoCamera, scale_known: bool) -> Snap:
    """Find a base near a stroke from its stern to its bow, in pixels. Raises ValueError if that is off the table.

    `cameras` is a camera of arrays, with many that may have taken the photo. Their distances count if `scale_known`.
    """
    space = Guesses(top, stroke, cameras, scale_known)
    guesses = search(read, top, space)
    candidates: list[_Candidate] = []
    while len(guesses) and len(candidates) < CANDIDATES:
        candidates.append(_measure(read, top, space, guesses[0], FIRST_REACH))
        guesses = guesses[np.abs((guesses - guesses[0]) * space.reach).max(axis=1) > DISTINCT]
    for reach in LAST_REACHES:
        least = CONTENDER * max(candidate.support for candidate in candidates)
        contenders = [candidate for candidate in candidates if candidate.support >= least] or candidates[:1]
        candidates = [_measure(read, top, space, guess, reach) for guess in _distinct(space, contenders)]
    best, *others = sorted(candidates, key=lambda candidate: -candidate.support)
    return Snap(best.sightings, space.to_pixels(best.guess), _is_sure(top, space, best, others))


def _distinct(space: Guesses, candidates: list[_Candidate]) -> list[Floats]:
    """Give the candidates' guesses, without any that has come to the same place as a better one."""
    kept: list[Floats] = []
    for candidate in sorted(candidates, key=lambda candidate: -candidate.support):
        if all(np.abs((candidate.guess - guess) * space.reach).max() > DISTINCT / 2 for guess in kept):
            kept.append(candidate.guess)
    return kept


def _is_sure(top: BaseTop, space: Guesses, best: _Candidate, others: list[_Candidate]) -> bool:
    """Tell whether enough of the base was found, whether that pins it down, and whether no other place fits as well."""
    turn, across, ahead = np.sqrt(best.covariance.diagonal()[3:])
    rivals = [other for other in others if np.abs((other.guess - best.guess) * space.reach)[3:].max() > 1]
    return bool(
        best.support >= LEAST_SUPPORT * (len(straight_features(top)) + len(top.dots))
        and math.hypot(across, ahead) <= MOST_DOUBT
        and math.degrees(turn) <= MOST_DOUBT
        and all(rival.support < RIVAL * best.support for rival in rivals)
    )


def _measure(read: PatchReader, top: BaseTop, space: Guesses, guess: Floats, reach: float) -> _Candidate:
    """Find the features near a guess, and the guess that fits them best."""
    to_pixels = space.to_pixels(guess)
    if features := find_features(read, top, to_pixels, reach):
        return _fit(space, guess, to_pixels, features)
    return _Candidate(guess, np.linalg.inv(space.precision), [], (), 0.0)


def _fit(space: Guesses, start: Floats, to_pixels: Floats, features: list[Found]) -> _Candidate:
    """Fit a guess to features that were found from `start`. Over so short a way, they move in proportion to it."""
    rows = [(i, way) for i, found in enumerate(features) for way in ((found.across,) if found.across else (1, 1j))]
    index, ways = (np.array(column) for column in zip(*rows, strict=True))
    own, seen = np.array([(found.own, found.seen) for found in features])[index].T
    strengths = np.array([found.strength for found in features])
    errors = (np.array([ERRORS[found.kind] for found in features]) / np.sqrt(strengths))[index]
    nudged = start + np.concatenate([np.zeros((1, 6)), 1e-4 * np.eye(6)])
    moved = project(np.asarray(np.linalg.inv(to_pixels), float), space.pixels(nudged, own))
    slopes = ((moved[1:] - moved[0]) / ways).real.T / 1e-4
    wanted = ((seen - moved[0]) / ways).real
    misprint = _misprint(np.array([found.kind for found in features])[index], own, ways)
    agreement = np.ones(len(features))
    for _ in range(8):
        weights = np.linalg.inv(misprint + np.diag(errors**2 / agreement[index]))
        covariance = np.linalg.inv(slopes.T @ weights @ slopes + space.precision)
        step = covariance @ (slopes.T @ weights @ wanted + space.precision @ (space.expected - start))
        pulls = weights @ (wanted - slopes @ step)
        shifts = misprint @ pulls
        squares = np.bincount(index, ((wanted - slopes @ step - shifts) / errors) ** 2)
        agreement = 1 / (1 + (squares / OUTLIER**2) ** 2)
    support = float(agreement @ strengths - (space.strays(start + step) + pulls @ shifts) / 8)
    corrections = np.zeros(len(features), complex)
    np.add.at(corrections, index, shifts * ways)
    corrected = [found._replace(own=found.own + by) for found, by in zip(features, corrections.tolist(), strict=True)]
    kept = [found for found, share in zip(corrected, agreement, strict=True) if share >= 0.5]
    return _Candidate(start + step, covariance, kept, tuple(_sighting(to_pixels, found) for found in kept), support)


def _misprint(kinds: NDArray[np.str_], own: Points, ways: Points) -> Floats:
    """Give the covariance of how far features are from where the figures put them, each along its way.

    A figure's error is mirrored from one side to the other, so it says nothing against the centreline.
    """
    places, folded = np.abs(own.real) + 1j * own.imag, np.sign(own.real.round(3)) * ways.real + 1j * ways.imag
    nearness = np.exp(-((np.abs(places - places[:, None]) / FIGURE_SPAN) ** 2) / 2) * (kinds == kinds[:, None])
    variances = np.array([FIGURE_ERRORS[kind] for kind in kinds.tolist()]) ** 2
    return np.asarray(variances * nearness * (folded * folded[:, None].conj()).real)


def _sighting(to_pixels: Floats, found: Found) -> Sighting:
    pixel, further = project(to_pixels, found.seen + np.array([0, 1j * (found.across or 1)])).tolist()
    return Sighting(found.own, pixel, 1j * (further - pixel) / abs(further - pixel) if found.across else None)
