"""The manual's examples run, and its links lead somewhere."""

import doctest
import re
from pathlib import Path

import pytest

import searoom
from searoom.scenarios.bundled import examples
from tests.command import searoom as command

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.MULTILINE | re.DOTALL)


SCENARIOS = [(p, text) for p in PAGES for text in blocks(p, "toml") if re.search("^game =", text, re.MULTILINE)]


@pytest.mark.parametrize(("page", "text"), SCENARIOS, ids=[page.name for page, _ in SCENARIOS])
def test_each_scenario_in_the_manual_is_ruled_on(page, text):
    result = searoom.run(searoom.loads(text, page.name, page.parent))
    assert len(result.steps) == text.count("[[orders]]") or "orders = [" in text


@pytest.mark.parametrize("page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name)
def test_python_examples(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    session = doctest.DocTestParser().get_doctest("\n".join(blocks(page, "pycon")), {}, page.name, str(page), 0)
    assert doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(session).failed == 0


@each_page
def test_links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall("^#+ (.*)", target.read_text("utf-8").lower(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", heading).replace(" ", "-") for heading in headings], path


def test_the_index_lists_every_page():
    index = ROOT / "docs/README.md"
    pages = [page.relative_to(index.parent).as_posix() for page in index.parent.rglob("*.md") if page != index]
    assert [page for page in pages if f"({page})" not in index.read_text("utf-8")] == []


@pytest.mark.parametrize("name", examples())
def test_each_bundled_example_replays_the_same_every_time(name):
    first, second = (searoom.run(searoom.load(examples()[name])).to_dict() for _ in range(2))
    assert first["events"] and first == second


def test_the_page_of_dimensions_has_every_figure_with_its_value():
    rows = (ROOT / "docs/reference/star-wars-dimensions.md").read_text("utf-8")
    for name, figure in searoom.run(searoom.loads('game = "star-wars-armada"')).to_dict()["figures"].items():
        assert f"| `{name}` | {str(figure['value']).removesuffix('.0')} |" in rows


@pytest.mark.parametrize("page", ["README.md", "docs/tutorial.md"])
def test_the_commands_print_what_the_page_says(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("duel.toml").write_text(blocks(ROOT / page, "toml")[0])
    session = "".join(block for block in blocks(ROOT / page, "console") if block.startswith("$"))
    for example in session.split("$ searoom ")[1:]:
        line, *printed = example.splitlines()
        done = command(*line.split())
        assert done.exit_code == 0 and set(printed) <= set(done.stdout.splitlines()), done.output


def test_the_source_files_that_the_manual_names_exist():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    paths = re.findall(r"`((?:geometry|rulesets|scenarios|render|src|tests)/[\w/.-]*)`", text)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []
