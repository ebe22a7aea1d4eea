"""What the manual shows is what reqlint does."""

import re
from pathlib import Path

import pytest

import reqlint
from reqlint.config import read_settings

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "training" / "README.md", *sorted(ROOT.glob("docs/*.md"))]
RULE_EXAMPLES = re.findall(
    r"(?m)^\| (.+\.) \| (.+\.) \| `?([a-z-]+)`? \|$", (ROOT / "docs/rules.md").read_text("utf-8")
)


def block(page, language):
    return re.search(rf"(?s)```{language}\n(.*?)```", (ROOT / page).read_text("utf-8"))[1]


def test_the_examples_of_the_rules():
    assert len(RULE_EXAMPLES) > 5
    for first, second, rule in RULE_EXAMPLES:
        finding = reqlint.compare(first, second)
        assert (finding.rule if finding else "none") == rule


def test_the_settings_shown_are_the_defaults():
    files = {"reqlint.toml": block("docs/settings.md", "toml").encode()}
    assert read_settings(Path(), files.get) == reqlint.Settings()


def test_the_python_example(monkeypatch, capsys):
    monkeypatch.chdir(ROOT)
    exec(block("docs/architecture.md", "python"))
    assert "examples/operations.yaml 3 " in capsys.readouterr().out


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_links_lead_somewhere(page):
    prose = re.sub(r"(?s)```.*?```", "", page.read_text("utf-8"))
    for path, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", prose):
        target = page.parent / path if path else page
        assert target.exists()
        if anchor:
            headings = re.findall(r"(?m)^#+ (.+)", target.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", h).lower().replace(" ", "-") for h in headings]
