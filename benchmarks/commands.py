"""Each command as a whole process, and the Python call behind it, on a small file and a large one."""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import searoom
from searoom.render.export.save import save_report
from searoom.scenarios.bundled import example

#: A demo, the order before which to look, and two of its ships.
INPUTS = {"small": ("ram-dispute", 1, "corvette", "victory"), "large": ("full-game", 60, "defiance", "destroyer")}


def seconds(work, *given):
    """The best of three."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        work(*given)
        times.append(time.perf_counter() - start)
    return min(times)


def command(*words):
    subprocess.run([sys.executable, "-m", "searoom", *map(str, words)], check=True, capture_output=True)


def features(demo, order, a, b):
    """Give each feature's name, its command, and its Python call, which loads the file too."""
    file, before = example(demo), ("--before", order)

    def whole():
        return searoom.load(file)

    def then():
        return whole().before(order)

    return [
        ("run", ("run", file), lambda: searoom.run(whole()).to_dict()),
        ("odds", ("odds", file), lambda: searoom.odds(whole()).to_dict()),
        ("preview", ("preview", file, a, *before, "--shots"), lambda: searoom.preview(then(), a, shots=True).to_dict()),
        ("measure", ("measure", file, a, b, *before), lambda: searoom.measure(then(), a, b).to_dict()),
        ("plan", ("plan", file, a, *before), lambda: searoom.plan(then(), a).to_dict()),
        ("draw a PNG", ("draw", file, "-o", "x.png"), lambda: searoom.draw(searoom.run(whole()), "x.png")),
        ("draw a GIF", ("draw", file, "-o", "x.gif"), lambda: searoom.draw(searoom.run(whole()), "x.gif")),
        ("draw a sheet", ("draw", file, "-o", "x.html"), lambda: searoom.draw(searoom.run(whole()), "x.html")),
        ("report", ("report", file, "-o", "x.html"), lambda: save_report(whole(), Path("x.html"))),
    ]


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        print(f"{'--help':<24}command {seconds(command, '--help'):6.2f} s")
        print(f"{'ships':<24}command {seconds(command, 'ships'):6.2f} s")
        for size, given in INPUTS.items():
            for name, words, call in features(*given):
                print(
                    f"{f'{name}, {size}':<24}command {seconds(command, *words):6.2f} s   Python {seconds(call):6.3f} s"
                )
        os.chdir(Path(folder).parent)
