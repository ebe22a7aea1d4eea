"""Files that change behind the editor's back, and which files belong together."""

import os
import unicodedata

import pytest

from tests.server.editor import FULL_CLIENT, Editor, folder
from tests.server.specs import (
    BEEP,
    CONTRADICTION,
    LONG,
    NO_BEEP,
    SHORT,
    UNRELATED,
    conflicting_files,
    git,
    markdown,
    write,
)

WATCHING = FULL_CLIENT | {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}


@pytest.mark.parametrize("has_watchers", [True, False])
def test_an_unopened_partner_is_followed(tmp_path, has_watchers):
    a, b = conflicting_files(tmp_path)
    git(tmp_path, "init", "-b", "main")
    git(tmp_path, "add", ".")
    git(tmp_path, "commit", "-m", "Conflict")
    git(tmp_path, "switch", "-c", "mended")
    write(b, markdown(K_2=UNRELATED))
    git(tmp_path, "commit", "-am", "Mend")
    setup = {"capabilities": WATCHING} if has_watchers else {"pollSeconds": 0.05}

    with Editor(tmp_path, **setup) as editor:

        def expect_partner(partner):
            if has_watchers:
                changes = [{"uri": b.as_uri(), "type": 2}]
                editor.notify("workspace/didChangeWatchedFiles", {"changes": changes})
            editor.expect({a: CONTRADICTION, partner: CONTRADICTION} if partner else {})
            links = editor.ask("definition", a, 0)
            assert [link["uri"] for link in links] == ([partner.as_uri()] if partner else [])

        editor.open(a)
        assert editor.checked(a) == []
        assert bool(editor.sent("client/registerCapability")) == has_watchers
        git(tmp_path, "switch", "main")
        expect_partner(b)
        git(tmp_path, "switch", "mended")
        expect_partner(None)
        expect_partner(write(b, markdown(K_2=NO_BEEP)))
        renamed = b.rename(tmp_path / "a name, with #odd%20 é.md")
        expect_partner(renamed)
        renamed.unlink()
        expect_partner(None)


def test_a_rewrite_of_the_same_size_and_date_is_noticed(tmp_path):
    a = write(tmp_path / "a.md", markdown(P_1=LONG))
    b = write(tmp_path / "b.md", markdown(P_2=SHORT))
    written = b.stat()
    with Editor(tmp_path) as editor:
        editor.expect({a: CONTRADICTION, b: CONTRADICTION})
        write(b, markdown(P_2="Invoices shall be archived.".ljust(len(SHORT))))
        os.utime(b, ns=(written.st_atime_ns, written.st_mtime_ns))
        editor.save(a)
        editor.expect({})


def test_roots_stay_apart_and_may_come_and_go(tmp_path):
    git(tmp_path, "init")
    one, two = tmp_path / "one", tmp_path / "two"
    a = write(one / "a.md", markdown(K_1=BEEP, P_1=LONG, P_2=SHORT))
    b = write(two / "b.md", markdown(K_2=NO_BEEP))

    def change_folders(added=(), removed=()):
        event = {"added": list(map(folder, added)), "removed": list(map(folder, removed))}
        editor.notify("workspace/didChangeWorkspaceFolders", {"event": event})

    with Editor(one, two) as editor:
        editor.open(b)
        assert editor.checked(b) == []
        editor.expect({a: CONTRADICTION * 2})
        change_folders(added=[tmp_path])
        editor.expect({a: CONTRADICTION * 3, b: CONTRADICTION})
        change_folders(removed=[tmp_path, one])
        editor.expect({})


def test_a_lone_file_is_checked_alone_even_before_it_is_saved(tmp_path):
    write(tmp_path / "neighbour.md", markdown(K_2=NO_BEEP))
    lone = tmp_path / "lone.md"
    with Editor(capabilities={}) as editor:
        editor.open("untitled:Untitled-1", markdown(K_2=NO_BEEP))
        editor.open(lone, markdown(K_1=BEEP, P_1=LONG, P_2=SHORT))
        editor.expect({lone: CONTRADICTION * 2})
        assert editor.ask("hover", lone, 1)["contents"]["kind"] == "plaintext"
        assert editor.ask("hover", "untitled:Untitled-1", 0) is None
        editor.run(editor.actions(lone, 1)[1])
        editor.expect({})
        assert (tmp_path / ".reqlint").is_dir()
        assert editor.sent("$/progress") == []


def test_open_files_count_only_where_the_command_line_would_read_them(tmp_path):
    a = write(tmp_path / "a.md", markdown(K_1=BEEP))
    write(tmp_path / ".gitignore", "drafts/\n")
    with Editor(initialize={"rootUri": tmp_path.as_uri()}) as editor:
        for name in ("drafts/b.md", "node_modules/b.md", "b.txt"):
            editor.open(write(tmp_path / name, markdown(K_2=NO_BEEP)))
        editor.open(f"git:{tmp_path}/a.md?HEAD", markdown(K_2=NO_BEEP))
        editor.open(a)
        assert editor.checked(a) == []
        editor.open(unsaved := tmp_path / "new.md", markdown(K_2=NO_BEEP))
        editor.expect({a: CONTRADICTION, unsaved: CONTRADICTION})


def test_a_file_is_one_file_however_the_client_spells_it(tmp_path):
    real, linked = tmp_path / "real", tmp_path / "linked"
    a = write(real / "a.md", markdown(K_1=BEEP))
    b = write(real / "c:é.md", markdown(K_2=NO_BEEP))
    linked.symlink_to(real)
    # A hard link that no check reads stands in for a macOS volume's second name for a file.
    alias = real / unicodedata.normalize("NFD", "C:é.md")
    if not alias.exists():
        alias.hardlink_to(b)
        write(real / ".gitignore", f"{alias.name}\n")

    with Editor(linked) as editor:
        editor.expect({linked / a.name: CONTRADICTION, linked / b.name: CONTRADICTION})
        for spelling in (f"{linked.as_uri()}/c:%c3%a9.md", b.as_uri(), alias.as_uri()):
            editor.open(spelling, markdown(K_2=NO_BEEP))
            editor.expect({linked / a.name: CONTRADICTION, spelling: CONTRADICTION})
            assert editor.ask("definition", linked / a.name, 0)[0]["uri"] == spelling
            editor.close(spelling)
