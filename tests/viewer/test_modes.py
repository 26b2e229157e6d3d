from dataclasses import replace
from itertools import product

import pytest

from searoom.geometry.collision.clearance import clearance
from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.render.interaction.placing import Placer
from searoom.rulesets.core.movement import Choice
from searoom.rulesets.star_wars.analysis.movement import ShipMovement
from searoom.scenarios.bundled import example
from searoom.scenarios.document import Document
from tests.viewer.driver import CTRL, SHIFT, Driver

TEXT = example("ram-dispute").read_text()
CORVETTE, VICTORY, FRIGATE = 330 + 230j, 470 + 520j, 610 + 250j


def opened(mode, text=TEXT):
    player = Driver(Document(text), size=(1280, 1000))
    player.click(mode)
    return player


def before_the_order(mode):
    return opened(mode, TEXT[: TEXT.index("[[orders]]")])


def gap(table, a, b):
    a, b = table.pieces[a], table.pieces[b]
    return clearance(a.outline, a.pose, b.outline, b.pose)


def test_replay_plays_pauses_steps_and_scrubs():
    player = opened("Replay")
    reel = player.mode.playback
    assert reel.moment.event.kind == "overlap" and not reel.playing
    player.settle()
    player.key("home")
    player.key("space")
    player.frame(0.3)
    player.key("space")
    assert 0 < reel.position < 1 and not player.frame(1)
    player.key("right")
    player.settle()
    assert reel.position == 1
    player.key("right")
    assert reel.moment.event.kind == "overlap"
    player.key("left")
    assert reel.moment.event.kind == "moved"
    track = player.spot("timeline").rect
    player.drag(track.center, track.midleft)
    assert reel.position == 0 and player.mode.table.pieces["corvette"].pose.at == CORVETTE


def test_choosing_an_event_frames_its_witness_and_a_close_call_gets_odds():
    player = opened("Replay")
    player.wheel(FRIGATE, 20)
    player.click("overlaps victory")
    player.settle()
    assert all(
        player.viewer.camera.rect.collidepoint(player.pixel(end))
        for end in player.mode.playback.moment.event.witness.line
    )
    assert "On the real table" in player.labels


def test_zoom_keeps_the_point_under_the_pointer_and_a_drag_pans():
    player = opened("Replay")
    camera = player.viewer.camera
    point, scale = camera.point((200, 300)), camera.now.scale
    player.wheel((200, 300), 3)
    assert camera.point((200, 300)) == pytest.approx(point) and camera.now.scale > scale
    player.drag((200, 300), (260, 340), button=3)
    assert camera.point((260, 340)) == pytest.approx(point)


def test_an_illegal_order_is_shown_and_can_be_mended():
    player = opened("Replay", TEXT.replace("0 R1 R2", "R2 R2 R2"))
    assert "Order 1" in player.spot("joint 1").label
    player.click("Edit order 1")
    player.fill(move="0 0 L1")
    assert not player.document.version.problem and player.mode.playback.moment.event.kind == "moved"
    player.click("Delete order 1")
    assert "[[orders]]" not in player.document.version.text


def test_clicking_joints_updates_the_ruling_before_anything_is_committed():
    player = before_the_order("Plan")
    player.click(CORVETTE)
    for label, which in (("R1", 0), ("R2", 0)):
        player.click([handle for handle in player.mode.handles if handle.label == label][which].at)
    assert player.mode.order["move"] == "0 R1 R2"
    assert player.spot("corvette overlaps victory") and not player.document.dirty
    player.click("dial")
    player.settle()
    assert {course.group for course in player.mode.fan[0].courses} == {"speed 2", "speed 3", "speed 4"}


def test_an_order_is_refused_in_its_form_and_nothing_typed_is_lost():
    player = before_the_order("Plan")
    player.key("tab")
    player.key("e")
    assert player.dialog.fields["ship"].text == "corvette"
    player.fill(move="R2 0 0")
    assert "joint 1" in player.viewer.session.view().dialog.body[0].lines[0].text
    player.click("Cancel")
    assert player.dialog.fields["move"].text == "R2 0 0"


