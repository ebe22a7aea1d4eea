"""Hover, navigation, symbols and code actions."""

from html import escape

import pyromark
import pytest

from reqlint_server.wording import escaped
from tests.server.editor import Editor
from tests.server.specs import BEEP, LONG, NO_BEEP, SHORT, UNRELATED, corners, markdown, write, yaml

RECEIPTS = "Paper invoices shall be scanned into the finance portal."
DOORS = "Lift doors shall reopen if they are obstructed."
MARKUP = "[run](command:quit) ![i](x.png) <b>bold</b> *a* _b_ `c` &amp; www.example.invalid"


@pytest.fixture(scope="module")
def root(tmp_path_factory):
    root = tmp_path_factory.mktemp("help")
    write(root / "reqlint.toml", '[rules]\npossible-contradiction = "off"\noverlap = "off"\n')
    write(
        root / "a.md", "# Kettle\n\n" + markdown(K_1=BEEP, F_1=UNRELATED) + f"\n{LONG} {NO_BEEP}\n"
    )
    write(root / "b (new).yaml", yaml(P_2=SHORT, F_2=RECEIPTS, D_1=DOORS) + "    parent: K-1\n")
    return root


@pytest.fixture(scope="module")
def editor(root):
    with Editor(root) as editor:
        editor.open(root / "a.md")
        editor.checked(root / "a.md")
        editor.until(lambda: editor.progress("end"))
        yield editor


def places(locations):
    return [(each["uri"].rpartition(".")[2], each["range"]["start"]["line"]) for each in locations]


def test_hover_quotes_the_partner_and_says_why(editor, root):
    hover = editor.ask("hover", root / "a.md", 5)
    partner, why = hover["contents"]["value"].split("\n\n")
    link = f"[P-2 (b (new).yaml:3)]({(root / 'b (new).yaml').as_uri()}#L3)"
    assert partner == f"Conflicts with {link}: “Passwords shall be **at most 8 characters** long.”"
    assert "at least 12 characters" in why
    assert corners(hover["range"]) == (5, 0, 5, len(LONG))


def test_hover_without_a_finding_shows_what_is_already_written(editor, root):
    text = editor.ask("hover", root / "a.md", 3)["contents"]["value"]
    assert text.startswith("**Similar requirements**")
    assert RECEIPTS in text
    assert BEEP not in text


@pytest.mark.parametrize(
    ("line", "character", "partners"),
    [
        (0, 3, []),
        (2, 0, [("md", 5)]),
        (3, 20, []),
        (5, 3, [("yaml", 2)]),
        (5, len(LONG) + 3, [("md", 2)]),
        (99, 99, []),
    ],
)
def test_definition_is_the_partner_of_the_sentence_at_the_cursor(
    editor, root, line, character, partners
):
    assert places(editor.ask("definition", root / "a.md", line, character)) == partners


def test_an_items_first_line_stands_for_its_statement(editor, root):
    assert places(editor.ask("definition", root / "b (new).yaml", 1)) == [("md", 5)]


@pytest.mark.parametrize(
    ("line", "with_itself", "related"),
    [
        (2, False, [("md", 5), ("yaml", 6)]),
        (3, False, [("yaml", 4)]),
        (3, True, [("md", 3), ("yaml", 4)]),
    ],
)
def test_references_are_partners_children_and_similar_requirements(
    editor, root, line, with_itself, related
):
    context = {"includeDeclaration": with_itself}
    assert places(editor.ask("references", root / "a.md", line, context=context)) == related


def test_symbols_are_listed_by_id(editor, root):
    symbols = editor.ask("documentSymbol", root / "a.md", 0)
    assert [each["name"] for each in symbols] == [
        f"K-1: {BEEP}",
        f"F-1: {UNRELATED}",
        LONG,
        NO_BEEP,
    ]
    for query in ("f-2", "portal PAPER"):
        found = editor.request("workspace/symbol", {"query": query})
        assert places(each["location"] for each in found) == [("yaml", 4)]


def test_a_code_action_opens_the_partner(editor, root):
    assert editor.actions(root / "a.md", 3) == []
    opening, _ = editor.actions(root / "b (new).yaml", 2)
    assert opening["title"] == "Open a.md:6"
    editor.run(opening)
    (shown,) = editor.sent("window/showDocument")
    assert (shown["uri"], corners(shown["selection"])) == ((root / "a.md").as_uri(), (5, 0, 5, 0))


def test_users_text_stays_text(tmp_path):
    a = write(tmp_path / "a.md", markdown(K_1=BEEP))
    name = "[b](command:quit)\n# c.yaml"
    write(tmp_path / name, yaml(K_1=f'"Invoices shall show {MARKUP.replace("`", "")}"'))
    with Editor(tmp_path) as editor:
        editor.open(a)
        editor.checked(a)
        html = pyromark.html(editor.ask("hover", a, 0)["contents"]["value"])
        assert html.count("<a ") == 1
        assert f'<a href="{tmp_path.as_uri()}/' in html
        assert not any(tag in html for tag in ("<img", "<b>", "<em>", "<h1>"))

        write(tmp_path / "reqlint.toml", '"[press](command:quit)" = 1\n')
        editor.save(a)
        assert "[press] (command:quit)" in editor.until(editor.messages)[0]


def test_escaped_text_renders_as_itself():
    assert pyromark.html(f"“{escaped(MARKUP)}”") == f"<p>“{escape(MARKUP)}”</p>\n"
