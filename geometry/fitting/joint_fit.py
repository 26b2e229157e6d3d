"""Fitting one camera and the poses of all that it saw, together. Things of known size are the ruler."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from searoom.geometry.fitting.base_top import EXACT_SIZE
from searoom.geometry.fitting.camera import PhotoCamera
from searoom.geometry.fitting.least_squares import fit_to_points
from searoom.geometry.plane import Floats, Points
from searoom.geometry.pose import Poses

#: A phone's main camera has about this focal length, as a share of the picture's diagonal.
USUAL_FOCAL = 0.62
#: Standard deviations: of the logarithm of a focal length that the picture states, and of one that it does not.
STATED_FOCAL_ERROR, USUAL_FOCAL_ERROR = 0.04, 0.22
#: Phones correct their lenses to about this distortion.
DISTORTION_ERROR = 0.015
#: People lean a camera forward, and seldom sideways. These are in radians, sideways + i forward.
USUAL_TILT, TILT_SPREAD = 0.5j, 0.3 + 0.5j
#: A sighting that misses by more standard deviations than this counts for less.
OUTLIER = 2.5
#: The stated errors of the sightings count for as much as this many misses, when the misses say how large errors are.
STATED_ERROR_WEIGHT = 8

_START_TILTS = (0.1j, 0.6j, 1.0j, -0.5j, 0.5 + 0.2j, -0.5 + 0.2j)
#: The camera's unknowns: tilt (two), and the logarithm of its distance, that of its focal length, and its distortion.
_CAMERA = 5
#: Each thing's unknowns: x, y, its turn anticlockwise in radians, and the logarithms of its two stretches.
_EACH = 5


class Sighting(NamedTuple):
    """A point of a thing, in its own frame, and the pixel at which it is seen."""

    own: complex
    pixel: complex
    #: For a point on a line, which is known only across that line: that direction in the picture, as a unit.
    across: complex | None = None


@dataclass(frozen=True, kw_only=True)
class Sighted:
    """One flat thing in the picture. Errors are standard deviations."""

    sightings: tuple[Sighting, ...]
    #: Each sighting's error has a part in pixels and a part in millimetres.
    pixel_error: float
    own_error: float
    #: Over the table. Things with the same height and error are taken to lie in one plane.
    height: float = 0.0
    height_error: float = 0.0
    #: How far its true width + i length may be from those which the sightings give, as shares.
    size_error: complex = EXACT_SIZE


@dataclass(frozen=True, kw_only=True)
class JointFit:
    """The camera and the poses that fit best, in a frame whose origin is in the middle of the picture."""

    camera: PhotoCamera
    poses: Poses
    #: How many times wider + i longer each thing is than its sightings give.
    stretches: Points
    #: The standard deviation of each thing's length, as a share.
    length_errors: Floats
    #: The sum of the squared misses, and of how unusual the camera is, in standard deviations.
    cost: float
    #: By thing: the root mean square of its misses, in standard deviations.
    misfits: Floats
    #: By thing: the covariance of x, y and the turn in radians that would be left if the camera were known exactly.
    own_covariances: Floats
    #: What each of some independent errors of one standard deviation does to x, y and the turn: shape (N, 3, K).
    shared_effects: Floats
    #: What the same errors do to the camera's tilt (two rows) and to the logarithms of its distance and focal length.
    camera_effects: Floats

    def likely_cameras(self, count: int) -> PhotoCamera:
        """Draw cameras that fit about as well, always the same ones, as one camera of arrays."""
        draws = np.random.default_rng(0).normal(size=(self.camera_effects.shape[1], count))
        sideways, forward, distance, focal = self.camera_effects @ draws
        return PhotoCamera(
            size=self.camera.size,
            focal=self.camera.focal * np.exp(focal),
            distance=self.camera.distance * np.exp(distance),
            tilt=self.camera.tilt + sideways + 1j * forward,
            distortion=self.camera.distortion,
        )


def usual_cameras(size: complex, focal: float | None, count: int) -> PhotoCamera:
    """Draw cameras as people hold them, always the same ones. Their distance means nothing."""
    sideways, forward = np.random.default_rng(0).normal(size=(2, count))
    # Most photos are well within the spread that the fit allows, and a search must be thorough there.
    tilts = USUAL_TILT + 0.7 * (TILT_SPREAD.real * sideways + 1j * TILT_SPREAD.imag * forward)
    return PhotoCamera(size=size, focal=focal or USUAL_FOCAL * abs(size), distance=700.0, tilt=tilts)


def fit_jointly(things: Sequence[Sighted], size: complex, focal: float | None) -> JointFit:
    """Fit a picture of this `size`, whose focal length in pixels may be known.

    Raises ValueError if nothing has two points to give a scale, or if no camera sees them all.
    """
    problem = _Problem(things, size, focal)
    starts = [start for tilt in _START_TILTS if np.isfinite(start := problem.start(tilt)).all()]
    if not starts:
        raise ValueError("nothing gives the picture a scale")
    errors = problem.errors(starts[0])
    cost = partial(problem.cost, errors=errors)
    rough = min((problem.descend(start, errors, 5) for start in sorted(starts, key=cost)[:3]), key=cost)
    best = problem.descend(rough, problem.errors(rough), 40)
    if not math.isfinite(problem.cost(best, errors)):
        raise ValueError("no camera sees all of these points")
    return problem.result(best)


class _Problem:
    """The unknowns are one vector: the camera's, then the height of each plane, then each thing's.

    Each row is one direction of one sighting.
    """

    def __init__(self, things: Sequence[Sighted], size: complex, focal: float | None) -> None:
        self.things, self.size = things, size
        rows = [
            (i, seen.own, seen.pixel, across)
            for i, thing in enumerate(things)
            for seen in thing.sightings
            for across in ((1 + 0j, 1j) if seen.across is None else (seen.across,))
        ]
        self.thing, self.own, self.pixel, self.across = (np.array(column) for column in zip(*rows, strict=True))
        planes = list(dict.fromkeys((thing.height, thing.height_error) for thing in things))
        self.plane = np.array([planes.index((thing.height, thing.height_error)) for thing in things])[self.thing]
        self.common = _CAMERA + len(planes)
        expected = [
            (USUAL_TILT.real, TILT_SPREAD.real),
            (USUAL_TILT.imag, TILT_SPREAD.imag),
            (math.log(700), 2.0),
            (math.log(focal or USUAL_FOCAL * abs(size)), STATED_FOCAL_ERROR if focal else USUAL_FOCAL_ERROR),
            (0.0, DISTORTION_ERROR),
            *((height, max(error, 1e-3)) for height, error in planes),
            # The slight pull on each pose only settles what no sighting does, such as the turn of a disc.
            *((0, spread) for t in things for spread in (1e6, 1e6, 1e3, t.size_error.real, t.size_error.imag)),
        ]
        self.expected, self.spread = np.array(expected, float).T

    def camera(self, x: Floats) -> PhotoCamera:
        sideways, forward, distance, focal, distortion = x[:_CAMERA].tolist()
        tilt, distance, focal = complex(sideways, forward), float(np.exp(distance)), float(np.exp(focal))
        return PhotoCamera(size=self.size, focal=focal, distance=distance, tilt=tilt, distortion=distortion)

    def pixels(self, x: Floats, shift: complex = 0j) -> Points:
        across, up, turn, wider, longer = x[self.common :].reshape(-1, _EACH)[self.thing].T
        own = self.own.real * np.exp(wider) + 1j * self.own.imag * np.exp(longer)
        points = across + 1j * up + np.exp(1j * turn) * own
        return self.camera(x).to_pixels(points + shift, x[_CAMERA + self.plane])

    def misses(self, x: Floats) -> Floats:
        return np.asarray(((self.pixels(x) - self.pixel) / self.across).real)

    def errors(self, x: Floats) -> Floats:
        """Give each row's standard deviation in pixels."""
        here = self.pixels(x)
        right, up = (((self.pixels(x, shift) - here) / self.across).real for shift in (1, 1j))
        in_pixels, in_millimetres = np.array([(t.pixel_error, t.own_error) for t in self.things])[self.thing].T
        return np.asarray(np.hypot(in_pixels, in_millimetres * np.hypot(right, up)))

    def start(self, tilt: complex) -> Floats:
        """Guess all the unknowns for one tilt. The guess has NaN if that tilt cannot be."""
        x: Floats = self.expected.copy()
        x[:3] = tilt.real, tilt.imag, 0.0
        seen = self.camera(x).to_table(self.pixel)
        masks = [self.thing == i for i in range(len(self.things))]
        own_sizes, seen_sizes = (np.array([points[mask].std() for mask in masks]) for points in (self.own, seen))
        sized = (own_sizes > 1e-6) & (seen_sizes > 1e-9)
        if not (sized.any() and np.isfinite(seen).all()):
            return x * np.nan
        scales = np.log(own_sizes[sized] / seen_sizes[sized])
        size_errors = np.array([thing.size_error.imag for thing in self.things])[sized]
        x[2] = np.average(scales, weights=1 / (size_errors**2 + 0.02**2))
        each = x[self.common :].reshape(-1, _EACH)
        for i, mask in enumerate(masks):
            pose = fit_to_points(self.own[mask], seen[None, mask] * math.exp(x[2]))
            each[i, :3] = pose.at[0].real, pose.at[0].imag, np.angle(pose.turn[0])
        return x

    def cost(self, x: Floats, errors: Floats) -> float:
        misses = np.abs(self.misses(x) / errors)
        losses = np.where(misses < OUTLIER, misses**2, OUTLIER * (2 * misses - OUTLIER))
        return float(np.nan_to_num(losses.sum() + (((x - self.expected) / self.spread) ** 2).sum(), nan=np.inf))

    def linearised(self, x: Floats, errors: Floats) -> tuple[Floats, Floats]:
        """Give the weighted misses and their slopes. No row depends on two things, so all things are nudged at once."""
        misses, step = self.misses(x), 1e-6
        slopes, rows = np.zeros((len(misses), len(x))), np.arange(len(misses))
        for k in range(self.common + _EACH):
            nudged = x.copy()
            nudged[k if k < self.common else slice(k, None, _EACH)] += step
            slopes[rows, k if k < self.common else k + _EACH * self.thing] = (self.misses(nudged) - misses) / step
        weights = np.sqrt(OUTLIER / np.maximum(np.abs(misses / errors), OUTLIER)) / errors
        return misses * weights, slopes * weights[:, None]

    def descend(self, x: Floats, errors: Floats, rounds: int) -> Floats:
        """Find the nearby unknowns that fit best (Levenberg and Marquardt)."""
        cost, damping = self.cost(x, errors), 1e-4
        for _ in range(rounds):
            misses, slopes = self.linearised(x, errors)
            curvature = slopes.T @ slopes + np.diag(self.spread**-2)
            downhill = -slopes.T @ misses - (x - self.expected) / self.spread**2
            while damping < 1e4:
                tried = x + np.linalg.solve(curvature + damping * np.diag(curvature.diagonal()), downhill)
                with np.errstate(all="ignore"):  # a wild step costs infinity
                    gain = cost - self.cost(tried, errors)
                if gain >= 0:
                    break
                damping *= 10
            else:
                break
            x, cost, damping = tried, cost - gain, damping / 30
            if gain < 1e-4:
                break
        return x

    def result(self, x: Floats) -> JointFit:
        errors, common, count = self.errors(x), self.common, len(self.things)
        misses, slopes = self.linearised(x, errors)
        information, prior = slopes.T @ slopes, np.diag(self.spread**-2)
        spare = len(misses) - np.trace(np.linalg.solve(information + prior, information))
        # Large misses show that the errors are larger. Small ones show nothing, as neighbours share their errors.
        variance = max((STATED_ERROR_WEIGHT + (misses**2).sum()) / (STATED_ERROR_WEIGHT + spare), 1)
        curvature = information / variance + prior
        own = np.linalg.inv(curvature[common:, common:])
        response = -own @ curvature[common:, :common]
        common_curvature = curvature[:common, :common] + curvature[:common, common:] @ response
        common_effects = np.linalg.inv(np.linalg.cholesky(common_curvature)).T
        across, up, turn, wider, longer = x[common:].reshape(-1, _EACH).T
        each, squares = np.arange(count), (self.misses(x) / errors) ** 2
        own, shared = own.reshape(count, _EACH, count, _EACH)[each, :, each], response @ common_effects
        shared = shared.reshape(count, _EACH, -1)
        return JointFit(
            camera=self.camera(x),
            poses=Poses(across + 1j * up, np.exp(1j * turn)),
            stretches=np.exp(wider) + 1j * np.exp(longer),
            length_errors=np.sqrt(own[:, 4, 4] + (shared[:, 4] ** 2).sum(axis=1)),
            cost=self.cost(x, errors),
            misfits=np.sqrt(np.bincount(self.thing, squares) / np.bincount(self.thing)),
            own_covariances=own[:, :3, :3],
            shared_effects=shared[:, :3],
            camera_effects=common_effects[:4],
        )
