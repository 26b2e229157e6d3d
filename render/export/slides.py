"""Any result as a series of captioned pictures, which every export format then shares."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from searoom.render.scene import plans, rulings
from searoom.render.scene.framing import framing
from searoom.render.scene.items import Item, Region, Scene
from searoom.render.scene.moments import Moment, moments
from searoom.render.scene.pieces import ghost, table_scene, whole
from searoom.rulesets.core.errors import ScenarioError
from searoom.rulesets.core.events import Event
from searoom.rulesets.core.names import counted, exactly, listed
from searoom.rulesets.core.results import Measurement, Preview, Shot
from searoom.rulesets.core.table import Table
from searoom.scenarios.analysis.plan import Plan
from searoom.scenarios.analysis.threats import Threats
from searoom.scenarios.scenario import Replay, Scenario

type Result = Scenario | Replay | Preview | Measurement | Threats | Plan


@dataclass(frozen=True)
class Still:
    """A slide in which nothing moves. It answers to the same names as a `Moment`."""

    after: Table
    region: Region
    under: Scene = field(default_factory=list)
    over: Scene = field(default_factory=list)
    about: Sequence[str] = ()
    event: Event | None = None
    seconds = 0.0

    def scene(self, fraction: float = 1.0, *, under: Scene) -> Scene:
        return table_scene(self.after, under=under + self.under, about=self.about) + self.over


@dataclass(frozen=True)
class Slide:
    #: Its place among the result's events or shots, from 1. The opening slide is 0.
    number: int
    sentence: str
    view: Still | Moment


@dataclass(frozen=True)
class Slideshow:
    title: str
    slides: Sequence[Slide]
    #: The slide for a picture that shows just one.
    key_slide: Slide
    scenario: Scenario | None = None
    #: The ids of the pieces whose arcs are shown.
    arcs: Sequence[str] = ()
    #: Whether every slide shows the whole table.
    wide: bool = False
    #: Drawn on top of the key slide.
    over: Sequence[Item] = ()

    def scene(self, slide: Slide, fraction: float = 1.0) -> Scene:
        over = self.over if slide is self.key_slide else ()
        return [*slide.view.scene(fraction, under=self._arcs(slide.view, fraction)), *over]

    def featuring(self, number: int | None, over: Sequence[Item] = ()) -> Slideshow:
        """Make the slide with this number, if there is one, the key slide, and draw `over` on the key slide."""
        key_slide = next((slide for slide in self.slides if slide.number == number), self.key_slide)
        return replace(self, key_slide=key_slide, over=over, wide=self.wide or bool(over))

    def region(self, slide: Slide) -> Region:
        view = slide.view
        if self.wide:
            return whole(view.after)
        if not self.arcs:
            return view.region
        reach = framing(view.after, self.arcs, self._arcs(view, 1)).within(whole(view.after))
        return Region.around([*view.region, *reach])

    def only(self, numbers: range) -> Slideshow:
        """Keep only the slides with these numbers."""
        last = self.slides[-1].number
        if not numbers or min(numbers[0], numbers[-1]) < 0 or max(numbers[0], numbers[-1]) > last:
            raise ScenarioError(
                f"there is no such event: this has {counted(last, 'event')}.",
                f"Give a number from 1 to {last}, or 0 for the table before them." if last else "Leave it out.",
            )
        kept = [slide for slide in self.slides if slide.number in numbers]
        return replace(self, slides=kept, key_slide=most_disputed(kept))

    def _arcs(self, view: Still | Moment, fraction: float) -> Scene:
        table, poses = view.after, view.poses(fraction) if isinstance(view, Moment) and fraction < 1 else {}
        pieces = [table.pieces[name] for name in self.arcs if name in table.pieces and table.pieces[name].in_play]
        return [
            item
            for piece in pieces
            if self.scenario
            for item in rulings.arcs(table, piece, self.scenario.game.arcs(table, piece.id), poses.get(piece.id))
        ]


def slideshow_of(
    result: Result, scenario: Scenario | None = None, arcs: Sequence[str] = (), wide: bool = False
) -> Slideshow:
    """Make a result's slides. `scenario` is the one that it came from, where the result does not say."""
    match result:
        case Scenario():
            scenario, slides = result, [_opening(result.start)]
        case Replay():
            scenario = result.scenario
            ruled = [Slide(n, moment.event.text, moment) for n, moment in enumerate(moments(result), 1)]
            slides = [_opening(scenario.start), *ruled]
        case Preview():
            slides = [_fan(result)]
        case Measurement():
            slides = _shots(result)
        case Plan():
            slides = [_plan(result)]
        case Threats():
            slides = [_threats(result)]
        case _:
            raise TypeError(f"cannot draw a {type(result).__name__}: give a scenario, or what a command made of one")
    if arcs and not scenario:
        raise ScenarioError("arcs need the scenario that this result came from.", "Pass it as scenario.")
    names = [exactly(name, slides[-1].view.after.pieces, "piece") for name in arcs]
    title = scenario.title or scenario.game.info.title if scenario else ""
    key_slide = most_disputed(slides) if isinstance(result, Replay) else slides[0]
    return Slideshow(title, slides, key_slide, scenario, names, wide)


