"""DeBERTa-v3, arranged for short pairs on a processor.

The stock implementation projects all 512 relative positions in every layer of every pass, which
costs more than the words of a short pair do. This one takes the same weights, uses only the
distances that occur, and computes only the first token in the last layer.
"""

import math
from typing import Any, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from reqlint.rules.question import MAX_TOKENS

HEAD_WIDTH = 64
DROPOUT = 0.1


class Layer(nn.Module):
    def __init__(self, stock: Any) -> None:
        super().__init__()
        attention = stock.attention
        self.query: nn.Linear = attention.self.query_proj
        self.key: nn.Linear = attention.self.key_proj
        self.value: nn.Linear = attention.self.value_proj
        self.merge: nn.Linear = attention.output.dense
        self.attention_norm: nn.LayerNorm = attention.output.LayerNorm
        self.widen: nn.Linear = stock.intermediate.dense
        self.narrow: nn.Linear = stock.output.dense
        self.output_norm: nn.LayerNorm = stock.output.LayerNorm
        self.heads = self.query.out_features // HEAD_WIDTH

    def by_head(self, states: Tensor) -> Tensor:
        """(batch, tokens, width) to (heads, batch, tokens, head width)."""
        return states.reshape(states.size(0), -1, self.heads, HEAD_WIDTH).permute(2, 0, 1, 3)

    def project_distances(self, distances: Tensor) -> tuple[Tensor, Tensor]:
        """Keys by falling and queries by rising distance, as `skew` wants them."""
        keys = self.by_head(self.key(distances.flip(0))[None])
        queries = self.by_head(self.query(distances)[None])
        return keys[:, 0].transpose(1, 2), queries[:, 0].transpose(1, 2)

    def forward(
        self, states: Tensor, projected: tuple[Tensor, Tensor], padding: Tensor | None, last: bool
    ) -> Tensor:
        query, key = self.by_head(self.query(states)), self.by_head(self.key(states))
        scores = query @ key.transpose(2, 3)
        scores = scores + skew(query, projected[0]) + skew(key, projected[1]).transpose(2, 3)
        scores = scores / math.sqrt(3 * HEAD_WIDTH)
        if padding is not None:
            scores = scores + padding.to(scores.dtype)
        value = self.by_head(self.value(states))
        if last:
            scores, states = scores[:, :, :1], states[:, :1]
        mixed = (scores.softmax(-1) @ value).permute(1, 2, 0, 3).flatten(2)
        states = self.attention_norm(states + self.dropped(self.merge(mixed)))
        widened = functional.gelu(self.widen(states))
        output: Tensor = self.output_norm(states + self.dropped(self.narrow(widened)))
        return output

    def dropped(self, states: Tensor) -> Tensor:
        """Dropout with one mask for all tokens of a pair: drawing one for each is slow."""
        if not self.training:
            return states
        return states * functional.dropout(torch.ones_like(states[:, :1]), DROPOUT)


def skew(content: Tensor, distances: Tensor) -> Tensor:
    """At row i and column j, token i times distance j - i, of those from -length to length.

    Reading rows of 2 * length + 1 products as rows of 2 * length shifts each by one.
    """
    heads, batch, length = content.size(0), content.size(1), content.size(2)
    products = (content.flatten(1, 2) @ distances).reshape(heads, batch, -1)
    return products[:, :, length:].reshape(heads, batch, length, -1)[..., :length]


class Network(nn.Module):
    distances: Tensor

    def __init__(
        self, stock: Any, token_ids: list[int], nli_rows: list[int], layers: int | None = None
    ) -> None:
        """Each class starts from the stock class at its place in `nli_rows`."""
        super().__init__()
        embeddings, encoder = stock.deberta.embeddings, stock.deberta.encoder
        with torch.no_grad():
            words = embeddings.LayerNorm(embeddings.word_embeddings.weight[token_ids])
            reach = encoder.get_rel_pos(torch.empty(1, MAX_TOKENS + 1, 1))[0]
            buckets = torch.cat([reach[0, 1:].flip(0), reach[:, 0]]) + encoder.position_buckets
            self.register_buffer("distances", encoder.get_rel_embedding()[buckets])
        self.words = nn.Embedding.from_pretrained(words, freeze=True)  # type: ignore[no-untyped-call]
        self.layers = nn.ModuleList(Layer(layer) for layer in encoder.layer[:layers])
        self.pool: nn.Linear = stock.pooler.dense
        self.classes = nn.Linear(self.pool.out_features, len(nli_rows))
        self.classes.weight.data = stock.classifier.weight.data[nli_rows].clone()
        self.classes.bias.data = stock.classifier.bias.data[nli_rows].clone()
        self.fixed: list[tuple[Tensor, Tensor]] = []

    def fix_distances(self) -> Self:
        """Project the distances once, when the weights will change no more."""
        with torch.no_grad():
            self.fixed = [layer.project_distances(self.distances) for layer in self.stack()]
        return self.eval()

    def stack(self) -> list[Layer]:
        return [layer for layer in self.layers if isinstance(layer, Layer)]

    def forward(self, tokens: Tensor, mask: Tensor | None = None) -> Tensor:
        first, end = MAX_TOKENS - tokens.size(1), MAX_TOKENS + tokens.size(1) + 1
        padding = None if mask is None else (mask[None, :, None, :] - 1.0) * 1e4
        states = self.words(tokens)
        for depth, layer in enumerate(self.stack()):
            if self.fixed:
                keys, queries = self.fixed[depth]
                projected = keys[:, :, first:end], queries[:, :, first:end]
            else:
                projected = layer.project_distances(self.distances[first:end])
            states = layer(states, projected, padding, depth == len(self.layers) - 1)
        logits: Tensor = self.classes(functional.gelu(self.pool(states[:, 0])))
        return logits
