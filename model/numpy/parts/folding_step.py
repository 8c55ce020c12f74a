"""The f of folding networks, recurrent networks, RAAMs and reservoirs."""
from typing import Optional

import numpy as np

from base import NETWORK, W, Tree, Vector, activate, fill_places, run_layers
from label import sum_label


def f(node: Tree, codes: list[Optional[Vector]]) -> Vector:
    """Packs a label and the children's codes into one code."""
    if NETWORK["sums_children"]:
        children = sum((code for code in codes if code is not None), np.zeros(NETWORK["dim"]))
    else:
        children = fill_places(codes, W["f/context"][0])
    first = activate(NETWORK["activation"], sum_label(node) + W["f/1/children"] @ children)
    return run_layers("f", first, NETWORK["activation"], NETWORK["activation"], layer=2)
