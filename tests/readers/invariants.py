"""What holds for the reading of any file, and material to make files of. Shared with the fuzzer."""

import re

from reqlint.readers.assembly import assemble
from reqlint.readers.document import read_document
from reqlint.readers.limits import MAX_STATEMENT_CHARACTERS
from reqlint.settings import ReadSettings, YamlShape

SETTINGS = ReadSettings(yaml=(YamlShape(files=("shaped.yml",), item="requirements[].*"),))
PATHS = [
    *("requirements.md", "requirements.yml", "shaped.yml", "a.rst", "a.sdoc", "spec/a/req/b.yml"),
    *("specs/001-a/spec.md", ".kiro/specs/a/requirements.md", "openspec/changes/a/specs/b/spec.md"),
]
FRAGMENTS = [
    *("\n", "\n\n", "\r", " ", "  ", "\t", ": ", ". ", "- ", "1. ", "> ", "# ", "## ", "|", "\\"),
    *("**", "`", "~~", "[", "]", "(", ")", "'", '"', "<!--", "-->", "<br>", "&amp;", "![", "🫖"),
    *("```", ":::", "{req}", "---\n", "\n-|-\n", "\\u00e9", "\\n", "&a ", "*a", ">\n  ", "{", "}"),
    *("It shall boil", "MUST", "FR-1", "K-2.1", "`req~a~1`", "Status: ", "Rationale:", "**UID**: "),
    *("Given ", "WHEN ", "Then ", "As a cook, I want ", "supersedes ", "spec 002", "reqlint: off"),
    *(
        "### Requirement: A\n",
        "### Requirement 1\n",
        "#### Scenario: B\n",
        "## RENAMED Requirements\n",
    ),
    *("requirements:\n", "id: ", "text: ", "active: true\nnormative: true\n", "${../a:/name}"),
    *(
        "type: requirement\nenabled-by: a\nlinks: []\n",
        "controls:\n- parts:\n  - name: statement\n",
    ),
    *(
        "    prose: ",
        ".. req:: ",
        "\n   :id: A\n",
        "[REQUIREMENT]\n",
        "STATEMENT: ",
        ">>>\n",
        "\n<<<\n",
    ),
    "<!-- reqlint: requirement -->",
]


def split_lines(text):
    return re.split(r"\r\n?|\n", text)


def check_invariants(path, content):
    reading = assemble({path: read_document(path, content, SETTINGS)})
    lines = split_lines(content.decode("utf-8-sig", "replace"))
    for found in reading.requirements:
        assert found.text == " ".join(found.text.split())
        assert 0 < len(found.text) <= MAX_STATEMENT_CHARACTERS
        assert (1, 1) <= (found.line, found.column) < (found.end_line, found.end_column)
        assert found.end_column <= len(lines[found.end_line - 1]) + 1
        assert found.item_line >= 1
        assert found.id != ""
    for place in (*reading.problems, *reading.notes, *reading.skipped):
        assert 1 <= place.line <= len(lines)
