"""Fitting a base to the features that were found near it, of which some are false, and stating its error."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from searoom.geometry.fitting.feature_finding import Found
from searoom.geometry.fitting.guesses import Guesses
from searoom.geometry.fitting.joint_fit import Sighting
from searoom.geometry.fitting.perspective import project
from searoom.geometry.plane import Floats, Indices, Points


class _Kind(NamedTuple):
    """How far to trust one kind of feature. Errors are standard deviations in millimetres."""

    #: Of where it is found, if it shows plainly.
    error: float
    #: Of the figures that place it.
    figure_error: float
    #: The strength at which it is as likely to be something else, such as a part of the model.
    even_strength: float


KINDS = frozendict(
    line=_Kind(0.15, 0.8, 0.5), edge=_Kind(0.35, 0.2, 0.35), box=_Kind(0.2, 0.25, 0.55), dot=_Kind(0.15, 0.4, 0.28)
)
#: Over this many millimetres, the error of a figure stays much the same.
FIGURE_SPAN = 25
#: The error that all of one side shares, in millimetres, as the card's thickness and the base's rail lie beside it.
SIDE_ERROR = 0.25
#: Seen from a slant, those hide an edge or pass for it, as if its height were out by this many millimetres.
SIDE_HEIGHT_ERROR = 0.25
#: How far the whole print is off the middle of its card, as the card was cut.
PRINT_SHIFT = 0.35
#: What blur adds to each error, in pixels.
BLUR_ERROR = 0.5
#: A false feature is about as likely to be anywhere in a band of this many millimetres.
FALSE_SPREAD = 3.5
#: No base's features are taken to be better than this, in millimetres.
LEAST_ERROR = 0.15


class Fitted(NamedTuple):
    guess: Floats
    #: About how many millimetres that is from where the features were looked for.
    moved: float
    #: Of the base's shift across and ahead, in millimetres, and of its turn in radians.
    covariance: Floats
    #: The features that agree on it.
    sightings: tuple[Sighting, ...]
    #: The error of each, in millimetres, with which a plain least-squares fit has the same doubt in its turn.
    error: float
    #: How well its features agree with it: each that is plain and exact counts for 1.
    support: float


def fit_features(space: Guesses, start: Floats, features: list[Found]) -> Fitted:
    """Fit a guess to features that were found from `start`. Over so short a way, they move in proportion to it."""
    rows = _Rows(features, space.to_pixels(start))
    here, motions = _motions(space, start, rows.own)
    slopes, wanted = (motions / rows.ways[:, None]).real, ((rows.seen - here) / rows.ways).real
    strengths = np.array([found.strength for found in features])
    odds = (strengths / np.array([KINDS[found.kind].even_strength for found in features])) ** 4
    shares = odds / (1 + odds)
    for _ in range(6):
        noise = rows.variances / shares[rows.feature]
        weights = np.linalg.inv(rows.shared + np.diag(noise))
        weighted = weights @ slopes
        covariance = np.linalg.inv(slopes.T @ weighted + space.precision)
        step = covariance @ (weighted.T @ wanted - space.precision @ space.offsets(start))
        pulls = weights @ (wanted - slopes @ step)
        # Each feature is judged by where all the others put it, so that a false one cannot vouch for itself.
        stiffness = weights.diagonal() - (weighted @ covariance * weighted).sum(axis=1)
        misses, spreads = pulls / stiffness, 1 / stiffness - noise + rows.variances
        fits = np.log(FALSE_SPREAD / np.sqrt(math.tau * spreads)) - misses**2 / spreads / 2
        likelier = odds * np.exp(np.bincount(rows.feature, fits))
        shares = np.maximum((shares + 2 * likelier / (1 + likelier)) / 3, 1e-4)
    support = float(shares @ strengths - (space.strays(start + step) + pulls @ rows.shared @ pulls) / 8)

    corners, corner_slopes = _motions(space, start, space.corners)
    corner_motions = _rigid(np.tile(corners, 2), np.repeat([1, 1j], 4))
    to_pose = np.linalg.pinv(corner_motions) @ np.concatenate([corner_slopes.real, corner_slopes.imag])
    rigid = _rigid(rows.own, rows.ways)
    kept = rigid[shares[rows.feature] >= 0.5]
    as_weighted, as_plain = (
        np.linalg.inv(each + 1e-6 * np.eye(3)) for each in (rigid.T @ weights @ rigid, kept.T @ kept)
    )
    error = max(math.sqrt(as_weighted[2, 2] / as_plain[2, 2]), LEAST_ERROR)
    # Each point is moved until it pulls on a plain least-squares fit just as it does on this one.
    moves = np.zeros(len(features), complex)
    np.add.at(moves, rows.feature, (wanted - slopes @ step - pulls * error**2) * rows.ways)
    sightings = tuple(
        _sighting(rows.to_pixels, found._replace(own=found.own + move))
        for found, move, share in zip(features, moves.tolist(), shares, strict=True)
        if share >= 0.5
    )
    moved = float(space.apart(start + step, start).max())
    return Fitted(start + step, moved, to_pose @ covariance @ to_pose.T, sightings, error, support)


class _Rows:
    """One measurement for each straight feature, across it, and two for each dot."""

    def __init__(self, features: list[Found], to_pixels: Floats) -> None:
        rows = [(i, way) for i, each in enumerate(features) for way in ((each.across,) if each.across else (1, 1j))]
        self.to_pixels = to_pixels
        self.feature: Indices = np.array([i for i, _ in rows])
        self.ways: Points = np.array([way for _, way in rows], complex)
        self.own, self.seen = np.array([(each.own, each.seen) for each in features])[self.feature].T
        kinds = np.array([each.kind for each in features])[self.feature]
        strengths = np.array([each.strength for each in features])[self.feature]
        errors, figure_errors, _ = np.array([KINDS[kind] for kind in kinds.tolist()]).T
        pixel_sizes = _pixel_sizes(to_pixels, self.own, self.ways)
        every_way = self.ways * np.exp(1j * np.pi * np.arange(8) / 8)[:, None]
        finest = _pixel_sizes(to_pixels, self.own, every_way).min(axis=0)
        blur, slant = BLUR_ERROR * pixel_sizes, np.sqrt(np.maximum((pixel_sizes / finest) ** 2 - 1, 0))
        self.variances = (errors**2 + blur**2) / strengths
        same_side = (kinds == "edge") & (kinds[:, None] == "edge") & (np.abs(self.ways - self.ways[:, None]) < 0.01)
        #: The covariance of the errors that features share.
        self.shared = figure_errors**2 * _figure_correlations(kinds, self.own, self.ways)
        self.shared += same_side * (
            SIDE_ERROR**2 + np.outer(blur, blur) + SIDE_HEIGHT_ERROR**2 * np.outer(slant, slant)
        )
        printed = self.ways * (kinds != "edge")
        self.shared += PRINT_SHIFT**2 * np.outer(printed, printed.conj()).real


def _motions(space: Guesses, start: Floats, points: Points) -> tuple[Points, Points]:
    """Give where points of the base are under a guess, and their slopes (P, 6) with it, in that guess's flat frame."""
    nudged = start + np.concatenate([np.zeros((1, 6)), 1e-4 * np.eye(6)])
    moved = project(np.asarray(np.linalg.inv(space.to_pixels(start)), float), space.pixels(nudged, points))
    return moved[0], (moved[1:] - moved[0]).T / 1e-4


