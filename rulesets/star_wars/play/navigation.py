"""Determine Course: the speeds and yaw that a ship may use, and why a course is refused."""

from collections.abc import Collection
from copy import replace
from itertools import combinations
from typing import NamedTuple

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted, listed, with_article
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.star_wars.model import card_rules, ruler
from searoom.rulesets.star_wars.model.card_rules import Acting
from searoom.rulesets.star_wars.model.cards import YAW_MARKS
from searoom.rulesets.star_wars.model.course import SIDES, Clicks, Course, Side, move_text
from searoom.rulesets.star_wars.model.objectives import RIFT_AMBUSH
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.model.state import Activation, Way
from searoom.rulesets.star_wars.movement.allowance import NAVIGATE, Allowance, Leeway
from searoom.rulesets.star_wars.movement.course_changes import CountsAs, CourseChange, ExtraManeuver, May
from searoom.rulesets.star_wars.movement.tool import Courses, Tool
from searoom.rulesets.star_wars.play import commands

Navigate = Way
JOINTS, MOST_CLICKS = 4, 2


class CourseTerms(NamedTuple):
    """A Determine Course step: what the ship spends and uses on it, and what it may then plot."""

    navigate: Navigate | None
    #: The optional cards.
    use: tuple[str, ...]
    allowed: Allowance
    #: The rule that gives this maneuver, if it is an extra one.
    extra: Acting[ExtraManeuver] | None = None
    #: The rules that might change the course, and those that might change what the command counts as.
    offers: tuple[Acting, ...] = ()
    command_offers: tuple[Acting, ...] = ()


def extra_maneuver(table: GameTable, ship: Ship, use: Collection[str] = ()) -> Acting[ExtraManeuver] | None:
    """Find any rule that a ship's next maneuver comes from. In a whole game, a second one need not name its card."""
    implied = table.whole_game and table.active == ship.id and ship.activation.step == "moved"
    if not (use or implied):
        return None
    open_to_it = [each for each in card_rules.offered(ExtraManeuver, table, ship) if not each.unmet]
    named = [each for each in open_to_it if each.rule.card in use]
    return next(iter(named or (open_to_it if implied else ())), None)


def plot(
    table: GameTable,
    ship: Ship,
    navigate: Navigate | None,
    use: tuple[str, ...] = (),
    skip: Collection[str] = (),
    later: bool = False,
) -> CourseTerms:
    """Work out what the ship's next maneuver may be, or one in a `later` round, from a place that is not known."""
    rifts = [obstacle for obstacle in table.piece_set(Obstacle).pieces if obstacle.type == "gravity rift"]
    extra = None if later else extra_maneuver(table, ship, use)
    flung = extra and extra.rule.card == RIFT_AMBUSH.name
    slowed = ship.pending.slowed + sum(ruler.at(table, ship, rift, "1-2") for rift in rifts if not flung)
    if ship.activation.maneuvers and not extra and (ship.upgrades or table.cards):
        ship = replace(ship, activation=Activation())  # this maneuver belongs to its next activation

    way = None if extra else navigate
    command_offers = card_rules.offered(CountsAs, table, ship, command="navigate", way=way) if way else []
    for each in card_rules.chosen(command_offers, use, skip):
        way = each.rule.change.way
    allowed = Allowance(ship.card.speed_chart, ship.speed, (NAVIGATE[way],), slowed)
    if ship.pending.yaw:
        allowed = May(Leeway(yaw=ship.pending.yaw)).apply(allowed)
    if extra:
        chart = ((0,), *allowed.chart[1:]) if extra.rule.change.straight else allowed.chart
        allowed = allowed._replace(chart=chart, fixed_speed=1)
    offers = card_rules.offered(CourseChange, table, ship, way=way, extra=bool(extra), slowed=slowed)
    if later:
        offers = [each for each in offers if not any(condition.measure for condition in each.rule.when)]
    for each in card_rules.chosen(offers, use, skip):
        allowed = each.rule.change.apply(allowed)
    return CourseTerms(navigate, use, allowed, extra, tuple(offers), tuple(command_offers))


def plots(table: GameTable, ship: Ship, navigate: Navigate | None, later: bool = False) -> list[CourseTerms]:
    """List the ways to plot a maneuver: with no optional card, and then with each set of those that can act.

    A `later` maneuver uses no card that is exhausted by its use.
    """
    needed = () if later else tuple(commands.stand_ins(table, ship, "navigate", navigate)[:1])
    found = [plot(table, ship, navigate, needed, later=later)]
    offers = [each for each in (*found[0].command_offers, *found[0].offers) if not later or each.rule.cost != "exhaust"]
    cards = card_rules.usable(offers)
    if not later and not navigate and (ship.activation.maneuvers or (table.round == 1 and not table.begun)):
        cards += _extra_maneuver_cards(table, ship, found[0])
    for count in range(1, len(cards) + 1):
        for use in combinations(cards, count):
            each = plot(table, ship, navigate, needed + use, later=later)
            if each.allowed.limits and not unused_cards(each):
                found.append(each)
    return found


def _extra_maneuver_cards(table: GameTable, ship: Ship, usual: CourseTerms) -> list[str]:
    """Name the cards that would give an extra maneuver now, in place of the `usual` one."""
    offers = card_rules.offered(ExtraManeuver, table, ship)
    # Outside a whole game the rules trust that a ship has moved, but a preview should not.
    due = [each for each in offers if ship.activation.maneuvers or not each.rule.cost]
    return [card for card in card_rules.usable(due) if not (usual.extra and usual.extra.rule.card == card)]


def unused_cards(plotted: CourseTerms) -> dict[str, str]:
    """Give the cards in `use` that change courses but cannot change this one, each with the condition that fails."""
    offers = [*plotted.command_offers, *plotted.offers]
    acted = {each.rule.card for each in offers if not each.unmet}
    failed = [each for each in reversed(offers) if each.rule.card in plotted.use and each.rule.card not in acted]
    return {each.rule.card: each.unmet.text for each in failed if each.unmet}


def open_courses(tool: Tool, ways_to_plot: list[CourseTerms]) -> tuple[Courses, list[CourseTerms]]:
    """Give every course that some plots allow, and for each the first plot that does."""
    legal = [tool.legal(each.allowed.limits, each.allowed.in_place) for each in ways_to_plot]
    if len(legal) == 1:
        return legal[0], ways_to_plot * len(legal[0].courses)
    first: dict[Course, CourseTerms] = {}
    for each, courses in zip(ways_to_plot, legal, strict=True):
        for course in courses.courses:
            if any(course.clicks) or not course.in_place:
                first.setdefault(course, each)
    return tool.plot(tuple(first)), list(first.values())


def ways(table: GameTable, ship: Ship) -> tuple[Navigate | None, ...]:
    """List the values of `navigate` that are open to a ship for its next maneuver, starting with None."""
    return (None,) if extra_maneuver(table, ship) else (None, *commands.ways(table, ship, "navigate"))


def _way_to_allow(table: GameTable, ship: Ship, plotted: CourseTerms, clicks: Clicks) -> str:
    """Say which command or card would allow some clicks, if any would."""
    offered = ways(table, ship)
    for way in NAVIGATE:
        if way and way in offered and plot(table, ship, way, plotted.use).allowed.allows(clicks):
            verb = "write" if plotted.navigate else "add"
            return f'A navigate {commands.SPENT[way]} would allow that: {verb} navigate = "{way}".'
    for each in plots(table, ship, plotted.navigate):
        if each.use and each.allowed.allows(clicks):
            return f"{listed(each.use)} would allow that: name it in use."
    return ""


def check_clicks(table: GameTable, ship: Ship, plotted: CourseTerms, clicks: Clicks, waiver: Waiver) -> None:
    allowed, extra = plotted.allowed, plotted.extra.rule.card if plotted.extra else ""
    if extra and plotted.navigate:
        waiver.forbid(f"the navigate command is over before the {extra} maneuver, and adds nothing to it.")
    for unused, condition in unused_cards(plotted).items():
        waiver.forbid(f"{unused} acts only {condition}.", "Take it out of use.")
    if allowed.allows(clicks):
        return
    if waiver.reason and (len(clicks) > JOINTS or max(map(abs, clicks), default=0) > MOST_CLICKS):
        raise IllegalOrder(f"the maneuver tool has {JOINTS} joints, and each turns at most {MOST_CLICKS} clicks.")
    if allowed.in_place and (len(clicks) != 1 or not allowed.limits):
        raise IllegalOrder("a turn in place is made at speed 0, and has one joint.", 'Write one, like move = "R1".')
    speed, card, fix = len(clicks), ship.card, _way_to_allow(table, ship, plotted, clicks)
    speeds = sorted({len(limit) for limit in allowed.limits})
    if speed not in speeds:
        now, why = allowed.fixed_speed or allowed.speed, f" for {extra}" if extra else ""
        if allowed.slowed:
            why += f", slowed by {allowed.slowed}"
        waiver.forbid(
            f"{ship.id} is at speed {now}{why}, but this move has {counted(speed, 'joint')}"
            + (f", and its top speed is {len(card.speed_chart)}." if speed > len(card.speed_chart) else "."),
            fix
            or f"Give one click for each joint, at speed {listed(map(str, speeds), 'or')}."
            + (' Speed 0 is move = "".' if 0 in speeds else ""),
        )
        return
    column = allowed.chart[speed - 1]
    over = [joint for joint, (click, most) in enumerate(zip(clicks, column, strict=True), 1) if abs(click) > most]
    twice = " that far" if any(column[joint - 1] or abs(clicks[joint - 1]) > 1 for joint in over) else ""
    by_cards = ", as its cards leave it," if column != card.speed_chart[speed - 1] else ""
    waiver.forbid(
        f"{with_article(card.name)} at speed {speed} cannot click {listed(f'joint {joint}' for joint in over)}{twice} "
        f"(its chart{by_cards} is {' '.join(YAW_MARKS[most] for most in column)}).",
        fix or "A navigate dial adds one click to one joint, and no joint goes past two.",
    )


def choose_side(
    table: GameTable,
    ship: Ship,
    tool: Tool,
    clicks: Clicks,
    stated: Side | None,
    waiver: Waiver,
    in_place: bool = False,
) -> Course:
    """The ship may not cover the tool. If either side is clear and they differ, the order must say which."""
    both = tuple(Course(clicks, side, in_place) for side in SIDES)
    clear = [Course(clicks, side, in_place) for side in tool.open_sides(clicks, in_place)]
    move = move_text(clicks)
    if not clear:
        waiver.forbid(f'on "{move}", {ship.id} would cover the tool on either side.', "Plot another course.")
    if stated and Course(clicks, stated, in_place) not in clear:
        waiver.forbid(
            f'on "{move}", {ship.id} would cover the tool if the tool were on its {stated}.',
            f'Use the other side: tool = "{clear[0].side}".' if clear else "",
        )
    if not stated and len(clear) == 2:
        right, left = ship.pose.then(tool.stops(both).ravel()).at.tolist()
        if abs(right - left) > TOUCH:
            raise IllegalOrder(
                f'"{move}" can be flown with the tool on either side, '
                f"and the ends are {table.unit.text(abs(right - left))} apart.",
                'Say which was used: add tool = "left" or tool = "right".',
            )
    return Course(clicks, stated or (clear or both)[0].side, in_place)
