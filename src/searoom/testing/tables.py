"""Strategies for moves and for whole scenarios. They know a game only through `Game`."""

import cmath
import math
from dataclasses import replace

from hypothesis import assume, note, reject
from hypothesis import strategies as st

from searoom.geometry.collision.clearance import clearance
from searoom.geometry.collision.separation import edge_separation, separation
from searoom.geometry.outline import Outline
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from searoom.rulesets.core.results import OrderData
from searoom.rulesets.core.table import Piece, Table
from searoom.scenarios.file.placement import is_on_table
from searoom.scenarios.file.toml_writer import to_toml
from searoom.scenarios.scenario import Scenario
from searoom.testing.contacts import GAPS
from searoom.testing.pool import Data, PiecePool, amended, pose_keys
from searoom.testing.shapes import between, contacts, headings, rocks
from searoom.testing.verdicts import overlapped_by

#: An outline and a pose that another piece may be set against.
Anchor = tuple[Outline, Pose]


@st.composite
def moves(draw: st.DrawFn, scenario: Scenario, ship: str) -> OrderData:
    """Legal moves for a ship after a scenario's orders, each as an entry of a file's `orders`."""
    table = scenario.table
    piece = table.get(ship, Piece)
    if not (movement := scenario.game.movement(table, piece)):
        raise IllegalOrder(f"{piece.id} cannot move.")
    order = movement.start()
    if variants := scenario.game.info.traits.order_variants:
        order = {**order, **draw(st.sampled_from([*variants, {}]))}
    for _ in range(draw(st.integers(0, 2))):
        order = draw(st.sampled_from([choice.order for choice in movement.choices(order)] or [order]))
    way = draw(st.sampled_from(["ahead", "listed", "listed", "dragged"]))
    if way == "listed":
        order = draw(st.sampled_from([course.order for course in movement.fan(order).courses] or [order]))
    elif way == "dragged":
        order = movement.toward(order, piece.pose.place(complex(draw(between(-200, 200)), draw(between(-50, 350)))))
    return order


def scenarios(game: str | Scenario, pieces: int = 8, orders: int = 3) -> st.SearchStrategy[Scenario]:
    """Loaded scenarios with legal orders, of a game by name or with the pieces and table of a scenario.

    Pieces stand flush with each other, corner to corner, on the ends of range bands and in the way of the first move.
    A failing test prints its scenario as a file.
    """
    pool = PiecePool.of_game(game) if isinstance(game, str) else PiecePool.of_scenario(game)
    if "ships" not in pool.entries:
        raise ScenarioError("there are no ships to try.", "Add one, headed [[ships]].")
    return _scenarios(pool, pieces, orders)


class _Crash(Exception):
    """Ruling on a scenario's last order failed. That is for the test to meet, with the scenario to show for it."""


class _AsFile:
    """A scenario that is written out as a file only if Hypothesis reports it."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario = scenario

    def __repr__(self) -> str:
        return to_toml(self.scenario.data)


@st.composite
def _scenarios(draw: st.DrawFn, pool: PiecePool, pieces: int, orders: int) -> Scenario:
    try:
        scenario = _built(draw, pool, pieces, orders)
    except _Crash as crash:
        scenario = crash.args[0]
    note(_AsFile(scenario))
    return scenario


def _built(draw: st.DrawFn, pool: PiecePool, pieces: int, orders: int) -> Scenario:
    bare = amended(draw(st.sampled_from(pool.bare)), seed=draw(st.integers(0, 999)))
    size, entry = bare.start.size, _entry(draw, pool, bare, "ships", "mover")
    pose = Pose(complex(size.real * draw(between(0.3, 0.7)), size.imag * draw(between(0.3, 0.7))), draw(headings()))
    scenario = _added(bare, "ships", entry, pose)
    if draw(st.integers(0, 5)) == 5:
        scenario = _by_the_edge(draw, bare, entry, scenario)
    mover = scenario.start.pieces["mover"]

    first = draw(moves(scenario, mover.id))
    alone = _ordered(scenario, first)
    assume(alone.orders)
    track = _track(alone) or [alone.table.pieces[mover.id].pose]
    anchors = [(mover.outline, pose) for pose in (track[-1], track[-1], track[len(track) // 2], mover.pose)]
    anchors.append((mover.outline, draw(st.sampled_from(track))))
    table, entries = scenario.start, {"ships": list(scenario.data["ships"])}
    for number in range(1, min(pieces, draw(st.sampled_from([1, 3, 3, 4, 4, 5, 6, pieces, pieces])))):
        group = draw(st.sampled_from(["ships", *pool.entries]))
        name = f"{group.removesuffix('s')}{number}"
        entry = _entry(draw, pool, bare, group, name)
        piece = _added(bare, group, entry, Pose(size / 2)).start.pieces[name]
        for _ in range(3):
            banded = bare.game.info.traits.bands and draw(st.integers(0, 3)) == 3
            pose = _on_a_band_end(draw, scenario, piece) if banded else _against(draw, anchors, piece.outline)
            if _has_room(placed := replace(piece, pose=pose), table):
                table = table.with_pieces(placed)
                entries.setdefault(group, []).append(entry | pose_keys(pose, table))
                anchors.append((piece.outline, pose))
                break
    try:
        scenario = amended(bare, **entries)
    except ScenarioError:
        reject()

    scenario = _ordered(scenario, first) if orders else scenario
    for _ in range(draw(st.integers(0, max(orders - 1, 0)))):
        if ships := [p.id for p in scenario.table.pieces.values() if p.in_play and p.group == "ships"]:
            scenario = _ordered(scenario, draw(moves(scenario, draw(st.sampled_from(ships)))))
    return scenario


def _entry(draw: st.DrawFn, pool: PiecePool, bare: Scenario, group: str, name: str) -> Data:
    entry = draw(st.sampled_from(pool.entries[group]))
    if group == "ships" and pool.varied:
        entry = entry | dict(draw(st.sampled_from([{}, {}, *bare.game.info.traits.ship_variants])))
    if group != "obstacles":
        return {"id": name, **entry, "side": draw(st.sampled_from(bare.game.info.sides[:2]))}
    if pool.varied and draw(st.booleans()):
        entry = {"type": entry["type"], "outline": bare.start.unit.export(draw(rocks()).ring)}
    return {"id": name, **entry}


def _added(scenario: Scenario, group: str, entry: Data, pose: Pose) -> Scenario:
    return amended(scenario, **{group: [*scenario.data.get(group, ()), entry | pose_keys(pose, scenario.start)]})


def _has_room(piece: Piece, table: Table) -> bool:
    """The loader would part a slight overlap, and so spoil the contacts that the other pieces were given."""
    return is_on_table(table, piece) and not overlapped_by(piece, table)


def _ordered(scenario: Scenario, order: OrderData) -> Scenario:
    """Add an order, unless the pieces that stand there now forbid it."""
    try:
        return scenario.then(order)
    except IllegalOrder:
        return scenario
    except Exception as error:
        raise _Crash(amended(scenario, orders=[*scenario.data.get("orders", ()), order])) from error


def _track(scenario: Scenario) -> list[Pose]:
    """Give the poses along the move that a scenario's first order makes."""
    try:
        return [pose for event in scenario.steps[0].events for pose in event.explanation.track()]
    except Exception as error:
        raise _Crash(scenario) from error


