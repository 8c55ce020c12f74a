"""Grows a tree from a code, and writes it as a term."""
from typing import Optional

import numpy as np

from base import NETWORK, Tree, Vector, fold, run_layers, write_number
from split_neural import split


def decode(code: Vector) -> Tree:
    """Grows the tree level by level. A decoder need not stop, so the tree is cut off at a budget."""
    output = NETWORK["output"]
    symbols = output["symbols"] + ["<unknown>"]
    steps = [(Tree(), code, 1)]
    for node, code, level in steps:
        scores, values, children, evidence = split(code)
        row = int(scores.argmax())
        node.symbol = symbols[row]
        for value, (mean, scale) in zip(values[:output["value_counts"].get(row, 0)], output["scalings"]):
            node.values.append(round(float(mean + scale * value), 5 - int(np.floor(np.log10(scale)))))
        for place in np.flatnonzero(evidence > output["threshold"]):
            if len(steps) < output["max_nodes"] and level < output["max_height"]:
                steps.append((Tree(), children[place], level + 1))
                node.children += [None] * int(place - len(node.children))
                node.children.append(steps[-1][0])
    return steps[0][0]


def write_node(node: Tree, children: list[Optional[str]]) -> str:
    first = node.children[0] if children else None
    if NETWORK["output"]["raises_labels"] and first is not None and not first.children:
        node, children = first, children[1:]
    text: str = NETWORK["output"]["quoted"].get(node.symbol, [node.symbol] * 2)[len(children) > 0]
    if node.symbol == "" and (node.values or len(children) > 1):
        text = ""
    if node.values:
        text += "{" + ", ".join(write_number(value) for value in node.values) + "}"
    return text + "(" + ", ".join(child or "nil" for child in children) + ")" if children else text


def answer(code: Vector) -> str:
    """Trees as targets are decoded from the output of h. Without targets there is no h, and the answer is
    the tree that comes back from its own code."""
    if NETWORK["output"]["layers"] == "output":
        padded = np.pad(code, (0, max(NETWORK["dim"] - len(code), 0)))[:NETWORK["dim"]]
        code = run_layers("h", padded, NETWORK["head_activation"], "tanh")
    return fold(decode(code), write_node)
