"""The kinds of order, as a file writes them. Each is known by one of its keys."""

from collections.abc import Mapping
from typing import Annotated, Any, ClassVar, Literal

from pydantic import BeforeValidator, Field, PlainValidator

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.units import MM
from searoom.rulesets.schema.fields import Count, Degrees, Name, Point, Text, Whole, one_of
from searoom.rulesets.schema.order import OrderSpec
from searoom.rulesets.schema.spec import folded_keys, keys_of, unknown_key
from searoom.rulesets.star_wars.model.course import Clicks, Side, read_move
from searoom.rulesets.star_wars.model.state import CommandName, Few, Way, command_named
from searoom.rulesets.star_wars.play.attack_actions import NamedToken, Stated, read_stated, read_token
from searoom.rulesets.star_wars.play.dice import Die, read_die


def _one_or_more_points(value: object) -> object:
    return value if isinstance(value, list) and all(isinstance(point, list) for point in value) else [value]


def _flag_or_command(value: object) -> object:
    return value if isinstance(value, bool) else command_named(value)


def _flag_or_commands(value: object) -> object:
    return (
        value if isinstance(value, bool) else tuple(map(command_named, value if isinstance(value, list) else [value]))
    )


_Way = Annotated[Way, one_of(Way, "way to resolve a command")]
_Dice = Few[Annotated[Die, PlainValidator(read_die)]]
_Tokens = Few[Annotated[NamedToken, PlainValidator(read_token)]]
_Gather = Few[Annotated[Stated, PlainValidator(lambda text: read_stated(text, "gather"))]]
_Modify = Few[Annotated[Stated, PlainValidator(lambda text: read_stated(text, "modify"))]]
_Defend = Few[Annotated[Stated, PlainValidator(lambda text: read_stated(text, "defend"))]]
_Resolve = Few[Annotated[Stated, PlainValidator(lambda text: read_stated(text, "resolve"))]]
_Change = Annotated[Whole, Field(ge=-50, le=50)]
_Zone = Literal["front", "right", "rear", "left", "right-aux", "left-aux"]
_Payment = Literal["dial", "token", "card"]


class Order(OrderSpec):
    """Any order may settle the choices that come up on the way."""

    #: The keys whose every item must be used.
    LISTS: ClassVar[tuple[str, ...]] = ("choose", "discard", "add", "remove", "roll", "reroll", "reply")

    #: Optional cards to use, and other cards to leave out.
    use: Few[Name] = ()
    skip: Few[Name] = ()
    #: The faceup damage cards drawn.
    cards: Few[Name] = ()
    choose: Few[Name] = ()
    discard: Few[Name] = ()
    #: The hull zone for damage that names none.
    zone: Annotated[_Zone, one_of(_Zone, "hull zone")] | None = None


class PieceOrder(Order):
    """An order for one piece. Its key is `ship`, whatever the kind of piece."""

    ship: Name


class MoveOrder(PieceOrder):
    """A ship makes a maneuver."""

    move: Annotated[Clicks, PlainValidator(read_move)]
    tool: Annotated[Side, one_of(Side, "side")] | None = None
    navigate: _Way | None = None
    #: The speed on the dial afterwards, where the move does not show it.
    speed: Count | None = None
    #: Of ships tied for closest, the one that takes the card.
    rams: Name | None = None
    #: Where displaced squadrons go.
    place: dict[str, Point] = Field(default_factory=dict)
    #: The order in which the obstacles under the ship take effect.
    obstacles: Few[Name] = ()
    #: For mines.
    roll: _Dice | None = None


class AttackOrder(PieceOrder):
    """A ship or a squadron attacks the piece named in `attack`."""

    attack: Name
    source: Name | None = Field(None, alias="from")
    to: Name | None = None
    roll: _Dice | None = None
    #: The dice of a counter or a salvo.
    reply: _Dice | None = None
    concentrate: _Way | None = None
    reroll_first: bool = False
    #: Colours.
    add: Few[Name] | None = None
    remove: Few[Name] = ()
    reroll: _Dice | None = None
    #: What the players do in each step.
    gather: _Gather | None = None
    modify: _Modify | None = None
    lock: _Tokens | None = None
    defend: _Defend | None = None
    resolve: _Resolve | None = None
    #: The same, for a counter or a salvo.
    reply_gather: _Gather | None = None
    reply_modify: _Modify | None = None
    reply_lock: _Tokens | None = None
    reply_defend: _Defend | None = None
    reply_resolve: _Resolve | None = None


class MoveTo(PieceOrder):
    """A squadron, an obstacle or a token is moved to a point."""

    to: Point
    #: For an obstacle.
    heading: Degrees | None = None


class PlaceTargetingToken(PieceOrder):
    ignition: Point


