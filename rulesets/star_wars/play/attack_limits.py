"""How many attacks a ship has in an activation, and from which hull zones."""

from searoom.rulesets.star_wars.model import card_rules
from searoom.rulesets.star_wars.model.card_rules import Permit
from searoom.rulesets.star_wars.model.objectives import ADVANCED_GUNNERY
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.play.card_use import cards_of, use_rules
from searoom.rulesets.star_wars.play.referee import Referee


def may_attack_after_moving(table: GameTable, ship: Ship) -> bool:
    """Tell whether a card leaves a ship that has moved an attack to make or to go on with."""
    done = ship.activation
    has_one_left = done.squadrons_attacked or not done.attacked_after_moving
    return bool(done.maneuvers == 1 and has_one_left and card_rules.acting(Permit.ONE_ATTACK_AFTER_MOVING, table, ship))


def count_attack(
    referee: Referee, ship: Ship, defender: Ship | Squadron, zones: tuple[str, str], concentrates: bool
) -> None:
    """Enter an attack in a ship's activation, if there is room for it. `zones` are the attacker's and the target's."""
    done, zone = ship.activation, zones[0]
    late = use_rules(referee, Permit.ONE_ATTACK_AFTER_MOVING, ship)
    repeats = (zone, defender.id) in done.aims and referee.table.whole_game
    if repeats and (limits := use_rules(referee, Permit.ONE_ATTACK_PER_ZONE_AND_TARGET, ship)):
        referee.forbid(f"with {cards_of(limits)[0]}, {ship.id}'s {zone} zone cannot attack {defender.id} twice.")
    gunnery = referee.table.objective_card is ADVANCED_GUNNERY and ship.objective_ship
    if gunnery and repeats and ship.side == referee.table.first and (defender.id, zones) in done.lines_of_fire:
        referee.forbid(f"under Advanced Gunnery, the first player's {ship.id} cannot repeat a target from one zone.")

    on_squadron = isinstance(defender, Squadron)
    goes_on = done.squadrons_attacked and zone == done.aims[-1][0] and defender.id not in done.squadrons_attacked
    if on_squadron and use_rules(referee, Permit.EXTRA_ATTACK_ON_SQUADRON, ship):
        _count_extra_attack(referee, ship, ())
    elif on_squadron and use_rules(referee, Permit.EXTRA_ATTACK_ON_SQUADRONS, ship):
        _count_extra_attack(referee, ship, (defender.id,))
    elif on_squadron and goes_on:
        # For a card, each further squadron is a new attack, so only the last can open the zone to the next.
        referee.log(ship, squadrons_attacked=(*done.squadrons_attacked, defender.id), concentrated=concentrates)
    else:
        again = use_rules(referee, Permit.SECOND_ATTACK_FROM_ZONE, ship)
        if referee.table.whole_game:
            _check_number(referee, ship, cards_of(late))
        if referee.table.whole_game and not gunnery:
            _check_zone(referee, ship, zone, cards_of(again))
        referee.log(
            ship,
            attacks=(*done.attacks, zone),
            squadrons_attacked=(defender.id,) if on_squadron else (),
            attacked_after_moving=done.step == "moved",
            concentrated=concentrates,
        )
    referee.log(
        ship,
        targets=(*done.targets, defender.id),
        aims=(*done.aims, (zone, defender.id)),
        lines_of_fire=(*done.lines_of_fire, (defender.id, zones)),
    )


def _count_extra_attack(referee: Referee, ship: Ship, goes_on_from: tuple[str, ...]) -> None:
    if referee.table.whole_game and ship.activation.step == "moved":
        referee.forbid(f"{ship.id} has moved, so it is too late to attack.")
    referee.log(ship, squadrons_attacked=goes_on_from, attack_step_over=True)


def _check_number(referee: Referee, ship: Ship, late_cards: list[str]) -> None:
    """`late_cards` move one of the ship's attacks to after its first maneuver."""
    done, most = ship.activation, 3 if ship.card.size == "huge" else 2
    if done.step == "moved":
        if done.attacked_after_moving or not may_attack_after_moving(referee.table, ship):
            referee.forbid(
                f"{ship.id} has moved, so it is too late to attack.",
                "Demolisher allows one attack after the first maneuver, and none after a second.",
            )
    elif done.attack_step_over:
        referee.forbid(f"{ship.id} has made the attack that ends its Attack step.", "Put this attack before that one.")
    elif late_cards and done.attacks:
        referee.forbid(
            f"with {late_cards[0]}, {ship.id} has only one attack before it moves.", "Put this attack after its move."
        )
    if len(done.attacks) >= most:
        referee.forbid(f"{ship.id} has made {most} attacks, the most for one activation.")


def _check_zone(referee: Referee, ship: Ship, zone: str, repeating_cards: list[str]) -> None:
    """`repeating_cards` let an attack follow, from the same zone, one in which the ship concentrated fire."""
    done = ship.activation
    if zone in done.attacks and not (repeating_cards and done.concentrated and zone == done.attacks[-1]):
        before = "on the last squadron attacked" if done.squadrons_attacked[1:] else "in the attack before"
        needs = f'needs a concentrate fire command {before}: add concentrate = "dial" or "token" to that order.'
        fix = f"{repeating_cards[0]} {needs}" if repeating_cards else ""
        referee.forbid(f"{ship.id} has attacked from its {zone} zone, and each attack needs another zone.", fix)
