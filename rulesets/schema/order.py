"""The keys that every order has, in every game."""

from typing import Annotated

from pydantic import BeforeValidator

from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.schema.fields import Text
from searoom.rulesets.schema.spec import Spec


def _in_words(reason: object) -> object:
    if not (isinstance(reason, str) and reason.strip()):
        raise ScenarioError("this needs a reason in quotes.", 'Write it like allow = "house rule".')
    return reason


class OrderSpec(Spec):
    """The base class of every kind of order."""

    #: Why the order stands although a rule of play forbids it. See core/waiver.py.
    allow: Annotated[Text, BeforeValidator(_in_words)] | None = None
