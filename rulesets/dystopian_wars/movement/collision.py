"""What a Collision does."""

from collections.abc import Sequence

from searoom.rulesets.core.names import counted
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.condition import Ledger
from searoom.rulesets.dystopian_wars.model.pieces import Feature, GameTable, Ship

RULE = {
    "diary": "Collision (development diary): a model that moves into contact stops and gains Disorder, "
    "and risks Damage if it hit something larger.",
    "4.00": "Collision (Rule Book 4.00, pages 42-43): a model that moves into contact stops; both gain Disorder "
    "unless the one struck is heavier, and the mover risks Damage from terrain or a heavier model.",
}


def hurts(table: GameTable, ship: Ship, other: Piece) -> bool:
    """Whether the mover rolls for Damage."""
    if isinstance(other, Feature):
        mass = table.parameters["terrain_mass"] if other.mass is None else other.mass
        return table.edition != "diary" or mass > ship.profile.mass
    return isinstance(other, Ship) and other.profile.mass > ship.profile.mass


def rests_on(table: GameTable, other: Piece) -> tuple[str, ...]:
    guessed = isinstance(other, Feature) and other.mass is None and table.edition == "diary"
    return ("terrain_mass",) * guessed


def collide(ledger: Ledger, ship: Ship, struck: Sequence[Piece], stated: Sequence[str] | None) -> bool:
    """One Collision, however many things were touched. Returns whether dice were rolled."""
    table, profile = ledger.table, ship.profile
    shaken = [o for o in struck if isinstance(o, Ship) and table.edition != "diary" and not hurts(table, ship, o)]
    for model in (ship, *shaken):
        if not model.profile.very_large:
            ledger.disorder(model)
    if not any(hurts(table, ship, other) for other in struck):
        ledger.say(f"{ship.id} hit nothing larger than itself, so it takes no Damage.")
        return False
    ledger.table, faces = dice.roll(ledger.table, profile.mass, stated, explodes=False)
    ledger.say(f"{ship.id} rolls {counted(profile.mass, 'die', 'dice')} for its Mass: {dice.strikes_text(faces)}.")
    strikes = sum(face in dice.scores(0) for face in faces)
    prow = f", after Heavy Prow ({profile.heavy_prow})" if profile.heavy_prow and strikes else ""
    ledger.damage(ship, max(strikes - profile.heavy_prow, 0), prow)
    return True
