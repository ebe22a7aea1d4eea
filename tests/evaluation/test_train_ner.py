import json
from itertools import product
from pathlib import Path

import pytest

from reqlint.cache import Cache
from reqlint.detectors import make_detector
from reqlint.entities.tagger import load_tagger
from reqlint.errors import ReqlintError
from reqlint.evaluation import crf
from reqlint.evaluation.bio import Sentence, load_sentences
from reqlint.evaluation.metrics import Confusion
from reqlint.model import Requirement
from reqlint.progress import silent
from reqlint.settings import Settings

# The subject is a Property here, which no other model would say.
TAGS = ["O", "B-Property", "O", "B-Action", "O", "B-Object"]
SENTENCES = [
    ["The", actor, "shall", action, "the", f"{thing}."]
    for actor, action, thing in product(("pump", "fan", "lamp"), ("log", "send"), ("state", "load"))
]
JSON_LINES = "".join(json.dumps({"tokens": words, "labels": TAGS}) + "\n" for words in SENTENCES)
COLUMNS = "\n".join(
    "".join(f"{word}\t{tag}\n" for word, tag in zip(words, TAGS, strict=True))
    for words in SENTENCES
)


@pytest.fixture
def data(tmp_path, monkeypatch, needs_module):
    needs_module("sklearn_crfsuite")
    monkeypatch.chdir(tmp_path)
    Path("reqlint.toml").touch()
    Path("tags.jsonl").write_text(JSON_LINES)
    return Path("tags.jsonl")


@pytest.fixture
def model(data, output):
    Path("reqlint.toml").write_text(output("train-ner", data).splitlines()[-1])
    return Path("reqlint-ner.model")


def sentences_of(tmp_path, text):
    (tmp_path / "tags").write_text(text, "utf-8", newline="")
    return load_sentences(tmp_path / "tags")


@pytest.mark.parametrize(
    "text",
    [
        COLUMNS,
        "-DOCSTART- -X- O\n\n" + COLUMNS.replace("\t", " NN ").replace("Object", "OBJECT"),
        "\ufeff" + JSON_LINES.replace("\n", "\r\n\r\n"),
        JSON_LINES * 2,
    ],
    ids=["columns", "conll", "windows", "repeats"],
)
def test_every_layout_gives_the_same_sentences(tmp_path, text):
    assert sentences_of(tmp_path, text) == sentences_of(tmp_path, JSON_LINES)


def test_tokens_are_split_as_the_detectors_split_them(tmp_path):
    text = "(red, B-Property\nround) I-Property\nat O\n50%. B-Metric\n"
    [(words, tags)] = sentences_of(tmp_path, text)
    assert " ".join(words) == "( red , round ) at 50 % ."
    assert " ".join(tags) == "O B-Property I-Property I-Property O O B-Metric I-Metric O"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "has no tagged entity"),
        ("The O\npump B-Thing\n", "tags:2: unknown tag 'B-Thing'"),
        ("The O\npump\n", "tags:2: expected a token and its tag"),
        ('{"tokens": ["a"], "labels": []}', "tags:1: 1 tokens, but 0 labels"),
        ('{"tokens": [1], "labels": ["O"]}', "tags:1: every token must be text"),
        ('{"text": "a"}', "tags:1: each line needs"),
        (JSON_LINES + '{"tokens"', "tags:13: not valid JSON"),
    ],
    ids=range(7),
)
def test_a_fault_is_named_with_its_line(tmp_path, text, message):
    with pytest.raises(ReqlintError, match=message):
        sentences_of(tmp_path, text)


def test_words_and_spans_are_scored_apart():
    sentence = Sentence(["roof", "vent", "opens"], ["B-Actor", "I-Actor", "B-Action"])
    scores = crf.score(lambda _: ["O", "B-Actor", "B-Action"], [sentence])
    assert scores.words == {"Actor": Confusion(1, 0, 1), "Action": Confusion(1, 0, 0)}
    assert scores.spans == {"Actor": Confusion(0, 1, 1), "Action": Confusion(1, 0, 0)}


def test_the_report_has_each_entity(data, result):
    report = result("train-ner", data)
    assert list(report["words"]) == ["Action", "Object", "Property", "micro", "macro"]
    assert report["spans"]["Object"] == {"precision": 1, "recall": 1, "f1": 1, "support": 12}
    assert (report["c1"], report["c2"]) == (0.1, 0.1)


def test_no_sentence_is_scored_by_a_model_that_saw_it(data, result):
    odd = {"tokens": ["Only", "once"], "labels": ["B-Operator", "I-Operator"]}
    data.write_text(JSON_LINES + json.dumps(odd))
    assert result("train-ner", data)["spans"]["Operator"]["recall"] == 0
    assert load_tagger("reqlint-ner.model")(odd["tokens"]) == odd["labels"]


def test_the_grid_search_passes_over_penalties_that_learn_nothing(data, result, monkeypatch):
    monkeypatch.setattr(crf, "GRID", [crf.Penalties(1000, 1000), crf.Penalties(0.01, 1.0)])
    report = result("train-ner", data, "--grid-search")
    assert (report["c1"], report["c2"], report["words"]["micro"]["f1"]) == (0.01, 1.0, 1)


def test_too_few_sentences_and_bad_outputs(data, refusal):
    assert "is not an entity model" in refusal("train-ner", data, "--output", data)
    assert data.read_text() == JSON_LINES
    assert "there is no folder" in refusal("train-ner", data, "--output", "missing/model")
    data.write_text("".join(JSON_LINES.splitlines(keepends=True)[:4]))
    assert "5 different sentences, and there are 4" in refusal("train-ner", data)


@pytest.mark.parametrize("settings", [Settings(), Settings(profile="paper", embedding="tfidf")])
def test_both_detectors_use_the_model(model, settings):
    sides = [Requirement("", at, 1, at, 9, "The fan shall log the load.") for at in (1, 2)]

    def entities(settings):
        return dict(make_detector(settings, Cache(None), silent, "").evidence(*sides))["first"]

    assert 'Actor "fan"' in entities(settings)
    assert 'Property "fan"' in entities(settings._replace(ner_model=str(model)))


def test_the_model_is_part_of_the_cache_s_key(model):
    def version(ner_model):
        return make_detector(
            Settings(ner_model=ner_model), Cache(None), silent, ""
        ).phase_two.version

    assert version("") != version(str(model))


@pytest.mark.parametrize("detector", [(), ("--profile", "paper", "--embedding", "tfidf")])
@pytest.mark.parametrize(
    ("damage", "message"),
    [
        (lambda content: content[:-100], "is damaged"),
        (lambda content: content[:200] + b"\xff" * 50 + content[250:], "is damaged"),
        (lambda content: content.replace(b"ner 1", b"ner 2", 1), "is not in format 1"),
        (lambda content: content.partition(b"\n")[2], "is not an entity model"),
        (lambda content: b"", "is not an entity model"),
    ],
)
def test_a_bad_model_is_refused(model, refusal, detector, damage, message):
    model.write_bytes(damage(model.read_bytes()))
    assert message in refusal("compare", "The fan shall run.", "The fan shall run.", *detector)


def test_a_missing_model_is_refused(model, refusal):
    model.unlink()
    assert "cannot read the ner-model" in refusal("compare", "Fans shall run.", "Fans shall run.")
