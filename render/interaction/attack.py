"""An attack that the players play, one choice at a time."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from searoom.render.interaction import refusals
from searoom.render.interaction.context import Context
from searoom.render.interaction.panel import Action, Offer, Panel
from searoom.render.interaction.view import Dice, DieButton, Line, detail
from searoom.render.scene import theme
from searoom.rulesets.core.attack_prompts import AttackChoice, AttackPrompt
from searoom.rulesets.core.names import listed
from searoom.rulesets.core.results import OrderData

DIE_COLOURS: frozendict[str, theme.Colour] = frozendict(red=(176, 38, 48), blue=(36, 92, 190), black=(4, 4, 6))


def _use(choice: AttackChoice) -> str:
    """Say what a choice does with a die, such as "use Swarm" or "spend evade"."""
    return f"use {choice.source}" if choice.source else " ".join(choice.label.lower().split()[:2])


class AttackPanel:
    """The dice as they lie, and the choices that are open. Nothing is committed until the last choice."""

    def __init__(
        self, context: Context, order: OrderData, prompt: AttackPrompt, commit: Callable[[OrderData], None]
    ) -> None:
        self.context, self._commit = context, commit
        self._table = context.document.next_table
        self._history = [(order, prompt)]
        #: The index of the die that has been clicked.
        self._die: int | None = None
        self._by_hand_shown = False

    @property
    def prompt(self) -> AttackPrompt:
        return self._history[-1][1]

    @property
    def begun(self) -> bool:
        return len(self._history) > 1

    @property
    def chooser(self) -> str:
        """The side whose step it is, or the piece if that has no side."""
        piece = self._table.pieces.get(self.prompt.piece)
        return (piece.side or piece.id) if piece else ""

    def back(self) -> None:
        """Take back the last choice."""
        self._history.pop()
        self._die = None

    def actions(self) -> Sequence[Offer]:
        finish = partial(self._finish, self._history[-1][0])
        offers = [Offer("Play it for me", finish, hint="Searoom makes the remaining choices of both players")]
        if usual := self._usual_ending():
            offers.append(Offer(usual.label.partition(",")[0], self._chooser(usual), True))
        return [Offer("Back", self.back, hint="Esc"), *offers] if self.begun else offers

    def show(self, panel: Panel) -> None:
        prompt, table = self.prompt, self._table
        side = table.pieces[prompt.piece].side if prompt.piece else ""
        whose = detail(f"{self.chooser} chooses, for {prompt.piece}" if side else self.chooser)
        panel.card([Line(prompt.title, bold=True), whose], stripe=theme.side_colour(table, side))
        self._show_dice(panel)
        if self._die is not None:
            panel.heading("Other choices")
        usual = self._usual_ending()
        # The footer has the usual ending, though only as far as its first comma.
        choices = [each for each in prompt.choices if each.die is None and (each is not usual or "," in each.label)]
        self._show_choices(panel, (each for each in choices if not each.by_hand))
        if by_hand := [each for each in choices if each.by_hand]:
            toggle = partial(setattr, self, "_by_hand_shown", not self._by_hand_shown)
            panel.gap()
            panel.buttons([Offer("By hand, for any other card", toggle, self._by_hand_shown)])
            self._show_choices(panel, by_hand if self._by_hand_shown else ())
        panel.gap()
        panel.lines([detail(sentence) for sentence in prompt.account if self.begun])

    def _show_dice(self, panel: Panel) -> None:
        on_dice = [choice for choice in self.prompt.choices if choice.die is not None]
        click, dice = self.context.overlays.click, []
        for i, (colour, face) in enumerate(self.prompt.dice):
            name = f"{colour} {face or 'die'}"
            pick = partial(setattr, self, "_die", None if i == self._die else i)
            action = panel.name(name, pick if any(choice.die == i for choice in on_dice) else None)
            dice.append(DieButton(name, face, DIE_COLOURS.get(colour, theme.RAISED), action, i == self._die))
        panel.blocks.append(Dice(tuple(dice)))
        if self._die is not None:
            own = [choice for choice in on_dice if choice.die == self._die]
            self._show_choices(panel, (choice for choice in own if not choice.by_hand))
            panel.heading("This die, by hand")
            panel.buttons(Offer(choice.label, self._chooser(choice)) for choice in own if choice.by_hand)
        elif uses := dict.fromkeys(map(_use, (each for each in on_dice if not each.by_hand))):
            panel.detail(f"{click} a die to {listed(uses, 'or')}.", theme.ACCENT)
        elif on_dice:
            panel.detail(f"{click} a die to change it by hand.")

    def _show_choices(self, panel: Panel, choices: Iterable[AttackChoice]) -> None:
        by_source: dict[str, list[Offer]] = {}
        for choice in sorted(choices, key=lambda choice: bool(choice.source)):
            by_source.setdefault(choice.source, []).append(Offer(choice.label, self._chooser(choice)))
        for source, offers in by_source.items():
            if source:
                panel.heading(source)
            panel.buttons(offers)

    def _usual_ending(self) -> AttackChoice | None:
        return next((choice for choice in self.prompt.choices if choice.ends_step and not choice.source), None)

    def _chooser(self, choice: AttackChoice) -> Action:
        return partial(refusals.attempt, self.context.overlays, self._go_on, choice.order)

    def _go_on(self, order: OrderData) -> None:
        prompt = self.context.game.attack_prompt(self._table, order)
        if prompt and prompt.choices:
            self._history.append((order, prompt))
            self._die, self._by_hand_shown = None, False
        else:
            self._finish(order)

    def _finish(self, order: OrderData) -> None:
        """Commit the order with the dice that the players have seen written into it."""
        game = self.context.game

        def commit(order: OrderData) -> None:
            self._commit(game.with_draws(order, game.apply(self._table, game.parse_order(order))[1]))

        refusals.attempt(self.context.overlays, commit if self.begun else self._commit, order)
