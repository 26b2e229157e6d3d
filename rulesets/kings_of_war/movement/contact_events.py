"""The events of meeting another piece: evading it, or colliding with it."""

from dataclasses import replace

from searoom.geometry.plane import TOUCH
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.events import Event, Explanation, Witness
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import Length
from searoom.rulesets.kings_of_war.model.facts import Evaded, ShipCollision
from searoom.rulesets.kings_of_war.model.pieces import SKILL, SPEED_NAMES, SPEEDS, Ship
from searoom.rulesets.kings_of_war.movement.evading import Evasion
from searoom.rulesets.path_moves.approach import Approach
from searoom.rulesets.path_moves.facts import PathCollision
from searoom.rulesets.path_moves.move_evidence import MoveEvidence

_LEFT_TO_PLAYERS = "Searoom does not have the rule for what a collision does: give the result in a record order."


def collision(evidence: MoveEvidence, evasion: Evasion, other: Piece, assumed: tuple[str, ...]) -> Event:
    """Give the event for a piece that was not evaded, with all that the players need to look up its damage."""
    event = evidence.collision(other, "Collisions", assumed)

    def amend(said: Explanation) -> Explanation:
        assert isinstance(event.fact, PathCollision)
        fact = _measured(event.fact, evidence, evasion.ship, other)
        said = _with_test(said, evasion, other)
        return replace(said, effects=(*said.effects, _impact(fact)), notes=(_LEFT_TO_PLAYERS,), measured=fact)

    return event.amended(amend)


def evaded(evidence: MoveEvidence, evasion: Evasion, other: Piece, when: float, assumed: tuple[str, ...]) -> Event:
    """Give the event for a ship that was met at a moment of the move, and evaded."""
    results, stops = evidence.results, other in evidence.struck
    fact = Evaded(evasion.ship.id, other.id, stops, Length(results.paths.legs.travelled([when])[0]))

    def explain() -> Explanation:
        meets = f"{fact.ship} meets {other.id} after {evidence.table.unit.text(fact.travelled)}"
        if stops:
            said = evidence.collision(other, "Evading", assumed).explanation
            return replace(said, text=f"{meets} and evades. It cannot get clear, so it stops there with no collision.")
        depth = Approach(replace(results, paths=results.paths_sailed, when=results.when * 0 + when), other).depth
        pose = results.paths.at([when], 0).pose(0)
        proof = evidence.evidence(depth, Witness(points=(pose.at, other.pose.at), tried=(pose,)))
        return Explanation(f"{meets}, evades, and sails on.", proof, assumed=assumed, marks=evidence.marks)

    return Event(fact, "Evading", explain).amended(lambda said: _with_test(said, evasion, other))


def _with_test(said: Explanation, evasion: Evasion, other: Piece) -> Explanation:
    """Add how the attempt to evade went."""
    test, ship = evasion.test(other), evasion.ship.id
    if evasion.ram:
        return replace(said, effects=(f"{ship} means to ram, so it fails to evade without rolling.",))
    if not isinstance(other, Ship):
        result = f"{ship} cannot get past terrain."
    elif test.dice:
        rolls = names.listed(f"{each.id} rolls {face} (needing {SKILL[each.crew]}+)" for each, face in test.dice)
        result = f"To evade, {rolls}: {'passed' if test.passed else 'failed'}."
    else:
        result = f"As stated, {ship} evades." if test.passed else f"{ship} is taken to fail to evade."
        result += "" if test.passed else " If it did evade, give the order evade = true."
    return replace(
        said,
        effects=(result, f"Having tried to evade, {ship} is at -1 to hit for the rest of its activation."),
        assumed=(*said.assumed, *evasion.table.parameters.assumed("evade_test")) if test.dice else said.assumed,
        drawn=(Draw("evade", {other.id: [face for _, face in test.dice]}),) if test.drawn else (),
    )


def _measured(fact: PathCollision, evidence: MoveEvidence, ship: Ship, other: Piece) -> ShipCollision:
    points = evidence.points(other)
    middle = sum(points) / len(points)
    own = ShipCollision(
        fact.ship, fact.other, fact.travelled, fact.turning, _side_at(ship, evidence.end, middle), SPEEDS[ship.speed]
    )
    if not isinstance(other, Ship):
        return own
    angle = round(abs((other.pose.heading - evidence.end.heading + 180) % 360 - 180), 6)
    side = _side_at(other, other.pose, middle)
    return replace(own, other_side=side, other_speed=SPEEDS[other.effective_speed], angle=angle)


def _side_at(ship: Ship, pose: Pose, point: complex) -> str:
    """Name the side of a base that a point is on, such as "front", or its corner, such as "front-left"."""
    seen, half = pose.local(point), ship.card.base / 2
    inside = {
        "front": half.imag - seen.imag,
        "rear": half.imag + seen.imag,
        "right": half.real - seen.real,
        "left": half.real + seen.real,
    }
    return "-".join(side for side, depth in inside.items() if depth <= min(inside.values()) + 10 * TOUCH)


def _impact(fact: ShipCollision) -> str:
    def part(side: str) -> str:
        return (
            f"{side.replace('-', ' ')} corner" if "-" in side else f"{side} side" if side in ("left", "right") else side
        )

    def speed(name: str) -> str:
        return "Anchored" if name == "anchored" else f"at {SPEED_NAMES[SPEEDS.index(name)]}"

    strikes = f"{fact.ship}, {speed(fact.speed)}, strikes with its {part(fact.side)}"
    if not (fact.other_side and fact.other_speed):
        return f"{strikes}."
    return (
        f"{strikes}. {fact.other}, {speed(fact.other_speed)}, is struck on its {part(fact.other_side)}. "
        f"Their headings are {fact.angle:.0f} degrees apart."
    )
