"""The code of a reservoir."""
from typing import Optional

import numpy as np

from base import NETWORK, Tree, Vector, fold
from folding_step import f


def encode(tree: Tree) -> Vector:
    """The mean of the states at all nodes, or the state at the root."""
    states = []

    def step(node: Tree, children: list[Optional[Vector]]) -> Vector:
        states.append(f(node, children))
        return states[-1]

    root = fold(tree, step)
    return np.asarray(np.mean(states, axis=0)) if NETWORK["reads_mean"] else root
