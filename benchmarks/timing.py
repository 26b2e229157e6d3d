"""What the benchmarks share."""

import statistics
import time


def timed(work, inputs):
    """Milliseconds that `work` takes on each input, once each, so that nothing is answered from a cache."""
    times = []
    for given in inputs:
        start = time.perf_counter()
        work(given)
        times.append((time.perf_counter() - start) * 1000)
    return times


def report(name, times, note=""):
    slow = sorted(times)[int(0.95 * (len(times) - 1) + 0.5)]
    parameters = f"median {statistics.median(times):9.3f}   mean {statistics.mean(times):9.3f}   95% {slow:9.3f} ms"
    print(f"{name:<58}{parameters}   {note}".rstrip())
