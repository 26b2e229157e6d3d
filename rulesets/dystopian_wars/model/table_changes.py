"""Changing the table during an order: dice, Disorder, Damage, and models leaving play."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from random import Random
from typing import Any

from searoom.geometry.outline import disc
from searoom.geometry.pose import Pose
from searoom.rulesets.core import names
from searoom.rulesets.core.draws import Draw
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.facts import Fact
from searoom.rulesets.core.questions import those
from searoom.rulesets.core.table import Piece
from searoom.rulesets.core.units import INCH
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.formations import Nearer, gaps_from, within
from searoom.rulesets.dystopian_wars.model.pieces import MOST_DISORDER, Critical, GameTable, Ship, is_enemy
from searoom.rulesets.dystopian_wars.model.terrain import MARKERS, Feature, Kind

_DOUBLED_BY_DIRIGIBLE = (Critical.BREACH, Critical.STRUCTURAL_FAILURE)


class TableChanges:
    """The table as the rules change it, and a sentence for each change. `stated` has the faces that the order lists."""

    def __init__(self, table: GameTable, stated: Mapping[str, Sequence[str]] = frozendict()) -> None:
        self.table = table
        #: By key, the stated faces that no roll has used yet.
        self.unused = {key: list(faces) for key, faces in stated.items()}
        self._said: list[str] = []
        self._drawn: list[Draw] = []

    def say(self, sentence: str) -> None:
        self._said.append(sentence)

    @property
    def has_said(self) -> bool:
        return bool(self._said)

    def note_draw(self, draw: Draw) -> None:
        """Note what came from the seed, because the order did not state it."""
        self._drawn.append(draw)

    def add_effects_to[F: Fact](self, event: Event[F]) -> Event[F]:
        """Add to an event all that has been said and drawn since this was last called."""
        effects, drawn, self._said, self._drawn = tuple(self._said), tuple(self._drawn), [], []
        if not (effects or drawn):
            return event
        return event.amended(lambda said: replace(said, effects=said.effects + effects, drawn=said.drawn + drawn))

    def leaves_to_players(self, what: str) -> bool:
        """Say whether the file has the players resolve such things by hand. If so, tell them to."""
        if self.table.by_hand:
            self.say(f"Resolve {what} by hand, as this file says by_hand = true.")
        return self.table.by_hand

    def current(self, ship: Ship) -> Ship:
        """Give a ship as it is after the changes so far."""
        return self.table.get(ship.id, Ship)

    def change(self, ship: Ship, **changes: Any) -> Ship:
        changed = replace(self.current(ship), **changes)
        self.table = self.table.with_pieces(changed)
        return changed

    def chance(self) -> Random:
        self.table, chance = self.table.chance()
        return chance

    def roll(self, key: str, count: int, explodes: bool = False) -> tuple[str, ...]:
        """Give the faces of some Action Dice, and of any that they add: those stated under `key`, or else rolled."""
        return self._faces(key, dice.FACES, lambda faces: count + (faces.count(dice.EXPLODING) if explodes else 0))

    def roll_criticals(self, count: int) -> list[Critical]:
        return [Critical(face) for face in self._faces("criticals", list(Critical), lambda _: count)]

    def _faces(self, key: str, die: Sequence[str], needed: Callable[[list[str]], int]) -> tuple[str, ...]:
        if key not in self.unused:
            chance, faces = self.chance(), list[str]()
            while len(faces) < needed(faces):
                faces.append(chance.choice(die))
            name = "the Critical Damage Dice" if key == "criticals" else "the dice"
            self.note_draw(Draw(key, tuple(face.lower() for face in faces), name))
            return tuple(faces)
        stated = self.unused[key]
        # `dice` states one whole roll, in any order. The other keys may state several rolls, one after another.
        count = needed(stated)
        if len(stated) < count or (key == "dice" and len(stated) > count):
            added = count - needed([])
            more = f", and {added} more for the Exploding Strikes" if added else ""
            raise IllegalOrder(
                f"this roll is {names.counted(needed([]), 'die', 'dice')}{more}, but {key} lists {len(stated)} for it.",
                f"List every face, or take out {key} to have them rolled.",
            )
        self.unused[key] = stated[count:]
        return tuple(stated[:count])

    def add_disorder(self, ship: Ship, why: str = "") -> None:
        """Add one level. A fourth passes to the nearest friend in reach."""
        ship = self.current(ship)
        if not ship.in_play or ship.interphasing:
            return
        if ship.ignores_next_disorder:
            self.change(ship, stoic_token=True)
            self.say(f"{ship.id} is Stoic, and takes its first Disorder{why} as a harmless token.")
        elif ship.disorder < MOST_DISORDER:
            self.change(ship, disorder=ship.disorder + 1, stoic_token=False)
            self.say(f"{ship.id} gains 1 Disorder{why}, and is at level {ship.disorder + 1}.")
        elif (friend := self._nearest_friend(ship)) and friend.disorder < MOST_DISORDER:
            self.add_disorder(friend, f" from {ship.id}, which can take no more")
        else:
            self.say(f"{ship.id} is already at Disorder {MOST_DISORDER}, and no friend takes the level.")

    def remove_disorder(self, ship: Ship, levels: int, how: str) -> None:
        """Take off some levels, or a Stoic token. `how` is what the ship does, such as "Rallies"."""
        ship = self.current(ship)
        if ship.disorder or ship.stoic_token:
            left = self.change(ship, disorder=max(ship.disorder - levels, 0), stoic_token=False).disorder
            self.say(f"{ship.id} {how}, and {f'is at Disorder {left}' if ship.disorder else 'loses its Stoic token'}.")

    def pay_for_manoeuvre(self, ship: Ship, manoeuvre: str) -> None:
        """Full Reverse or an Emergency Manoeuvre costs 1 Disorder, or 1 Damage once Disorder is at its most."""
        if self.current(ship).disorder < MOST_DISORDER:
            self.add_disorder(ship, f" for {manoeuvre}")
        else:
            self.add_damage(ship, 1, f" for {manoeuvre} at Disorder {MOST_DISORDER}")

    def add_damage(self, ship: Ship, points: int, why: str = "") -> None:
        """Add Damage. Each point past the Hull is a Critical Damage Die."""
        before = self.current(ship)
        if not before.in_play or before.interphasing:
            return
        hull, total = before.profile.hull, before.damage + points
        self.say(f"{ship.id} takes {points or 'no'} Damage{why}.")
        self.change(ship, damage=min(total, hull))
        if not points or total < hull:
            return
        if before.profile.light_vessel:
            self.destroy(ship, "is a Light Vessel, and is Destroyed")
            return
        if not before.crippled:
            self.say(f"{ship.id} is Crippled.")
        excess = total - hull
        rolled = excess and not self.leaves_to_players(
            names.counted(excess, "Critical Damage Die", "Critical Damage Dice")
        )
        self.add_criticals(ship, self.roll_criticals(excess) if rolled else ())

    def add_criticals(self, ship: Ship, criticals: Iterable[Critical]) -> None:
        """Add Critical Damage Effects. A Crippled model with as many as its Mass explodes."""
        ship = self.current(ship)
        if not ship.in_play:
            return
        added = list(criticals)
        if ship.profile.dirigible:
            added += [critical for critical in added if critical in _DOUBLED_BY_DIRIGIBLE]
        if added:
            ship = self.change(ship, criticals=(*ship.criticals, *added))
            self.say(f"{ship.id} suffers {names.listed(added)}.")
        if ship.crippled and len(ship.criticals) >= ship.profile.mass and not self.leaves_to_players("its explosion"):
            self._explode(ship)

    def _explode(self, ship: Ship) -> None:
        caught = within(ship.profile.mass * INCH, ship, self.table.all(Ship))
        self.say(f"{ship.id} suffers a Catastrophic Explosion, which reaches {ship.profile.mass} in.")
        # Out of play first, so that a second explosion does not set this one off again.
        self.change(ship, destroyed=True)
        for other in caught:
            self.add_damage(other, 1, f" from the explosion of {ship.id}")
            self.add_disorder(other)
        self.destroy(ship)

    def destroy(self, ship: Ship, how: str = "is Destroyed") -> None:
        profile = ship.profile
        self.remove(ship, how, leaves_wreck=profile.flotsam or profile.platform or profile.very_large)
        if profile.very_large:
            self.say(f"Its player places three more Wreck markers for {ship.id}.")

    def abandon(self, ship: Ship, why: str = "") -> None:
        self.change(ship, abandoned=True)
        self.remove(ship, f"is Abandoned{why}", leaves_wreck=ship.profile.platform)

    def remove(self, piece: Piece, how: str = "is removed", leaves_wreck: bool = False) -> None:
        """Take a piece out of play. Attachments are Abandoned with the last model of their Parent Unit."""
        piece = replace(self.table.pieces[piece.id], destroyed=True)
        self.table = self.table.with_pieces(piece)
        self.say(f"{piece.id} {how}.")
        if leaves_wreck:
            self._place_wreck(piece)
        if isinstance(piece, Ship) and not piece.attachment:
            left = self.table.unit_of(piece)
            for model in left if all(model.attachment for model in left) else ():
                self.abandon(model, ", as its Parent Unit is gone")

    def _place_wreck(self, ship: Piece) -> None:
        parameters, taken = self.table.parameters, set(map(names.folded, self.table.pieces))
        ids = (f"{ship.id}-wreck{f'-{number}' if number > 1 else ''}" for number in range(1, len(taken) + 2))
        wreck = Feature(
            id=next(name for name in ids if names.folded(name) not in taken),
            type=Kind.WRECK,
            pose=Pose(ship.pose.at),
            outline=disc(parameters["marker_diameter"]),
            blocks=False,
            assumed=parameters.assumed("marker_diameter"),
        )
        in_the_way = [piece for piece in self.table.all(Piece) if piece.solid or piece.type in MARKERS]
        if touched := within(0, wreck, in_the_way):
            self.say(f"It leaves no Wreck, as the marker would touch {touched[0].id}.")
        else:
            self.table = self.table.with_pieces(wreck)
            self.say(f"It leaves a Wreck marker, {wreck.id}.")

    def _nearest_friend(self, ship: Ship) -> Ship | None:
        """Find the nearest friend in reach or, of two equally near, the one with less Disorder."""
        reach = self.table.parameters["coherency"]
        friends = within(reach, ship, [other for other in self.table.all(Ship) if not is_enemy(ship, other)])
        gaps = gaps_from(ship, friends, reach + INCH)[:, 0].round(7).tolist()
        ranked = sorted(zip(gaps, friends, strict=True), key=lambda pair: (pair[0], pair[1].disorder))
        if not ranked:
            return None
        nearest, *others = (friend for _, friend in ranked)
        return next(iter(those([], others, lambda other: Nearer(other, ship, nearest))), nearest)
