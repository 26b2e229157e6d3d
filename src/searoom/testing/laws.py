"""Trying the laws on many scenarios, and cutting a failure down to a small file."""

import os
import textwrap
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

import hypothesis
from hypothesis import HealthCheck, Phase, Verbosity, given, settings
from hypothesis.strategies import SearchStrategy

from searoom.rulesets.core.errors import SearoomError
from searoom.rulesets.schema.setup import GROUPS
from searoom.scenarios.file.loader import self_contained
from searoom.scenarios.file.saving import save_text
from searoom.scenarios.file.toml_writer import to_toml
from searoom.scenarios.scenario import Scenario, run
from searoom.testing import bands, margins, motion, symmetry
from searoom.testing.pool import amended
from searoom.testing.verdicts import Broken

#: Takes a scenario, and raises an AssertionError if it does not hold there.
Law = Callable[[Scenario], None]
LAWS: tuple[Law, ...] = (
    motion.no_move_ends_in_an_overlap,
    motion.touching_is_not_overlapping,
    motion.collisions_end_in_contact,
    motion.nothing_tunnels,
    motion.splitting_a_run_changes_nothing,
    motion.right_is_starboard,
    motion.previews_match_orders,
    motion.replays_repeat,
    bands.bands_follow_distance,
    symmetry.symmetry_changes_no_verdict,
    margins.move_margins_are_true,
    margins.shot_margins_are_true,
)


class Counterexample(NamedTuple):
    law: Law
    message: str
    scenario: Scenario

    def __str__(self) -> str:
        return f"{self.law.__name__}: {self.message}"

    @property
    def text(self) -> str:
        """A scenario file, headed by what is wrong."""
        comment = textwrap.fill(str(self), 118, initial_indent="# ", subsequent_indent="# ")
        data = self_contained(self.scenario) | {"title": f"Breaks {self.law.__name__}"}
        return f"{comment}\n{to_toml(data)}"

    def save(self, path: str | os.PathLike[str]) -> None:
        """Raises ScenarioError rather than replace a file."""
        save_text(path, self.text, overwrite=False)


def check(scenario: Scenario, laws: Sequence[Law] = LAWS) -> Counterexample | None:
    """Find the first law that a scenario breaks, and take out each piece and order that the failure does not need."""
    _legal(scenario)
    found = next(filter(None, (_broken(law, scenario) for law in laws)), None)
    while found and (smaller := next(filter(None, (_broken(found.law, s) for s in _smaller(found.scenario))), None)):
        found = smaller
    return found


def search(
    among: SearchStrategy[Scenario],
    laws: Sequence[Law] = LAWS,
    *,
    examples: int = 100,
    seed: int = 0,
    progress: Callable[[], object] = lambda: None,
) -> Counterexample | None:
    """Check the laws on the scenarios of a strategy, until one breaks. Another `seed` gives other scenarios."""
    found: list[Counterexample] = []

    @hypothesis.seed(seed)
    @repeatable_settings(examples)
    @given(among)
    def attempt(scenario: Scenario) -> None:
        if not found:
            found.extend(filter(None, [check(scenario, laws)]))
            progress()
        if found:
            raise Broken

    with suppress(Broken):
        attempt()
    return found[0] if found else None


def repeatable_settings(examples: int, *phases: Phase) -> settings:
    """Give settings that keep nothing between runs, and that no profile of the caller's can change."""
    return settings(
        max_examples=examples,
        phases=[Phase.generate, *phases],
        database=None,
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(HealthCheck),
        verbosity=Verbosity.quiet,
    )


def _legal(scenario: Scenario) -> Scenario:
    """Raise for an illegal order, which is no counterexample. Any other failure is for a law to report."""
    try:
        run(scenario)
    except Exception as error:
        if isinstance(error, SearoomError):
            raise
    return scenario


def _broken(law: Law, scenario: Scenario) -> Counterexample | None:
    try:
        law(scenario)
    except AssertionError as error:
        return Counterexample(law, str(error), scenario)
    except Exception as error:  # a crash breaks any law
        return Counterexample(law, f"it raises {type(error).__name__}: {error}", scenario)
    return None


def _smaller(scenario: Scenario) -> Iterator[Scenario]:
    """Give legal scenarios that lack a run of its orders or pieces: half of them at first, and at last only one."""
    for key in ("orders", *GROUPS):
        entries = list(scenario.data.get(key, ()))
        for size in (2**power for power in reversed(range(len(entries).bit_length()))):
            for first in reversed(range(0, len(entries), size)):
                try:
                    smaller = _legal(amended(scenario, **{key: entries[:first] + entries[first + size :]}))
                except SearoomError:
                    continue
                yield smaller
