"""Faceup damage cards. Those that forbid a token or a shield are in the rules for tokens and shields."""

from searoom.rulesets.star_wars.model.pieces import Ship
from searoom.rulesets.star_wars.model.state import COMMANDS
from searoom.rulesets.star_wars.play import commands, damage, defense
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.attack import Attack
from searoom.rulesets.star_wars.play.referee import Bearer
from searoom.rulesets.star_wars.play.windows import Resolution


@when.DEALT("Comm Noise")
def comm_noise(on: Bearer) -> None:
    choice = on.referee.pick(
        "choose", ["slow", *COMMANDS, "none"], 'The opponent picks "slow", a command for the top dial, or "none"'
    )
    if command := next((command for command in COMMANDS if command == choice), None):
        commands.reset_top_dial(on.referee, on.ship, command)
    elif choice == "slow" and on.ship.speed:
        on.referee.change(on.ship, speed=on.ship.speed - 1)
        on.referee.say(f"{on.id} slows to speed {on.ship.speed}.")


@when.DEALT("Injured Crew")
def injured_crew(on: Bearer) -> None:
    if on.ship.defense:
        defense.discard_one(on.referee, on.ship)


@when.DEALT("Life Support Failure")
def life_support_failure(on: Bearer) -> None:
    on.referee.change(on.ship, tokens=())


@when.DEALT("Projector Misaligned")
def projector_misaligned(on: Bearer) -> None:
    shields = on.ship.shields
    if most := max(shields.values()):
        zone = on.referee.pick("choose", [z for z in shields if shields[z] == most], "The owner breaks the tie")
        damage.suffer(on.referee, on.ship, most, zone)


@when.DEALT("Shield Failure")
def shield_failure(on: Bearer) -> None:
    zones = [zone for zone in reversed(damage.best_shielded(on.ship)) if on.ship.shields[zone]]
    for _ in zones[:2]:
        if (zone := on.referee.pick("choose", [*zones, "none"], 'The opponent picks a zone, or "none"')) == "none":
            break
        zones.remove(zone)
        damage.suffer(on.referee, on.ship, 1, zone)


@when.DEALT("Structural Damage")
def structural_damage(on: Bearer) -> None:
    damage.deal(on.referee, on.ship)


@when.BEFORE_REVEAL("Crew Panic")
def crew_panic(on: Bearer) -> None:
    if on.ship.activation.step == "revealed":
        return
    if on.referee.pick("choose", ["damage", "dial"], "The owner picks the damage or losing the dial") == "damage":
        damage.suffer(on.referee, on.ship, 1)
    else:
        on.referee.change(on.ship, dials=on.ship.dials[1:])
        on.referee.log(on.ship, step="revealed")
        on.referee.say(f"{on.id} discards its top dial.")


@when.COMMAND("Power Failure")
def power_failure(command: Resolution) -> None:
    if command.command == "repair":
        command.engineering //= 2
        command.referee.say(f"Its engineering value is {command.engineering}.")


@when.GATHER("Blinded Gunners")
def blinded_gunners(attack: Attack) -> None:
    attack.accuracies = False


@when.GATHER("Targeter Disruption")
def targeter_disruption(attack: Attack) -> None:
    attack.critical = False


@when.GATHER("Damaged Munitions")
def damaged_munitions(attack: Attack) -> None:
    if attack.on_ship:
        attack.removals.append(attack.referee.card)


@when.GATHER("Point-Defense Failure")
def point_defense_failure(attack: Attack) -> None:
    if not attack.on_ship:
        attack.removals.append(attack.referee.card)


def _forbid(attack: Attack, holds: bool, what: str) -> None:
    if holds and attack.kind == "attack":
        attack.referee.forbid(f"with {attack.referee.card}, {attack.attacker.id} cannot {what}.")
    elif holds:
        attack.pool.clear()
        attack.referee.say(f"{attack.attacker.id} cannot {what}.")


@when.GATHER("Coolant Discharge")
def coolant_discharge(attack: Attack) -> None:
    table = attack.referee.table
    done = attack.attacker.activation
    on_ships = sum(isinstance(table.pieces[target], Ship) for target in done.targets + done.salvos)
    _forbid(attack, table.whole_game and attack.on_ship and on_ships > 1, "attack ships twice in a round")


@when.SPEED_CHANGED("Thruster Fissure")
def thruster_fissure(on: Bearer) -> None:
    damage.suffer(on.referee, on.ship, 1)


@when.OVERLAPPED("Damaged Controls")
def damaged_controls(on: Bearer) -> None:
    damage.deal(on.referee, on.ship)
    on.referee.note("By a community ruling, Damaged Controls acts once, after the overlap and before any obstacle.")


@when.MOVED("Ruptured Engine")
def ruptured_engine(on: Bearer) -> None:
    if on.ship.speed > 1:
        damage.suffer(on.referee, on.ship, 1)
