"""What obstacles and mines do to a ship that ends a maneuver on or near them."""

from functools import partial

from searoom.geometry.collision.separation import separation
from searoom.geometry.pose import Pose
from searoom.rulesets.core.events import Event, Evidence, Explanation, Witness
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Permit
from searoom.rulesets.star_wars.model.facts import OnObstacle, SetOffMine
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship
from searoom.rulesets.star_wars.movement.margins import Approach
from searoom.rulesets.star_wars.play import damage
from searoom.rulesets.star_wars.play.card_use import use_rules
from searoom.rulesets.star_wars.play.dice import shown
from searoom.rulesets.star_wars.play.dice_source import DiceSource
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import OBSTACLES, ObstacleOverlap

RULES = {
    "asteroid": "an asteroid field deals one faceup card",
    "debris": "a debris field does 2 damage to one hull zone",
    "station": "a station may repair one damage card",
    "dust field": "a dust field does no harm",
    "gravity rift": "a gravity rift sets the speed dial to 0",
    "purrgil": "a purrgil does damage equal to the ship's speed",
    "exogorth": "an exogorth does 1 damage",
}
MINE_RULE = "Proximity Mines: a ship that ends at distance 1 takes a card for each hit or crit on 2 blue dice"
HARMLESS = ("station", "dust field")
MINE, OBJECTIVE_TOKEN = MARKERS = ("proximity mine", "objective token")


def resolve(referee: Referee, start: Ship, speed: int, under: list[Obstacle]) -> None:
    """Let the obstacles under a ship take effect. `start` is the ship before it moved."""
    table, ship = referee.table, referee.now(start)
    # The owner picks the order, and would repair first if there is anything to repair, and last if not.
    under = sorted(under, key=lambda obstacle: (obstacle.type == "station") != bool(ship.damage))
    terrain = ObstacleOverlap(referee, ship, [obstacle.id for obstacle in under if obstacle.type not in HARMLESS], {})
    for each in use_rules(referee, Permit.IGNORES_OBSTACLES, ship) if terrain.harmful else ():
        terrain.ignored.update(dict.fromkeys((obstacle.id for obstacle in under), each.rule.card))
    referee.open(OBSTACLES, ship, terrain)
    for obstacle in under:
        if referee.now(ship).destroyed:
            break
        fact, rule = OnObstacle(ship.id, obstacle.id), f"Obstacles: {RULES[obstacle.type]}"
        referee.record(Event(fact, rule, partial(_explain_obstacle, table, start, ship.pose, speed, obstacle)))
        if card := terrain.ignored.get(obstacle.id):
            referee.say(f"{card}: {ship.id} ignores it.")
        else:
            _take_effect(referee, referee.now(ship), obstacle.type)


def _explain_obstacle(table: GameTable, ship: Ship, end: Pose, speed: int, obstacle: Obstacle) -> Explanation:
    approach = Approach.to(obstacle, table, ship, end, speed)
    text = f"{ship.id} ends on {obstacle.id} ({obstacle.type}) by {table.unit.text(approach.margin)}."
    return Explanation(text, approach.evidence())


def _explain_mine(table: GameTable, ship: Ship, mine: Marker) -> Explanation:
    gap, on_ship, on_mine = separation(ship.base, ship.pose, mine.outline, mine.pose)
    margin, line = max(table.parameters["distance_1"] - gap, 0), (on_ship, on_mine)
    return Explanation(
        f"{ship.id} ends {table.unit.text(max(gap, 0))} from {mine.id}, which explodes.",
        Evidence(margin, Witness(line)),
        assumed=table.parameters.assumed("token_diameter"),
    )


def _take_effect(referee: Referee, ship: Ship, kind: str) -> None:
    damage.suffer(referee, ship, {"debris": 2, "purrgil": ship.speed, "exogorth": 1}.get(kind, 0))
    if kind == "asteroid":
        damage.deal(referee, ship, faceup=True)
    elif kind == "station" and ship.damage:
        damage.discard(referee, ship, referee.pick("discard", damage.cards_on(ship), "The owner picks the card"))
    elif kind == "gravity rift":
        referee.change(ship, speed=0)
        referee.say(f"{ship.id}'s speed dial is set to 0.")


def set_off_mines(referee: Referee, ship: Ship) -> None:
    table, ship = referee.table, referee.now(ship)
    near = [m for m in table.all(Marker) if m.type == MINE and ruler.at(table, ship, m, "1")]
    # The 1.5 rules speak of one mine, and the 1.6 rules of every one.
    for mine in sorted(near, key=lambda mine: ruler.distance(ship, mine))[: 1 if table.edition == "1.5" else None]:
        if referee.now(ship).destroyed:
            break
        referee.record(Event(SetOffMine(ship.id, mine.id), MINE_RULE, partial(_explain_mine, table, ship, mine)))
        referee.change(mine, destroyed=True)
        dice_source = DiceSource(referee)
        dice = [dice_source.roll("blue"), dice_source.roll("blue")]
        referee.say(f"It rolls {shown(dice)}.")
        damage.deal(referee, ship, sum(die.damage(crits_count=True) for die in dice))
