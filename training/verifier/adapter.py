"""One more layer, between the screen and the upper layers, which is trained while they stay fixed.

It lets the verifier learn from new data for 3 MB in Git, where a retrained one costs 40.
"""

from copy import deepcopy
from typing import Self

import torch
from torch import Tensor, nn

from training.verifier.network import SCREEN_LAYERS, Network, Rates, layout_of, summary

LAYER_RATE, FRESH_RATE = 3e-4, 7e-4


class Adapted(nn.Module):
    """Untrained, it judges as the network does."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.layer = deepcopy(network.stack()[SCREEN_LAYERS])
        self.screen = deepcopy(network.screen)
        width = self.layer.merge.out_features
        self.change = nn.Linear(width, width, bias=False)
        nn.init.zeros_(self.change.weight)
        self.network = network.fix_distances().requires_grad_(False)
        self.fixed: tuple[Tensor, Tensor] | None = None

    def fix_distances(self) -> Self:
        self.fixed = self.layer.fixed_distances(self.network.distances)
        return self.eval()

    def rates(self) -> Rates:
        fresh = [*self.change.parameters(), *self.screen.parameters()]
        return [(list(self.layer.parameters()), LAYER_RATE), (fresh, FRESH_RATE)]

    def forward(self, tokens: Tensor, shared: Tensor, mask: Tensor) -> tuple[Tensor, Tensor]:
        with torch.no_grad():
            _, states = self.network.eval().lower(tokens, shared, mask)
        suspicion, states = self.middle(states, mask)
        return suspicion, self.network.upper(states, mask)

    def middle(self, states: Tensor, mask: Tensor | None = None) -> tuple[Tensor, Tensor]:
        """Like `Network.lower`: the suspicion, and the states to go on from."""
        layout = layout_of(states, mask)
        projected = self.layer.distances_in_reach(self.network.distances, self.fixed, layout)
        read = self.layer(states, projected, layout, False)
        return self.screen(summary(read, mask))[:, 0], states + self.change(read)
