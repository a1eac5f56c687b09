"""A trained recommender. Using it needs no torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from citetree.analytics.arrays import Floats
from citetree.analytics.recommend.space import Space


@dataclass(frozen=True)
class Policy:
    """s₀ = x_q, sₜ₊₁ = GRU(sₜ, x_click), and π(pᵢ | s) = softmax(sᵀ W xᵢ + v · cuesᵢ).

    These are equations 12 and 13, but for the cues: with W alone, some hundreds of readers are
    too few to do better than the nearest embeddings.
    The GRU's weights are (3d, d) and its biases (3d,), for the reset, update and new gates.
    """

    input_weights: Floats
    input_bias: Floats
    state_weights: Floats
    state_bias: Floats
    output_weights: Floats
    cue_weights: Floats

    def recommended(self, space: Space, path: Sequence[int]) -> list[list[int]]:
        """After each click the k likeliest rows, best first, but never the row just clicked."""
        state, found = space.query, []
        for row, cues in zip(path, space.cues(path), strict=True):
            state = self._step(state, space.embeddings[row])
            scores = space.embeddings @ (state @ self.output_weights) + cues @ self.cue_weights
            scores[row] = -np.inf
            found.append(np.argsort(-scores, kind="stable")[: space.k].tolist())
        return found

    def _step(self, state: Floats, clicked: Floats) -> Floats:
        from_input = (self.input_weights @ clicked + self.input_bias).reshape(3, -1)
        from_state = (self.state_weights @ state + self.state_bias).reshape(3, -1)
        # The logistic function, in a form that cannot overflow.
        reset, update = (1 + np.tanh((from_input[:2] + from_state[:2]) / 2)) / 2
        new: Floats = (1 - update) * np.tanh(from_input[2] + reset * from_state[2]) + update * state
        return new
