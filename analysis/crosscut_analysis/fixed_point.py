"""Iterating a step that never raises a loss, such as EM, for a batch of starts at once."""

from collections.abc import Callable

import numpy as np

from .types import Floats
from .work import Progress

# Takes parameters with the starts along axis 0. Gives the next parameters, and the loss of those that it was given.
Step = Callable[[Floats], tuple[Floats, Floats]]


def converge(
    step: Step,
    starts: Floats,
    tolerance: float,
    progress: Progress,
    accelerate: bool = True,
    most_rounds: int = 1000,
    least_gain: Callable[[Floats], Floats | float] = lambda losses: 0,
) -> tuple[Floats, Floats]:
    """Each start's parameters, and their loss, once none moves by over `tolerance` or a round gains too little.

    `least_gain` gives that bound from all starts' losses.
    Acceleration is SQUAREM (Varadhan and Roland 2008): a leap along the path of two steps, kept only if it pays.
    """

    def checked(parameters: Floats) -> tuple[Floats, Floats]:
        progress.check()
        return step(parameters)

    parameters, losses = starts.copy(), np.full(len(starts), np.inf)
    moving, inner = np.arange(len(starts)), tuple(range(1, starts.ndim))
    for _ in range(most_rounds):
        current, before = parameters[moving], losses.copy()
        first, losses[moving] = checked(current)
        unsettled = np.abs(first - current).max(axis=inner) > tolerance
        with np.errstate(invalid="ignore"):  # a loss may be infinite
            unsettled &= (np.abs(before - losses) >= least_gain(losses))[moving]
        moving, current, first = moving[unsettled], current[unsettled], first[unsettled]
        if not len(moving):
            break
        parameters[moving] = _leap(checked, current, first, inner) if accelerate else first
    return parameters, losses


def _leap(step: Step, current: Floats, first: Floats, inner: tuple[int, ...]) -> Floats:
    second, loss = step(first)
    change, bend = first - current, second - 2 * first + current
    length = np.sqrt((change**2).sum(inner, keepdims=True) / ((bend**2).sum(inner, keepdims=True) + 1e-300))
    length = np.clip(length, 1, 100)
    landed, leap_loss = step(current + 2 * length * change + length**2 * bend)
    return np.where(np.expand_dims((leap_loss <= loss) & np.isfinite(loss), inner), landed, second)
