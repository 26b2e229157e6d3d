"""Spreading the explanation of a plotted move over frames, so that a crowded table does not hold up its ghost."""

import time
from collections.abc import Iterator

from searoom.render.interaction.plot import Plot
from searoom.render.scene.items import Scene

#: Seconds of a frame that ruling on a move and explaining it may take, before the rest waits for the next frame.
SLICE = 0.003


class Explaining:
    """Explains the moves of one piece. Until it has caught up with a move, the last explanation stays on show."""

    def __init__(self) -> None:
        self._seen: Plot | None = None
        self._done: Plot | None = None
        #: It is finished even if the pointer moves on, as otherwise a long drag would explain nothing.
        self._under_way: tuple[Plot, Iterator[None]] | None = None

    def behind(self, plot: Plot | None) -> bool:
        """Say whether a plot is waiting for its explanation. One that `advance` has not seen is explained on demand."""
        return plot is self._seen and plot is not self._done

    def explained(self, plot: Plot) -> Plot | None:
        """Give the plot whose ruling is to be shown for this one."""
        return self._done if self.behind(plot) else plot

    def scene(self, plot: Plot) -> Scene:
        """Draw a plot's own ghosts, with the last explanation that was ready. The first waits for its own."""
        if not self.behind(plot):
            return plot.scene
        return self._done.scene_without_ghosts + plot.ghosts if self._done else []

    def advance(self, plot: Plot) -> bool:
        """Do a frame's share. Return whether there was anything to do."""
        if plot is self._done:
            return False
        until = time.perf_counter() + SLICE - (0 if plot is self._seen else plot.ruling_time)
        just_picked, self._seen = self._seen is None, plot
        if just_picked:  # that frame has a whole new panel to write
            return True
        while plot is not self._done:
            explained, steps = self._under_way = self._under_way or (plot, plot.explain())
            if any(time.perf_counter() > until for _ in steps):
                break
            self._done, self._under_way = explained, None
            if time.perf_counter() > until:
                break
        return True
