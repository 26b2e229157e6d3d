"""How fast a 12-megapixel photo is to mark, and how well its stated tolerance covers the true error."""

import statistics
import time

import numpy as np

from searoom.render.interaction.inputs import Command, Gesture
from searoom.render.interaction.session import Session
from searoom.rulesets import game_named
from searoom.scenarios.document import Document
from tests.scenarios.camera import as_file, photograph, stroke
from tests.scenarios.photo_study import clicked, coverage, random_table, snapped, study


def settled(session, start):
    """Give the processor's time since `start`, once the background work is over."""
    while session.tick(0) or session.overlays.jobs:
        time.sleep(0.002)
    session.view(), session.scene()
    return time.process_time() - start


def speed():
    random, opening, snapping = np.random.default_rng(1), [], []
    for _ in range(5):
        table, camera = random_table(random, 4)
        upload = as_file(photograph(camera, table.pieces.values()), quality=95)
        session = Session(Document.new(game_named("star-wars-armada")))
        start = time.process_time()
        session.open_photo(upload)
        opening.append(settled(session, start))
        for ship in table.pieces.values():
            stern, bow = map(session.workspace.photo.stage.points, stroke(camera, ship, random))
            session.gesture(Gesture.PRESS, stern, 1)
            session.gesture(Gesture.RELEASE, bow, 1)
            session.fill({"search": ship.type})
            start = time.process_time()
            session.command(Command.CONFIRM)
            snapping.append(settled(session, start))
        session.document.drop_recovery_copy()
    for name, times in (("From upload to ready to mark", opening), ("A snap, fitted and written", snapping)):
        print(f"{name}: median {statistics.median(times):.2f} s, longest {max(times):.2f} s")


def accuracy():
    for name, mark, trials in (("Corners clicked", clicked, 300), ("Snapped", snapped, 60)):
        found = study(mark, trials)
        methods = found.pop("methods")
        print(f"{name}: {len(methods)} ships, {methods.count('unsure')} unsure")
        for kind, rows in found.items():
            one, two = coverage(rows)
            error = np.median(np.abs(rows)[:, 0])
            print(f"  {kind}: median error {error:.2f}, within 1 and 2 stated deviations {one:.0%} and {two:.0%}")


if __name__ == "__main__":
    speed()
    accuracy()
