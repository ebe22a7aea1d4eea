import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

from reqlint.config import load_settings
from reqlint.evaluation import umap_search
from reqlint.rules.pair import Opinion
from reqlint.settings import PaperSettings
from reqlint.verifier import Verifier

TFIDF = ("--profile", "paper", "--embedding", "tfidf")
SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
BERT = f'profile = "paper"\n[paper]\nmodel = "{SMALL_MODEL}"\n'


@pytest.fixture
def paper_extra(needs_module):
    for name in ("sklearn", "sentence_transformers", "umap", "matplotlib"):
        needs_module(name)


def test_the_entity_filter_only_takes_away(greenhouse, result, paper_extra):
    alone = result("evaluate", greenhouse, *TFIDF, "--ner", "none")
    filtered = result("evaluate", greenhouse, *TFIDF)
    assert alone["phase1"] == alone["phase2"] == filtered["phase1"]
    assert [alone["phase1"][name] for name in ("precision", "recall", "f1")] == [1, 1, 1]
    assert 0 < filtered["phase2"]["recall"] < 1
    assert filtered["phase2"]["precision"] == 1
    assert (filtered["requirements"], filtered["pairs"], len(filtered["folds"])) == (21, 6, 3)


def test_the_cutoff_comes_from_the_training_folds_alone(greenhouse, result, paper_extra):
    expected = result("evaluate", greenhouse, *TFIDF)
    Path("reqlint.toml").write_text("[paper]\ncutoff = 0.99\n")
    assert result("evaluate", greenhouse, *TFIDF) == expected

    # A pair with no word in common lowers the cutoff only of the two turns that train on it.
    with (greenhouse / "pairs.csv").open("a") as pairs:
        pairs.write("17,20,conflict\n")
    folds = result("evaluate", greenhouse, *TFIDF)["folds"]
    strictest = max(folds, key=lambda fold: fold["delta"])
    assert strictest["phase1"]["false_negatives"] == 2


def test_text_and_plots(greenhouse, output, paper_extra):
    text = output("evaluate", greenhouse, *TFIDF, "--plots", "out/plots")
    assert "21 requirements, 6 conflicting pairs" in text
    assert "Phase I    1.00 ± 0.00   1.00 ± 0.00   1.00 ± 0.00" in text
    assert "chosen on the training folds" in text
    for name in ("roc.png", "confusion.png"):
        assert Path("out/plots", name).read_bytes().startswith(b"\x89PNG")


def test_plots_need_a_folder(greenhouse, refusal, paper_extra):
    assert "cannot make the folder" in refusal("evaluate", greenhouse, "--plots", "reqlint.toml")


def test_umap_is_searched_unless_it_is_switched_off(greenhouse, result, paper_extra):
    Path("reqlint.toml").write_text(BERT)
    searched = result("evaluate", greenhouse)
    tried = [
        umap_search.values_of(each) for each in umap_search.trials(PaperSettings(), "search", 21)
    ]
    assert all(fold["umap"] in tried for fold in searched["folds"])
    usual = result("evaluate", greenhouse, "--umap", "usual")
    assert {fold["umap"]["umap-dimensions"] for fold in usual["folds"]} == {2}
    assert searched["phase1"]["f1"] > usual["phase1"]["f1"]

    Path("reqlint.toml").write_text(BERT + "umap = false\n")
    assert [fold["umap"] for fold in result("evaluate", greenhouse)["folds"]] == [None] * 3


def test_the_search_leaves_out_what_needs_more_requirements():
    trials = umap_search.trials(PaperSettings(), "search", 9)
    assert {each.umap_neighbours for each in trials} == {2, 3, 5}


@pytest.mark.parametrize("command", ["evaluate", "calibrate"])
def test_options_of_the_paper_profile_need_it(greenhouse, refusal, command):
    assert "add --profile paper" in refusal(command, greenhouse, "--embedding", "tfidf")
    assert "--umap belongs to" in refusal(command, greenhouse, *TFIDF, "--umap", "off")


def test_the_default_detector_needs_no_extra(greenhouse):
    script = (
        "import sys; from reqlint.cli.main import main\n"
        "sys.modules.update(dict.fromkeys(['sklearn', 'scipy', 'torch', 'matplotlib', 'nltk']))\n"
        "sys.exit(main(['evaluate', 'greenhouse']) or main(['calibrate', 'greenhouse']))"
    )
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, encoding="utf-8")
    assert done.returncode == 0, done.stderr
    assert "Errors alone" in done.stdout
    assert "[thresholds]" in done.stdout


def test_each_stage_of_the_default_detector_narrows_the_last(greenhouse, result):
    scores = result("evaluate", greenhouse)
    # Five of the six pairs are proved, whatever the verifier says.
    assert 1 == scores["phase1"]["recall"] >= scores["phase2"]["recall"]
    assert scores["phase2"]["recall"] >= scores["errors"]["recall"] > 0.8


@pytest.mark.parametrize("settings", ['profile = "paper"\nembedding = "tfidf"\n', BERT])
def test_calibration_prints_settings_that_have_its_effect(
    greenhouse, output, result, paper_extra, settings
):
    strict = "cutoff = 1.0\n" if "[paper]" in settings else "[paper]\ncutoff = 1.0\n"
    Path("reqlint.toml").write_text(settings + strict)
    effects = result("calibrate", greenhouse)["effects"]
    assert effects["calibrated"]["f1"] > effects["present"]["f1"]

    printed = output("calibrate", greenhouse)
    model = f'model = "{SMALL_MODEL}"\n'
    Path("reqlint.toml").write_text(printed + model, "utf-8")
    assert load_settings(Path()).paper.cutoff == tomllib.loads(printed)["paper"]["cutoff"] < 1
    assert result("calibrate", greenhouse)["effects"]["present"]["f1"] == 1


def test_calibration_moves_a_threshold_to_where_the_verifier_s_answers_lie(
    greenhouse, output, result, monkeypatch, tmp_path
):
    """The verifier's answer is fixed here, so that retraining it cannot move the result."""
    hesitant = Opinion(0.42, 0, 0, 0, 0.58)
    monkeypatch.setattr(Verifier, "answer", lambda _, questions: (hesitant for _ in questions))
    monkeypatch.setenv("REQLINT_CACHE_DIR", str(tmp_path / "cache"))
    rows = [
        f"The {actor} shall {one} the {thing}.,The {actor} shall {other} the {thing}.,conflict"
        for actor, one, other, thing in [
            ("porter", "lock", "unlock", "cellar door"),
            ("pilot", "raise", "lower", "landing gear"),
            ("editor", "show", "hide", "line numbers"),
        ]
    ]
    rows += ["Backups shall be encrypted.,Vans shall beep.,no", "Vans shall beep.,Cats may nap.,no"]
    Path("data.csv").write_text("\n".join(["text_a,text_b,label", *rows]))
    Path("reqlint.toml").write_text("[thresholds]\nerror = 0.9\nwarning = 0.6\n")

    calibration = result("calibrate", "data.csv")
    assert calibration["settings"]["thresholds"]["error"] == 0.4
    assert calibration["effects"]["errors, present"]["recall"] == 0
    assert calibration["effects"]["errors, calibrated"]["f1"] == 1

    Path("reqlint.toml").write_text(output("calibrate", "data.csv"), "utf-8")
    assert result("evaluate", "data.csv")["errors"]["f1"] == 1
