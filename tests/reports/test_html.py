"""The page, in Chromium."""

import pytest
from playwright.sync_api import expect, sync_playwright

from reqlint.model import Report, Rule, Severity
from reqlint.reports import html
from tests.history.projects import LONG, SHORT, spec
from tests.reports.samples import awkward, finding, flood, side

MIXED = Report(
    9,
    (
        finding(1, side("a.md", 1, name="DOOR-7"), side("b.md", 1)),
        finding(2, side("b.md", 2), side("b.md", 3), Rule.MISMATCH, new=False),
        finding(3, side("c.md", 1), side("b.md", 4), Rule.OVERLAP, Severity.WARNING),
    ),
    changes_only=True,
)


@pytest.fixture(scope="module")
def browser(needs_program):
    program = needs_program("chromium")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def opened(browser, tmp_path):
    """Opens a page, and fails the test if it errs or asks for another file."""
    page = browser.new_page()
    file, trouble = tmp_path / "report.html", []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.url == file.as_uri() or trouble.append(request.url))

    def open_page(content):
        file.write_text(content, "utf-8")
        page.goto(file.as_uri())
        return page

    yield open_page
    page.close()
    assert trouble == []


def shown(page):
    return [int(card.get_attribute("id"), 16) for card in page.locator("article:visible").all()]


def test_a_pair_stands_side_by_side_with_its_words_marked(project, opened):
    project.write({"a.md": spec(LONG), "b.md": spec(SHORT, prefix="B")})
    page = opened(project.stdout("check", "--format", "html"))
    expect(page.locator("blockquote")).to_have_text([SHORT, LONG])
    expect(page.locator("mark")).to_have_text(["at most 8 characters", "at least 12 characters"])
    left, right = (each.bounding_box() for each in page.locator(".side").all())
    assert left["y"] == right["y"] and left["x"] + left["width"] < right["x"]
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360


def test_the_filters(opened):
    page = opened(html.render(MIXED))
    assert shown(page) == [1, 3, 2]
    page.check("[name=new]")
    assert shown(page) == [1, 3]
    page.select_option("[name=file]", label="c.md")
    assert shown(page) == [3]
    page.select_option("[name=rule]", "mismatch")
    expect(page.get_by_text("No finding fits")).to_be_visible()
    page.click("[type=reset]")
    expect(page.locator("output")).to_have_text("Showing 3 of 3")
    page.fill("[name=words]", "door-7")
    assert shown(page) == [1]


def test_the_picture_chooses_documents(opened):
    page = opened(html.render(MIXED))
    expect(page.locator(".map path title")).to_have_text(
        ["a.md and b.md: 1 finding", "b.md and c.md: 1 finding"]
    )
    page.locator(".map path.warning").press("Enter")
    assert shown(page) == [3]
    page.get_by_role("button", name="b.md 3 findings, 1 within").click()
    assert shown(page) == [1, 3, 2]
    page.get_by_title("a.md", exact=True).click()
    assert shown(page) == [1]


def test_text_stays_text(opened):
    page = opened(html.render(awkward()))
    assert page.locator("img, i").count() == 0 and page.locator("script").count() == 1
    expect(page.locator("blockquote").first).to_contain_text("</script><img src=x")


def test_a_clean_report_says_so(opened):
    expect(opened(html.render(Report(12))).get_by_text("No conflicts were found.")).to_be_visible()


def test_a_flood_is_cut_and_counted(monkeypatch):
    monkeypatch.setattr(html, "MAX_FINDINGS", 20)
    page = html.render(flood(50))
    assert page.count("<article") == 20 and "30 more findings left out" in page
