"""spaCy's greedy arc-eager parser, with its sentence breaks and its pseudo-projective labels."""

import numpy as np
from numba import njit

from core.arrays import Array, Arrays
from core.parsing.fast.network import Linear
from core.parsing.fast.products import BLOCK, ROWS, SINGLE, block_product, pack, single_product

MOVES = "SDLRB"
SHIFT, REDUCE, LEFT, RIGHT, BREAK = range(5)
ROOT = 0  # The first label.
FEATURES = 8
KEPT_TILES = 4  # For each feature. The parser seldom looks far back, so a long text needs no more than a short one.
SEARCHED_TOKENS = 1024  # Bounds the search for a lifted arc's head, which keeps time linear.


@njit(cache=True, nogil=True)
def _parse(
    vectors: Array, bounds: Array, lower: Array, padding: Array, bias: Array, upper: Array, actions: Array, runs: Array
) -> tuple[Array, Array]:
    """Each token's head (-1 for a root) and label. Move `m` has the classes from `runs[m]` up to `runs[m + 1]`."""
    size, width = len(vectors), len(bias) // 2
    heads, labels = np.full(size, -1, np.int64), np.zeros(size, np.int64)
    # The dependent last attached on each side, and the one before it on the right. Index -1 stays -1.
    left, right = np.full(size + 1, -1, np.int64), np.full(size + 1, -1, np.int64)
    earlier = np.empty(size, np.int64)
    returned, opens = np.zeros(size, np.bool_), np.zeros(size, np.bool_)
    stack, buffer = np.full(size + 3, -1, np.int64), np.full(size + 2, -1, np.int64)
    tiles = np.empty((FEATURES, KEPT_TILES, ROWS, 2 * width), np.float32)
    held = np.full((FEATURES, KEPT_TILES), -1, np.int64)
    context, starts, origin = np.empty(FEATURES, np.int64), np.empty(ROWS, np.int64), np.zeros(1, np.int64)
    pieces, hidden = np.empty(2 * width, np.float32), np.empty(width, np.float32)
    scores = np.empty((1, upper.shape[0] * upper.shape[2]), np.float32)
    for passage in range(len(bounds) - 1):
        depth, length = 0, bounds[passage + 1] - bounds[passage]
        for place in range(length):
            buffer[2 + place] = bounds[passage + 1] - 1 - place
        while depth or length:
            top, front, second = stack[depth + 2], buffer[length + 1], buffer[length]
            arcs = depth > 0 and length > 0 and not opens[front]
            valid = (
                depth == 0 or (length > 1 and not opens[front] and not returned[front]),
                depth > 0,
                arcs,
                arcs,
                length > 1 and second == front + 1 and not opens[second],
            )
            move, best = SHIFT if depth == 0 else REDUCE, 0
            if arcs or valid[BREAK]:
                context[0], context[1], context[2], context[3] = front, second, top, stack[depth + 1]
                context[4], context[5], context[6], context[7] = stack[depth], left[front], left[top], right[top]
                for column in range(2 * width):
                    pieces[column] = bias[column]
                for feature in range(FEATURES):
                    if context[feature] < 0:
                        for column in range(2 * width):
                            pieces[column] += padding[feature, column]
                        continue
                    tile, row = context[feature] // ROWS, np.uint64(context[feature] % ROWS)
                    slot = np.uint64(tile % KEPT_TILES)
                    if held[feature, slot] != tile:
                        held[feature, slot] = tile
                        for place in range(ROWS):
                            starts[place] = min(tile * ROWS + place, size - 1) * vectors.shape[1]
                        block_product(vectors, starts, lower[feature], tiles[feature, slot])
                    for column in range(2 * width):
                        pieces[column] += tiles[feature, slot, row, column]
                for column in range(width):
                    hidden[column] = max(pieces[column], pieces[np.uint64(width + column)])
                single_product(hidden, origin, upper, scores)
                most = np.float32(-np.inf)
                for candidate in range(len(valid)):
                    if valid[candidate]:
                        for action in range(runs[candidate], runs[candidate + 1]):
                            if scores[0, np.uint64(action)] > most:
                                most, move, best = scores[0, action], candidate, action
            if move == BREAK:
                opens[second] = True
            elif move in (SHIFT, RIGHT):
                if move == RIGHT:
                    heads[front], labels[front] = top, actions[best]
                    earlier[front], right[top] = right[top], front
                depth, length = depth + 1, length - 1
                stack[depth + 2] = front
            else:
                if move == LEFT:
                    if heads[top] >= 0:
                        right[heads[top]] = earlier[top]
                    heads[top], labels[top], left[front], returned[front] = front, actions[best], top, False
                elif heads[top] < 0 and depth > 1:
                    length += 1
                    buffer[length + 1], returned[top] = top, True
                depth -= 1
    return heads, labels


@njit(cache=True, nogil=True)
def _lower_arcs(heads: Array, labels: Array, plain: Array, sought: Array) -> None:
    """Move each arc labelled `X||Y` down to the nearest token labelled `Y`, and make each root its own head."""
    first, following = np.full(len(heads), -1, np.int64), np.full(len(heads), -1, np.int64)
    for token in range(len(heads) - 1, -1, -1):
        if heads[token] < 0:
            heads[token], labels[token] = token, ROOT
        else:
            following[token], first[heads[token]] = first[heads[token]], token
    queue = np.empty(SEARCHED_TOKENS, np.int64)
    for token in range(len(heads)):
        wanted = sought[labels[token]]
        labels[token] = plain[labels[token]]
        queue[0], place, end = heads[token], 0, 1
        while wanted >= 0 and place < end < SEARCHED_TOKENS:
            child = first[queue[place]]
            while child >= 0 and wanted >= 0 and end < SEARCHED_TOKENS:
                if child != token and heads[child] == queue[place]:
                    if labels[child] == wanted:
                        heads[token], wanted = child, -1
                    queue[end] = child
                    end += 1
                child = following[child]
            place += 1


class ArcEager:
    def __init__(self, arrays: Arrays) -> None:
        self._project = Linear(arrays["projection_weights"], arrays["projection_bias"])
        weights = arrays["lower_weights"]
        lower = pack(np.concatenate(weights), np.zeros(weights.shape[0] * weights.shape[1], np.float32), BLOCK)
        self._weights = (
            lower.reshape(FEATURES, -1, *lower.shape[1:]),
            arrays["padding"],
            arrays["lower_bias"],
            pack(arrays["upper_weights"], arrays["upper_bias"], SINGLE),
            arrays["actions"],
            arrays["runs"],
        )
        self._lifted = arrays["plain"], arrays["sought"]

    def __call__(self, vectors: Array, bounds: Array) -> tuple[Array, Array]:
        heads, labels = _parse(self._project(vectors), bounds, *self._weights)
        _lower_arcs(heads, labels, *self._lifted)
        return heads, labels
