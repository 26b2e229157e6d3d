"""What obstacles and mines do to a ship that ends a maneuver on or near them."""

from functools import partial

from searoom.geometry.collision.separation import separation
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import DefaultChoice, Event, Evidence, Explanation, Witness
from searoom.rulesets.star_wars.model import objectives, ruler
from searoom.rulesets.star_wars.model.card_rules import Permit
from searoom.rulesets.star_wars.model.facts import OnObstacle, SetOffMine
from searoom.rulesets.star_wars.model.objectives import (
    ASTEROID,
    DEBRIS,
    DUST,
    EXOGORTH,
    MINE,
    OBJECTIVE_TOKEN,
    PURRGIL,
    RIFT,
    STATION,
)
from searoom.rulesets.star_wars.model.pieces import GameTable, Marker, Obstacle, Ship, Squadron
from searoom.rulesets.star_wars.movement.margins import NearPiece
from searoom.rulesets.star_wars.play import damage, placing, scoring, tokens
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
MINEFIELDS_RULE = "Minefields: an objective token is a mine, and its first card is faceup if a die shows a crit"


def is_harmful(table: GameTable, ship: Ship, obstacle: Obstacle) -> bool:
    spared = table.objective_card.harmless_to_second if ship.side == table.second else ()
    return obstacle.type not in (STATION, DUST, *spared)


def repairs(table: GameTable, craft: Ship | Squadron, station: Obstacle) -> bool:
    """Tell whether a station repairs a piece that ends on it."""
    card = table.objective_card
    assaulted = card is objectives.STATION_ASSAULT and craft.side == table.first
    return not (station.wrecked or assaulted or card is objectives.CONTESTED_OUTPOST)


def mines(table: GameTable) -> list[Marker]:
    kinds = (MINE, OBJECTIVE_TOKEN) if table.objective_card is objectives.MINEFIELDS else (MINE,)
    return [marker for marker in table.all(Marker) if marker.type in kinds]


def resolve(referee: Referee, start: Ship, speed: int, under: list[Obstacle]) -> None:
    """Let the obstacles under a ship take effect. `start` is the ship before it moved."""
    table, ship = referee.table, referee.now(start)
    under = _in_owners_order(referee, ship, under)
    overlap = ObstacleOverlap(referee, ship, [each.id for each in under if is_harmful(table, ship, each)], {})
    for card in use_rules(referee, Permit.IGNORES_OBSTACLES, ship) if overlap.harmful else ():
        overlap.ignored.update(dict.fromkeys((obstacle.id for obstacle in under), card.rule.card))
    referee.open(OBSTACLES, ship, overlap)
    for obstacle in under:
        if referee.now(ship).destroyed:
            break
        fact, rule = OnObstacle(ship.id, obstacle.id), f"Obstacles: {RULES[obstacle.type]}"
        referee.record(Event(fact, rule, partial(_explain_obstacle, table, start, ship.pose, speed, obstacle)))
        if len(under) > 1 and obstacle is under[0] and not getattr(referee.order, "obstacles", ()):
            referee.note(
                DefaultChoice.of(f"The owner picks the order of obstacles; {obstacle.id} is first.", "obstacles")
            )
        if obstacle.id in overlap.ignored:
            referee.say(f"{overlap.ignored[obstacle.id]}: {ship.id} ignores it.")
            continue
        collect_token(referee, ship, obstacle)
        if obstacle.id in overlap.harmful:
            _do_harm(referee, referee.now(ship), obstacle.type)
        elif obstacle.type == STATION and repairs(table, ship, obstacle):
            if cards := damage.cards_on(referee.now(ship)):
                damage.discard(referee, ship, referee.pick("discard", cards, "The owner picks the card"))
        elif obstacle.type != DUST:
            referee.say(
                "It is destroyed, so it has no effect." if obstacle.wrecked else f"{table.objective}: it has no effect."
            )


