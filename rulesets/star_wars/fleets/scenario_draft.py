"""A Star Wars: Armada scenario from one or two fleet lists."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from searoom.rulesets.core import names
from searoom.rulesets.core.draft import (
    Block,
    FleetReport,
    ReportLine,
    ScenarioDraft,
    fresh_seed,
    numbered,
    read_fleets,
    slug,
)
from searoom.rulesets.core.errors import located
from searoom.rulesets.core.units import MM
from searoom.rulesets.star_wars.fleets.fleet_list import FleetEntry, FleetList, read_lists
from searoom.rulesets.star_wars.fleets.formation import formation
from searoom.rulesets.star_wars.model.card_names import marked_if_unknown, printed
from searoom.rulesets.star_wars.model.card_specs import ShipCardSpec, ship_card
from searoom.rulesets.star_wars.model.cards import PARAMETERS, ShipCard, data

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
_ADD_OBSTACLES = "Add the obstacles as they lie. For their shapes, run: searoom ships asteroid"
_ADD_ORDERS = "Then add orders. For all of a ship's moves, run: searoom preview FILE SHIP"


def draft_scenario(texts: Iterable[tuple[str, str]], table: complex, whole_game: bool) -> ScenarioDraft:
    """Deploy the first fleet at the bottom edge and any second at the top. Each text comes after its source's name."""
    fleets = read_fleets(texts, read_lists, whole_game)
    sides = numbered([fleet.faction or "fleet" for fleet in fleets])
    titles = [fleet.name or side for fleet, side in zip(fleets, sides, strict=True)]
    reports = tuple(map(_report, fleets, sides, strict=True))
    ids = numbered([_id_stem(piece) for fleet in fleets for piece in _pieces(fleet)])
    unused_ids = iter(ids)
    blocks = [_whole_game(fleets, sides, whole_game)] if len(fleets) == 2 else []
    for i, fleet in enumerate(fleets):
        with located(titles[i]):
            blocks += [_fleet(fleet, sides[i], reports[i]), *_deployed(fleet, sides[i], unused_ids, table, far=i == 1)]
    rock = {"id": "rock", "type": "asteroid", "shape": "asteroid-big", "at": MM.coordinates(table / 2)}
    dials = ["navigate"] * _ship_card(_pieces(fleets[0])[0]).command
    order = {"ship": ids[0], "dials": dials} if whole_game else {"ship": ids[0], "move": "0 0"}
    blocks += [
        Block("obstacles", comments=(_ADD_OBSTACLES,), suggested=rock),
        Block("orders", comments=(_ADD_ORDERS,), suggested=order),
    ]
    return ScenarioDraft(" against ".join(titles), tuple(blocks), reports)


def at_set_up(draft: ScenarioDraft, first: str, objective: str) -> ScenarioDraft:
    """Take a whole game's pieces off the table, so that the players place the obstacles and deploy in turn."""
    chosen = {"objective": marked_if_unknown(objective, "objectives")} if objective else {}
    blocks = []
    for block in draft.with_opening({"first": first, **chosen}).blocks:
        if block.group in ("ships", "squadrons"):
            values = {key: value for key, value in block.values.items() if key not in ("at", "heading")}
            blocks.append(block._replace(values={**values, "aside": True}))
        elif block.values:
            blocks.append(block)
    return draft._replace(blocks=tuple(blocks))


def _report(fleet: FleetList, side: str) -> FleetReport:
    """Sum a fleet up, and list the remarks on unused lines first."""
    ships, squadrons = (names.counted(fleet.count(f"{noun}s"), noun) for noun in ("ship", "squadron"))
    remarks = sorted(fleet.remarks, key=lambda remark: remark.used)
    mismatch = f"{fleet.name or 'A fleet'} is {fleet.unmet_total} points, but what was read adds up to {fleet.points}."
    return FleetReport(
        f"{fleet.name or 'A fleet'} ({side}): {ships} and {squadrons}, {fleet.points} points.",
        tuple(ReportLine(f"{'Note on' if one.used else 'NOT USED:'} {one}", not one.used) for one in remarks),
        mismatch if fleet.unmet_total else "",
        side,
        tuple(fleet.objectives),
    )


def _whole_game(fleets: Sequence[FleetList], sides: Sequence[str], wanted: bool) -> Block:
    first = int(fleets[1].points < fleets[0].points)
    about = (
        "For a whole game, with rounds and turns. The cheaper fleet's player picks who is first, "
        "and the first player picks one of the other's objectives."
    )
    game = {"play": "game", "first": sides[first], "seed": fresh_seed()}
    objectives = fleets[1 - first].objectives
    objective = {"objective": marked_if_unknown(objectives[0], "objectives")} if objectives else {}
    return Block("", game, (about,), objective) if wanted else Block("", {}, (about,), {**game, **objective})


def _fleet(fleet: FleetList, side: str, report: FleetReport) -> Block:
    comments = (f"==== {report.summary} ====", *fleet.details, *(line.text for line in report.lines))
    values = {"side": side, "name": fleet.name, "objectives": fleet.objectives}
    return Block("fleets", {key: value for key, value in values.items() if value}, comments)


def _pieces(fleet: FleetList) -> list[FleetEntry]:
    """List an entry for each piece, with the ships first."""
    ordered = sorted(fleet.entries, key=lambda piece: piece.card.group != "ships")
    return [piece for piece in ordered for _ in range(piece.count)]


def _ship_card(ship: FleetEntry) -> ShipCard:
    spec = {"id": "ship", "type": ship.card.name, "faction": ship.card.faction, "at": [0, 0]}
    return ship_card(ShipCardSpec.read(spec, MM), PARAMETERS)[0]


def _id_stem(piece: FleetEntry) -> str:
    if piece.card.group == "ships":
        chassis = _ship_card(piece).chassis.name
        return _NICKNAMES.get(chassis, chassis)
    if piece.card.like:
        return slug(printed(piece.card.name))
    words = piece.card.name.removeprefix("Droid ").removeprefix("Mandalorian ").split()
    return slug(" ".join(words[: 2 if words[0] == "TIE" else 1]))


def _deployed(fleet: FleetList, side: str, ids: Iterator[str], table: complex, far: bool) -> Iterator[Block]:
    pieces = _pieces(fleet)
    cards = [_ship_card(piece) for piece in pieces if piece.card.group == "ships"]
    line, screen = formation(cards, fleet.count("squadrons"), table)
    namesakes = Counter(card["name"] for card in data("ships"))
    flagship = next((i for i, piece in enumerate(pieces) if piece is fleet.flagship), None)
    for i, (piece, at) in enumerate(zip(pieces, line + screen, strict=True)):
        card = piece.card
        values: dict[str, object] = {"id": next(ids), "type": card.name}
        if not card.official:
            values |= {"like": card.like, "keywords": {"ace": True}}
        if namesakes[card.name] > 1:
            values["faction"] = card.faction
        values |= {"side": side, "at": MM.coordinates(table - at if far else at)}
        if card.group == "ships":
            values |= {"heading": 180 if far else 0, "speed": _SPEED}
        elif far:
            values["heading"] = 180
        if i == flagship:
            values["flagship"] = True
        if piece.upgrades:
            values["upgrades"] = [upgrade.name for upgrade in piece.upgrades]
        if piece.points != card.points or piece.upgrades or not card.official:
            values["points"] = piece.points
        yield Block(card.group, values)
