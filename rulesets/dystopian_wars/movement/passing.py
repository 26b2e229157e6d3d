"""What a moving model passes through, and what harms it on the way."""

from enum import Enum, auto
from typing import NamedTuple

from searoom.rulesets.core.table import Piece
from searoom.rulesets.dystopian_wars.model.orders import Declared
from searoom.rulesets.dystopian_wars.model.pieces import GameTable, Ship, is_enemy, same_unit
from searoom.rulesets.dystopian_wars.model.profiles import Layer
from searoom.rulesets.dystopian_wars.model.terrain import Feature, Kind


class Harm(Enum):
    """What comes of touching something that does not stop the move."""

    IMPEDED = auto()
    MINEFIELD = auto()
    WRECK = auto()
    PORTAL = auto()
    EXPLOSION = auto()
    #: These give Disorder for passing through a model.
    DISORDER_TO_BOTH = auto()
    DISORDER_TO_MOVER = auto()
    DISORDER_TO_OTHER = auto()


#: These go off as they are touched. The rest wait for the end of the move.
AT_ONCE = (Harm.MINEFIELD, Harm.EXPLOSION)


class Hazard(NamedTuple):
    piece: Piece
    harm: Harm

    @property
    def rim(self) -> float:
        """How far beyond the piece the harm reaches."""
        return self.piece.rim if isinstance(self.piece, Feature) else 0.0


def passes_through(ship: Ship, other: Piece, declared: Declared) -> bool:
    """Say whether a model goes through a solid piece without a Collision, wherever its move ends."""
    if ship.interphasing:
        return True
    if not isinstance(other, Ship):
        return declared.repulse or ship.may_overlap(other)
    if other.interphasing or explodes_on(other, ship):
        return True
    if explodes_on(ship, other):
        return False
    if ship.layer is not other.layer or other.profile.soar:
        return True
    may_pass = ship.layer is not Layer.SURFACE or ship.descended or ship.lurks or declared.repulse
    return (may_pass or ship.profile.skimmer or ship.profile.soar) and not _chooses_to_collide(ship, other, declared)


def optional_targets(table: GameTable, ship: Ship, declared: Declared) -> list[Ship]:
    """List the enemies that a model passes through, unless it chooses to ram them."""
    ramming = declared._replace(ram=True)
    passed = [other for other in table.all(Ship) if passes_through(ship, other, declared)]
    return [other for other in passed if not passes_through(ship, other, ramming)]


def _chooses_to_collide(ship: Ship, other: Ship, declared: Declared) -> bool:
    return other.id in (declared.collide, declared.ram) or (
        True in (declared.collide, declared.ram) and is_enemy(ship, other)
    )


def explodes_on(explosive: Ship, other: Piece) -> bool:
    """Say whether a model is an Autonomous Explosive that goes off on contact with another."""
    if not (explosive.profile.autonomous_explosive and isinstance(other, Ship)):
        return False
    return is_enemy(explosive, other) and other.layer is not Layer.UNDERWATER and not other.interphasing


def hazards_to(table: GameTable, ship: Ship, declared: Declared) -> tuple[Hazard, ...]:
    """List all that would do harm if a model's move touched it."""
    harms = [(feature, _feature_harm(ship, feature)) for feature in table.all(Feature)]
    passed = [(other, _model_harm(ship, other, declared)) for other in table.all(Ship) if other.id != ship.id]
    return tuple(Hazard(piece, harm) for piece, harm in (*harms, *passed) if harm)


def _feature_harm(ship: Ship, feature: Feature) -> Harm | None:
    profile, layer = ship.profile, ship.layer
    if ship.interphasing:
        return None
    raised = layer is Layer.AIRBORNE or ship.descended or profile.elevated or profile.soar
    match feature.type:
        case Kind.FOG:
            return None if layer is Layer.UNDERWATER else Harm.IMPEDED
        case Kind.MINEFIELD:
            return None if raised or profile.skimmer else Harm.MINEFIELD
        case Kind.WRECK:
            return None if raised or profile.skimmer or layer is Layer.UNDERWATER else Harm.WRECK
        case Kind.PORTAL:
            return Harm.PORTAL if layer is Layer.SURFACE else None
    if profile.landstrider and ship.may_overlap(feature) and feature.blocks:
        return Harm.IMPEDED
    treacherous = feature.rim or feature.type is Kind.TREACHEROUS_WATER
    return Harm.IMPEDED if treacherous and not (raised or profile.shallow_draught) else None


def _model_harm(ship: Ship, other: Ship, declared: Declared) -> Harm | None:
    if ship.interphasing:
        return Harm.DISORDER_TO_OTHER
    if explodes_on(other, ship):
        return Harm.EXPLOSION
    if other.interphasing:
        return Harm.DISORDER_TO_MOVER if ship.layer is Layer.SURFACE else None
    # A unit may always move through its own models.
    brushes = ship.descended and other.layer is Layer.SURFACE and not same_unit(ship, other)
    return Harm.DISORDER_TO_BOTH if brushes and passes_through(ship, other, declared) else None