class Dials(PieceOrder):
    """A ship's facedown command dials are set."""

    dials: Few[CommandName]


class Reveal(PieceOrder):
    """A ship turns over its top command dial."""

    reveal: Annotated[Literal[True] | CommandName, BeforeValidator(_flag_or_command)]
    #: The revealed dial, or the dials named, become tokens.
    token: Annotated[bool | Few[CommandName], BeforeValidator(_flag_or_commands)] = False
    #: The revealed dial is discarded for all raid tokens, or the command tokens named for those that match.
    clear_raid: Annotated[bool | Few[CommandName], BeforeValidator(_flag_or_commands)] = False


class Repair(PieceOrder):
    repair: _Way
    spend: Few[Name] | None = None


class SquadronCommand(PieceOrder):
    squadron: _Way


class Use(PieceOrder):
    """A card is played by itself, and not as part of another order."""

    use: Annotated[Few[Name], Field(min_length=1, max_length=1)]
    target: Few[Name] = ()
    #: Where the targets go, how an obstacle is turned, and where new tokens go.
    place: dict[str, Point] = Field(default_factory=dict)
    heading: Degrees | None = None
    at: Annotated[Few[Point], BeforeValidator(_one_or_more_points)] = ()
    speed: Count | None = None
    command: CommandName | None = None
    pay: Annotated[_Payment, one_of(_Payment, "payment")] | None = None


class Ready(PieceOrder):
    """An exhausted card is paid for, so that it can be used again."""

    ready: Name
    #: The token that pays for it.
    command: CommandName | None = None


class Deploy(PieceOrder):
    deploy: Point
    heading: Degrees | None = None
    speed: Count | None = None
    place: dict[str, Point] = Field(default_factory=dict)


class SetAside(PieceOrder):
    set_aside: Literal[True]


class NewToken(Order):
    new_token: Name
    at: Point


class Remove(PieceOrder):
    removed: Literal[True]


class PickUp(PieceOrder):
    pick_up: Name


class VictoryTokens(Order):
    victory_tokens: _Change
    side: Name


class ObjectiveShip(PieceOrder):
    objective_ship: Literal[True]


class Corona(Order):
    """The Solar Corona objective's edge of the table is chosen."""

    corona: Name


class Manual(PieceOrder):
    """The players change a piece by hand, for the reason in `manual`."""

    manual: Text
    speed: Count | None = None
    yaw: Annotated[Whole, Field(ge=0, le=8)] = 0
    dice: dict[Name, _Change] = Field(default_factory=dict)
    damage: _Change = 0
    shields: dict[Name, Count] = Field(default_factory=dict)
    tokens: Few[CommandName] | None = None
    raid: Few[CommandName] | None = None
    dials: Few[CommandName] | None = None
    defense: Annotated[_Tokens, Field(max_length=12)] | None = None
    activated: bool | None = None
    destroyed: bool | None = None
    at: Point | None = None
    heading: Degrees | None = None
    points: Annotated[Whole, Field(ge=-1000, le=1000)] = 0


class EndActivation(PieceOrder):
    end: Literal[True]


class Pass(Order):
    side: Name = Field(alias="pass")


class NextRound(Order):
    next: Annotated[Literal["round"], one_of(Literal["round"], "thing to move on to")]


KINDS: dict[str, type[Order]] = {
    "manual": Manual,
    "move": MoveOrder,
    "attack": AttackOrder,
    "deploy": Deploy,
    "to": MoveTo,
    "ignition": PlaceTargetingToken,
    "dials": Dials,
    "reveal": Reveal,
    "repair": Repair,
    "squadron": SquadronCommand,
    "set_aside": SetAside,
    "new_token": NewToken,
    "removed": Remove,
    "pick_up": PickUp,
    "victory_tokens": VictoryTokens,
    "objective_ship": ObjectiveShip,
    "corona": Corona,
    "ready": Ready,
    "end": EndActivation,
    "pass": Pass,
    "next": NextRound,
    "use": Use,
}


def read_order(data: Mapping[str, Any]) -> Order:
    keys = folded_keys(data)
    if kind := next((key for key in KINDS if key in keys), None):
        if second := (keys.keys() & KINDS.keys()) - keys_of(KINDS[kind]):
            raise ScenarioError(
                f"one order cannot hold both {kind} and {min(second)}.", "Give each its own [[orders]]."
            )
        return KINDS[kind].read(data, MM)
    known = {key for form in KINDS.values() for key in keys_of(form)}
    for key in keys:
        if key not in known:
            raise unknown_key(key, known)
    others = names.listed([key for key in KINDS if key != "move"], "or")
    raise ScenarioError("move is missing.", f"Add a line: move = ... Other kinds of order have {others}.")
