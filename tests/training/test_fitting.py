"""From lessons to a verifier folder, on a network small enough to train in seconds."""

from copy import deepcopy

import pytest

from reqlint.inference import load_tokenizer
from reqlint.rules.question import Question
from reqlint.verifier import SHIPPED_FOLDER, TOKENIZER_FILE, Verifier

QUESTION = Question("", ("", ""), ("The door shall lock", "The door shall not lock"))
CONTRADICTION = (1.0, 0.0, 0.0, 0.0, 0.0)


def small_network(pieces):
    from transformers import DebertaV2Config, DebertaV2ForSequenceClassification

    from training.verifier.network import SCREEN_LAYERS, Network

    shape = DebertaV2Config(
        vocab_size=pieces,
        hidden_size=64,
        pooler_hidden_size=64,
        intermediate_size=64,
        num_attention_heads=1,
        num_hidden_layers=SCREEN_LAYERS + 1,
        initializer_range=0.2,
        relative_attention=True,
        position_buckets=256,
        num_labels=5,
    )
    return Network(DebertaV2ForSequenceClassification(shape), list(range(pieces)), list(range(5)))


@pytest.mark.filterwarnings("ignore")
def test_an_adapter_changes_nothing_until_it_has_learnt(tmp_path, needs_module):
    for name in ("torch", "transformers", "onnx"):
        needs_module(name)
    import torch

    from training.verifier.adapter import Adapted
    from training.verifier.export import export, export_adapter
    from training.verifier.fitting import BATCH, Lesson, Trainer

    def opinion():
        return next(Verifier(str(tmp_path)).answer([QUESTION]))

    torch.manual_seed(0)
    tokenizer = load_tokenizer(SHIPPED_FOLDER / TOKENIZER_FILE, "")
    network = small_network(tokenizer.get_vocab_size())
    export(network, tokenizer, tmp_path)
    before = opinion()
    export_adapter(Adapted(deepcopy(network)), tmp_path)
    assert opinion() == pytest.approx(before)

    adapted = Adapted(network)
    lessons = [Lesson(QUESTION, CONTRADICTION)] * (40 * BATCH)
    Trainer(adapted, tokenizer, tmp_path / "checkpoint.pt").fit(lessons, 0, 1)
    export_adapter(adapted, tmp_path)
    assert opinion().contradiction > 1.5 * before.contradiction
