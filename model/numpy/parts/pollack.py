"""The code of Pollack's RAAM."""
from typing import Optional

import numpy as np

from base import NETWORK, W, Tree, Vector, activate, fill_places, find_rows, fold


def f(node: Tree, codes: list[Optional[Vector]]) -> Vector:
    """A leaf has the fixed code of its symbol. An inner node packs its children's codes."""
    if not codes:
        return activate("tanh", W["f/symbols"][find_rows(node)[0]])
    children = fill_places(codes, np.zeros(NETWORK["dim"]))
    return activate("tanh", W["f/1/bias"][0] + W["f/1/children"] @ children)


def encode(tree: Tree) -> Vector:
    return fold(tree, f)
