"""What a Collision does."""

from collections.abc import Sequence

from searoom.rulesets.core.names import counted
from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model import dice
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship
from searoom.rulesets.dystopian_wars.model.table_changes import TableChanges
from searoom.rulesets.dystopian_wars.model.terrain import Feature

DIARY_RULE = (
    "Collision (development diary): a model that moves into contact stops and gains Disorder, "
    "and risks Damage if it hit something larger."
)
RULE = (
    "Collision (Rule Book 4.00, pages 42-43): a model that moves into contact stops; both gain Disorder "
    "unless the one struck is heavier, and the mover risks Damage from terrain or a heavier model."
)


def risks_damage(table: GameTable, ship: Ship, other: Piece) -> bool:
    """Say whether the mover rolls for Damage."""
    if isinstance(other, Feature):
        mass = table.parameters["terrain_mass"] if other.mass is None else other.mass
        return table.edition != "diary" or mass > ship.profile.mass
    return isinstance(other, Ship) and other.profile.mass > ship.profile.mass


def assumes_mass(table: GameTable, other: Piece) -> bool:
    return isinstance(other, Feature) and other.mass is None and table.edition == "diary"


def collide(changes: TableChanges, ship: Ship, struck: Sequence[Piece], key: str = "dice") -> None:
    """Resolve one Collision, however many things were touched. `key` is where the order states its roll."""
    table, profile = changes.table, ship.profile
    shaken = [
        o for o in struck if isinstance(o, Ship) and table.edition != "diary" and not risks_damage(table, ship, o)
    ]
    for model in (ship, *shaken):
        if not model.profile.very_large:
            changes.add_disorder(model)
    if not any(risks_damage(table, ship, other) for other in struck):
        changes.say(f"{ship.id} hit nothing larger than itself, so it takes no Damage.")
        return
    faces = changes.roll(key, profile.mass)
    changes.say(f"{ship.id} rolls {counted(profile.mass, 'die', 'dice')} for its Mass: {dice.strikes_text(faces)}.")
    strikes = sum(face in dice.scores(0) for face in faces)
    # A Heavy Prow is no help against terrain.
    prow = 0 if any(isinstance(other, Feature) for other in struck) else profile.heavy_prow
    changes.add_damage(ship, max(strikes - prow, 0), f", after Heavy Prow ({prow})" if prow and strikes else "")
