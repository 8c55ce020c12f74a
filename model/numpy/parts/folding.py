"""The code of a tree is the result of f at its root."""
from base import Tree, Vector, fold
from folding_step import f


def encode(tree: Tree) -> Vector:
    return fold(tree, f)