def _in_owners_order(referee: Referee, ship: Ship, under: list[Obstacle]) -> list[Obstacle]:
    """Those that the order names come first. A station leads the rest, unless the card to discard is not yet dealt."""
    held = damage.cards_on(ship)
    repair_first = bool(held) and all(names.matches(typed, held) for typed in referee.order.discard[-1:])
    # A rift stops the ship, after which a purrgil does it no damage.
    rest = {o.id: o for o in sorted(under, key=lambda o: ((o.type == STATION) != repair_first, o.type != RIFT))}
    named = []
    for typed in referee.written("obstacles"):
        if (name := names.exactly(typed, referee.table.pieces, "piece")) not in rest:
            raise IllegalOrder(
                f"{name} is not an obstacle under {ship.id}, or is named twice.", "Take it out of obstacles."
            )
        named.append(rest.pop(name))
    return [*named, *rest.values()]


def collect_token(referee: Referee, craft: Ship | Squadron, obstacle: Obstacle) -> None:
    """Under some objectives, a piece that ends on an obstacle takes one objective token that lies on it."""
    table = referee.table
    if table.objective_card.tokens_on_obstacles and craft.side in table.players:
        for token in [token for token in tokens.carried_by(table, obstacle) if token.type == OBJECTIVE_TOKEN][:1]:
            referee.change(token, destroyed=True)
            referee.say(f"{table.objective}: {craft.id} takes {token.id}.")
            scoring.gain_tokens(referee, craft.side, 1)


def resolve_for_squadron(referee: Referee, squadron: Squadron) -> None:
    """Let the obstacles take effect on which a squadron has ended a move."""
    table, squadron = referee.table, referee.now(squadron)
    for obstacle in sorted(
        placing.under(table, squadron, Obstacle), key=lambda o: (o.type == STATION) != bool(squadron.damage)
    ):
        repaired = obstacle.type == STATION and repairs(table, squadron, obstacle)
        if table.objective_card is objectives.INFESTED_FIELDS:
            collect_token(referee, squadron, obstacle)
        if (repaired or obstacle.type == PURRGIL) and referee.now(squadron).in_play:
            referee.say(f"It ends on {obstacle.id} ({obstacle.type}).")
            damage.damage_squadron(referee, squadron, -1 if repaired else 1)


def _explain_obstacle(table: GameTable, ship: Ship, end: Pose, speed: int, obstacle: Obstacle) -> Explanation:
    approach = NearPiece.to(obstacle, table, ship, end, speed)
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


def _do_harm(referee: Referee, ship: Ship, kind: str) -> None:
    table = referee.table
    points = {DEBRIS: 2, PURRGIL: ship.speed, EXOGORTH: 1}.get(kind, 0)
    damage.suffer(referee, ship, points)
    if kind == ASTEROID:
        damage.deal(referee, ship, faceup=True)
    elif kind == RIFT:
        referee.change(ship, speed=0)
        referee.say(f"{ship.id}'s speed dial is set to 0.")
    if (
        table.objective_card is objectives.NAVIGATIONAL_HAZARDS
        and (points or kind == ASTEROID)
        and ship.side in table.players
    ):
        scoring.gain_tokens(referee, table.opponent(ship.side), 1)


def set_off_mines(referee: Referee, ship: Ship) -> None:
    """By a community ruling, mines go off even if an overlap has just destroyed the ship."""
    table, ship = referee.table, referee.now(ship)
    near = sorted((m for m in mines(table) if ruler.at(table, ship, m, "1")), key=lambda m: ruler.distance(ship, m))
    # The 1.5 rules speak of one mine, and the 1.6 rules of every one.
    spared = [mine for mine in near if mine.type == MINE][1:] if table.edition == "1.5" else []
    for mine in (mine for mine in near if mine not in spared):
        rule = MINE_RULE if mine.type == MINE else MINEFIELDS_RULE
        referee.record(Event(SetOffMine(ship.id, mine.id), rule, partial(_explain_mine, table, ship, mine)))
        referee.change(mine, destroyed=True)
        dice_source = DiceSource(referee)
        dice = [dice_source.roll("blue"), dice_source.roll("blue")]
        referee.say(f"It rolls {shown(dice)}.")
        faceup = mine.type != MINE and any(die.crit for die in dice)
        damage.deal(referee, ship, sum(die.damage(crits_count=True) for die in dice), faceup=faceup)
