"""Draw the pictures of reference/geometry.md. Run as `python -m docs.geometry_pictures`."""

from pathlib import Path

import numpy as np
import shapely
from PIL import Image, ImageDraw, ImageFont

from searoom.geometry.collision.clearance import Layout
from searoom.geometry.collision.separation import separation
from searoom.geometry.collision.sweep import first_contacts, nearest_points
from searoom.geometry.motion.paths import Leg, Paths, swept_area
from searoom.geometry.outline import Disc, Outline, disc, polygon, rectangle
from searoom.geometry.plane import to_xy
from searoom.geometry.pose import Pose
from searoom.geometry.sight.arcs import Arc, range_in_arc
from searoom.geometry.sight.beams import Blockers
from searoom.geometry.sight.fields import Fields
from searoom.geometry.sight.visibility import Sight

BLUE, PALE, GREY, GOLD, RED, INK = "#9cc3ec", "#e6f0fa", "#d5d5d0", "#f6cf6b", "#c62828", "#26323c"
#: Pixels to a millimetre. A picture is drawn large and then reduced, which smooths its lines.
SCALE = 6


class Picture:
    """A view of 320 by 150 mm, whose bottom-left corner is at `origin`."""

    def __init__(self, origin=0j):
        self.origin, self.image = origin, Image.new("RGB", (320 * SCALE, 150 * SCALE), "white")
        self.pen = ImageDraw.Draw(self.image)

    def pixels(self, xy):
        return [((x - self.origin.real) * SCALE, (150 - y + self.origin.imag) * SCALE) for x, y in xy]

    def fill(self, shape, colour, edge=INK):
        for part in shapely.get_parts(shape):
            self.pen.polygon(self.pixels(part.exterior.coords), colour, edge, 3)

    def witness(self, start, end):
        ends = self.pixels(to_xy([start, end]))
        self.pen.line(ends, RED, 6)
        for point in ends:
            self.pen.circle(point, 10, RED)

    def label(self, at, text, colour=INK):
        self.pen.text(self.pixels(to_xy([at]))[0], text, colour, ImageFont.load_default(40), "mm")

    def save(self, name):
        self.image.reduce(3).save(Path(__file__).parent / "images" / f"geometry-{name}.png", optimize=True)


def draw_clearance():
    picture, pose = Picture(), Pose(75 + 75j, 15)
    base = Outline(rectangle(43, 71).ring, tuple(Disc(centre, 9) for centre in (19, -19, 33j, -33j)))
    rock = polygon([165 + 45j, 230 + 22j, 285 + 60j, 270 + 125j, 200 + 130j, 228 + 85j, 180 + 80j])
    picture.fill(base.drawn_at(pose), BLUE)
    for part in rock.parts:
        picture.fill(Outline(part.ring).polygon, GREY)
    found = separation(base, pose, rock, Pose(0j))
    picture.witness(found.on_first, found.on_second)
    picture.label(137 + 70j, f"{found.gap:.1f} mm", RED)
    picture.label(75 + 12j, "a base with shield dials")
    picture.label(230 + 12j, "a rock, in convex parts")
    picture.save("clearance")


def draw_contact():
    picture, ship, island = Picture(), rectangle(30, 80), disc(44)
    start, there = Pose(55 + 40j, 90), Pose(240 + 108j)
    path = Paths.one(start, [Leg(run=140j), Leg(angle=-70, pivot=-15 - 40j)])
    sailed = path.until(first_contacts(ship, path, Layout([island], there.array))[0])
    stop = sailed.ends.pose(0)
    picture.fill(swept_area(ship, sailed), PALE, BLUE)
    picture.fill(island.drawn_at(there), GREY)
    for pose, text in ((start, "start"), (stop, "stop")):
        picture.fill(ship.drawn_at(pose), BLUE)
        picture.label(pose.at, text)
    contact = nearest_points(ship, stop, island, there)[0]
    picture.witness(*contact)
    picture.label(contact[0] - 36 + 12j, "first contact", RED)
    picture.label(125 + 40j, "swept area")
    picture.save("contact")


def draw_range():
    picture, target, pose = Picture(-130 - 35j), rectangle(36, 120), Pose(88 + 52j, 22)
    arc, bow = Arc.left_of([(-10j, 1 + 1j), (-10j, 1 - 1j)]), np.array([[20 + 10j], [-20 + 10j]])
    picture.fill(arc.polygon(300), PALE, BLUE)
    picture.fill(rectangle(40, 40).drawn_at(Pose(-10j)), BLUE)
    picture.fill(target.drawn_at(pose), GREY)
    picture.fill(target.drawn_at(pose) & arc.polygon(300), GOLD)
    found = range_in_arc(bow, arc, pose.place(np.append(target.corners, target.corners[0]))[:, None])
    picture.witness(found.source[0], found.target[0])
    picture.label(5 + 40j, f"range {found.distance[0]:.1f} mm", RED)
    picture.label(-40 + 85j, "front arc")
    picture.save("range")


def draw_sight():
    picture, target, pose = Picture(-160 - 25j), rectangle(150, 26), Pose(20 + 105j)
    field = Fields(np.array([30.0]), np.array([1j**0.5]), np.array([300.0]))
    island = Blockers(np.array([0]), np.full((4, 1), 12 + 55j), np.array([24.0]))
    sight = Sight(field, pose.place(target.corners)[:, None], island)
    picture.fill(shapely.Polygon(to_xy(field.rim(0))), PALE, BLUE)
    picture.fill(rectangle(60, 20).drawn_at(Pose(-10j)), BLUE)
    picture.fill(target.drawn_at(pose), GREY)
    picture.fill(sight.seen(0), GOLD)
    picture.fill(disc(48).drawn_at(Pose(12 + 55j)), GREY)
    picture.label(12 + 55j, "island")
    picture.label(-90 + 105j, f"{sight.share_seen[0]:.0%} is seen")
    picture.label(-10j, "broadside")
    picture.save("sight")


if __name__ == "__main__":
    for draw in (draw_clearance, draw_contact, draw_range, draw_sight):
        draw()
