"""Two models of an item's answers. Both take items × parameters, padded to the longest item.

Both give log N for items × answers × positions, and its derivatives along a last axis. `normalised` turns these into
log probabilities and their gradients.
"""

from collections.abc import Callable

import numpy as np

from ..types import Floats, Ints

Curves = Callable[[Floats, Ints, Floats], tuple[Floats, Floats]]
_NEVER = -1e4  # the log probability of an answer that an item does not have


def ggum_terms(alpha: Floats | float, distance: Floats, answers: Ints, highest: Ints | int) -> tuple[Floats, Floats]:
    """The logs of the two ways to give an answer, from below and from above the item, before its thresholds."""
    return answers * (alpha * distance), (2 * highest + 1 - answers) * (alpha * distance)


def ggum(parameters: Floats, highest: Ints, theta: Floats) -> tuple[Floats, Floats]:
    """The parameters are α, δ, τ₁, τ₂… (Roberts, Donoghue and Laughlin 2000)."""
    alpha, answers = parameters[:, 0, None, None], np.arange(parameters.shape[1] - 1)[:, None]
    distance, mirrored = theta - parameters[:, 1, None, None], 2 * highest[:, None, None] + 1 - answers
    thresholds = np.pad(parameters[:, 2:].cumsum(axis=1), ((0, 0), (1, 0)))[..., None]
    from_below, from_above = ggum_terms(alpha, distance, answers, highest[:, None, None])
    both = np.logaddexp(from_below, from_above)
    mean_answer = mirrored + np.exp(from_below - both) * (answers - mirrored)
    slopes = np.empty((*both.shape, parameters.shape[1]))
    slopes[..., 0], slopes[..., 1] = mean_answer * distance - thresholds, -alpha * mean_answer
    slopes[..., 2:] = -alpha[..., None] * (answers >= answers.T[:, 1:])[:, None]
    return both - alpha * thresholds, slopes


def partial_credit(parameters: Floats, highest: Ints, theta: Floats) -> tuple[Floats, Floats]:
    """The monotone model (Muraki 1992): a slope for each trait, and an intercept for each answer above 0.

    With several traits, `theta` has a row for each.
    """
    traits = len(theta := np.atleast_2d(theta))
    answers = np.arange(parameters.shape[1] - traits + 1)[:, None]
    intercepts = np.pad(parameters[:, traits:], ((0, 0), (1, 0)))[..., None]
    logs = (parameters[:, :traits] @ theta)[:, None] * answers + intercepts
    slopes = np.empty((*logs.shape, parameters.shape[1]))
    slopes[..., :traits], slopes[..., traits:] = answers[..., None] * theta.T, (answers == answers.T[:, 1:])[:, None]
    return logs, slopes


def normalised(curves: Curves, parameters: Floats, highest: Ints, theta: Floats) -> tuple[Floats, Floats]:
    logs, slopes = curves(parameters, highest, theta)
    logs = np.where((np.arange(logs.shape[1]) <= highest[:, None])[..., None], logs, -np.inf)
    logs = np.maximum(logs - logs.max(axis=1, keepdims=True), _NEVER)
    logs -= np.log(np.exp(logs).sum(axis=1, keepdims=True))
    return logs, slopes - np.einsum("jzf,jzfp->jfp", np.exp(logs), slopes)[:, None]


def probabilities(curves: Curves, parameters: Floats, highest: Ints, theta: Floats) -> Floats:
    return np.exp(normalised(curves, parameters, highest, theta)[0])


def mean_answers(chances: Floats) -> Floats:
    """Items × positions, from items × answers × positions."""
    return np.arange(chances.shape[1]) @ chances
