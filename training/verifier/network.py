"""DeBERTa-v3, arranged for short pairs on a processor.

The stock implementation projects all 512 relative positions in every layer of every pass, which
costs more than the words of a short pair do. This one takes the same weights, uses only the
distances that occur, and computes only the first token in the last layer.
"""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from torch.nn import functional

from reqlint.rules.tokens import MAX_TOKENS, TOKEN_ROLES

HEAD_WIDTH = 64
DROPOUT = 0.1
SCREEN_LAYERS = 5
RATE, FRESH_RATE = 7e-5, 7e-4

Rates = list[tuple[list[nn.Parameter], float]]
"""The weights that are trained, in groups, each with its peak learning rate."""


class Layout(NamedTuple):
    """Read once for all layers, so that the exported graph does not ask for it in each."""

    batch: int
    length: int
    padding: Tensor | None


def layout_of(states: Tensor, mask: Tensor | None) -> Layout:
    """Without a mask, the states are of one pair."""
    if mask is None:
        return Layout(1, states.size(1), None)
    return Layout(len(mask), states.size(1), (mask[None, :, None, :] - 1.0) * 1e4)


def summary(states: Tensor, mask: Tensor | None) -> Tensor:
    """The first token, and the mean of all."""
    if mask is None:
        mean = states.mean(1)
    else:
        mean = (states * mask[..., None]).sum(1) / mask.sum(1, keepdim=True)
    return torch.cat([states[:, 0], mean], 1)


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

    def by_head(self, states: Tensor, batch: int) -> Tensor:
        """(batch, tokens, width) to (heads, batch, tokens, head width)."""
        return states.reshape(batch, -1, self.heads, HEAD_WIDTH).permute(2, 0, 1, 3)

    def project_distances(self, distances: Tensor) -> tuple[Tensor, Tensor]:
        """Keys by falling and queries by rising distance, as `skew` wants them."""
        keys = self.by_head(self.key(distances.flip(0)), 1)
        queries = self.by_head(self.query(distances), 1)
        return keys.transpose(2, 3), queries.transpose(2, 3)

    def fixed_distances(self, distances: Tensor) -> tuple[Tensor, Tensor]:
        """Projected once, when training is over; half precision keeps them small."""
        keys, queries = self.project_distances(distances)
        return keys.detach().half(), queries.detach().half()

    def distances_in_reach(
        self, distances: Tensor, fixed: Sequence[Tensor] | None, layout: Layout
    ) -> Sequence[Tensor]:
        reach = slice(MAX_TOKENS - layout.length, MAX_TOKENS + layout.length + 1)
        if fixed:
            return [part[..., reach].float() for part in fixed]
        return self.project_distances(distances[reach])

    def forward(
        self, states: Tensor, projected: Sequence[Tensor], layout: Layout, last: bool
    ) -> Tensor:
        parts = self.query, self.key, self.value
        query, key, value = (self.by_head(part(states), layout.batch) for part in parts)
        scores = query @ key.transpose(2, 3) + self.skew(query, projected[0], layout)
        scores = scores + self.skew(key, projected[1], layout).transpose(2, 3)
        scores = scores / math.sqrt(3 * HEAD_WIDTH)
        if layout.padding is not None:
            scores = scores + layout.padding.to(scores.dtype)
        if last:
            scores, states = scores[:, :, :1], states[:, :1]
        mixed = (scores.softmax(-1) @ value).permute(1, 2, 0, 3)
        mixed = mixed.reshape(layout.batch, -1, self.merge.in_features)
        states = self.attention_norm(states + self.dropped(self.merge(mixed)))
        widened = functional.gelu(self.widen(states))
        output: Tensor = self.output_norm(states + self.dropped(self.narrow(widened)))
        return output

    def skew(self, content: Tensor, distances: Tensor, layout: Layout) -> Tensor:
        """At row i and column j, token i times distance j - i, of those from -length to length.

        Reading rows of 2 * length + 1 products as rows of 2 * length shifts each by one.
        """
        heads, batch, length = self.heads, layout.batch, layout.length
        if batch > 1:
            content = content.reshape(heads, 1, -1, HEAD_WIDTH)
        products = (content @ distances).reshape(heads, batch, -1)
        return products[:, :, length:].reshape(heads, batch, length, -1)[..., :length]

    def dropped(self, states: Tensor) -> Tensor:
        """Dropout with one mask for all tokens of a pair: drawing one for each is slow."""
        if not self.training:
            return states
        return states * functional.dropout(torch.ones_like(states[:, :1]), DROPOUT)


