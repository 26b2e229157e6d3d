"""Reading the fleet lists that Star Wars: Armada builders export. One reader serves every layout."""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import takewhile
from typing import NamedTuple

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.star_wars.fleets.list_lines import WITHIN_ROW, ListLine, lines_of
from searoom.rulesets.star_wars.fleets.spellings import ListedCard, cards_named, faction_named, narrowed, unknown_ace
from searoom.rulesets.star_wars.model.card_names import OWN, candidates, official, upgrade_cost

MOST_CHARACTERS = 100_000
MOST_LINES = 1_000
MOST_PIECES = 100
MOST_UPGRADES = 20
LONGEST_NAME = 80
#: Every commander costs at least this much, and no other upgrade comes near it.
COMMANDER_COST = 20
DEAREST_UPGRADE = 40
SMALLEST_FLEET = 100
#: Only their costs tell these two cards apart.
_NAMESAKE_COSTS = {"Darth Vader (boarding team)": 3, "Darth Vader (officer)": 4}


class Remark(NamedTuple):
    """Something to tell the player about one line of a list."""

    line: ListLine
    text: str
    #: False when nothing on the table came of the line.
    used: bool

    def __str__(self) -> str:
        return f"line {self.line.number}, {self.line.text!r}: {self.text}"


class Upgrade(NamedTuple):
    name: str
    cost: int
    commander: bool


@dataclass
class FleetEntry:
    """Some ships or squadrons that are all alike."""

    line: ListLine
    card: ListedCard
    count: int
    #: Of one, without upgrades.
    cost: int
    upgrades: list[Upgrade] = field(default_factory=list)

    @property
    def points(self) -> int:
        return self.cost + sum(upgrade.cost for upgrade in self.upgrades)


@dataclass
class FleetList:
    """All that was read from one list."""

    name: str = ""
    faction: str = ""
    entries: list[FleetEntry] = field(default_factory=list)
    flagship: FleetEntry | None = None
    objectives: list[str] = field(default_factory=list)
    #: Headers that have no place in a scenario but as comments, such as the author.
    details: list[str] = field(default_factory=list)
    remarks: list[Remark] = field(default_factory=list)
    #: The list's own total, if the pieces that were read do not add up to it.
    unmet_total: int | None = None

    @property
    def points(self) -> int:
        return self.points_in("ships") + self.points_in("squadrons")

    def points_in(self, group: str) -> int:
        return sum(entry.count * entry.points for entry in self.entries if entry.card.group == group)

    def count(self, group: str) -> int:
        return sum(entry.count for entry in self.entries if entry.card.group == group)


def read_lists(text: str) -> list[FleetList]:
    """Read the fleets in some text. Raises ScenarioError if one has no ship, or the text is over a limit."""
    if len(text) > MOST_CHARACTERS or len(lines := lines_of(text)) > MOST_LINES:
        raise ScenarioError(f"a fleet list may have at most {MOST_LINES} lines and {MOST_CHARACTERS:,} characters.")
    if not lines:
        raise ScenarioError("it is empty, so no known ship is in it.", "Check that the list was saved or pasted.")
    return [_Reader(part).read() for part in _parts(lines)]


def _parts(lines: list[ListLine]) -> list[list[ListLine]]:
    """Cut at "vs", or where a list's head stands between pieces. A first line without a cost may be a title."""
    cards = [line for line in lines if line.kind == "card" and (line.cost or line is not lines[0])]
    known = {line.number for line in cards if cards_named(line.name)}
    last = max((line.number for line in cards if line.cost or line.number in known), default=0)
    parts: list[list[ListLine]] = [[]]
    has_piece = False
    for line in lines:
        if line.kind == "versus":
            if line.number < last and any(cards_named(before.name) for before in parts[-1] if before.kind == "card"):
                parts.append([])
            has_piece = False
            continue
        if has_piece and line.number < last and (line.kind == "title" or line.key in ("name", "author", "faction")):
            before = parts[-1][-1]
            titled = line.key in ("author", "faction") and before.kind == "card" and before.cost is None
            parts.append([parts[-1].pop()] if titled and before.number not in known else [])
            has_piece = False
        parts[-1].append(line)
        has_piece |= line.number in known
    return parts


class _Reader:
    """Reads the lines of one fleet in order, keeping track of the ship that an upgrade belongs to."""

    def __init__(self, lines: list[ListLine]) -> None:
        self.lines = lines
        self.fleet = FleetList(faction=_faction(lines))
        self.has_subtotals = any(line.kind == "subtotal" for line in lines)
        #: Armada Fleets Designer underlines its title, and ends with bare objectives.
        self.underlined = any(line.text.startswith("===") for line in lines)
        self.in_squadrons = False
        #: The line of the ship whose upgrades are being read, and its entry unless it is not known.
        self.ship_line: ListLine | None = None
        self.ship: FleetEntry | None = None
        self.commander: ListLine | None = None
        #: What was counted for each upgrade that the list gives no cost.
        self.supplied_costs: list[int] = []
        #: Whether some line names a card that can only be a commander.
        self.names_a_commander = any(_slots(line.name) == {"commander"} for line in lines if line.bullet)
        #: The lines that say what the whole fleet costs.
        self.totals: list[tuple[ListLine, int]] = []

    def read(self) -> FleetList:
        fleet = self.fleet
        title = self._title()
        for line in self.lines:
            if line.kind == "subtotal":
                self._subtotal(line)
            elif line.kind == "card" and self._is_upgrade(line):
                self._upgrade(line)
            else:
                self._end_ship()
                if line is title:
                    fleet.name = (line.text if line.kind == "card" and not line.cost else line.name)[:LONGEST_NAME]
                    if total := line.total or line.cost:
                        self.totals.append((line, total))
                elif line.kind in ("header", "title"):
                    self._header(line)
                elif line.kind == "section":
                    self.in_squadrons = line.key == "squadrons"
                elif line.kind == "card":
                    self._piece(line)
        self._end_ship()
        if not fleet.count("ships"):
            why = "".join(f"{remark}\n  " for remark in fleet.remarks[:10] if not remark.used)
            raise ScenarioError("no known ship is in this list.", f"{why}For the known names, run: searoom ships")
        self._choose_flagship()
        for line, total in self.totals:
            if total != fleet.points:
                self._note(line, f"what was placed adds up to {fleet.points} points.")
                if not self._costs_could_explain(total):
                    fleet.unmet_total = total
        fleet.remarks.sort(key=lambda remark: remark.line.number)
        return fleet

    def _costs_could_explain(self, total: int) -> bool:
        """Tell whether the list leaves out costs that could make up the difference from its total."""
        first_piece = self.fleet.entries[0].line.number
        if any(not remark.used and remark.line.number > first_piece for remark in self.fleet.remarks):
            return False
        # A piece with no cost is given its latest, which an erratum may have changed by a little.
        errata = sum(entry.count * entry.cost for entry in self.fleet.entries if entry.line.cost is None) / 10
        for_upgrades = total - self.fleet.points + sum(self.supplied_costs)
        return -errata <= for_upgrades <= errata + DEAREST_UPGRADE * len(self.supplied_costs)

    def _note(self, line: ListLine, text: str) -> None:
        self.fleet.remarks.append(Remark(line, text, used=True))

    def _unused(self, line: ListLine, text: str) -> None:
        self.fleet.remarks.append(Remark(line, text, used=False))

    def _title(self) -> ListLine | None:
        """Find the line that says it is the title, or else a first line that is not a piece."""
        if marked := next((line for line in self.lines if line.kind == "title" or line.key == "name"), None):
            return marked
        lines = [line for line in self.lines if line.kind != "rule"]
        opening = list(takewhile(lambda line: line.kind == "card" and line.cost is None, lines))
        following = lines[len(opening) :][:1]
        if opening and any(line.key in ("author", "faction") for line in following):
            return opening[-1] if len(opening) == 1 or not cards_named(opening[-1].name) else None
        if len(lines) < 2 or lines[0].kind != "card" or cards_named(lines[0].name):
            return None
        # With a cost it might be an unknown ship, but then its upgrades or its subtotal would follow.
        heads_pieces = lines[1].kind != "subtotal" and (lines[1].kind != "card" or cards_named(lines[1].name))
        return lines[0] if lines[0].cost is None or (heads_pieces and lines[0].cost >= SMALLEST_FLEET) else None

    def _header(self, line: ListLine) -> None:
        value = line.name
        if line.key in ("", "name"):
            self._unused(line, "the fleet has a name already.")
        elif line.key in ("points", "total", "total points") and (used := re.match(r"\d{1,5}\b", value)):
            self.totals.append((line, int(used[0])))
        elif line.key.startswith(("assault", "defen", "navigation", "objectives", "campaign", "skirmish")):
            for objective in filter(None, map(str.strip, value.split(","))):
                self._objective(line, objective)
        elif value:
            self.commander = line if line.key == "commander" else self.commander
            self.fleet.details.append(line.text)

    def _objective(self, line: ListLine, name: str) -> None:
        if len(self.fleet.objectives) == 3 or len(name) > LONGEST_NAME:
            self._unused(line, f"{name[:LONGEST_NAME]!r} is not one of the fleet's three objectives.")
        else:
            self.fleet.objectives.append(name)

    def _is_upgrade(self, line: ListLine) -> bool:
        if not self.ship_line or line.flagship or line.count is not None or line.total is not None:
            return False
        if line.bullet:
            return line.bullet != self.ship_line.bullet
        # Pasting can lose the bullets. Then the ship's total says where its upgrades end.
        if line.cost is None or any(line.cost > card.points / 2 and not card.like for card in cards_named(line.name)):
            return False
        return self.has_subtotals or bool(self.ship and self.ship.points < (self.ship_line.total or 0))

    def _upgrade(self, line: ListLine) -> None:
        assert self.ship_line
        if not self.ship:
            self._unused(line, f"it belongs to the ship on line {self.ship_line.number}.")
        elif not 0 < len(line.name) <= LONGEST_NAME or len(self.ship.upgrades) == MOST_UPGRADES:
            self._unused(line, f"a ship takes up to {MOST_UPGRADES} upgrades, each with a short name.")
        else:
            upgrade = _upgrade(line, self.fleet.faction, self._could_command(line))
            if upgrade.name.endswith(OWN):
                self._note(line, _why_own(line.name))
            if line.cost is None and not line.cost_in_ship:
                upgrade = upgrade._replace(cost=upgrade_cost(upgrade.name))
                self.supplied_costs.append(upgrade.cost)
                if line.bullet != WITHIN_ROW:
                    given = f"is given its latest, {upgrade.cost}" if upgrade.cost else "adds no points"
                    self._note(line, f"read as an upgrade. It has no cost, so it {given}.")
            self.ship.upgrades.append(upgrade)

    def _could_command(self, line: ListLine) -> bool:
        """Tell whether an upgrade may be the commander. Without a cost, that depends on the rest of the fleet."""
        assert self.ship
        if line.role or line.cost is not None:
            return line.role == "com" or (not line.role and (line.cost or 0) >= COMMANDER_COST)
        if line.cost_in_ship and self.ship.cost - self.ship.card.points < COMMANDER_COST:
            return False
        chosen = any(upgrade.commander for entry in self.fleet.entries for upgrade in entry.upgrades)
        return not chosen and (_slots(line.name) == {"commander"} or not self.names_a_commander)

    def _subtotal(self, line: ListLine) -> None:
        if self.ship_line and not self.ship:
            self._unused(line, f"it belongs to the ship on line {self.ship_line.number}.")
        elif not self.ship and line.total != (points := self.fleet.points_in("squadrons")):
            self._note(line, f"the squadrons that were placed add up to {points} points.")
        self._end_ship(line)

    def _end_ship(self, subtotal: ListLine | None = None) -> None:
        stated = subtotal or self.ship_line
        if self.ship and stated and stated.total not in (None, self.ship.points, self.ship.count * self.ship.points):
            self._note(stated, f"the ship and its upgrades add up to {self.ship.points} points.")
        self.ship_line = self.ship = None

    def _piece(self, line: ListLine) -> None:
        if line.name and line.cost is None and self.fleet.entries and not cards_named(line.name):
            official_names = [names.words(name) for name in candidates(line.name, "objectives")]
            if self.underlined or names.words(line.name) in official_names:
                self._objective(line, line.name)
                return
        entry = self._entry(line)
        if entry:
            self.fleet.entries.append(entry)
            if self.fleet.count("ships") + self.fleet.count("squadrons") > MOST_PIECES:
                raise ScenarioError(f"line {line.number} takes the fleet over the limit of {MOST_PIECES} pieces.")
        could_be_ship = not (self.in_squadrons or line.count or line.cost is None)
        if entry.card.group == "ships" if entry else could_be_ship:
            self.ship_line, self.ship = line, entry

    def _entry(self, line: ListLine) -> FleetEntry | None:
        count = 1 if line.count is None else line.count
        faction = line.faction or self.fleet.faction
        cards = narrowed(cards_named(line.name), line.name, faction, line.cost if count == 1 else None)
        if not cards and len(line.name) <= LONGEST_NAME and (ace := unknown_ace(line.name)):
            cards = [ace]
        if len(cards) != 1 or not count:
            self._unused(line, _why_not(cards))
            return None
        card = cards[0]
        if not card.official:
            self._note(line, f"this ace is placed with the dice and keywords of {card.like}, without its own rules.")
        elif line.fan_content:
            self._note(line, f"this is {line.fan_content} fan content. It is placed with the official card's figures.")
        if self.fleet.faction not in ("", card.faction):
            self._note(line, f"this is a card of the {card.faction} faction, in a fleet of the {self.fleet.faction}.")
        return FleetEntry(line, card, count, _cost_of_one(line, card, count))

    def _choose_flagship(self) -> None:
        """Choose the ship so marked, or else the one that carries the commander."""
        ships = [entry for entry in self.fleet.entries if entry.card.group == "ships"]
        named = _plain(self.commander.name) if self.commander else None
        found = (
            [ship for ship in ships if ship.line.flagship]
            or [ship for ship in ships if any(upgrade.commander for upgrade in ship.upgrades)]
            or [ship for ship in ships if any(_plain(upgrade.name) == named for upgrade in ship.upgrades)]
        )
        self.fleet.flagship = found[0] if found else None
        for ship in found[1:]:
            self._note(ship.line, f"the flagship is taken to be the ship on line {found[0].line.number}.")
        if self.commander and not found:
            self._note(self.commander, "no ship that was placed carries this commander, so there is no flagship.")


def _slots(name: str) -> set[str]:
    return {official("upgrades")[card] for card in candidates(name, "upgrades")}


def _upgrade(line: ListLine, faction: str, commander: bool) -> Upgrade:
    cost = line.cost or 0
    if line.cost is None and not line.role:
        commander = commander and "commander" in _slots(line.name)
    if line.fan_content:
        # It keeps its tag, so as not to be played as an official card of the same name.
        return Upgrade(f"{line.name} [{line.fan_content}]", cost, commander)
    slots = official("upgrades")
    cards = list(candidates(line.name, "upgrades"))
    fitting = [card for card in cards if (slots[card] == "commander") == commander]
    # A card that costs too little to be a commander is never taken for one.
    cards = fitting if not commander and (cost or line.cost_in_ship) else fitting or cards
    if line.role == "off":
        cards = [card for card in cards if slots[card] == "officer"] or cards
    cards = [card for card in cards if faction in names.words(card) or cost == _NAMESAKE_COSTS.get(card)] or cards
    return Upgrade(cards[0] if len(cards) == 1 else f"{line.name} {OWN}", cost, commander)


def _why_own(name: str) -> str:
    if len(cards := candidates(name, "upgrades")) == 1:
        return "the only official card of this name is a commander, so it is kept as a card of your own."
    if cards:
        return f"it could be {names.listed(cards[:6], 'or')}, so it is kept as a card of your own."
    nearest = names.unknown(name, official("upgrades"), "upgrade").fix
    return f"no official upgrade has this name, so it is kept as a card of your own. {nearest}"


def _plain(name: str) -> tuple[str, ...]:
    return names.words(re.split(r"[(\[]", name)[0])


def _faction(lines: list[ListLine]) -> str:
    """Give the faction that the list states, or else the one that most of its cards can belong to."""
    stating = (line for line in lines if line.key == "faction" or (line.kind == "title" and line.faction))
    if stated := next((faction_named(line.name) for line in stating), ""):
        return stated
    votes = Counter[str]()
    for line in lines:
        if line.kind == "card" and not (line.bullet and line.count is None):
            cards = narrowed(cards_named(line.name), line.name, line.faction, line.cost)
            votes.update({card.faction for card in cards})
    leaders = [faction for faction, count in votes.items() if count == max(votes.values())]
    return leaders[0] if len(leaders) == 1 else ""


def _cost_of_one(line: ListLine, card: ListedCard, count: int) -> int:
    """Some builders give the cost of one and some of all. No erratum is as large as the difference."""
    if line.cost is None:
        return card.points
    if line.cost_is_each or abs(line.cost - card.points) <= abs(line.cost / count - card.points):
        return line.cost
    return round(line.cost / count)


def _why_not(cards: list[ListedCard]) -> str:
    if len(cards) == 1:
        return "its count is 0."
    if cards:
        return f"it could be {names.listed([f'{c.name} ({c.like or c.faction})' for c in cards[:6]], 'or')}."
    return "it is not a known ship or squadron."
