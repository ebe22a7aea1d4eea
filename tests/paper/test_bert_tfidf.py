import sys
from pathlib import Path

import numpy as np
import pytest

import reqlint
from reqlint.cache import Cache
from reqlint.config import load_settings
from reqlint.paper.embedding import Embedding
from reqlint.progress import silent

SMALL_MODEL = "sentence-transformers/all-MiniLM-L6-v2"
CRANES = [{"REQ-1", "REQ-8"}]


@pytest.fixture(autouse=True)
def bert_tfidf(harbour, configure, needs_module):
    needs_module("sentence_transformers")
    needs_module("umap")
    configure("bert-tfidf", model=SMALL_MODEL)


def test_with_and_without_umap(conflicts, configure):
    assert conflicts() == CRANES
    configure("bert-tfidf", model=SMALL_MODEL, umap=False)
    assert conflicts() == CRANES


def test_an_unchanged_project_loads_neither_encoder_nor_umap(conflicts, monkeypatch):
    assert conflicts() == CRANES
    for module in ("sentence_transformers", "umap.umap_"):
        monkeypatch.setitem(sys.modules, module, None)
    assert conflicts() == CRANES


def test_the_layout_is_centred_and_the_same_in_any_order(harbour):
    settings = load_settings(Path())
    embedding = Embedding(settings, Cache(None), silent)
    texts = harbour.read_text().splitlines()[2:]
    layout = embedding.vectors(texts, settings.paper._replace(umap_dimensions=3))
    assert layout.shape == (8, 3)
    assert np.allclose(layout.mean(axis=0), 0, atol=1e-4)
    again = embedding.vectors(texts[::-1], settings.paper._replace(umap_dimensions=3))
    assert np.array_equal(again[::-1], layout)


def test_too_few_requirements_for_umap(configure, refusal):
    configure("bert-tfidf", model=SMALL_MODEL, umap_neighbours=15)
    assert "needs 16 different requirements, and there are 8; set umap = false" in refusal()


def test_two_sentences_alone_are_compared_without_umap():
    texts = "The tug shall tow the barge.", "The tug must tow the barge."
    assert reqlint.compare(*texts, load_settings(Path())).rule == "conflict"


def test_a_model_in_a_folder_of_the_project(conflicts, configure, monkeypatch):
    from sentence_transformers import SentenceTransformer

    SentenceTransformer(SMALL_MODEL).save("models/small", create_model_card=False)
    configure("bert-tfidf", model="models/small")
    monkeypatch.chdir("models")
    assert conflicts("..") == CRANES


def test_a_folder_without_a_model(configure, refusal):
    Path("empty").mkdir()
    configure("bert-tfidf", model="empty")
    assert "cannot load the sentence-transformers model" in refusal()
