"""A Star Wars: Armada scenario from one or two fleet lists."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import MM
from searoom.rulesets.star_wars.fleets.fleet_list import Entry, FleetList
from searoom.rulesets.star_wars.fleets.formation import formation
from searoom.rulesets.star_wars.game import GAME
from searoom.rulesets.star_wars.model.cards import PARAMETERS, ShipCard, ShipCardSpec, data, ship_card
from searoom.rulesets.star_wars.setup import USUAL_TABLE
from searoom.scenarios.file.starter import (
    comment,
    document,
    entry,
    fresh_seed,
    head,
    keys,
    numbered,
    point,
    slug,
    switched_off,
    top_keys,
)

#: What players call a chassis, where that is shorter than its name.
_NICKNAMES = {
    "imperial": "isd",
    "super-star-destroyer": "ssd",
    "assault-frigate": "frigate",
    "mc80-home-one": "mc80",
    "mc80-liberty": "mc80",
    "modified-pelta": "pelta",
    "nebulon-b": "nebulon",
}
_SPEED = 2


def muster(fleets: Sequence[FleetList], title: str = "", table: complex | None = None, whole_game: bool = False) -> str:
    """The first fleet deploys at the bottom edge and the second at the top. Raises ScenarioError."""
    if len(fleets) > 2:
        raise ScenarioError(f"a table takes one or two fleet lists, and {len(fleets)} were given.")
    if whole_game and len(fleets) < 2:
        raise ScenarioError("a whole game needs two fleet lists.")
    sides = sides_of(fleets)
    title = title or " against ".join(fleet.name or side for fleet, side in zip(fleets, sides, strict=True))
    blocks = [head(GAME, top_keys(GAME, title, table))]
    if len(fleets) == 2:
        blocks.append(_whole_game(fleets, sides, whole_game))
    ids = numbered([_stem(piece) for fleet in fleets for piece in _pieces(fleet)])
    unused_ids = iter(ids)
    for i, (fleet, side) in enumerate(zip(fleets, sides, strict=True)):
        with located(fleet.name or side):
            blocks += [_fleet(fleet, side), *_deployed(fleet, side, unused_ids, table or USUAL_TABLE, far=i == 1)]
    rock = {"id": "rock", "type": "asteroid", "shape": "asteroid-big", "at": point(GAME, (table or USUAL_TABLE) / 2)}
    dials = ["navigate"] * _ship_card(_pieces(fleets[0])[0]).command
    order = {"ship": ids[0], "dials": dials} if whole_game else {"ship": ids[0], "move": "0 0"}
    blocks += [
        comment("Add the obstacles as they lie. For their shapes, run: searoom ships asteroid")
        + f"\n{switched_off(entry('obstacles', rock))}",
        comment("Then add orders. For all of a ship's moves, run: searoom preview FILE SHIP")
        + f"\n{switched_off(entry('orders', order))}",
    ]
    return document(*blocks)


def sides_of(fleets: Sequence[FleetList]) -> list[str]:
    return numbered([fleet.faction or "fleet" for fleet in fleets])


def summary(fleet: FleetList, side: str) -> str:
    ships, squadrons = (names.counted(fleet.count(f"{noun}s"), noun) for noun in ("ship", "squadron"))
    return f"{fleet.name or 'A fleet'} ({side}): {ships} and {squadrons}, {fleet.points} points."


def report(fleet: FleetList) -> list[tuple[str, bool]]:
    """Each remark, those on unused lines first, and whether its line was used."""
    remarks = sorted(fleet.remarks, key=lambda remark: remark.used)
    return [(f"{'Note on' if remark.used else 'NOT USED:'} {remark}", remark.used) for remark in remarks]


def _whole_game(fleets: Sequence[FleetList], sides: Sequence[str], wanted: bool) -> str:
    first = int(fleets[1].points < fleets[0].points)
    about = comment(
        "For a whole game, with rounds and turns. The cheaper fleet's player picks who is first, "
        "and the first player picks one of the other's objectives."
    )
    game = keys({"play": "game", "first": sides[first], "seed": fresh_seed()})
    objective = [switched_off(keys({"objective": name})) for name in fleets[1 - first].objectives[:1]]
    return "\n".join([about, game if wanted else switched_off(game), *objective])


def _fleet(fleet: FleetList, side: str) -> str:
    about = comment(f"==== {summary(fleet, side)} ====", *fleet.details, *(text for text, _ in report(fleet)))
    values = {"side": side, "name": fleet.name, "objectives": fleet.objectives}
    return f"{about}\n{entry('fleets', {key: value for key, value in values.items() if value})}"


def _pieces(fleet: FleetList) -> list[Entry]:
    """One for each piece, with the ships first."""
    ordered = sorted(fleet.entries, key=lambda piece: piece.card.group != "ships")
    return [piece for piece in ordered for _ in range(piece.count)]


def _ship_card(ship: Entry) -> ShipCard:
    spec = {"id": "ship", "type": ship.card.name, "faction": ship.card.faction, "at": [0, 0]}
    return ship_card(ShipCardSpec.read(spec, MM), PARAMETERS)[0]


def _stem(piece: Entry) -> str:
    if piece.card.group == "ships":
        chassis = _ship_card(piece).chassis.name
        return _NICKNAMES.get(chassis, chassis)
    if piece.card.like:
        return slug(piece.card.name)
    words = piece.card.name.removeprefix("Droid ").removeprefix("Mandalorian ").split()
    return slug(" ".join(words[: 2 if words[0] == "TIE" else 1]))


def _deployed(fleet: FleetList, side: str, ids: Iterator[str], table: complex, far: bool) -> Iterator[str]:
    pieces = _pieces(fleet)
    cards = [_ship_card(piece) for piece in pieces if piece.card.group == "ships"]
    line, screen = formation(cards, fleet.count("squadrons"), table)
    namesakes = Counter(card["name"] for card in data("ships"))
    flagship = next((i for i, piece in enumerate(pieces) if piece is fleet.flagship), None)
    for i, (piece, at) in enumerate(zip(pieces, line + screen, strict=True)):
        card = piece.card
        values: dict[str, Any] = {"id": next(ids), "type": card.name}
        if card.like:
            values |= {"like": card.like, **dict(card.differences), "keywords": {"ace": True}}
        if namesakes[card.name] > 1:
            values["faction"] = card.faction
        values |= {"side": side, "at": point(GAME, table - at if far else at)}
        if card.group == "ships":
            values |= {"heading": 180 * far, "speed": _SPEED}
        elif far:
            values["heading"] = 180
        if i == flagship:
            values["flagship"] = True
        if piece.upgrades:
            values["upgrades"] = [upgrade.name for upgrade in piece.upgrades]
        if piece.points != card.points or card.like:
            values["points"] = piece.points
        yield entry(card.group, values)
