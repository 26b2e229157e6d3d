"""Telling a trackpad's scrolling from a mouse's wheel, which SDL reports as the same event."""

#: Seconds for which a stroke of two fingers is taken to go on after its last scroll.
STROKE_SECONDS = 0.3
#: The finest wheels report eighths of a notch.
WHEEL_PARTS = 8


class Trackpad:
    """Whether two fingers are scrolling now."""

    def __init__(self) -> None:
        self._seconds_left = 0.0

    @property
    def scrolling(self) -> bool:
        return self._seconds_left > 0

    def note_scroll(self, notches: complex) -> None:
        """Take a scroll. No wheel goes sideways as it turns, or turns by an odd fraction of a notch."""
        if self.scrolling or notches.real or not (notches.imag * WHEEL_PARTS).is_integer():
            self._seconds_left = STROKE_SECONDS

    def tick(self, seconds: float) -> None:
        self._seconds_left -= seconds
