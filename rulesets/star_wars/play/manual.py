"""The manual order, for any card or keyword that is not modelled."""

from dataclasses import replace

from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.star_wars.model.pieces import Craft, Ship, Squadron
from searoom.rulesets.star_wars.model.state import Activation, DefenseToken, without
from searoom.rulesets.star_wars.play import commands, damage, placing
from searoom.rulesets.star_wars.play.facts import ChangedByHand
from searoom.rulesets.star_wars.play.forms import Manual
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.shooting import armament

_FOR_ANY = {"ship", "manual", "allow", "at", "heading"}
_FOR_CRAFT = _FOR_ANY | {"dice", "damage", "points", "defense", "activated", "destroyed"}


def adjust(referee: Referee, order: Manual) -> None:
    table = referee.table
    piece = table.pieces[names.exactly(order.ship, table.pieces, "piece")]
    if piece.destroyed and order.destroyed is not False:
        fix = "To bring it back, add destroyed = false." if isinstance(piece, Craft) else ""
        raise IllegalOrder(f"{piece.id} is out of play.", fix)
    if piece.aside and order.at is None:
        raise IllegalOrder(f"{piece.id} is out of play.", "To put it on the table, add at.")
    strays = order.model_fields_set - (_FOR_CRAFT if isinstance(piece, Craft) else _FOR_ANY)
    if strays and not isinstance(piece, Ship):
        raise IllegalOrder(f"{piece.id} has no {min(strays)} to adjust.")
    rule = "Manual: the players changed this themselves, and no rule was checked"
    if order.at is None and order.heading is None:
        referee.announce(ChangedByHand(piece.id, order.manual), rule)
    else:
        start = piece.pose
        heading = start.heading if order.heading is None else order.heading % 360
        end = Pose(start.at if order.at is None else order.at, heading)
        placing.check_room(table, replace(piece, pose=end), kinds=(Ship, Squadron) if piece.solid else ())
        referee.change(piece, pose=end, aside=False)
        referee.announce(ChangedByHand(piece.id, order.manual, end), rule)
        referee.amend(lambda said: replace(said, track=lambda: (end,) if piece.aside else (start, end)))
        referee.say(
            "It is put on the table." if piece.aside else f"It is moved {table.unit.text(abs(end.at - start.at))}."
        )
    if isinstance(piece, Craft):
        _bring_back(referee, piece)
        _adjust_craft(referee, piece, order)
    if isinstance(piece, Ship):
        _adjust_ship(referee, piece, order)
    elif isinstance(piece, Squadron):
        damage.damage_squadron(referee, piece, order.damage)
    if order.destroyed:
        referee.change(piece, destroyed=True)
        referee.say("It is destroyed.")


def _bring_back(referee: Referee, craft: Craft) -> None:
    if craft.destroyed:
        placing.check_room(referee.table, referee.now(craft))
        referee.change(craft, destroyed=False)
        referee.say("It is back in play.")


def _adjust_craft(referee: Referee, craft: Craft, order: Manual) -> None:
    if order.defense is not None:
        defense = tuple(DefenseToken(token.kind, bool(token.exhausted)) for token in order.defense)
        referee.change(craft, defense=defense)
        referee.say(f"Its defense tokens are {names.listed(map(str, defense)) or 'gone'}.")
    if order.activated is not None:
        if craft.id in (referee.table.active, referee.table.active_squadron) and referee.table.whole_game:
            raise IllegalOrder(f"{craft.id} is in the middle of its activation.", "End that first.")
        referee.change(craft, activated=order.activated)
        if not order.activated:
            referee.change(craft, activation=Activation())
        referee.say("It counts as activated." if order.activated else "It has yet to activate.")
    dice = dict(zip(armament.COLOURS, craft.pending.dice, strict=True))
    for typed, count in order.dice.items():
        colour = names.exactly(typed, dice, "colour")
        dice[colour] += count
        referee.say(f"Its next attack has {abs(count)} {'more' if count > 0 else 'fewer'} {colour} to roll.")
    if order.yaw:
        referee.say(f"Its next maneuver has {names.counted(order.yaw, 'more click')} of yaw.")
    yaw = min(craft.pending.yaw + order.yaw, 8)
    referee.change(craft, pending=craft.pending._replace(dice=tuple(dice.values()), yaw=yaw))
    if order.points:
        if not (player := referee.table.players.get(craft.side)):
            raise IllegalOrder(f"{craft.id} has no side to score points.")
        referee.change_player(craft.side, victory_points=player.victory_points + order.points)
        referee.say(f"{craft.side} scores {names.counted(order.points, 'point')}.")


def _adjust_ship(referee: Referee, ship: Ship, order: Manual) -> None:
    if order.speed is not None:
        if order.speed > len(ship.card.speed_chart):
            raise IllegalOrder(f"{names.with_article(ship.card.name)} has no speed {order.speed}.")
        referee.change(ship, speed=order.speed)
        referee.say(f"Its speed is {order.speed}.")
    for typed, count in order.shields.items():
        zone = names.exactly(typed, ship.shields, "hull zone")
        if count > ship.most_shields[zone]:
            referee.forbid(f"{ship.id}'s {zone} zone has at most {ship.most_shields[zone]} shields.")
        referee.change(ship, shields=frozendict(referee.now(ship).shields) | {zone: count})
        referee.say(f"Its {zone} zone has {names.counted(count, 'shield')}.")
    if order.dials is not None:
        if len(order.dials) > ship.card.command:
            raise IllegalOrder(f"with command {ship.card.command}, {ship.id} cannot have {len(order.dials)} dials.")
        referee.change(ship, dials=order.dials)
        referee.say("Its command dials are set again.")
    if order.raid is not None:
        referee.change(ship, raid=tuple(dict.fromkeys(order.raid)))
        referee.say(f"It has a raid token for {names.listed(referee.now(ship).raid) or 'no command'}.")
    if order.tokens is not None:
        referee.change(ship, tokens=())
        if ship.tokens or not order.tokens:
            referee.say("Its command tokens are cleared.")
        for command in order.tokens:
            commands.gain_token(referee, ship, command)
    for _ in range(min(-order.damage, ship.damage)):
        cards = damage.cards_on(referee.now(ship))[::-1]
        damage.discard(referee, ship, referee.pick("discard", cards, "The owner picks the card"))
    for _ in order.cards:
        damage.deal(referee, ship, faceup=True)
    if order.zone:
        damage.suffer(referee, ship, max(order.damage, 0))
    else:
        damage.deal(referee, ship, max(order.damage, 0))
    _discard_upgrades(referee, ship)


def _discard_upgrades(referee: Referee, ship: Ship) -> None:
    """Discard the upgrades among whatever is left in the order's `discard`."""
    for typed in list(referee.written("discard")):
        ship = referee.now(ship)
        if names.matches(typed, held := (*ship.upgrades, *ship.not_modelled)):
            card = names.choose(typed, held, "card")
            referee.written("discard").remove(typed)
            referee.change(
                ship,
                upgrades=without(ship.upgrades, card),
                not_modelled=without(ship.not_modelled, card),
                exhausted=without(ship.exhausted, card),
            )
            referee.say(f"It discards {card}.")
