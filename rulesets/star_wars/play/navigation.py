"""Determine Course: the speeds and yaw that a ship may use, and why a course is refused."""

from collections.abc import Collection
from dataclasses import dataclass, field

from searoom.geometry.plane import TOUCH
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.names import counted, listed
from searoom.rulesets.core.waiver import Waiver
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.cards import YAW_MARKS, SpeedChart
from searoom.rulesets.star_wars.model.course import SIDES, Clicks, Course, Side, move_text
from searoom.rulesets.star_wars.model.pieces import GameTable, Obstacle, Ship
from searoom.rulesets.star_wars.model.state import Way
from searoom.rulesets.star_wars.movement.allowance import NAVIGATE, Allowance, Leeway
from searoom.rulesets.star_wars.movement.tool import Tool
from searoom.rulesets.star_wars.play import commands
from searoom.rulesets.star_wars.play.card_effects import Window

Navigate = Way
JOINTS, MOST_CLICKS = 4, 2
EXTRA_MANEUVERS = "Engine Techs needs a navigate command to have been resolved, and no ship overlapped."


@dataclass
class Plot:
    """A Determine Course step, for cards to change."""

    table: GameTable
    ship: Ship
    navigate: Navigate | None
    #: The card that gives this maneuver, if it is an extra one.
    extra: str
    chart: SpeedChart
    leeways: tuple[Leeway, ...]
    slowed: int

    def gain(self, *either: Leeway) -> None:
        self.leeways = tuple(dict.fromkeys(had.plus(gift) for had in self.leeways for gift in either))


@dataclass
class FollowUp:
    """What cards let a ship do outside the usual steps of its activation."""

    table: GameTable
    ship: Ship
    #: The card that allows an attack.
    attack: str = ""
    #: For each card that allows a speed-1 maneuver, whether that may turn.
    maneuvers: dict[str, bool] = field(default_factory=dict)

    @property
    def navigated(self) -> bool:
        """The ship has just moved, with a navigate command. Outside a whole game, that move need not be in the file."""
        done = self.ship.activation
        if self.table.whole_game:
            return self.table.active == self.ship.id and "navigate" in done.resolved
        return "navigate" in done.resolved or not done.maneuvers

    def __bool__(self) -> bool:
        return bool(self.attack or self.maneuvers)


COURSE: Window[Plot] = Window()
FOLLOW_UP: Window[FollowUp] = Window()


def follow_up(table: GameTable, ship: Ship) -> FollowUp:
    options = FollowUp(table, ship)
    for effect in FOLLOW_UP.acting(table, ship):
        effect.act(options)
    return options


def extra_maneuver(table: GameTable, ship: Ship, use: Collection[str] = ()) -> str:
    """Name any card that a ship's next maneuver comes from. In a whole game, a second one need not name it."""
    implied = table.whole_game and table.active == ship.id and ship.activation.step == "moved"
    cards = follow_up(table, ship).maneuvers if use or implied else {}
    return next((card for card in cards if card in use), next(iter(cards), "") if implied else "")


def allowance(table: GameTable, ship: Ship, navigate: Navigate | None, use: Collection[str] = ()) -> Allowance:
    """Work out what the ship's next maneuver may be. `use` names the optional cards that it uses."""
    rifts = [obstacle for obstacle in table.piece_set(Obstacle).pieces if obstacle.type == "gravity rift"]
    slowed = ship.pending.slowed + sum(ruler.at(table, ship, rift, "1-2") for rift in rifts)
    effects, extra = COURSE.acting(table, ship, use), extra_maneuver(table, ship, use)
    if not (effects or extra or ship.pending.yaw):
        return Allowance(ship.card.speed_chart, ship.speed, (NAVIGATE[navigate],), slowed)
    plot = Plot(
        table, ship, None if extra else navigate, extra, ship.card.speed_chart, (Leeway(yaw=ship.pending.yaw),), slowed
    )
    plot.gain(NAVIGATE[plot.navigate])
    for effect in effects:
        effect.act(plot)
    if not extra:
        return Allowance(plot.chart, ship.speed, plot.leeways, slowed)
    if not follow_up(table, ship).maneuvers[extra]:
        return Allowance(((0,),), 1, slowed=slowed)
    return Allowance(plot.chart, 1, tuple(leeway._replace(speed=0) for leeway in plot.leeways), slowed)


def ways(table: GameTable, ship: Ship) -> tuple[Navigate | None, ...]:
    """List the values of `navigate` that are open to a ship for its next maneuver, starting with None."""
    return (None,) if extra_maneuver(table, ship) else (None, *commands.ways(table, ship, "navigate"))


def check_clicks(
    table: GameTable, ship: Ship, clicks: Clicks, navigate: Navigate | None, use: Collection[str], waiver: Waiver
) -> None:
    allowed, extra = allowance(table, ship, navigate, use), extra_maneuver(table, ship, use)
    if extra and navigate:
        waiver.forbid(f"the navigate command is over before the {extra} maneuver, and adds nothing to it.")
    if allowed.allows(clicks):
        return
    if waiver.reason and (len(clicks) > JOINTS or max(map(abs, clicks), default=0) > MOST_CLICKS):
        raise IllegalOrder(f"the maneuver tool has {JOINTS} joints, and each turns at most {MOST_CLICKS} clicks.")
    speed, card, offered = len(clicks), ship.card, ways(table, ship)
    better = next((w for w in NAVIGATE if w in offered and allowance(table, ship, w, use).allows(clicks)), None)
    fix = better and (
        f'A navigate {commands.SPENT[better]} would allow that: {"write" if navigate else "add"} navigate = "{better}".'
    )
    speeds = sorted({len(limit) for limit in allowed.limits})
    if speed not in speeds:
        why = f" for {extra}" if extra else ""
        if allowed.slowed:
            why += f", slowed by {allowed.slowed}"
        waiver.forbid(
            f"{ship.id} is at speed {allowed.speed}{why}, but this move has {counted(speed, 'joint')}"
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
        f"a {card.name} at speed {speed} cannot click {listed(f'joint {joint}' for joint in over)}{twice} "
        f"(its chart{by_cards} is {' '.join(YAW_MARKS[most] for most in column)}).",
        fix or "A navigate dial adds one click to one joint, and no joint goes past two.",
    )


def choose_side(
    table: GameTable, ship: Ship, tool: Tool, clicks: Clicks, stated: Side | None, waiver: Waiver
) -> Course:
    """The ship may not cover the tool. If either side is clear and they differ, the order must say which."""
    both = tuple(Course(clicks, side) for side in SIDES)
    clear = [Course(clicks, side) for side in tool.open_sides(clicks)]
    move = move_text(clicks)
    if not clear:
        waiver.forbid(f'on "{move}", {ship.id} would cover the tool on either side.', "Plot another course.")
    if stated and Course(clicks, stated) not in clear:
        waiver.forbid(
            f'on "{move}", {ship.id} would cover the tool if the tool were on its {stated}.',
            f'Use the other side: tool = "{clear[0].side}".',
        )
    if not stated and len(clear) == 2:
        right, left = ship.pose.then(tool.stops(both).ravel()).at.tolist()
        if abs(right - left) > TOUCH:
            raise IllegalOrder(
                f'"{move}" can be flown with the tool on either side, '
                f"and the ends are {table.unit.text(abs(right - left))} apart.",
                'Say which was used: add tool = "left" or tool = "right".',
            )
    return Course(clicks, stated or (clear or both)[0].side)
