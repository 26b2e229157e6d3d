"""How long a phone waits, over loopback: for a photo to be ready to mark, and for the answer to a drag."""

import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from types import SimpleNamespace

import searoom
from benchmarks.timing import WALL, report, timed
from searoom.scenarios.bundled import example
from tests.scenarios.camera import Camera, as_file, photograph, pieces
from tests.scenarios.duel import ship, text
from tests.web.client import Client, fetch

PHONES = 8
CROWD = text(*(ship(f"s{i}", (200 + 130 * (i % 5), 250 + 330 * (i // 5)), heading=180 * (i // 5)) for i in range(10)))


def served(scenario, work):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "table.toml").write_text(scenario)
        command = [sys.executable, "-m", "searoom", "serve", "table.toml", "--host", "127.0.0.1"]
        with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
            try:
                server = SimpleNamespace(link=process.stdout.readline().strip())
                work(*(Client(server, str(n)) for n in range(PHONES)))
            finally:
                process.terminate()


def dragging(name, start, reach):
    def work(client, *_):
        rng = random.Random(time.time())
        client.press("Plan")
        client.touch("tap", start)
        client.touch("press", start)
        points = [start + reach * complex(rng.uniform(-0.4, 0.4), rng.uniform(0.4, 1)) for _ in range(100)]
        assert client.frame["dragging"]
        report(f"{name}: a drag is answered", timed(lambda point: client.touch("drag", point), points, WALL))

    return work


def uploading(client, *_):
    def upload(photo):
        fetch(f"{client.address}/photo", photo)
        client.wait_until(lambda: any("/images/" in (part or "") for part in client.frame["parts"]))
        (image,) = [part for part in client.frame["parts"] if "/images/" in (part or "")]
        fetch(f"{client.address}/images/" + image.split("/images/")[1].split('"')[0])

    camera = Camera(300 + 225j, 700, 35, 8, 0.01, size=4032 + 3024j)
    picture = photograph(camera, pieces(("CR90 Corvette A", 190 + 200j, 90)))
    report("12 megapixels: ready to mark", timed(upload, [as_file(picture, quality=90 + n) for n in range(5)], WALL))


if __name__ == "__main__":
    served(CROWD, dragging("Star Wars, ten ships", 460 + 250j, 150))
    for demo in ("three-inch-ram", "fire-as-she-bears"):
        table = searoom.load(example(demo)).start
        mover = next(iter(table.pieces.values())).pose
        opening = example(demo).read_text("utf-8").partition("[[orders]]")[0]
        served(opening, dragging(demo, mover.at, 200 * mover.turn))
    served(text(), uploading)