def _by_the_edge(draw: st.DrawFn, bare: Scenario, entry: Data, scenario: Scenario) -> Scenario:
    """Slide the mover until its base touches the nearest table edge, or is about a move short of it."""
    mover = scenario.start.pieces["mover"]
    edge = edge_separation(replace(mover.outline, discs=()), mover.pose, bare.start.bounds)
    way = edge.on_second - edge.on_first
    short = abs(draw(st.sampled_from(GAPS))) + draw(st.just(0.0) | between(0, 150))
    return _added(bare, "ships", entry, mover.pose.shifted(way * max(1 - short / abs(way), 0) if way else 0))


def _against(draw: st.DrawFn, anchors: list[Anchor], outline: Outline) -> Pose:
    host, contact = draw(st.sampled_from(anchors)), draw(contacts())
    pose = contact.pose(*host, outline)
    # Two spots that meet may leave some other part, such as a dial, deep inside. Mostly, back out to a bare touch.
    if clearance(outline, pose, *host) < min(contact.gap.real, 0) - 0.01 and draw(st.integers(0, 3)) < 3:
        apart = separation(outline, pose, *host)
        out = (apart.on_second - apart.on_first) / abs(apart.gap)
        pose = pose.shifted(out * (0.1 - apart.gap))
        for _ in range(3):
            step = contact.gap - clearance(outline, pose, *host)
            pose = pose.shifted(out * step)
            if abs(step) < 1e-11:
                break
    return pose


def _on_a_band_end(draw: st.DrawFn, scenario: Scenario, piece: Piece) -> Pose:
    """Find a pose at the end of a range band from the mover, as the mover's nearest shot measures it."""
    table, traits = scenario.start, scenario.game.info.traits
    band_end = table.parameters[draw(st.sampled_from([*traits.bands.values(), *traits.other_ranges]))]
    wanted = band_end + draw(st.just(0.0) | st.sampled_from(GAPS))
    mover = table.pieces["mover"]
    way = mover.pose.turn * cmath.rect(1, math.radians(draw(headings())))
    heading = mover.pose.heading + draw(headings())

    def placed(out: float) -> Pose:
        return Pose(mover.pose.at + out * way, heading % 360)

    def miss(out: float) -> float:
        other = replace(piece, pose=placed(out))
        shooting = scenario.game.shooting(table.with_pieces(other))
        ranges = [shot.distance for shot in shooting.shots(mover, other) if shot.distance is not None]
        return (min(ranges) if ranges else shooting.measure(mover, other).distance) - wanted

    # The secant method: the range grows almost in step with the distance between the centres.
    out = wanted + mover.outline.radius + piece.outline.radius
    error, slope = miss(out), 1.0
    for _ in range(8):
        if abs(error) < 1e-11:
            break
        step = -error / slope
        before, error, out = error, miss(out + step), out + step
        slope = max((error - before) / step, 0.2)
    return placed(out)
