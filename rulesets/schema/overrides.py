"""A scenario's `[figures]`, which override a game's dimensions and doubtful rules."""

from collections.abc import Mapping
from dataclasses import replace

from searoom.rulesets.core import names
from searoom.rulesets.core.errors import ScenarioError, located
from searoom.rulesets.core.parameters import Parameter, Parameters
from searoom.rulesets.core.units import Unit
from searoom.rulesets.schema.fields import Degrees, Distance, Span
from searoom.rulesets.schema.spec import Spec, folded_keys


class _LengthSpec(Spec):
    value: Distance
    uncertainty: Span | None = None


class _NumberSpec(Spec):
    value: Degrees
    uncertainty: Degrees | None = None


def with_overrides(parameters: Parameters, stated: Mapping[str, object], unit: Unit) -> Parameters:
    """Apply the stated figures. Each is a value, or a table of `value` and `uncertainty`."""
    changed = dict(parameters.named)
    with located("figures"):
        for key, given in folded_keys(stated).items():
            name = names.exactly(key, changed, "figure")
            with located(name):
                changed[name] = _override(changed[name], given, unit)
    return Parameters(tuple(changed.values())) if stated else parameters


def _override(parameter: Parameter, given: object, unit: Unit) -> Parameter:
    if parameter.kind == "rule":
        return replace(parameter, value=names.exactly(str(given), parameter.allowed, "reading"), status="stated")
    model = _LengthSpec if parameter.kind == "length" else _NumberSpec
    spec = model.read(given if isinstance(given, Mapping) else {"value": given}, unit)
    least, most = parameter.allowed
    # The doubt over a guess does not carry over to a figure that a player has measured.
    usual = 0.0 if parameter.status == "assumed" else parameter.uncertainty
    uncertainty = usual if spec.uncertainty is None else spec.uncertainty
    if not (least <= spec.value <= most and 0 <= uncertainty <= most):
        bounds = " to ".join(replace(parameter, value=bound, uncertainty=0).text(unit) for bound in parameter.allowed)
        raise ScenarioError(f"this figure must be from {bounds}, with an uncertainty to match.", "Check its unit.")
    return replace(parameter, value=spec.value, uncertainty=uncertainty, status="stated")
