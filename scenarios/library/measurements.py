"""Turning a player's readings of their own components into figures."""

import math
import re
from collections.abc import Mapping
from typing import Any

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.units import MM
from searoom.rulesets.game import Game
from searoom.scenarios.file.components import Keys

PRECISION = "Good to"
PRECISION_HOW = "Say how closely you can read: about 0.5 mm with a ruler, or 0.1 mm with callipers."
USUAL_PRECISION = "0.5"


def measured_figures(game: Game[Any], texts: Mapping[str, str]) -> Keys:
    """Work out each figure whose readings are given, with its uncertainty. A bare number is in millimetres."""
    readings = {name: _length(name, text) for name, text in texts.items() if text.strip()}
    precision, figures = readings.get(PRECISION, float(USUAL_PRECISION)), Keys()
    for figure, _, weights in game.info.measurements:
        if readings.keys().isdisjoint(weights):
            continue
        if missing := [name for name in weights if name not in readings]:
            raise ScenarioError(f"fill in {names.listed(missing)} too.")
        value = sum(weight * readings[name] for name, weight in weights.items())
        usual = game.info.parameters.named[figure]
        # Anything further out than this is a misread scale or another unit, and would spoil every ruling.
        if abs(value - float(usual.value)) > max(4 * usual.uncertainty, 0.2 * float(usual.value)) or value <= 0:
            raise ScenarioError(
                f"{names.listed(weights)}: that makes {figure} {MM.text(value)}, but others found {usual.text(MM)}.",
                "Check the reading. A bare number is in millimetres.",
            )
        uncertainty = precision * math.hypot(*weights.values())
        figures[figure] = {"value": f"{value:.2f} mm", "uncertainty": f"{uncertainty:.2f} mm"}
    if not figures:
        raise ScenarioError("nothing is measured.", "Fill in at least one reading.")
    if not 0.02 <= precision <= 3:
        raise ScenarioError(f"{PRECISION} must be from 0.02 to 3 mm.")
    return figures


def _length(name: str, text: str) -> float:
    with located(name):
        try:
            return MM.read(f"{text} mm" if re.fullmatch(r"[\d.,]+", text.strip()) else text)
        except ValueError as error:
            raise ScenarioError(getattr(error, "message", str(error))) from None
