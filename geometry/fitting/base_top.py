"""What a photo shows of a piece: the flat top of its base, in the piece's own frame."""

import cmath
from dataclasses import dataclass

import shapely

from searoom.geometry.convex import edges
from searoom.geometry.outline import Outline

type Segment = tuple[complex, complex]

#: The error in the width + i length of something that is made to a known size, as shares.
EXACT_SIZE = 0.001 + 0.001j
#: A length that may be out by more than this share is only a guess.
GUESSED_SIZE = 0.05


@dataclass(frozen=True, kw_only=True)
class BaseTop:
    """The top of a base, and what is printed on it. Errors are standard deviations."""

    #: The base, whose corners a person can point to.
    outline: Outline
    #: The edge that shows best: that of the card on the base, if it has one.
    rim: Outline
    #: Over the table.
    height: float
    height_error: float
    #: How far its true width + i length may be from those of `outline`, as shares.
    size_error: complex = EXACT_SIZE
    #: Thin bright lines, where nothing stands on them.
    lines: tuple[Segment, ...] = ()
    #: Small yellow dots.
    dots: tuple[complex, ...] = ()
    #: The middle lines of white boxes, and the width of each.
    boxes: tuple[Segment, ...] = ()
    box_width: float = 0.0
    #: Points of pale print near the stern, where the same places near the bow are mostly bare.
    stern_marks: tuple[complex, ...] = ()

    @property
    def size_known(self) -> bool:
        return self.size_error.imag <= GUESSED_SIZE

    @property
    def corners(self) -> tuple[complex, ...]:
        """The front left, front right, rear right and rear left corners of the box round the base."""
        left, rear, right, front = shapely.bounds(self.outline.polygon).tolist()
        return complex(left, front), complex(right, front), complex(right, rear), complex(left, rear)

    @property
    def ends(self) -> Segment:
        """The stern and the bow, on the centreline."""
        if not self.outline.ring:
            return -1j * self.outline.radius, 1j * self.outline.radius
        along = self.outline.corners.imag
        return 1j * float(along.min()), 1j * float(along.max())

    @property
    def edges(self) -> list[Segment]:
        """The sides of the rim, anticlockwise. A round rim is given as short tangents."""
        if self.rim.ring:
            return list(edges(self.rim.ring))
        spokes = [cmath.rect(self.rim.radius, k * cmath.tau / 16) for k in range(16)]
        return [(spoke * (1 - 0.15j), spoke * (1 + 0.15j)) for spoke in spokes]