def most_disputed(slides: Sequence[Slide]) -> Slide:
    ruled = [(rulings.dispute_priority(event), slide.number, slide) for slide in slides if (event := slide.view.event)]
    return max(ruled)[-1] if ruled else slides[0]


def _opening(table: Table) -> Slide:
    return Slide(0, "The table before any order.", Still(table, whole(table)))


def _fan(preview: Preview) -> Slide:
    table, ship, fan = preview.table, preview.ship, plans.fan(preview)
    clear = sum(course.outcome == "clear" for course in preview.courses)
    sentence = f"{ship.id} has {counted(len(preview), 'course')}, {clear} of them clear."
    return Slide(0, sentence, Still(table, framing(table, [ship.id], fan), fan, about=[ship.id]))


def listed_shots(found: Measurement) -> list[Shot]:
    """List the shots that are in arc or nearly so, those that are allowed first."""
    shots = [shot for shot in found.shots if shot.distance is not None or shot.ruling.close_call]
    return sorted(shots, key=lambda shot: not shot.allowed)


def shot_slide(found: Measurement, shot: Shot | None) -> int:
    """Give the number of the slide that shows one of a measurement's shots, or 0 for the measurement itself."""
    return next((number for number, listed in enumerate(listed_shots(found), 1) if listed is shot), 0)


def _shots(found: Measurement) -> list[Slide]:
    """Make slides of the measurement, and then of each shot that is in arc or nearly so."""
    table, pair = found.table, (found.a, found.b)
    slides = []
    for number, shot in enumerate([None, *listed_shots(found)]):
        over, event = rulings.measurement(found, shot), shot.ruling if shot else None
        still = Still(table, framing(table, pair, over), over=over, about=pair, event=event)
        slides.append(Slide(number, event.text if event else " ".join([found.text, *found.notes]), still))
    return slides


def _plan(found: Plan) -> Slide:
    table, best = found.table, found.best
    if not best:
        return Slide(0, " ".join(found.notes), Still(table, whole(table), about=[found.ship]))
    about = [found.ship, *(reply.ship for reply in best.replies)]
    ghosts = [*ghost(table, table.pieces[found.ship], best.end), *plans.replies(table, best)]
    sentence = f"{found.ship}, {best.order.get('move') or 'staying'}: {best.text}."
    return Slide(0, " ".join([sentence, *best.outlook]), Still(table, framing(table, about, ghosts), [], ghosts, about))


def _threats(threats: Threats) -> Slide:
    pieces = [*threats.ships, *([counted(len(threats.squadrons), "squadron")] if threats.squadrons else [])]
    sentence = f"Where {listed(pieces)} can be after one move"
    sentence += ", and the most damage to expect from there." if threats.damage.any() else "."
    still = Still(threats.table, whole(threats.table), plans.threat_map(threats), about=threats.ships)
    return Slide(0, sentence, still)
