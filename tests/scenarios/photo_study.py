"""How often the tolerance that a photo states covers the true error, on rendered tables with no EXIF."""

import math
from functools import partial
from itertools import combinations

import numpy as np

from searoom import ScenarioError
from searoom.geometry.fitting.least_squares import fit_to_points
from searoom.render.interaction.photo_picture import Picture
from searoom.scenarios.file.loader import from_data
from searoom.scenarios.measuring.photo_marks import by_hand
from searoom.scenarios.measuring.photo_placing import mark_piece, place_pieces
from searoom.scenarios.measuring.photo_record import PhotoRecord
from tests.scenarios.camera import BASE_TOP, TYPES, Camera, corners, photograph, stroke

#: Millimetres from a ship's centre at which its turn is weighed against its shift.
ARM = 40


def random_table(random, count):
    """Ships spread over 50 by 35 cm, and a phone that is tilted by up to 50 degrees and has them all in view."""
    while True:
        ships = [
            {"id": f"s{i}", "type": random.choice(TYPES), "speed": 1, "heading": random.uniform(0, 360)}
            | {"at": [random.uniform(300, 800), random.uniform(300, 650)]}
            for i in range(count)
        ]
        try:
            table = from_data({"game": "star-wars-armada", "ships": ships}).start
            break
        except ScenarioError:
            continue
    rims = np.concatenate([ship.pose.place(1.3 * corners(ship.card.base)) for ship in table.pieces.values()])
    camera = Camera(rims.mean(), 0, random.uniform(10, 50), random.uniform(-30, 30), random.normal(0, 0.015))
    return table, camera._replace(roll=random.normal(0, 5), lens=random.uniform(23, 32)).framing(rims)


def clicked(table, camera, random):
    """Each ship's corners, misjudged by 0.25 mm and clicked 2 pixels off. One in four is hidden, but two show."""
    record, top = PhotoRecord(file="", size=camera.size), random.normal(BASE_TOP, 1)
    for ship in table.pieces.values():
        own = corners(ship.card.base)[random.permutation(4)[: max(random.binomial(4, 0.75), 2)]]
        meant = own + random.normal(0, 0.25, (len(own), 2)) @ [1, 1j]
        pixels = camera.pixels(ship.pose.place(meant), top) + random.normal(0, 2, (len(own), 2)) @ [1, 1j]
        record = record.with_mark(by_hand(ship, list(zip(own.tolist(), pixels.tolist(), strict=True))))
    return record


def snapped(table, camera, random):
    """Each ship in turn, from a rough drag on a rendered photo, whose tokens are all about 0.5% off size."""
    seed, top, token_scale = random.integers(1000), random.normal(BASE_TOP, 1), random.normal(1, 0.005)
    image = photograph(camera, table.pieces.values(), seed=seed, top=top, token_scale=token_scale)
    read, record = partial(Picture(image, camera.size, None).patch, camera.size), PhotoRecord(file="", size=camera.size)
    for ship in table.pieces.values():
        record = record.with_mark(mark_piece(read, record, ship, stroke(camera, ship, random)))
    return record


def overlaid_deviations(ships):
    """What the ships' tolerances say of x, y and the turn at `ARM`, once the best shift and turn of all is removed."""
    per_degree = -ARM * math.radians(1)
    own = [(each.position, each.position, each.heading * per_degree) for each in (ship.tolerance.own for ship in ships)]
    shared = [[(e.shift.real, e.shift.imag, e.turn * per_degree) for e in ship.tolerance.shared] for ship in ships]
    effects = np.hstack([np.diag(np.ravel(own)), np.vstack([np.transpose(each) for each in shared])])
    rigid = np.vstack([[(1, 0, -ship.pose.at.imag), (0, 1, ship.pose.at.real), (0, 0, ARM)] for ship in ships])
    return np.linalg.norm(effects - rigid @ np.linalg.lstsq(rigid, effects)[0], axis=1).reshape(-1, 3)


def study(mark, trials, counts=(2, 3, 4, 6), seed=1):
    """Give lists of an error and its stated deviation: for positions, headings and distances, and each mark's method.

    With no edge in view the table's frame is arbitrary, so the true ships are first laid over the placed ones. That
    takes up some of the error, so the stated deviations are put through the same step.
    """
    random, found = np.random.default_rng(seed), {"position": [], "heading": [], "distance": [], "methods": []}
    for trial in range(trials):
        table, camera = random_table(random, counts[trial % len(counts)])
        record = mark(table, camera, random)
        pairs = list(zip(table.pieces.values(), place_pieces(table, record).pieces, strict=True))
        found["methods"] += [each.method for each in record.marks]
        cross = ARM * 1j ** np.arange(4)
        true, seen = (np.concatenate([pair[k].pose.place(cross) for pair in pairs]) for k in (0, 1))
        over = fit_to_points(true, seen[None]).pose(0)
        for (real, ship), (x, y, turn) in zip(pairs, overlaid_deviations([ship for _, ship in pairs]), strict=True):
            off, turned = ship.pose.at - over.place(real.pose.at), ship.pose.heading - over.heading - real.pose.heading
            found["position"] += [(off.real, x), (off.imag, y)]
            found["heading"].append(((turned + 180) % 360 - 180, math.degrees(turn / ARM)))
        for (real_a, a), (real_b, b) in combinations(pairs, 2):
            span = b.pose.at - a.pose.at
            shifts = [y.shift - x.shift for x, y in zip(a.tolerance.shared, b.tolerance.shared, strict=True)]
            parts = [(shift * abs(span) / span).real for shift in shifts]
            stated = math.hypot(a.tolerance.own.position, b.tolerance.own.position, *parts)
            found["distance"].append((abs(span) - abs(real_b.pose.at - real_a.pose.at), stated))
    return found


def coverage(rows):
    """How often the error is within one stated deviation, and within two."""
    error, stated = np.abs(rows).T
    return float((error < stated).mean()), float((error < 2 * stated).mean())
