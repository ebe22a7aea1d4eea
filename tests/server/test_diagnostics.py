from reqlint.history.accepted import ACCEPTED_FILE
from tests.server.editor import Editor
from tests.server.specs import (
    BEEP,
    CONTRADICTION,
    LONG,
    NO_BEEP,
    SHORT,
    UNRELATED,
    command_line_report,
    conflicting_files,
    markdown,
    marks_of_editor,
    marks_of_report,
    write,
    yaml,
)

ERROR, WARNING = 1, 2
PUBLISH = "textDocument/publishDiagnostics"


def test_both_sides_are_marked_and_linked_and_either_mends_them(tmp_path):
    a, b = conflicting_files(tmp_path)
    with Editor(tmp_path) as editor:
        editor.expect({a: CONTRADICTION, b: CONTRADICTION})
        (first,), (second,) = editor.diagnostics[a.as_uri()], editor.diagnostics[b.as_uri()]
        assert first["message"].startswith("Conflicts with K-2 (b.md:1): ")
        assert second["message"].startswith("Conflicts with K-1 (a.md:1): ")
        assert (first["severity"], first["source"]) == (ERROR, "reqlint")
        assert first["relatedInformation"] == [
            {
                "location": {"uri": b.as_uri(), "range": second["range"]},
                "message": f"K-2: {NO_BEEP}",
            }
        ]

        for mended in (a, b):
            editor.open(mended)
            editor.change(mended, markdown(K_3=UNRELATED))
            editor.expect({})
            editor.close(mended)
            editor.expect({a: CONTRADICTION, b: CONTRADICTION})


def test_the_edited_file_comes_first_and_unchanged_files_not_at_all(tmp_path):
    a, b = conflicting_files(tmp_path)
    c, z = write(tmp_path / "c.md", markdown(P_1=LONG)), write(tmp_path / "z.md", "")
    with Editor(tmp_path) as editor:
        editor.open(z)
        editor.checked(z)
        editor.expect({a: CONTRADICTION, b: CONTRADICTION})
        before = len(editor.sent(PUBLISH))
        editor.change(z, markdown(P_2=SHORT))
        editor.expect(dict.fromkeys((a, b, c, z), CONTRADICTION))
        editor.change(z, "\n" + markdown(P_2=SHORT))
        editor.until(lambda: "z.md:2" in editor.diagnostics[c.as_uri()][0]["message"])
        editor.change(z, "\n" + markdown(P_2=SHORT) + "\n")
        editor.checked(z)
        editor.request("shutdown")
        published = [params["uri"] for params in editor.sent(PUBLISH)[before:]]
        assert published == [path.as_uri() for path in (z, c, z, c, z)]


def test_half_typed_yaml_gets_one_mark_and_the_other_findings_stay(tmp_path):
    a, b = conflicting_files(tmp_path)
    c = write(tmp_path / "c.yaml", yaml(P_1=LONG))
    with Editor(tmp_path) as editor:
        editor.open(c, yaml(P_1=LONG) + "  - id: P-2\n   text: [Passwords shall\n")
        editor.expect({a: CONTRADICTION, b: CONTRADICTION, c: ["problem"]})
        (problem,) = editor.checked(c)
        assert problem["range"]["start"] == {"line": 4, "character": 3}
        editor.change(c, yaml(P_1=LONG, P_2=SHORT))
        editor.expect({a: CONTRADICTION, b: CONTRADICTION, c: CONTRADICTION * 2})
        assert editor.messages() == []


def test_settings_reload_and_bad_ones_are_marked(tmp_path):
    a, b = conflicting_files(tmp_path)
    settings = tmp_path / "reqlint.toml"
    with Editor(tmp_path, pollSeconds=0.05) as editor:
        editor.expect({a: CONTRADICTION, b: CONTRADICTION})
        write(settings, '[rules]\ncontradiction = "warning"\n')
        editor.until(lambda: [d["severity"] for d in editor.diagnostics[a.as_uri()]] == [WARNING])

        write(settings, '\nexclud = ["b.md"]\n')
        editor.expect({settings: ["problem"]})
        (mark,) = editor.diagnostics[settings.as_uri()]
        assert mark["range"]["start"]["line"] == 1
        assert "did you mean 'exclude'" in mark["message"]
        assert "reqlint.toml:2" in editor.until(editor.messages)[0]

        write(settings, 'exclude = ["b.md"]\n')
        c = write(tmp_path / "c.md", markdown(K_3=NO_BEEP))
        editor.expect({a: CONTRADICTION, c: CONTRADICTION})

        write(settings, "\n\nexclude = ?\n")
        editor.expect({settings: ["problem"]})
        assert editor.diagnostics[settings.as_uri()][0]["range"]["start"]["line"] == 2


def test_an_accepted_pair_is_hidden_here_and_on_the_command_line(tmp_path):
    a, b = conflicting_files(tmp_path)
    accepted = tmp_path / ACCEPTED_FILE
    with Editor(tmp_path) as editor:
        editor.open(a)
        editor.checked(a)
        _, action = editor.actions(a, 0)
        assert action["title"] == "Accept K-1 with K-2 (contradiction)"
        editor.run(action, " ")
        assert "give a reason" in editor.messages()[-1]
        editor.run(action, "They are two models of kettle")
        editor.expect({})
        assert "They are two models of kettle" in accepted.read_text()
        assert command_line_report(tmp_path)["findings"] == []

        editor.run(action)
        assert "nothing was accepted" in editor.messages()[-1]

        editor.change(a, markdown(K_1=BEEP, P_1=LONG, P_2=SHORT))
        editor.expect({a: CONTRADICTION * 2})
        editor.change(a, markdown(K_1=UNRELATED))
        editor.expect({accepted: ["note"]})

        editor.change(a, markdown(K_1=BEEP))
        write(accepted, "<<<<<<< ours\n" + accepted.read_text())
        editor.save(a)
        editor.expect({a: CONTRADICTION, b: CONTRADICTION, accepted: ["problem"]})


def test_the_settings_choose_the_detector(tmp_path, needs_module):
    needs_module("sklearn")
    conflicting_files(tmp_path)
    write(tmp_path / "c.md", markdown(F_1=UNRELATED))
    write(tmp_path / "reqlint.toml", 'profile = "paper"\nembedding = "tfidf"\nner = "none"\n')
    report = command_line_report(tmp_path)
    assert [finding["rule"] for finding in report["findings"]] == ["conflict"]
    with Editor(tmp_path) as editor:
        editor.until(lambda: marks_of_editor(editor) == marks_of_report(tmp_path, report))
        editor.until(lambda: editor.progress("end"))
        assert editor.messages() == []
