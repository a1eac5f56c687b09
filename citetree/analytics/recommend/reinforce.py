"""Fitting a policy to readers' paths with top-k REINFORCE (equation 14), in torch."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch.nn.utils.rnn import pad_sequence

from citetree.analytics.arrays import Floats
from citetree.analytics.recommend.policy import Policy
from citetree.analytics.recommend.space import CUES, Space

DISCOUNT = 0.9
ROUNDS = 150
PATHS_A_ROUND = 256
LEARNING_RATE, CUE_LEARNING_RATE = 0.002, 0.1
WEIGHT_DECAY = 20.0
# A path is cut into pieces of this many clicks, so that one long visit does not pad them all.
MAX_LENGTH = 20

Tensor = Any


def fit(space: Space, paths: Sequence[Sequence[int]], seed: int) -> Policy:
    """Ascends Σₜ r̂ₜ log α(pₜ | sₜ), for the paper pₜ that was clicked next.

    rₜ is 1 if pₜ is among k papers sampled from π, r̂ₜ = Σ γ^(t'-t) rₜ', and α = 1 - (1 - π)^κ.
    The paper counts the κ draws that gave k different papers; here κ is their expected number.
    """
    random = torch.Generator().manual_seed(seed)
    network = _Network(space, random)
    pieces = [
        path[start : start + MAX_LENGTH]
        for path in paths
        for start in range(0, len(path) - 1, MAX_LENGTH - 1)
    ]
    optimiser = torch.optim.AdamW(
        [
            {"params": [*network.gru.parameters(), network.output], "weight_decay": WEIGHT_DECAY},
            {"params": [network.cues], "lr": CUE_LEARNING_RATE, "weight_decay": 0},
        ],
        LEARNING_RATE,
    )
    cooling = torch.optim.lr_scheduler.CosineAnnealingLR(optimiser, ROUNDS)
    for _ in range(ROUNDS):
        chosen = torch.randperm(len(pieces), generator=random)[:PATHS_A_ROUND].tolist()
        optimiser.zero_grad()
        _loss(network, [pieces[at] for at in chosen], space.k, random).backward()
        optimiser.step()
        cooling.step()
    return network.policy()


def objective(chances: Tensor, rewards: Tensor, draws: Tensor, is_step: Tensor) -> Tensor:
    """Σₜ r̂ₜ log α. π of the clicked paper, r and κ are listed for the true places of `is_step`."""
    later = torch.arange(is_step.shape[1])[:, None] - torch.arange(is_step.shape[1])
    by_path = torch.zeros(is_step.shape).masked_scatter(is_step, rewards)
    returns = (by_path @ torch.where(later >= 0, DISCOUNT**later, 0))[is_step]
    taken = -torch.expm1(draws * torch.log1p(-chances.clamp(1e-12, 1 - 1e-6)))
    return (returns * taken.log()).sum()


class _Network:
    """Embeddings lie close together, so it learns on whitened ones, and maps its weights back."""

    def __init__(self, space: Space, random: Tensor) -> None:
        self._space = space
        self._mean, self._whiten = _whitening(space.embeddings)
        self._papers = torch.tensor((space.embeddings - self._mean) @ self._whiten).float()
        size = len(self._mean)
        self.gru = torch.nn.utils.skip_init(torch.nn.GRUCell, size, size)
        for weights in self.gru.parameters():
            weights.data.uniform_(-(size**-0.5), size**-0.5, generator=random)
        self.output = torch.zeros(size, size, requires_grad=True)
        self.cues = torch.zeros(len(CUES), requires_grad=True)

    def chances(self, paths: Sequence[Sequence[int]]) -> Tensor:
        """π after each click of each path, as (clicks, papers)."""
        clicks = _padded(paths)
        states = [torch.tensor(self._space.query).float().expand(len(paths), -1)]
        for column in clicks.T:
            states.append(self.gru(self._papers[column], states[-1]))
        cues = torch.tensor(np.concatenate([self._space.cues(path) for path in paths]))
        scores = torch.stack(states[1:], 1)[clicks >= 0] @ self.output @ self._papers.T
        scores = scores + cues @ self.cues
        return scores.scatter(1, clicks[clicks >= 0][:, None], -torch.inf).softmax(1)

    def policy(self) -> Policy:
        learned = [*self.gru.parameters(), self.output, self.cues]
        inputs, states, input_bias, state_bias, output, cues = (
            each.detach().double().numpy() for each in learned
        )
        inputs = inputs @ self._whiten.T
        shifted = input_bias - inputs @ self._mean
        return Policy(inputs, shifted, states, state_bias, output @ self._whiten.T, cues)


def _loss(network: _Network, paths: Sequence[Sequence[int]], k: int, random: Tensor) -> Tensor:
    chances = network.chances([path[:-1] for path in paths])
    following = _padded([path[1:] for path in paths])
    clicked = following[following >= 0][:, None]
    with torch.no_grad():
        sampled = torch.multinomial(chances + 1e-30, k, generator=random)
        drawn = chances.gather(1, sampled)
        draws = (1 / (1 - drawn.cumsum(1) + drawn).clamp(1e-3)).sum(1)
    rewards = (sampled == clicked).any(1).float()
    gain = objective(chances.gather(1, clicked)[:, 0], rewards, draws, following >= 0)
    return -gain / len(clicked)


def _padded(paths: Sequence[Sequence[int]]) -> Tensor:
    return pad_sequence([torch.tensor(path) for path in paths], batch_first=True, padding_value=-1)


def _whitening(embeddings: Floats) -> tuple[Floats, Floats]:
    variances, axes = np.linalg.eigh(np.cov(embeddings.T))
    scales = np.sqrt(variances.clip(0) + 1e-4 * variances[-1] + 1e-12)
    return embeddings.mean(axis=0), axes / scales @ axes.T
