"""The table's share of a frame, and each export. Run as `python -m benchmarks.scene`."""

import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random

import searoom
from benchmarks.timing import children_cpu, load_text, report, timed
from searoom.render.backends import canvas
from searoom.render.export.save import draw
from searoom.render.scene import plans, rulings
from searoom.render.scene.camera import Camera
from searoom.render.scene.moments import moments
from searoom.render.scene.pieces import table_scene, whole
from searoom.scenarios.bundled import FIRST, example

SCREEN = 1920 + 1080j
SHIPS = (
    "CR90 Corvette A",
    "Victory II-class Star Destroyer",
    "Nebulon-B Escort Frigate",
    "Imperial II-class Star Destroyer",
)
TOKENS = ("asteroid-big", "asteroid-long", "asteroid-middle", "debris-hooked", "debris-round", "station")


def battle():
    """16 ships, 30 squadrons and 6 obstacles, and a move for each ship."""
    chance, parts = Random(1), ['format = 2\ngame = "star-wars-armada"']
    for i in range(16):
        at, heading = [150 + 215 * (i // 2), 760 if i % 2 else 150], 180 * (i % 2) + chance.uniform(-20, 20)
        entry = f'id = "ship {i}"\ntype = "{SHIPS[i % 4]}"\nside = "{("rebel", "empire")[i % 2]}"'
        parts.append(f"[[ships]]\n{entry}\nat = {at}\nheading = {heading}\nspeed = {2 if i else 3}")
    for i in range(30):
        entry = f'id = "squadron {i}"\ntype = "TIE Fighter Squadron"\nside = "{("rebel", "empire")[i % 2]}"'
        parts.append(f"[[squadrons]]\n{entry}\nat = {[100 + 55 * i, chance.uniform(320, 600)]}")
    for i, token in enumerate(TOKENS):
        entry = f'id = "obstacle {i}"\ntype = "{token.split("-")[0]}"\nshape = "{token}"'
        parts.append(f"[[obstacles]]\n{entry}\nat = {[200 + 280 * i, chance.uniform(350, 560)]}")
    parts += [f'[[orders]]\nship = "ship {i}"\nmove = "0 0"' for i in range(1, 16)]
    return searoom.loads("\n".join(parts))


def frames(scenario):
    surface, game, table = canvas.pygame.Surface((1920, 1080)), scenario.game, scenario.start
    wide, replay = Camera.fit(whole(table), SCREEN), moments(searoom.run(scenario))

    def frame(name, scene, camera, inputs, hurried=False):
        report(name, timed(lambda given: canvas.paint(surface, scene(given), camera(given), hurried), inputs))

    frame("first frame", lambda _: table_scene(table), lambda _: wide, [0])
    ticks = [(moment, tick / 30) for moment in replay for tick in range(31)]
    frame("replaying, whole table", lambda t: t[0].scene(t[1]), lambda _: wide, ticks)
    frame("replaying, each event framed", lambda t: t[0].scene(t[1]), lambda t: Camera.fit(t[0].region, SCREEN), ticks)

    movement, ship = game.movement(table, table.pieces["ship 0"]), table.pieces["ship 0"]
    preview = movement.fan({"navigate": "both"})
    fan, marks = plans.fan(preview), game.arcs(table, ship.id)
    report(f"building a fan of {len(preview)} courses", timed(plans.fan, [preview] * 5))
    orders = [course.order for course in preview.courses[::2]]
    plots = [(movement.handles(order), *game.apply(table, game.parse_order(order))) for order in orders]

    def plot(given):
        handles, after, events = given
        arcs = rulings.arcs(table, ship, marks, after.pieces[ship.id].pose)
        pieces = table_scene(table, [ship.id], under=fan + arcs)
        return pieces + rulings.plotted(table, ship, after, events) + plans.handles(handles)

    frame("plotting, a new order each frame", plot, lambda _: wide, plots)
    still, close = plot(plots[0]), wide.zoomed(2.5, wide.to_screen(ship.pose.at))
    frame("panning", lambda _: still, lambda i: wide.panned(complex(3 * i, -i)), range(150))
    frame("panning, close in", lambda _: still, lambda i: close.panned(complex(3 * i, -i)), range(150))
    frame(
        "zooming, a new scale each frame", lambda _: still, lambda i: wide.toward(close, i / 150), range(1, 150), True
    )


def exports(name, scenario):
    with tempfile.TemporaryDirectory() as folder:
        for ending in ("svg", "png", "html", "gif"):
            path = Path(folder, f"picture.{ending}")
            times = timed(lambda path: draw(searoom.run(scenario), path), [path])
            report(f"{name} as {ending}", times, f"{path.stat().st_size / 1000:,.0f} kB")


def whole_game_gif():
    """As a whole process, with its imports and its rulings."""
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "searoom", "draw", example("full-game"), "-o", Path(folder, "game.gif")]
        times = timed(lambda _: subprocess.run(command, check=True, capture_output=True), range(3), children_cpu)
    report("searoom draw full-game as gif", times, load_text())


if __name__ == "__main__":
    frames(battle())
    exports(FIRST, searoom.load(example(FIRST)))
    exports("15 moves among 52 pieces", battle())
    whole_game_gif()
