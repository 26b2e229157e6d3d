"""The raid tokens that two cards give, besides what they change in geometry."""

from collections.abc import Iterator

from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.table import enemies
from searoom.rulesets.star_wars.cards import conditions as only
from searoom.rulesets.star_wars.cards.conditions import ENEMY_SHIPS
from searoom.rulesets.star_wars.model import ruler
from searoom.rulesets.star_wars.model.card_rules import Condition
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.play import commands
from searoom.rulesets.star_wars.play.forms import Use
from searoom.rulesets.star_wars.play.reactions import Happened, sets_off
from searoom.rulesets.star_wars.play.referee import Referee
from searoom.rulesets.star_wars.play.windows import action


def _lost_adepts(table: GameTable, ship: Ship) -> list[Squadron]:
    lost = [piece for piece in table.pieces.values() if isinstance(piece, Squadron) and piece.destroyed]
    return [squadron for squadron in lost if squadron.has("adept") and not enemies(ship, squadron)]


NEAR_LOST_ADEPT = Condition(
    "at distance 1-2 of a friendly Adept squadron that is destroyed",
    lambda now: any(ruler.at(now.table, lost, now.piece, "1-2") for lost in _lost_adepts(now.table, now.bearer)),
)


@sets_off("Hot Landing")
def adept_destroyed(happened: Happened, ship: Ship) -> Iterator[str]:
    table = happened.after
    for lost in _lost_adepts(table, ship):
        if not happened.before.pieces[lost.id].destroyed:
            yield from (foe.id for foe in table.all(Ship) if enemies(ship, foe) and ruler.at(table, lost, foe, "1-2"))


@action("Hot Landing", "reaction", on=(*ENEMY_SHIPS, NEAR_LOST_ADEPT), asks="command", in_force=True)
@action(
    "Iden Versio", "squadron command", "discard", on=(*ENEMY_SHIPS, only.at("close")), asks="command", in_force=True
)
def give_raid_token(referee: Referee, ship: Ship, order: Use) -> None:
    if not order.command:
        raise IllegalOrder(f"{referee.card} gives a raid token for one command.", 'Name it, like command = "repair".')
    commands.gain_raid_token(referee, referee.table.get(order.target[0], Ship), order.command)
