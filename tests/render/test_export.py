import subprocess
import sys
from html.parser import HTMLParser
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import searoom
from searoom.render.backends import canvas
from searoom.render.export import bitmaps
from searoom.render.export import save as export
from searoom.scenarios.bundled import example, examples
from tests.command import searoom as command

DISPUTE = example("ram-dispute")
TITLE = "Caf\u00e9 <script>alert(1)</script> & [b]\u0141\u00f3d\u017a"
ID = '<b>Se\u00f1ora "&amp;"'


class Page(HTMLParser):
    def __init__(self, path):
        super().__init__()
        self.tags, self.words, self.links = [], [], []
        self.feed(path.read_text("utf-8"))

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.links += [value for name, value in attributes if name in ("href", "src")]

    def handle_data(self, data):
        self.words.append(data)


def svg_words(path):
    return [node.text for node in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def drawn(tmp_path, name, *options, file=DISPUTE):
    result = command("draw", file, "-o", tmp_path / name, *options)
    assert result.exit_code == 0, result.stderr
    return tmp_path / name


@pytest.fixture
def marked_up(tmp_path):
    source = DISPUTE.read_text("utf-8").replace('"corvette"', f"'{ID}'")
    (tmp_path / "odd.toml").write_text(source.replace("Does the corvette clear the Victory?", TITLE), "utf-8")
    return tmp_path / "odd.toml"


def test_markup_and_accents_stay_text_in_svg_and_html(tmp_path, marked_up):
    assert {TITLE, ID} <= set(svg_words(drawn(tmp_path, "a.svg", file=marked_up)))
    page = Page(drawn(tmp_path, "a.html", file=marked_up))
    assert {TITLE, ID} <= set(page.words)
    assert page.tags.count("script") == 1
    assert "b" not in page.tags


@pytest.mark.parametrize("name", ["a.png", "a.gif"])
def test_markup_and_accents_are_lettered_as_they_are_in_bitmaps(tmp_path, marked_up, monkeypatch, name):
    lettered, letter = set(), canvas.text_surface
    monkeypatch.setattr(canvas, "text_surface", lambda words, *style: lettered.add(words) or letter(words, *style))
    drawn(tmp_path, name, "--size", "600x450", file=marked_up)
    assert {TITLE, ID} <= lettered


def test_each_accented_letter_has_a_glyph_of_its_own():
    def ink(words):
        return canvas.pygame.image.tobytes(canvas.text_surface(words, 20, (255, 255, 255)), "RGBA")

    letters = "e\u00e9\u00e8\u00f1\u0141\u017a\u0416\u03a9\uffee"
    assert len({ink(letter) for letter in letters}) == len(letters)
    assert ink("e\u0301") == ink("\u00e9")


def test_a_picture_carries_the_ruling_that_was_closest(tmp_path):
    moved, overlap = searoom.run(searoom.load(DISPUTE)).events
    assert overlap.text in " ".join(svg_words(drawn(tmp_path, "a.svg")))
    assert moved.text in " ".join(svg_words(drawn(tmp_path, "A.SVG", "--event", "1")))


def test_the_page_stands_alone_and_has_every_ruling_note_and_figure(tmp_path):
    replay, page = searoom.run(searoom.load(DISPUTE)), Page(drawn(tmp_path, "a.html"))
    words = " ".join(page.words)
    assert page.tags.count("article") == len(replay.events) + 1
    assert all(said in words for event in replay.events for said in (event.text, event.rule, *event.notes))
    assert all(figure.name in words for figure in replay.table.parameters)
    assert all(link.startswith(("#", "data:")) for link in page.links)


def test_bitmaps_have_the_size_asked_for_and_the_gif_moves(tmp_path):
    with Image.open(drawn(tmp_path, "a.png", "--size", "1000 X 701")) as png:
        assert (png.format, png.size) == ("PNG", (1000, 701))
    with Image.open(drawn(tmp_path, "a.gif", "--size", "400x300")) as gif:
        first = np.array(gif.convert("RGB"))
        gif.seek(5)
        assert gif.size == (400, 300)
        assert (np.array(gif.convert("RGB")) != first).any()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        (["--fan", "frigate", "--navigate", "dial"], "Where frigate ends"),
        (["--measure", "frigate", "victory"], "front to front: long"),
        (["--threat", "empire"], "Expected damage"),
        (["--arcs", "frigate", "--event", "0"], "close"),
        (["--whole"], "corvette"),
    ],
)
def test_other_pictures(tmp_path, options, expected):
    assert expected in svg_words(drawn(tmp_path, "a.svg", *options))
    for name in ("a.html", "a.gif"):
        assert drawn(tmp_path, name, *options, "--size", "240x240").stat().st_size > 1000


