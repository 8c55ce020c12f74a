"""The code of a tensor product representation."""
from typing import Optional

import numpy as np

from base import ROW_OF, W, Tree, Vector, find_rows, fold, scale_values


def f(node: Tree, codes: list[Optional[Vector]]) -> Vector:
    """The label, followed by the sum of the outer products of each child's code with its role."""
    symbol = np.zeros(len(ROW_OF) + 1)
    symbol[find_rows(node)] = 1
    product = np.zeros((max((len(code) for code in codes if code is not None), default=0), len(W["f/roles"])))
    for place, code in enumerate(codes):
        if code is not None:
            product[:len(code)] += np.outer(code, W["f/roles"][place])
    return np.concatenate([symbol, scale_values(node), product.ravel()])


def encode(tree: Tree) -> Vector:
    return fold(tree, f)
