"""Frame times of the viewer at 1920x1080, with 16 ships, 30 squadrons and 6 obstacles, and its use of CPU when idle.

Frames are drawn off screen, from real pygame events. The idle test opens a window if there is a display.
On a busy machine, `--cpu` counts only the time for which the drawing thread runs.
"""

import cmath
import os
import random
import sys
import tempfile
import threading
import time
from functools import partial

import pygame
import tomlkit

from benchmarks import timing
from benchmarks.timing import report
from searoom.render.scene.volleys import places
from searoom.render.viewer import window
from searoom.rulesets import GAMES, game_named
from searoom.rulesets.core.errors import SearoomError
from searoom.scenarios.document import Document
from tests.viewer.driver import CTRL, Driver

timed = partial(timing.timed, clock=time.thread_time if "--cpu" in sys.argv else time.perf_counter)
SIZE = (1920, 1080)
COUNTS = {"ships": 16, "squadrons": 30, "obstacles": 6}


def crowded(name, chance):
    """Two fleets close enough to fight, each ship with a move made."""
    game = game_named(name)
    data = {"game": name, **game.info.starter, **game.info.traits.table_keys}
    size = Document.new(game).scenario.start.size / game.info.unit.millimetres
    for group, count in COUNTS.items():
        listings = [listing for listing in game.catalogue() if listing.group == group]
        while listings and len(data.setdefault(group, [])) < count:
            n = len(data[group])
            at = [round(size.real * chance.uniform(0.1, 0.9), 1), round(size.imag * chance.uniform(0.2, 0.8), 1)]
            entry = {"id": f"{group[:-1]}-{n}", **chance.choice(listings).entry, "at": at, "heading": 90 + n % 2 * 180}
            data[group].append(entry | ({} if group == "obstacles" else {"side": game.info.sides[n % 2]}))
            try:
                Document(tomlkit.dumps(data))
            except SearoomError:
                data[group].pop()
    return Document(tomlkit.dumps(data))


def play(document, chance, count):
    game = document.scenario.game
    while len(document.scenario.orders) < count:
        table = document.scenario.table
        ship = chance.choice([p for p in table.pieces.values() if p.group == "ships" and p.in_play])
        movement = game.movement(table, ship)
        document.commit(movement.toward(movement.start(), table.size / 2))


def frames(name):
    chance = random.Random(1)
    document = crowded(name, chance)
    play(document, chance, 12)
    player = Driver(document, SIZE)
    player.waits_for_rulings = False
    player.key("f")
    player.frame(1)
    for work in (
        replaying,
        plotting,
        picking,
        aiming_along_bars,
        panning,
        zooming,
        dragging_in_set_up,
        after_picking,
    ):
        if times := work(player):
            report(f"{name}: {work.__name__.replace('_', ' ')}", times, f"slowest {max(times):.1f}")


def replaying(player):
    """At four times the usual speed, so that more of the frames are the first of an event."""
    player.key("home")
    player.key("space")
    times = []
    while player.mode.playback.playing:
        times += timed(player.frame, [1 / 15])
    return times


def dragged(player, start, points):
    times = []
    player.post(pygame.MOUSEBUTTONDOWN, pos=player.pixel(start), button=1)
    for point in points:
        times += timed(player.hover, [point])
        time.sleep(0.004)
    player.post(pygame.MOUSEBUTTONUP, pos=player.pixel(points[-1]), button=1)
    player.settle()
    return times


def plotting(player):
    player.key("2")
    times = []
    for _ in range(5):
        player.key("tab")
        player.settle()
        ship = player.mode.selected
        sweep = [ship.pose.place(cmath.rect(90 + i, 1.57 + 0.9 * cmath.sin(i / 12).real)) for i in range(120)]
        times += dragged(player, ship.pose.at, sweep)
    return times


def picking(player):
    """Only the frame that takes the key, which has the move to rule on and a new panel to write."""
    times = []
    for _ in range(20):
        times += timed(player.key, ["tab"])
        player.settle()
    return times


def after_picking(player):
    """The frames that follow that one, as the ruling and the shots appear, the camera glides and the pieces sharpen."""
    player.key("2")
    times = []
    for _ in range(10):
        player.key("tab")
        times += until_still(player)
        player.settle()
    return times


def until_still(player):
    """Time each frame that is drawn, until all that is left to do is on other threads."""
    times = []
    while player.viewer.stale or player.viewer.camera.moving or busy(player.mode):
        drawn = []
        took = timed(lambda seconds, drawn=drawn: drawn.append(player.frame(seconds)), [1 / 60])
        if drawn[0]:
            times += took
        else:
            time.sleep(1 / 60)
    return times


def busy(mode):
    plot = getattr(mode, "plot", None)
    return plot and (mode.explaining.behind(plot) or not mode.shots.complete or (plot.step and not plot.taken.complete))


def aiming_along_bars(player):
    times = []
    for _ in range(4):
        player.key("tab")
        player.settle()
        if found := player.mode.volleys.found:
            pixel = player.context.viewpoint.millimetres(1)
            times += timed(player.hover, places(found, player.mode.table, player.mode.selected, pixel).values())
    return times


def panning(player):
    player.key("escape")
    player.post(pygame.MOUSEBUTTONDOWN, pos=(700, 500), button=2)
    times = timed(player.hover, [(700 + 2 * i, 500 + i) for i in range(100)])
    player.post(pygame.MOUSEBUTTONUP, pos=(900, 600), button=2)
    return times


def zooming(player):
    return timed(lambda by: player.wheel((700, 500), by), [0.5] * 20 + [-0.375] * 20)


def dragging_in_set_up(player):
    player.key("3")
    player.key("f")
    player.settle()
    start = player.mode.table.pieces["ship-0"].pose.at
    return dragged(player, start, [start + 40 * (cmath.rect(1, cmath.tau * i / 100) - 1) for i in range(101)])


def long_game():
    text = 'game = "star-wars-armada"\n[[ships]]\nid = "a"\ntype = "CR90 A"\nat = [900, 450]\nspeed = 1\n'
    player = Driver(Document(text + '\n[[orders]]\nship = "a"\nmove = "R2"\n' * 500), SIZE)
    player.key("2")

    def commit(_):
        player.key("tab")
        player.key("return")

    report("picking a ship and committing its move, after 500 orders", timed(commit, range(5)))
    report("undo, after 500 orders", timed(lambda _: player.key("z", CTRL), range(5)))


def idle(seconds=5):
    document = crowded("star-wars-armada", random.Random(1))
    used = []
    for wait in (2, 2 + seconds):
        threading.Timer(wait, lambda: used.append(time.process_time())).start()
    pygame.time.set_timer(pygame.QUIT, 1000 * (3 + seconds), 1)
    window.show(document)
    print(f"idle ({pygame.display.get_driver()} driver): {(used[1] - used[0]) / seconds:.1%} of one core")


if __name__ == "__main__":
    window.prepare()
    # The user's own recovery copies must be neither offered nor added to.
    with tempfile.TemporaryDirectory() as os.environ["SEAROOM_DATA"]:
        for name in GAMES:
            frames(name)
        long_game()
        idle()
