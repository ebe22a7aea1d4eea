import subprocess
import sys
from pathlib import Path

import pytest

import reqlint
from reqlint.cli.main import main
from reqlint.config import load_settings
from reqlint.rules import conflict
from reqlint.settings import Settings
from reqlint.workspace import Workspace

CRANES = [{"REQ-1", "REQ-8"}]
TFIDF = Settings(profile="paper", embedding="tfidf")
EXTRAS = "sklearn sklearn_crfsuite torch sentence_transformers umap nltk tensorflow matplotlib"


@pytest.fixture(autouse=True)
def tfidf(harbour, configure):
    configure("tfidf")


def append(file, line):
    file.write_text(f"{file.read_text()}- {line}\n")


def test_the_examples_of_the_rule():
    reported, silent = (
        [line.strip() for line in conflict.__doc__.split(f"\n{title}:\n")[1].splitlines()[:2]]
        for title in ("Reported", "Not reported")
    )
    finding = reqlint.compare(*reported, TFIDF)
    marked = [
        side.text[start:end]
        for side, marks in zip(finding.sides, finding.marks, strict=True)
        for start, end in marks
    ]
    assert marked == ["tonnes", "kilograms"]
    assert reqlint.compare(*silent, TFIDF) is None


def test_each_threshold_is_a_setting(harbour, conflicts, configure):
    append(harbour, "REQ-9: The pilot boat shall carry a spare anchor.")
    boats = {"REQ-3", "REQ-9"}
    assert conflicts() == CRANES
    assert conflicts("--ner", "none") == [*CRANES, boats]
    configure("tfidf", overlap=0.7)
    assert conflicts() == [*CRANES, boats]
    configure("tfidf", cutoff=0.99)
    assert conflicts() == []


def test_the_partner_is_the_neighbour_with_the_greatest_overlap(harbour, conflicts, configure):
    harbour.write_text(
        "- REQ-1: The tug shall tow the barge.\n"
        "- REQ-2: The tug shall push the barge.\n"
        "- REQ-3: The harbour tug shall tow the loaded grain barge.\n"
    )
    configure("tfidf", cutoff=0.3)
    assert conflicts() == [{"REQ-1", "REQ-3"}]
    configure("tfidf", cutoff=0.3, neighbours=1)
    assert conflicts() == []


def test_equal_texts_reach_a_cutoff_of_one(harbour, conflicts, configure):
    append(harbour, "REQ-9: The lighthouse shall flash twice in fog.")
    configure("tfidf", cutoff=1)
    assert conflicts() == [{"REQ-5", "REQ-9"}]


def test_a_lone_requirement_and_texts_without_terms(harbour, conflicts):
    harbour.write_text("- REQ-1: The tug shall tow the barge.\n")
    assert conflicts("--embedding", "bert-tfidf") == []
    assert reqlint.compare("?", "!", TFIDF) is None


def test_what_an_editor_asks_for(harbour):
    with Workspace(load_settings(Path())) as workspace:
        workspace.set_file(harbour.name, harbour.read_text())
        first, second, *_, last = workspace.reading().requirements
        assert workspace.detector.similar(first) == []
        assert workspace.check([second]).findings == ()
        assert workspace.check([first]).findings[0].sides == (last, first)
        similar = workspace.detector.similar(first)
        assert (len(similar), similar[0][0]) == (5, last)
        evidence = dict(workspace.detector.evidence(first, last))
        assert evidence["similarity"].startswith(f"{similar[0][1]:.2f} by tfidf")
        assert evidence["entity overlap"].startswith("1.00 of the first, 1.00 of the second")

        workspace.set_file(harbour.name, harbour.read_text().replace("kilograms", "cranes"))
        assert workspace.check([first]).findings[0].sides[0].text.endswith("cranes.")


def test_only_a_staged_conflict_is_new(harbour, conflicts):
    identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com"]
    for arguments in (["init", "-q"], ["add", "."], [*identity, "commit", "-qm", "Start"]):
        subprocess.run(["git", *arguments], check=True)
    append(harbour, "REQ-9: The lighthouse must flash twice in fog.")
    subprocess.run(["git", "add", "."], check=True)
    assert conflicts("--staged") == [{"REQ-5", "REQ-9"}]


@pytest.mark.parametrize("option", [("--embedding", "tfidf"), ("--ner", "none")])
def test_its_options_need_the_profile(refusal, option):
    Path("reqlint.toml").write_text("")
    assert "belongs to the paper profile; add --profile paper" in refusal(*option)


@pytest.mark.parametrize(
    ("module", "options", "extra"),
    [
        ("sklearn.feature_extraction.text", (), "paper"),
        ("nltk.tag.perceptron", ("--ner", "general"), "paper"),
        ("tensorflow_hub", ("--embedding", "use"), "use"),
    ],
)
def test_a_missing_extra_gives_its_install_command(refusal, monkeypatch, module, options, extra):
    monkeypatch.setitem(sys.modules, module, None)
    assert f'pip install ".[{extra}]"' in refusal(*options)


def test_a_missing_nltk_tagger_gives_its_download_command(refusal, monkeypatch, needs_module):
    needs_module("nltk")
    monkeypatch.setattr("nltk.data.path", [])
    assert "nltk.downloader averaged_perceptron_tagger_eng" in refusal("--ner", "general")


def test_the_default_profile_imports_no_extra():
    script = (
        "import sys; from reqlint.cli.main import main\n"
        "status = main(['check', '--profile', 'default', '--fail-on', 'never'])\n"
        f"sys.exit(status or ' '.join(set(sys.modules) & set({EXTRAS.split()})) or 0)"
    )
    Path("reqlint.toml").write_text("")
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def test_explain_describes_the_rule(capsys):
    assert main(["explain", "conflict"]) == 0
    assert "Malik et al." in capsys.readouterr().out


def test_the_manual_shows_the_default_settings():
    manual = (Path(__file__).parents[2] / "docs/paper.md").read_text("utf-8")
    Path("reqlint.toml").write_text(manual.split("```toml")[1].split("```")[0], "utf-8")
    assert load_settings(Path()).paper == Settings().paper
