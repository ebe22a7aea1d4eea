"""The real loading code, on a small SavedModel with the Universal Sentence Encoder's signature."""

import shutil
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import pytest

CRANES = [{"REQ-1", "REQ-8"}]


@pytest.fixture(scope="module")
def saved_model(needs_module, tmp_path_factory):
    needs_module("tensorflow_hub")
    import tensorflow as tf

    class AveragedWords(tf.Module):
        def __init__(self):
            self.table = tf.Variable(tf.random.stateless_normal([997, 512], seed=[1, 2]))

        @tf.function(input_signature=[tf.TensorSpec([None], tf.string)])
        def __call__(self, sentences):
            words = tf.strings.to_hash_bucket_fast(tf.strings.split(sentences), 997)
            return tf.reduce_mean(tf.gather(self.table, words), axis=1)

    folder = tmp_path_factory.mktemp("use")
    tf.saved_model.save(AveragedWords(), str(folder))
    return folder


def test_from_a_folder(saved_model, harbour, configure, conflicts):
    configure("use", use_model=str(saved_model))
    assert conflicts() == conflicts("--ner", "none") == CRANES


def test_from_a_handle(saved_model, harbour, configure, conflicts, tmp_path, monkeypatch):
    monkeypatch.setenv("TFHUB_CACHE_DIR", str(tmp_path / "hub"))
    shutil.make_archive(str(tmp_path / "encoder"), "gztar", saved_model)
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with HTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            configure("use", use_model=f"http://127.0.0.1:{server.server_port}/encoder.tar.gz")
            assert conflicts() == CRANES
        finally:
            server.shutdown()


def test_a_folder_without_a_model(saved_model, harbour, configure, refusal):
    Path("empty").mkdir()
    configure("use", use_model="empty")
    assert "cannot load the Universal Sentence Encoder" in refusal()


def test_a_model_that_takes_no_sentences(saved_model, harbour, configure, refusal):
    import tensorflow as tf

    tf.saved_model.save(tf.Module(), "other")
    configure("use", use_model="other")
    assert "does not turn sentences into vectors" in refusal()
