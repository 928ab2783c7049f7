"""Collapsed Gibbs sampling for Dirichlet-process mixtures of multinomials. Both steps of the model use it."""

import math
from typing import NamedTuple

import numpy as np
from numba import njit

from core.arrays import Array
from core.induction.draws import choose_by_logs, uniform


class Bags(NamedTuple):
    """Bags of counted words, in groups. Each group is a mixture of its own, with its own numbering of the words."""

    group_offsets: Array
    group_words: Array  # How many words each group has.
    offsets: Array
    words: Array
    counts: Array
    bias_offsets: Array  # For each bag, log factors on some components.
    bias_components: Array
    biases: Array


class Prior(NamedTuple):
    concentration: float
    beta: float
    total_beta: float
    components: int  # The most that a mixture may have.
    seated: Array  # Words by components: counts that the first components hold from the start, along with one bag.
    log_gammas: Array  # Of beta, beta + 1 and so on.
    total_log_gammas: Array  # The same from `total_beta`.
    logs: Array  # Of 0, 1 and so on.


@njit(inline="always")
def _log_gamma(known: Array, prior: float, count: int) -> float:
    return known[np.uint64(count)] if count < len(known) else math.lgamma(prior + count)


@njit(inline="always")
def _seat(bags: Bags, bag: int, component: int, change: int, counts: Array, sizes: Array, members: Array) -> int:
    """Add or remove the bag, and give its size."""
    size = 0
    for place in range(bags.offsets[bag], bags.offsets[bag + 1]):
        size += bags.counts[place]
        if component >= 0:
            counts[bags.words[place], component] += change * bags.counts[place]
    if component >= 0:
        sizes[component] += change * size
        members[component] += change
    return size


@njit(cache=True, nogil=True, error_model="numpy")
def _draw_group(bags: Bags, prior: Prior, seats: Array, group: int, start: int, stop: int, key: np.uint64) -> None:
    first, last = bags.group_offsets[group], bags.group_offsets[group + 1]
    fixed = prior.seated.shape[1]
    used = max(fixed, seats[first:last].max() + 1)
    room = min(prior.components, used + stop - start)
    counts = np.zeros((bags.group_words[group], room), np.int64)
    sizes, members, scores = np.zeros(room, np.int64), np.zeros(room, np.int64), np.empty(room)
    for component in range(fixed):
        members[component] = 1
        for row in range(len(counts)):
            counts[row, component] = prior.seated[row, component]
            sizes[component] += prior.seated[row, component]
    for bag in range(first, last):
        _seat(bags, bag, seats[bag], 1, counts, sizes, members)

    for bag in range(start, stop):
        size = _seat(bags, bag, seats[bag], -1, counts, sizes, members)
        choices, opened = min(used + 1, room), False
        for component in range(choices):
            bags_there, before = members[component], sizes[component]
            if bags_there:
                score = prior.logs[bags_there] if bags_there < len(prior.logs) else np.log(bags_there)
            else:
                # The first empty component stands for them all.
                score, opened = -np.inf if opened else np.log(prior.concentration), True
            score += _log_gamma(prior.total_log_gammas, prior.total_beta, before)
            scores[component] = score - _log_gamma(prior.total_log_gammas, prior.total_beta, before + size)
        for place in range(bags.offsets[bag], bags.offsets[bag + 1]):
            word, count = np.uint64(bags.words[place]), bags.counts[place]
            for component in range(choices):
                before = counts[word, component]
                gain = _log_gamma(prior.log_gammas, prior.beta, before + count)
                scores[component] += gain - _log_gamma(prior.log_gammas, prior.beta, before)
        for place in range(bags.bias_offsets[bag], bags.bias_offsets[bag + 1]):
            scores[bags.bias_components[place]] += bags.biases[place]
        seats[bag] = choose_by_logs(scores, choices, uniform(key, bag))
        used = max(used, seats[bag] + 1)
        _seat(bags, bag, seats[bag], 1, counts, sizes, members)


@njit(cache=True, nogil=True)
def draw_bags(
    bags: Bags, prior: Prior, seats: Array, start: int, stop: int, key: np.uint64, member: int, members: int
) -> None:
    """Draw the component of each of these bags, in the groups that fall to this member. -1 is no component yet."""
    for group in range(member, len(bags.group_words), members):
        first, last = max(start, bags.group_offsets[group]), min(stop, bags.group_offsets[group + 1])
        if first < last:
            _draw_group(bags, prior, seats, group, first, last, key)