@pytest.mark.parametrize("name", examples())
def test_every_example_draws(tmp_path, name):
    events = searoom.run(searoom.load(example(name))).events[:40]
    page = Page(drawn(tmp_path, "a.html", "--event", f"0-{len(events)}", file=example(name)))
    assert {event.text for event in events} <= set(page.words)


@pytest.mark.parametrize(
    ("name", "options", "expected"),
    [
        ("a.jpg", [], ".png, .svg, .gif or .html"),
        ("no/a.svg", [], "cannot save it"),
        ("a.png", ["--size", "99999x500"], "from 240 to 4096"),
        ("a.png", ["--size", "big"], "like 1600x1200"),
        ("a.svg", ["--event", "3"], "from 1 to 2"),
        ("a.svg", ["--event", "2-1"], "from 1 to 2"),
        ("a.svg", ["--event", "last"], "like 3 or 3-8"),
        ("a.svg", ["--arcs", "victroy"], "victory"),
        ("a.svg", ["--fan", "frigate", "--threat", "victory"], "one of them"),
        ("a.svg", ["--navigate", "dial"], "--fan"),
    ],
)
def test_a_mistake_is_named_and_writes_nothing(tmp_path, name, options, expected):
    result = command("draw", DISPUTE, "-o", tmp_path / name, *options)
    assert result.exit_code == 2
    assert expected in result.stderr
    assert not list(tmp_path.iterdir())


def test_a_long_gif_moves_in_fewer_frames_and_one_too_long_to_hold_is_refused(tmp_path, monkeypatch):
    replay, path = searoom.run(searoom.load(DISPUTE)), tmp_path / "a.gif"
    monkeypatch.setattr(bitmaps, "MOST_PIXELS", 5 * 300 * 300)
    export.draw(replay, path, size=(300, 300))
    with Image.open(path) as gif:
        assert 2 < gif.n_frames <= 5
    with pytest.raises(searoom.ScenarioError, match="fewer events"):
        export.draw(replay, path, size=(600, 600))


def test_results_draw_themselves_in_a_notebook():
    scenario = searoom.load(DISPUTE)
    others = searoom.preview(scenario, "frigate"), searoom.measure(scenario, "frigate", "rock")
    for result in (scenario, searoom.run(scenario), *others):
        assert "frigate" in ElementTree.fromstring(result._repr_svg_()).itertext()


def test_svg_and_html_need_no_pygame_and_png_prints_no_banner(tmp_path):
    script = (
        "import sys, searoom; replay = searoom.run(searoom.load(sys.argv[1]));"
        "[searoom.draw(replay, sys.argv[2] + end) for end in ('.svg', '.html')];"
        "print('pygame' in sys.modules); searoom.draw(replay, sys.argv[2] + '.png', size=(240, 240))"
    )
    run = subprocess.run([sys.executable, "-c", script, DISPUTE, tmp_path / "a"], capture_output=True, text=True)
    assert (run.stdout, run.stderr) == ("False\n", "")


def test_the_page_gives_own_types_and_each_piece_its_own_tolerance_but_not_the_seed(tmp_path):
    own = '[[types]]\nname = "Cutter"\nlike = "Gladius"\nsize = [1.25, 3]\n'
    ship = '[[ships]]\nid = "a"\ntype = "Cutter"\nat = [9, 9]\ntolerance = { position = 0.25 }\n'
    export.draw(
        searoom.loads(f'game = "dystopian-wars"\nedition = "4.00"\nseed = 987654\n{own}{ship}'), tmp_path / "a.html"
    )
    words = " ".join(Page(tmp_path / "a.html").words)
    assert all(fact in words for fact in ("size = [1.25, 3]", "1.25 in by 3.00 in", "\u00b1 0.25 in"))
    assert "987654" not in words


@pytest.mark.parametrize("ending", [".gif", ".html"])
def test_the_slow_formats_report_their_progress(ending, tmp_path):
    told = []
    searoom.draw(
        searoom.run(searoom.load(example("ram-dispute"))),
        tmp_path / f"x{ending}",
        size=(240, 240),
        progress=told.append,
    )
    assert len(told) > 2 and told == sorted(told) and told[-1] == 1
