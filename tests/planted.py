"""Surveys with a known subgroup, and the measure of how well an axis finds it."""

import numpy as np
import pandas as pd
from scipy.stats import rankdata


def planted_survey(seed, target=400, background=400, items=26, gap=2.2, shift=0.3):
    """Five-point items from three shared factors; 30% of the target stand `gap` apart on the first four items."""
    random = np.random.default_rng(seed)
    people = target + background
    opinions = random.normal(size=(people, 3)) @ random.normal(0, 0.6, (3, items)) + random.normal(
        0, 0.7, (people, items)
    )
    opinions[target:] += random.normal(0, shift, items)
    planted = np.arange(people) < 0.3 * target
    opinions[:target, :4] += gap * (planted[:target, None] - 0.3)
    frame = pd.DataFrame(np.digitize(opinions, [-1.5, -0.5, 0.5, 1.5]) + 1, columns=item_names(items))
    return frame.assign(
        side=np.repeat([1, 2], [target, background]), planted=planted, w=random.lognormal(0, 0.4, people)
    )


def item_names(items=26):
    return [f"q{item}" for item in range(1, items + 1)]


def auc(scores, members):
    """The chance that a member and a non-member are in the right order, whichever way the axis points."""
    members = np.asarray(members, bool)
    area = (rankdata(scores)[members].mean() - (members.sum() + 1) / 2) / (~members).sum()
    return max(area, 1 - area)


def latent_classes(seed, people, classes, items=10, answers=4):
    random = np.random.default_rng(seed)
    member = random.choice(classes, people, p=random.dirichlet([12] * classes))
    bounds = random.dirichlet([1.5] * answers, (classes, items)).cumsum(axis=-1)[member]
    return pd.DataFrame((random.random((people, items, 1)) > bounds).sum(axis=-1) + 1, columns=item_names(items))


def regions(seed, units=240, people=150, concentration=None, types=None, wave=0):
    """Eight yes-or-no items in two types of region. With a concentration, regions vary around their type."""
    random = np.random.default_rng(seed)
    quiet = random.uniform(0.1, 0.55, 8)
    means = np.array([quiet, quiet + random.uniform(0.06, 0.22, 8)])
    random = np.random.default_rng([seed, wave])
    chances = means[(random.random(units) < 0.45 if types is None else types).astype(int)]
    if concentration:
        chances = random.beta(concentration * chances, concentration * (1 - chances))
    answers = 2 - (random.random((len(chances) * people, 8)) < np.repeat(chances, people, axis=0))
    return pd.DataFrame(answers, columns=item_names(8)).assign(region=np.repeat(np.arange(len(chances)), people))


def assert_equal_but_for_signs(actual, expected, tolerance):
    actual, expected = np.asarray(actual), np.asarray(expected)
    np.testing.assert_allclose(actual * np.sign(np.nansum(actual * expected, axis=0)), expected, atol=tolerance, rtol=0)
