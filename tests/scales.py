"""Ratings from single-peaked and from monotone models, most of which the simulator does not have."""

import numpy as np
import pandas as pd

from planted import item_names


def _cut(random, latent, points):
    """Each item gets its own cuts, at uneven quantiles."""
    shares = np.sort(
        random.uniform(-0.1, 0.1, (points - 1, latent.shape[1])) + np.arange(1, points)[:, None] / points, 0
    )
    cuts = np.array([np.quantile(own, np.clip(at, 0.02, 0.98)) for own, at in zip(latent.T, shares.T, strict=True)])
    return (latent[:, :, None] > cuts).sum(axis=2)


def _ggum(random, theta, delta, noise):
    alpha, z = random.uniform(0.7, 1.6, (len(delta), 1)), np.arange(4)
    sums, u = np.append(0, np.cumsum([-1.6, -1.1, -0.6])), (theta - delta)[..., None]
    odds = np.exp(alpha * (z * u - sums)) + np.exp(alpha * ((7 - z) * u - sums))
    return (random.random(u.shape) > (odds.cumsum(axis=2) / odds.sum(axis=2, keepdims=True))).sum(axis=2)


def _hyperbolic_cosine(random, theta, delta, noise):
    return (random.random(noise.shape) < 6 / (6 + 2 * np.cosh(1.6 * (theta - delta)))).astype(int)


def _signs(random, delta):
    return random.choice([-1, 1], len(delta)) * random.uniform(0.6, 1.4, len(delta))


SINGLE_PEAKED = {
    "ggum": _ggum,
    "hyperbolic cosine": _hyperbolic_cosine,
    "gaussian": lambda random, theta, delta, noise: (
        (random.random(noise.shape) < 0.9 * np.exp(-((theta - delta) ** 2) / 2)) * 1
    ),
    "distance with error": lambda random, theta, delta, noise: np.digitize(
        0.6 * noise - abs(theta - delta), [-2.4, -1.7, -1, -0.4]
    ),
    "squared distance, cut at quantiles": lambda random, theta, delta, noise: _cut(
        random, 1.2 * noise - (theta - delta) ** 2, 5
    ),
}
MONOTONE = {
    "one factor": lambda random, theta, delta, noise: _cut(random, theta * abs(_signs(random, delta)) + noise, 5),
    "one bipolar factor": lambda random, theta, delta, noise: _cut(random, theta * _signs(random, delta) + noise, 5),
    "rasch": lambda random, theta, delta, noise: (1.3 * (theta - delta) > random.logistic(size=noise.shape)) * 1,
    "graded, both ways": lambda random, theta, delta, noise: np.digitize(
        1.5 * _signs(random, delta) * (theta - delta / 2) + random.logistic(size=noise.shape), [-2, 0, 2]
    ),
    "skewed trait": lambda random, theta, delta, noise: _cut(
        random, 2 * np.exp(theta / 2) * _signs(random, delta) + noise, 4
    ),
}


def scale(model, seed, people=600, items=14):
    random = np.random.default_rng(seed)
    theta, noise = random.normal(size=(people, 1)), random.normal(size=(people, items))
    delta = random.permutation(np.linspace(-2, 2, items) + random.normal(0, 0.15, items))
    answers = {**SINGLE_PEAKED, **MONOTONE}[model](random, theta, delta, noise)
    return pd.DataFrame(answers + 1, columns=item_names(items)), theta[:, 0], delta