class Network(nn.Module):
    distances: Tensor

    def __init__(self, stock: Any, token_ids: list[int], nli_rows: list[int]) -> None:
        """Each class starts from the stock class at its place in `nli_rows`."""
        super().__init__()
        embeddings, encoder = stock.deberta.embeddings, stock.deberta.encoder
        with torch.no_grad():
            words = embeddings.LayerNorm(embeddings.word_embeddings.weight[token_ids])
            reach = encoder.get_rel_pos(torch.empty(1, MAX_TOKENS + 1, 1))[0]
            buckets = torch.cat([reach[0, 1:].flip(0), reach[:, 0]]) + encoder.position_buckets
            self.register_buffer("distances", encoder.get_rel_embedding()[buckets])
        self.words = nn.Embedding.from_pretrained(words, freeze=True)  # type: ignore[no-untyped-call]
        roles = torch.zeros(len(TOKEN_ROLES), words.size(1))
        self.sharing = nn.Embedding.from_pretrained(roles, freeze=False)  # type: ignore[no-untyped-call]
        self.layers = nn.ModuleList(Layer(layer) for layer in encoder.layer)
        self.pool: nn.Linear = stock.pooler.dense
        self.classes = nn.Linear(self.pool.out_features, len(nli_rows))
        self.classes.weight.data = stock.classifier.weight.data[nli_rows].clone()
        self.classes.bias.data = stock.classifier.bias.data[nli_rows].clone()
        self.screen = nn.Sequential(
            nn.Linear(2 * words.size(1), words.size(1)), nn.GELU(), nn.Linear(words.size(1), 1)
        )
        self.fixed: list[tuple[Tensor, Tensor]] = []

    def rates(self) -> Rates:
        trained = [each for each in self.parameters() if each.requires_grad]
        fresh = {self.sharing.weight, *self.screen.parameters()}
        return [
            ([each for each in trained if each not in fresh], RATE),
            ([each for each in trained if each in fresh], FRESH_RATE),
        ]

    def fix_distances(self) -> Self:
        self.fixed = [layer.fixed_distances(self.distances) for layer in self.stack()]
        return self.eval()

    def stack(self) -> list[Layer]:
        return [layer for layer in self.layers if isinstance(layer, Layer)]

    def forward(self, tokens: Tensor, shared: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        suspicion, states = self.lower(tokens, shared, mask)
        return suspicion, self.upper(states, mask)

    def lower(
        self, tokens: Tensor, shared: Tensor, mask: Tensor | None = None
    ) -> tuple[Tensor, Tensor]:
        """The log odds that the pair is not plainly compatible, and the states to go on from."""
        states = self.words(tokens) + self.sharing(shared)
        states = self.through(range(SCREEN_LAYERS), states, mask)
        return self.screen(summary(states, mask))[:, 0], states

    def upper(self, states: Tensor, mask: Tensor | None = None) -> Tensor:
        states = self.through(range(SCREEN_LAYERS, len(self.layers)), states, mask)
        logits: Tensor = self.classes(functional.gelu(self.pool(states[:, 0])))
        return logits

    def through(self, depths: range, states: Tensor, mask: Tensor | None) -> Tensor:
        layout = layout_of(states, mask)
        for depth in depths:
            layer, fixed = self.stack()[depth], self.fixed[depth] if self.fixed else None
            projected = layer.distances_in_reach(self.distances, fixed, layout)
            states = layer(states, projected, layout, depth == len(self.layers) - 1)
        return states
