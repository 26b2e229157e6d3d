"""The form of an order."""

from typing import Annotated

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from searoom.rulesets.core.errors import IllegalOrder, ScenarioError
from searoom.rulesets.core.names import counted
from searoom.rulesets.dystopian_wars.model.dice import Faces
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.movement.navigation import Course, Sailing, plot, read_sailing
from searoom.rulesets.schema.fields import Count, Name, Whole
from searoom.rulesets.schema.spec import Spec


def _target(value: object) -> bool | str:
    if isinstance(value, bool):
        return value
    if not isinstance(value, str | int):
        raise ScenarioError("this is true, or the id of the ship to ram.")
    name = str(value).strip()[:100]
    return {"true": True, "yes": True, "false": False, "no": False, "": False}.get(name.lower(), name)


#: A count, for which true means 1.
Times = Annotated[Count, BeforeValidator(lambda value: int(value) if isinstance(value, bool) else value)]


class Order(Spec):
    ship: Name
    move: Annotated[Sailing, PlainValidator(read_sailing)]
    emergency: Times = 0
    ram: Annotated[bool | str, PlainValidator(_target)] = False
    card: Annotated[Whole, Field(ge=1, le=12)] | None = None
    dice: Faces | None = None
    hits: Count | None = None
    breaches: Count | None = None
    rally: Times = 0

    @model_validator(mode="after")
    def _one_roll(self) -> Order:
        if self.dice is not None and self.hits is not None:
            raise ScenarioError("dice and hits both state the roll.", "Keep one.")
        return self


def course_of(table: GameTable, order: Order) -> tuple[Ship, Course]:
    """The ship and its move. Raises IllegalOrder."""
    ship = table.ship(order.ship)
    if isinstance(order.ram, str) and not is_enemy(ship, target := table.get(order.ram, Ship)):
        raise IllegalOrder(f"{ship.id} can ram only an enemy, and {target.id} is not one.")
    if order.rally > 1 + ship.profile.actions:
        actions = counted(ship.profile.actions, "Action")
        raise IllegalOrder(f"a Rally removes 1 level, and 1 more for each unused Action. {ship.id} has {actions}.")
    return ship, plot(table, ship, order.move, order.emergency)
