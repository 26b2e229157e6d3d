"""What the benchmarks share."""

import os
import statistics
import time

#: For work that another process does.
WALL = time.perf_counter
#: This process's own time, which other programs disturb least. On Windows that is too coarse to use.
CPU = WALL if os.name == "nt" else time.process_time


def children_cpu():
    """The CPU time of the child processes that have ended, on POSIX."""
    return sum(os.times()[2:4])


def timed(work, inputs, clock=CPU):
    """Milliseconds that `work` takes on each input, once each, so that nothing is answered from a cache."""
    times = []
    for given in inputs:
        start = clock()
        work(given)
        times.append((clock() - start) * 1000)
    return times


def load_text():
    return f"Load average {os.getloadavg()[0]:.1f} on {os.cpu_count()} cores." if hasattr(os, "getloadavg") else ""


def report(name, times, note=""):
    slow = sorted(times)[int(0.95 * (len(times) - 1) + 0.5)]
    parameters = f"median {statistics.median(times):9.3f}   mean {statistics.mean(times):9.3f}   95% {slow:9.3f} ms"
    print(f"{name:<58}{parameters}   {note}".rstrip())
