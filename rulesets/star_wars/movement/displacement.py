"""Squadrons that a ship, or an exogorth, lands on are set down again beside it."""

from collections.abc import Mapping
from dataclasses import replace

from searoom.geometry.collision.separation import separation
from searoom.geometry.collision.touching_positions import touching_positions
from searoom.geometry.pose import Pose
from searoom.rulesets.core.errors import IllegalOrder
from searoom.rulesets.core.events import DefaultChoice, Event, Evidence, Explanation, Witness
from searoom.rulesets.core.names import exactly
from searoom.rulesets.core.table import Piece, PieceSet
from searoom.rulesets.star_wars.model.facts import Displaced
from searoom.rulesets.star_wars.model.pieces import GameTable, Ship, Squadron
from searoom.rulesets.star_wars.movement.landing import covered
from searoom.rulesets.star_wars.movement.margins import NearPiece

RULE = "Overlapping: a squadron under a ship is set down touching it, by the player who is not moving the ship"
WHO_PICKS = DefaultChoice.of("The opponent of the moving player picks the place; the nearest one is used.", "place")


def displace(table: GameTable, ship: Piece, speed: int, wishes: Mapping[str, complex]) -> tuple[GameTable, list[Event]]:
    """Move each squadron under `ship` to the legal place nearest the point in `wishes`, or nearest where it was."""
    lifted = covered(table, ship, ship.pose, Squadron)
    wishes = {exactly(name, table.pieces, "piece"): at for name, at in wishes.items()}
    if strays := wishes.keys() - {squadron.id for squadron in lifted}:
        raise IllegalOrder(f"{min(strays)} is not under {ship.id}, so it cannot be placed.", "Take it out of place.")
    if not lifted:
        return table, []
    lifted.sort(key=lambda squadron: squadron.id not in wishes)
    places = _place_around(table, ship, lifted, wishes, packed=False)
    if len(places) < len(lifted):
        # As many as possible must touch the ship, so they may not be spaced out.
        places = max(places, _place_around(table, ship, lifted, wishes, packed=True), key=len)
    inner = list(places.values())
    for squadron in lifted:
        if squadron.id not in places and inner:
            _set_down(table, lifted, places, squadron, wishes.get(squadron.id, squadron.pose.at), list(inner))
    after = [places.get(squadron.id) or replace(squadron, aside=True) for squadron in lifted]
    events = [
        _event(table, ship, speed, old, new, new in inner, old.id in wishes)
        for old, new in zip(lifted, after, strict=True)
    ]
    return table.with_pieces(*after), events


def _place_around(
    table: GameTable, ship: Piece, lifted: list[Squadron], wishes: Mapping[str, complex], packed: bool
) -> dict[str, Squadron]:
    places: dict[str, Squadron] = {}
    for squadron in lifted:
        wanted = wishes.get(squadron.id, squadron.pose.at)
        if packed and places:
            wanted = next(reversed(places.values())).pose.at
        if not _set_down(table, lifted, places, squadron, wanted, [ship]):
            break
    return places


def _set_down(
    table: GameTable,
    lifted: list[Squadron],
    places: dict[str, Squadron],
    squadron: Squadron,
    wanted: complex,
    hosts: list[Piece],
) -> bool:
    """Add to `places` the free spot nearest `wanted` that touches one of `hosts`, and say whether there is one."""
    away = {s.id for s in lifted}
    standing = [p for p in table.pieces.values() if p.in_play and p.solid and p.id not in away]
    taken = PieceSet([*standing, *places.values()]).layout
    spots = touching_positions(
        squadron.outline, wanted, [(host.outline, host.pose) for host in hosts], taken, table.bounds
    )
    if len(spots):
        places[squadron.id] = replace(squadron, pose=Pose(complex(spots[0]), squadron.pose.heading))
    return bool(len(spots))


def _event(
    table: GameTable, ship: Piece, speed: int, old: Squadron, new: Squadron, touching: bool, wished: bool
) -> Event:
    def explain() -> Explanation:
        if isinstance(ship, Ship):
            evidence = NearPiece.to(old, table, ship, ship.pose, speed).evidence()
        else:
            apart = separation(old.outline, old.pose, ship.outline, ship.pose)
            evidence = Evidence(-apart.gap, Witness((apart.on_first, apart.on_second)))
        if new.aside:
            fate = "there is no legal place for it, so it is set aside for the players to settle"
        else:
            host = ship.id if touching else f"a squadron that touches {ship.id}"
            fate = f"it is set down touching {host}"
        return Explanation(
            f"{ship.id} lands on {old.id} by {table.unit.text(evidence.margin)}; {fate}.",
            evidence,
            notes=() if wished or new.aside else (WHO_PICKS,),
            track=lambda: (old.pose, new.pose),
        )

    return Event(Displaced(old.id, ship.id, None if new.aside else new.pose.at), RULE, explain)
