"""The code of a holographic reduced representation."""
from typing import Any, Optional

import numpy as np

from base import NETWORK, W, Tree, Vector, find_rows, fold, scale_values


def get_order() -> Any:
    """The order in which a child's code is read before it is bound."""
    return W["f/permutation"][0].astype(int) if "f/permutation" in W else np.arange(NETWORK["dim"])


def convolve(role: int, filler: Vector) -> Vector:
    return np.fft.irfft(np.fft.rfft(W["f/roles"][role]) * np.fft.rfft(filler), len(filler))


def get_filler(code: Vector) -> Vector:
    """A subtree that is stored as a chunk enters its parent as the chunk's pointer."""
    if "f/chunks" not in W:
        return code
    stored = np.flatnonzero(np.abs(W["f/chunks"] - code).max(axis=1) < 1e-5)
    return np.asarray(W["f/pointers"][stored[0]]) if len(stored) > 0 else code


def f(node: Tree, codes: list[Optional[Vector]]) -> Vector:
    """Binds the label and each child to its role, and adds the bindings."""
    label = W["f/symbols"][find_rows(node)[0]]
    total = convolve(0, label + scale_values(node) @ W["f/values"] if "f/values" in W else label)
    for place, code in enumerate(codes):
        if code is not None:
            total += convolve(1 + place, get_filler(code)[get_order()])
    return total


def encode(tree: Tree) -> Vector:
    return fold(tree, f)
