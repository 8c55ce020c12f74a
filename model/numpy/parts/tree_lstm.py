"""The code of a Tree-LSTM."""
from typing import Optional

import numpy as np

from base import NETWORK, W, Tree, Vector, activate, fill_places, fold
from label import sum_label


def f(node: Tree, children: list[Optional[tuple[Vector, Vector]]]) -> tuple[Vector, Vector]:
    """Returns a node's code and its memory. The sums are those of the input gate, the output gate, the
    candidate, and the forget gates."""
    dim = NETWORK["dim"]
    sums = sum_label(node).reshape(-1, dim)
    if NETWORK["sums_children"]:
        codes = sum((child[0] for child in children if child is not None), np.zeros(dim))
        sums[:3] += (W["f/1/children"] @ codes).reshape(-1, dim)
    else:
        codes = fill_places([None if child is None else child[0] for child in children], np.zeros(dim))
        sums += (W["f/1/children"] @ codes).reshape(-1, dim)
    memory = activate("logistic", sums[0]) * np.tanh(sums[2])
    for place, child in enumerate(children):
        if child is not None:
            forget = sums[3] + W["f/1/forget"] @ child[0] if NETWORK["sums_children"] else sums[3 + place]
            memory += activate("logistic", forget) * child[1]
    return activate("logistic", sums[1]) * np.tanh(memory), memory


def encode(tree: Tree) -> Vector:
    return fold(tree, f)[0]