def _rigid(points: Points, ways: Points) -> Floats:
    """Give how far each point moves along its way for a shift across, a shift ahead and a turn: shape (P, 3)."""
    return np.array([ways.real, ways.imag, (1j * points / ways).real]).T


def _pixel_sizes(to_pixels: Floats, points: Points, ways: Points) -> Floats:
    """Give how many millimetres a pixel spans along each way."""
    here = project(to_pixels, points)
    across, along = project(to_pixels, points + ways) - here, project(to_pixels, points + 1j * ways) - here
    return np.asarray(np.abs(along) / np.abs((across * along.conj()).imag))


def _figure_correlations(kinds: NDArray[np.str_], own: Points, ways: Points) -> Floats:
    """Give how alike the errors of the figures that place two features are, each along its way.

    A figure's error is mirrored from one side to the other, so it says nothing against the centreline.
    """
    places, folded = np.abs(own.real) + 1j * own.imag, np.sign(own.real.round(3)) * ways.real + 1j * ways.imag
    nearness = np.exp(-((np.abs(places - places[:, None]) / FIGURE_SPAN) ** 2) / 2) * (kinds == kinds[:, None])
    return np.asarray(nearness * (folded * folded[:, None].conj()).real)


def _sighting(to_pixels: Floats, found: Found) -> Sighting:
    pixel, further = project(to_pixels, found.seen + np.array([0, 1j * (found.across or 1)])).tolist()
    return Sighting(found.own, pixel, 1j * (further - pixel) / abs(further - pixel) if found.across else None)
