"""Each of the faults that referees are prone to is put into the product, and a law must find it."""

from dataclasses import replace

import numpy as np
import pytest

import searoom
from searoom.geometry.collision import sweep
from searoom.geometry.collision.clearance import Overlaps, clearances, near_gaps
from searoom.geometry.plane import TOUCH
from searoom.rulesets import game_named
from searoom.rulesets.path_moves import notation, path_results
from searoom.rulesets.star_wars.movement import landing, margins
from searoom.testing import LAWS, check, scenarios, search

LAW = {law.__name__: law for law in LAWS}


def found_by(name, game, monkeypatch):
    """The counterexample is small, is no mere crash, and is sound again once the fault is taken out."""
    found = search(scenarios(game, orders=1), [LAW[name]], examples=1000)
    assert found and "it raises" not in found.message
    saved = searoom.loads(found.text)
    assert len(saved.start.pieces) <= 3
    assert check(saved, [LAW[name]])
    monkeypatch.undo()
    assert not check(searoom.loads(found.text), [LAW[name]])


def test_touching_counted_as_overlap_at_the_end_of_a_maneuver(monkeypatch):
    def touchy(outline, poses, layout, skip):
        gaps = near_gaps(outline, poses, layout, 0, skip)
        return Overlaps(gaps.piece[gaps.gap < TOUCH], gaps.pose[gaps.gap < TOUCH])

    for module in (landing, margins):
        monkeypatch.setattr(module, "clearances", lambda *given: clearances(*given) - 2 * TOUCH)
    monkeypatch.setattr(landing, "overlaps", touchy)
    found_by("touching_is_not_overlapping", "star-wars-armada", monkeypatch)


def test_touching_counted_as_overlap_in_passing(monkeypatch):
    def touchy(outline, paths, layout, skip, arriving):
        nearest = sweep.closest_approaches(outline, paths, layout, 1, skip)
        touches = np.where(nearest.gap < TOUCH, nearest.when, np.inf)
        return np.minimum(sweep.first_contacts(outline, paths, layout, skip, arriving), touches)

    monkeypatch.setattr(path_results, "first_contacts", touchy)
    found_by("touching_is_not_overlapping", "kings-of-war-armada", monkeypatch)


@pytest.mark.parametrize(("law", "steps"), [("collisions_end_in_contact", 64), ("nothing_tunnels", 1)])
def test_a_stepped_sweep(law, steps, monkeypatch):
    def stepped(outline, paths, layout, skip, arriving):
        when = np.full((len(layout), len(paths)), np.inf)
        for step in range(steps * len(paths.legs.run), 0, -1):
            when[clearances(outline, paths.at(np.full(len(paths), step / steps)), layout) < -TOUCH] = (step - 1) / steps
        when[skip] = np.inf
        return when

    monkeypatch.setattr(path_results, "first_contacts", stepped)
    found_by(law, "dystopian-wars", monkeypatch)


def test_a_band_decided_by_a_buffer(monkeypatch):
    game = game_named("dystopian-wars")
    measure = game.measure

    def buffered(table, a, b):
        ours, theirs = (table.pieces[name].outline.drawn_at(table.pieces[name].pose) for name in (a, b))
        ends = {"close": 254, "standard": 762}
        band = next((band for band, end in ends.items() if ours.buffer(end + TOUCH).intersects(theirs)), "extreme")
        found = measure(table, a, b)
        return replace(found, shots=[replace(shot, range=shot.range and band) for shot in found.shots])

    monkeypatch.setattr(game, "measure", buffered)
    found_by("bands_follow_distance", "dystopian-wars", monkeypatch)


def test_left_and_right_swapped_in_a_turn(monkeypatch):
    angle = notation.MoveWord.angle.fget
    monkeypatch.setattr(notation.MoveWord, "angle", property(lambda step: -angle(step)))
    found_by("right_is_starboard", "kings-of-war-armada", monkeypatch)


def test_left_and_right_swapped_in_a_broadside(monkeypatch):
    game = game_named("star-wars-armada")
    measure, other = game.measure, {"left": "right", "right": "left"}

    def swapped(table, a, b):
        found = measure(table, a, b)
        return replace(found, shots=[replace(shot, source=other.get(shot.source, shot.source)) for shot in found.shots])

    monkeypatch.setattr(game, "measure", swapped)
    found_by("right_is_starboard", "star-wars-armada", monkeypatch)


def test_a_margin_that_is_too_large(monkeypatch):
    monkeypatch.setattr(margins.NearPiece, "margin", property(lambda approach: 1.5 * abs(approach.apart.gap)))
    found_by("move_margins_are_true", "star-wars-armada", monkeypatch)


def test_a_crash_in_a_ruling_is_a_counterexample_too(monkeypatch):
    monkeypatch.setattr(margins.NearPiece, "name", property(lambda approach: approach.other.id))
    found = search(scenarios("star-wars-armada"))
    assert "it raises AttributeError" in found.message
    assert (len(found.scenario.start.pieces), len(found.scenario.orders)) == (1, 1)
