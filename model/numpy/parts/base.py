"""A network for trees that was trained with Espalier. It needs only NumPy.

As a program, it reads one tree a line, as `espalier show DATA --json` prints them, and prints the answers:

    espalier show new.csv --json | python3 network.py

As a module:

    from network import predict
    predict(["f", ["a"], None, ["b"]])

A tree is a list of its label and its children, and None is an empty place. A label is a text, or
{"symbol": text, "values": [numbers]}. The description of the network and its weights are at the end.
"""
from __future__ import annotations

import base64
import json
import re
import sys  # noqa: F401 (for the program, once the parts are joined)
from dataclasses import dataclass, field
from typing import Any, Callable, Optional, TypeVar

import numpy as np
from numpy.typing import NDArray

Vector = NDArray[np.float64]
T = TypeVar("T")

NETWORK: dict[str, Any] = {}
W: dict[str, Vector] = {}  # a matrix has a row for each neuron, and a bias is one row
ROW_OF: dict[str, int] = {}  # each symbol's row; the last row stands for every unknown symbol


def load(network: dict[str, Any], tensors: dict[str, tuple[int, int, str]]) -> None:
    NETWORK.update(network)
    ROW_OF.update({symbol: row for row, symbol in enumerate(network["input"]["symbols"])})
    for name, (rows, columns, text) in tensors.items():
        W[name] = np.frombuffer(base64.b64decode(text), "<f4").astype(np.float64).reshape(rows, columns)


@dataclass
class Tree:
    symbol: str = ""
    values: list[float] = field(default_factory=list)
    children: list[Optional[Tree]] = field(default_factory=list)
    features: list[str] = field(default_factory=list)  # of an atom; they take the place of the symbol

    def with_children(self, children: list[Optional[Tree]]) -> Tree:
        return Tree(self.symbol, self.values, children)


def read_tree(item: Any) -> Tree:
    if item is None:
        raise ValueError("expected a tree: [label, child, ...]")
    label, *children = item if isinstance(item, list) else [item]
    symbol = label.get("symbol", "") if isinstance(label, dict) else label
    values = label.get("values", []) if isinstance(label, dict) else []
    while children and children[-1] is None:
        children.pop()
    return Tree(symbol if isinstance(symbol, str) else json.dumps(symbol), values,
                [None if child is None else read_tree(child) for child in children])


def list_nodes(tree: Tree) -> list[Tree]:
    """Lists the nodes in prefix order."""
    nodes, waiting = [], [tree]
    while waiting:
        nodes.append(waiting.pop())
        waiting += [child for child in reversed(nodes[-1].children) if child is not None]
    return nodes


def fold(tree: Tree, f: Callable[[Tree, list[Optional[T]]], T]) -> T:
    """Applies f from the leaves up, to each node and to the results for its children."""
    results: list[T] = []
    for node in reversed(list_nodes(tree)):
        results.append(f(node, [None if child is None else results.pop() for child in node.children]))
    return results[0]


def find_rows(node: Tree) -> list[int]:
    symbols = node.features or [node.symbol.lower() if NETWORK["lower_case"] else node.symbol]
    return [ROW_OF.get(symbol, -1) for symbol in symbols]


def scale_values(node: Tree) -> Vector:
    """A value that the label lacks counts as the mean of the training trees."""
    return np.array([(node.values[i] - mean) / scale if i < len(node.values) else 0.0
                     for i, (mean, scale) in enumerate(NETWORK["input"]["scalings"])])


def fill_places(codes: list[Optional[Vector]], nil: Vector) -> Vector:
    """Puts the children's codes side by side, with the code of nil in each empty place."""
    places = codes + [None] * (NETWORK["input"]["fan_out"] - len(codes))
    return np.concatenate([nil if code is None else code for code in places])


def activate(name: str, sums: Vector) -> Vector:
    if name == "relu":
        return np.maximum(sums, 0)
    if name == "logistic":
        return np.asarray((1 + np.tanh(sums / 2)) / 2)
    return np.tanh(sums) if name == "tanh" else sums


def softmax(sums: Vector) -> Vector:
    odds: Vector = np.exp(sums - sums.max())
    return odds / float(odds.sum())


def run_layers(name: str, x: Vector, hidden: str, last: str, layer: int = 1) -> Vector:
    """Runs the layers name/1, name/2 and so on. The last has an activation of its own."""
    while f"{name}/{layer}/weights" in W:
        sums = W[f"{name}/{layer}/weights"] @ x + W[f"{name}/{layer}/bias"][0]
        layer += 1
        x = activate(hidden if f"{name}/{layer}/weights" in W else last, sums)
    return x


def write_number(number: float) -> str:
    return re.sub(r"\.0$", "", repr(number + 0.0))
