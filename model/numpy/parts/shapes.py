"""Reshapes trees as they were reshaped in training, and encodes them."""
from typing import Optional

from base import NETWORK, Tree, Vector, fold, list_nodes
from folding import encode


def trim(node: Tree) -> Tree:
    while node.children and node.children[-1] is None:
        node.children.pop()
    return node


def binarise_left(node: Tree, children: list[Optional[Tree]]) -> Tree:
    while len(children) > 2:
        children[:2] = [trim(Tree(children=children[:2]))]
    return node.with_children(children)


def binarise_right(node: Tree, children: list[Optional[Tree]]) -> Tree:
    while len(children) > 2:
        children[-2:] = [Tree(children=children[-2:])]
    return node.with_children(children)


def binarise_siblings(node: Tree, children: list[Optional[Tree]]) -> Tree:
    """The first child goes to the left, and the next sibling to the right."""
    following = None
    for child in reversed(children):
        if child is not None:
            following = trim(child.with_children([(child.children or [None])[0], following]))
    return trim(node.with_children([following]))


def lower_label(node: Tree, children: list[Optional[Tree]]) -> Tree:
    """The label of an inner node becomes its first leaf."""
    return Tree(children=[node.with_children([]), *children]) if children else node


def narrow(node: Tree, children: list[Optional[Tree]]) -> Tree:
    """Splits a node that is wider than any in training into several with the same label."""
    width = NETWORK["input"]["fan_out"]
    while len(children) > width:
        children[-width:] = [node.with_children(children[-width:])]
    return node.with_children(children)


def chain(tree: Tree) -> Tree:
    """The labels in prefix order, with the first at the bottom."""
    below: list[Optional[Tree]] = []
    for node in list_nodes(tree):
        top = node.with_children(below)
        below = [top]
    return top


def find_code(tree: Tree) -> Vector:
    """Reshapes a tree as the training trees were reshaped, and encodes it."""
    steps = {"left": binarise_left, "right": binarise_right, "sibling": binarise_siblings,
             "lower": lower_label}
    for how in NETWORK["reshapes"]:
        tree = chain(tree) if how == "chain" else fold(tree, steps[how])
    width = NETWORK["input"]["fan_out"]
    if not NETWORK["sums_children"] and any(len(node.children) > width for node in list_nodes(tree)):
        if NETWORK["decodes"]:
            raise ValueError(f"a node has more than {width} children, which this network cannot take")
        tree = fold(tree, narrow) if width > 1 else chain(tree)
    return encode(tree)
