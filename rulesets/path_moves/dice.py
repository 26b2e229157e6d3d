"""Exact odds. A distribution is an array that holds the chance of each total, from 0 up."""

from collections.abc import Iterable

import numpy as np

from searoom.geometry.plane import Floats

#: A total that can grow without end is followed until less than this chance is left.
NEGLIGIBLE = 1e-15


def die(faces: Iterable[int]) -> Floats:
    """Give the distribution of a die whose equally likely faces score these.

    >>> die([0, 0, 1, 2]).tolist()
    [0.5, 0.25, 0.25]
    """
    counts = np.bincount(list(faces))
    return np.asarray(counts / counts.sum(), float)


def total(parts: Iterable[Floats]) -> Floats:
    """Give the distribution of a sum of independent scores.

    >>> total([die([0, 1])] * 2).tolist()
    [0.25, 0.5, 0.25]
    """
    chances = np.ones(1)
    for part in parts:
        chances = np.convolve(chances, part)
    return chances


def mixture(cases: Iterable[tuple[float, Floats]]) -> Floats:
    """Give the distribution of a total that comes from one of several, each with its chance."""
    given = list(cases)
    chances = np.zeros(max(len(part) for _, part in given))
    for chance, part in given:
        chances[: len(part)] += chance * part
    return chances


def exploding_die(plain: Iterable[int], score: int) -> Floats:
    """Give the distribution of a die with `plain` faces, and one more face that scores `score` and adds another die."""
    faces = list(plain)
    again = 1 / (len(faces) + 1)
    chains = np.arange(int(np.log(NEGLIGIBLE) / np.log(again)) + 1)
    return total([np.bincount(chains * score, again**chains * (1 - again)).astype(float), die(faces)])


def whole_groups(chances: Floats, size: int = 1, less: int = 0) -> Floats:
    """Give the distribution of the total divided by `size` and rounded down, less a number, and at least 0."""
    return np.asarray(np.bincount(np.maximum(np.arange(len(chances)) // size - less, 0), chances), float)


def mean(chances: Floats) -> float:
    return float(chances @ np.arange(len(chances)))


def at_least(chances: Floats, score: int) -> float:
    return min(float(chances[max(score, 0) :].sum()), 1.0)


def rounded(chances: Floats) -> tuple[float, ...]:
    """Give the chances to nine decimals, without the zeros at the end."""
    return tuple(np.trim_zeros(chances.round(9), "b").tolist())


def json_summary(chances: Floats) -> dict[str, object]:
    """Give the mean, and the chance of each total from 0 up, to nine decimals."""
    return {"mean": round(mean(chances), 9), "chances": rounded(chances)}