def test_a_suggested_ram_is_plotted_and_threats_are_mapped():
    player = before_the_order("Plan")
    player.click(CORVETTE)
    player.click("dial")
    player.click("Suggest")
    player.click("ram:")
    player.click("victory")
    player.click("Find moves")
    player.settle()
    assert [event.fact.other for event in player.mode.plot.step.events if event.kind == "overlap"] == ["victory"]
    player.wheel("dial", -5)
    player.click("Threats")
    player.settle()
    assert player.mode.on_show().result.ships == ["victory"]


def test_a_piece_dropped_on_another_comes_to_rest_touching_it():
    player = before_the_order("Set up")
    player.drag(FRIGATE, 600 + 400j, VICTORY - 70)
    assert gap(player.mode.table, "frigate", "victory") == pytest.approx(0, abs=1e-6)
    player.key("z", CTRL)
    player.key("c")
    assert min(gap(player.mode.table, "frigate", other) for other in ("corvette", "victory", "ties")) < 1e-6


def test_a_click_moves_nothing_and_keys_nudge_turn_and_type():
    player = before_the_order("Set up")
    player.click(FRIGATE + 5)
    assert not player.document.dirty
    player.key("up", SHIFT)
    player.key("left")
    player.key(".")
    assert "at = [609, 260]\nheading = 355" in player.document.version.text
    player.drag(player.mode.handle.at, 800 + 260j)
    assert player.mode.selected.pose.heading == 90
    player.key("e")
    player.fill(at="70 cm, 100", speed="1")
    assert (player.mode.selected.pose.at, player.mode.selected.speed) == (700 + 100j, 1)
    player.key("delete")
    assert "frigate" not in player.document.version.text


def test_any_key_of_the_scenario_can_be_set():
    player = before_the_order("Set up")
    player.click("Table settings")
    player.click("1.5")
    player.fill(title="<b>Été</b>, 2")
    assert (player.document.scenario.title, player.mode.table.edition) == ("<b>Été</b>, 2", "1.5")


def test_the_tape_measures_pieces_and_points_in_any_mode():
    player = opened("Set up")
    player.key("m")
    player.click(FRIGATE)
    player.click(VICTORY)
    assert (player.mode.found.a, player.mode.found.b) == ("frigate", "victory")
    player.click(200 + 150j)
    player.click(500 + 150j)
    assert float(player.mode.reading.text.removesuffix(" mm")) == pytest.approx(300, abs=1)
    assert not player.document.dirty


def test_arcs_toggle_by_right_click():
    player = opened("Replay")
    player.click(VICTORY, button=3)
    assert player.context.arcs(player.mode.table)
    player.key("a", SHIFT)
    assert not player.context.arcs(player.mode.table)


def test_a_ship_that_is_dragged_over_one_other_is_always_pushed_clear():
    table = Document(TEXT).scenario.start
    ship, other = (piece for piece in table.pieces.values() if piece.pose.at in (CORVETTE, VICTORY))
    far_off = [replace(piece, aside=True) for piece in table.pieces.values() if piece not in (ship, other)]
    placer = Placer(table.with_pieces(*far_off), ship)
    for x, y in product(range(-60, 61, 12), range(-90, 91, 12)):
        pose = placer.snapped(Pose(other.pose.at + complex(x, y), other.pose.heading), 200)
        assert -TOUCH <= clearance(ship.outline, pose, other.outline, other.pose) <= 0.02


def test_the_order_behind_a_button_is_found_only_when_it_is_pressed(monkeypatch):
    asked = []

    def choices(self, order):
        return [Choice("Row", "slow button", lambda: asked.append(order) or order, False)]

    monkeypatch.setattr(ShipMovement, "choices", choices)
    player = before_the_order("Plan")
    player.click(CORVETTE)
    assert "slow button" in player.labels and not asked
    player.click("slow button")
    assert len(asked) == 1


def test_help_opens_and_closes():
    player = opened("Help")
    assert player.dialog
    player.key("escape")
    assert not player.dialog
