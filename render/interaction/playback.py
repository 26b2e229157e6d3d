"""Playing moments one after another."""

import math
from collections.abc import Sequence

from searoom.render.scene.moments import Moment

#: Seconds for which a ruling stays on show, after any movement, before the next begins.
DWELL = 0.9


class Playback:
    """The place that a replay has reached, and whether it is playing."""

    def __init__(self, moments: Sequence[Moment]) -> None:
        self.moments = moments
        #: The moment on show, and how much of it has happened.
        self.index, self.fraction = 0, 0.0
        self.speed = 1.0
        #: The moment at whose end it will stop, while it plays.
        self._until: int | None = None

    @property
    def moment(self) -> Moment | None:
        return self.moments[self.index] if self.moments else None

    @property
    def motion(self) -> float:
        """How much of the moment's movement is done. The rest of the moment is for reading it."""
        seconds = self.moment.seconds if self.moment else 0
        return min(self.fraction * (seconds + DWELL) / seconds, 1) if seconds else 1

    @property
    def playing(self) -> bool:
        return self._until is not None

    @property
    def position(self) -> float:
        """From 0 to the number of moments. Moment i is complete at i + 1."""
        return self.index + self.fraction

    def seek(self, position: float) -> None:
        position = min(max(position, 0), len(self.moments))
        self.index = max(math.ceil(position) - 1, 0)
        self.fraction, self._until = position - self.index, None

    def finish(self) -> None:
        self.seek(len(self.moments))

    def play(self, until: int | None = None) -> None:
        if self.position >= len(self.moments):
            self.seek(0)
        if self.moments:
            self._until = len(self.moments) - 1 if until is None else until

    def pause(self) -> None:
        self._until = None

    def tick(self, seconds: float) -> bool:
        if self._until is None:
            return False
        if self.fraction >= 1 and self.index < self._until:
            self.index, self.fraction = self.index + 1, 0.0
        self.fraction = min(self.fraction + seconds * self.speed / (self.moments[self.index].seconds + DWELL), 1)
        if self.fraction >= 1 and self.index >= self._until:
            self.pause()
        return True
