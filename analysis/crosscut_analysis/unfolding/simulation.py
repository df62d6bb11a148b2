"""Answers from three unfolding models, and how well four maps recover the scale behind them."""

from dataclasses import dataclass

import numpy as np

from ..moments import correlations
from ..scaling.principal import correspondence, doubled, pca, varimax
from ..types import AnalysisError, Floats
from .curves import ggum_terms, mean_answers

MAPS = ("ca", "doubled-ca", "pca", "pca-varimax")
MEASURES = ("person_r", "item_r", "item_rho", "joint_r")


@dataclass(frozen=True)
class Design:
    model: str  # "quadratic", "gaussian" or "ggum"
    persons: int
    items: int
    person_spread: float = 1
    item_spread: float = 3
    discrimination: float = 1
    thresholds: float = 2  # −τ₁; the others follow in equal steps towards 0
    categories: int = 6
    noise: float = 0  # the SD of an error: in the quadratic model's answers, and in the other models' distances

    def chances(self, distances: Floats) -> Floats:
        """Of each answer, along a new second axis. Not for the quadratic model."""
        if self.model == "gaussian":
            agree = np.exp(-((self.discrimination * distances) ** 2) / 2)
            return np.stack([1 - agree, agree], axis=1)
        answers, highest = np.arange(self.categories)[:, None], self.categories - 1
        sums = np.append(0, np.cumsum(-self.thresholds * (highest - np.arange(highest)) / highest))[:, None]
        # The curves are symmetric, and on this side no exponent can grow.
        from_below, from_above = ggum_terms(self.discrimination, -np.abs(distances)[:, None], answers, highest)
        odds = (np.exp(from_below) + np.exp(from_above)) * np.exp(-self.discrimination * sums)
        return odds / odds.sum(axis=1, keepdims=True)


@dataclass(frozen=True)
class Simulated:
    design: Design
    theta: Floats
    delta: Floats
    answers: Floats  # (persons, items)
    peak: float  # the highest answer without error

    def curves(self, positions: Floats) -> Floats:
        """Each item's mean answer at these positions, without error."""
        distances = positions - self.delta[:, None]
        if self.design.model == "quadratic":
            return self.peak - self.design.discrimination * distances**2
        return mean_answers(self.design.chances(distances))


@dataclass(frozen=True)
class Recovered:
    """A map whose first axis points the way of the truth. It lacks empty rows and constant columns."""

    theta: Floats
    delta: Floats
    persons: Floats  # (persons, 2)
    items: Floats

    @property
    def measures(self) -> Floats:
        """In the order of MEASURES."""
        persons, items = self.persons[:, 0], self.items[:, 0]
        pairs = (
            (persons, self.theta),
            (items, self.delta),
            (items.argsort().argsort(), self.delta.argsort().argsort()),
            (np.append(persons, items), np.append(self.theta, self.delta)),
        )
        return np.abs([correlations(np.column_stack(pair))[0, 1] for pair in pairs])


def simulate(design: Design, *seed: int) -> Simulated:
    """People, errors and answers each have their own random numbers, so that a small change changes little."""
    people, errors, chance = np.random.default_rng(seed).spawn(3)
    theta = design.person_spread * people.normal(size=design.persons)
    delta = np.linspace(-design.item_spread, design.item_spread, design.items)
    distances = theta - delta[:, None]
    error = design.noise * errors.normal(size=distances.T.shape).T if design.noise else 0
    if design.model == "quadratic":
        answers = error - design.discrimination * distances**2
        return Simulated(design, theta, delta, (answers - answers.min()).T, -answers.min())
    bounds = design.chances(distances + error).cumsum(axis=1)[:, :-1]
    answers = (chance.random(distances.T.shape).T[:, None] > bounds).sum(axis=1)
    return Simulated(design, theta, delta, answers.T.astype(float), bounds.shape[1])


def recover(simulated: Simulated) -> dict[str, Recovered]:
    """CA is row principal; PCA gives standard scores and loadings."""
    varies = np.ptp(simulated.answers, axis=0) > 0
    agrees = simulated.answers[:, varies].any(axis=1)
    answers, theta, delta = simulated.answers[agrees][:, varies], simulated.theta[agrees], simulated.delta[varies]
    if min(answers.shape) < 3:
        raise AnalysisError("Hardly anybody agrees with any item. Lower the discrimination, or the spread.")
    weights, everyone = np.ones(len(theta)), np.arange(len(theta))
    maps: list[tuple[Floats, Floats]] = []
    for table in (answers, doubled(answers, np.full(len(delta), max(simulated.peak, answers.max())))):
        principal = correspondence(table, weights, everyone, 2)
        maps.append((principal.rows, (principal.columns / principal.spread)[: len(delta)]))
    principal = pca(answers, weights, everyone, 2)
    scores, loadings, rotation = principal.rows / principal.spread, principal.loadings, varimax(principal.loadings)
    maps += [(scores, loadings), (scores @ rotation, loadings @ rotation)]

    def facing(persons: Floats, items: Floats) -> Recovered:
        if persons.shape[1] == 1:
            persons, items = (np.pad(one, ((0, 0), (0, 1))) for one in (persons, items))
        signs = np.where([persons[:, 0] @ theta < 0, (items[:, 1] - items[:, 1].mean()) @ delta**2 > 0], -1, 1)
        return Recovered(theta, delta, persons * signs, items * signs)

    return {name: facing(*one) for name, one in zip(MAPS, maps, strict=True)}
