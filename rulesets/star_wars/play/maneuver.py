"""Move Ship: setting a ship down at the end of its course, and all that follows from where it lands."""

from dataclasses import replace

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import exactly, listed
from searoom.rulesets.star_wars.model.card_rules import Permit
from searoom.rulesets.star_wars.model.course import Course
from searoom.rulesets.star_wars.model.pieces import Obstacle, Ship
from searoom.rulesets.star_wars.movement.displacement import displace
from searoom.rulesets.star_wars.movement.landing import covered
from searoom.rulesets.star_wars.movement.maneuver import Maneuver
from searoom.rulesets.star_wars.movement.maneuver_events import moved_event, off_table_event, overlap_event
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import damage, obstacles
from searoom.rulesets.star_wars.play.card_use import use_rules
from searoom.rulesets.star_wars.play.forms import MoveOrder
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import MOVED, OVERLAPPED, RAM, ShipOverlap


def execute(referee: Referee, ship: Ship, tool: Tool, course: Course, order: MoveOrder) -> None:
    """Move a ship, and then resolve squadrons, overlapped ships, the table edge, mines and obstacles in that order."""
    maneuver = Maneuver(referee.table, ship, tool, course)
    moved = referee.change(ship, pose=maneuver.end)
    referee.table, displaced = displace(referee.table, moved, maneuver.speed, order.place)
    referee.record(moved_event(maneuver), *displaced)
    referee.log(ship, overlapped=maneuver.backs_off)
    if maneuver.backs_off:
        _deal_overlap_cards(referee, moved, _record_overlap(referee, maneuver, order.rams))
    elif order.rams:
        raise IllegalOrder(f"{ship.id} overlaps no ship on this course.", "Take out rams.")
    if maneuver.landing.off_table[0, 0]:
        referee.change(ship, destroyed=True)
        referee.record(off_table_event(maneuver))
        return
    under = covered(referee.table, moved, moved.pose, Obstacle)
    if maneuver.backs_off or (under and not use_rules(referee, Permit.CLEAR_OF_OBSTACLES, ship)):
        referee.trigger(OVERLAPPED, ship)
    obstacles.set_off_mines(referee, ship)
    obstacles.resolve(referee, ship, maneuver.speed, under)
    referee.trigger(MOVED, ship)


def _record_overlap(referee: Referee, maneuver: Maneuver, picked: str | None) -> Ship:
    """Record and return the closest ship overlapped. The order may pick among ships that tie."""
    table, ranges = maneuver.table, maneuver.ranges_to_overlapped()
    tied = tuple(table.piece_set(Ship).pieces[i].id for i in (ranges <= ranges.min() + TOUCH).nonzero()[0])
    other = table.get(exactly(picked, table.pieces, "piece") if picked else tied[0], Ship)
    if other.id not in tied:
        referee.forbid(f"{other.id} is not the closest ship overlapped.", f"That is {listed(tied, 'or')}.")
    referee.record(overlap_event(maneuver, other, tied, bool(picked)))
    return other


def _deal_overlap_cards(referee: Referee, ship: Ship, other: Ship) -> None:
    """Each ship takes a facedown card, but if only one is a flotilla, only that one does."""
    pair = referee.now(ship), other
    hurt = [each.id for each in pair if each.card.flotilla] or [ship.id, other.id]
    ram = ShipOverlap(referee, *pair, True, {each.id: int(each.id in hurt) for each in pair}, set())
    referee.open(RAM, ship, ram)
    referee.open(RAM, other, replace(ram, ship=other, other=ram.ship, moving=False))
    shares = tuple((each, ram.cards[each.id], each.id in ram.faceup) for each in pair if ram.cards[each.id])
    referee.amend(lambda said: replace(said, text=f"{said.text} {_shares_text(shares)}"))
    for each, count, faceup in shares:
        damage.deal(referee, each, count, faceup=faceup, told=True)


def _shares_text(shares: tuple[tuple[Ship, int, bool], ...]) -> str:
    """Say who takes what, given each ship that takes cards, how many, and whether the first is faceup."""
    cards = {ship.id: _cards_text(count, faceup) for ship, count, faceup in shares}
    if len(shares) == 1:
        taker = shares[0][0]
        name = f"{taker.id}, a flotilla," if taker.card.flotilla else taker.id
        return f"Only {name} takes {cards[taker.id]}."
    if len(set(cards.values())) == 1:
        return f"Each takes {cards[shares[0][0].id]}."
    return (listed(f"{name} takes {share}" for name, share in cards.items()) or "Neither takes a card") + "."


def _cards_text(count: int, faceup: bool) -> str:
    if count == 1:
        return "a faceup card" if faceup else "a facedown card"
    return f"a faceup card and {count - 1} facedown" if faceup else f"{count} facedown cards"
