"""Upgrade cards that act on maneuvers, in the order in which they act."""

from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.cards.upgrades import LEIA
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.cards import SIZES
from searoom.rulesets.star_wars.model.pieces import Obstacle, Ship
from searoom.rulesets.star_wars.movement.allowance import Leeway
from searoom.rulesets.star_wars.play import actions, damage
from searoom.rulesets.star_wars.play import windows as when
from searoom.rulesets.star_wars.play.card_effects import FLEET_WIDE
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.navigation import COURSE, FOLLOW_UP, FollowUp, Plot
from searoom.rulesets.star_wars.play.referee import Bearer, Referee
from searoom.rulesets.star_wars.play.windows import ObstacleOverlap, Ram, action

FLEET_WIDE.update({"General Madine", "Moff Jerjerrod", "Admiral Ozzel (commander)"})


@action("G-8 Experimental Projector", "enemy course", "exhaust", enemy_at="1-5")
def g8(referee: Referee, ship: Ship, order: Use) -> None:
    target = referee.table.get(order.target or "", Ship)
    referee.change(target, pending=target.pending._replace(slowed=target.pending.slowed + 1))
    referee.say(f"{target.id}'s next maneuver is 1 slower than its dial.")


@COURSE(LEIA, optional=True)
def as_dial_and_token(plot: Plot) -> None:
    if plot.navigate == "dial":
        plot.navigate = "both"
        plot.gain(Leeway(speed=1))


@COURSE("Nav Team")
def nav_team(plot: Plot) -> None:
    if plot.navigate in ("token", "both"):
        plot.gain(Leeway(), Leeway(speed=-1, yaw=1))


@COURSE("General Madine")
def madine(plot: Plot) -> None:
    if plot.table.edition == "1.5":
        plot.gain(Leeway(yaw=int(plot.navigate in ("dial", "both"))))
        if plot.navigate in ("token", "both"):
            plot.gain(Leeway(speed=1), Leeway(yaw=1))
    elif not plot.extra:
        plot.gain(Leeway(yaw=1))


@when.COURSE_SET("General Madine")
def madine_assumed(on: Bearer) -> None:
    if on.referee.table.edition == "1.5" and "navigate" in on.ship.activation.resolved:
        on.referee.note("The older Madine is assumed to give a token one more step of speed or click of yaw.")


@COURSE("Entrapment Formation!", "Admiral Ozzel (commander)")
def one_step_of_speed(plot: Plot) -> None:
    plot.gain(Leeway(speed=1))


@COURSE("Take Evasive Action!")
def take_evasive_action(plot: Plot) -> None:
    plot.gain(Leeway(last_yaw=1))


@COURSE("Swift Return")
def swift_return(plot: Plot) -> None:
    if any(ruler.at(plot.table, plot.ship, obstacle, "1-2") for obstacle in plot.table.all(Obstacle)):
        plot.gain(Leeway(speed=1), Leeway(yaw=1))


@COURSE("Harrow")
def harrow(plot: Plot) -> None:
    plot.chart = ((2,), *plot.chart[1:])


@COURSE("Moff Jerjerrod", optional=True)
def jerjerrod(plot: Plot) -> None:
    plot.chart = tuple((2, *column[1:]) for column in plot.chart)


@when.COURSE_SET("Moff Jerjerrod", optional=True)
def jerjerrod_price(on: Bearer) -> None:
    damage.suffer(on.referee, on.ship, 1)


@when.RAM("Hardened Bulkheads")
def hardened_bulkheads(ram: Ram) -> None:
    if ram.cards[ram.ship.id] and SIZES.index(ram.other.card.size) < SIZES.index(ram.ship.card.size):
        ram.cards[ram.ship.id] -= 1
        ram.referee.say(f"{ram.ship.id} takes no card after all.")


@when.RAM("Garel's Honor", "Eclipse")
def faceup_ram(ram: Ram) -> None:
    acts = ram.moving == (ram.referee.card == "Garel's Honor")
    if acts and enemies(ram.ship, ram.other) and ram.cards[ram.other.id]:
        ram.faceup.add(ram.other.id)
        ram.referee.say(f"{ram.other.id}'s card is faceup instead.")


@when.RAM("Admiral Montferrat")
def montferrat_lost(ram: Ram) -> None:
    if ram.moving:
        actions.pay(ram.referee, ram.ship, "Admiral Montferrat", "discard")


@when.OBSTACLES("Jaina's Light")
def ignore_obstacles(overlap: ObstacleOverlap) -> None:
    overlap.ignored.update(dict.fromkeys(overlap.harmful, overlap.referee.card))


@when.OBSTACLES("Chart Officer", optional=True)
def chart_officer(overlap: ObstacleOverlap) -> None:
    ignore_obstacles(overlap)
    actions.pay(overlap.referee, overlap.ship, "Chart Officer", "discard")


@FOLLOW_UP("Demolisher")
def demolisher(after: FollowUp) -> None:
    done = after.ship.activation
    if done.maneuvers == 1 and (done.squadrons_attacked or (len(done.attacks) < 2 and not done.attacked_after_moving)):
        after.attack = "Demolisher"


@FOLLOW_UP("Engine Techs")
def engine_techs(after: FollowUp) -> None:
    if after.navigated and not after.ship.activation.overlapped:
        after.maneuvers["Engine Techs"] = True


@FOLLOW_UP("Quantum Storm")
def quantum_storm(after: FollowUp) -> None:
    if after.navigated:
        after.maneuvers["Quantum Storm"] = False
