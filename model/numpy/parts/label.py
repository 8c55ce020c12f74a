"""What a label adds to the first layer of a folding network or a Tree-LSTM."""
from base import W, Tree, Vector, find_rows, scale_values


def sum_label(node: Tree) -> Vector:
    """What a node's label adds to the sums of the first layer of f."""
    sums: Vector = W["f/symbols"][find_rows(node)].sum(axis=0)
    if "f/1/projection" in W:
        sums = W["f/1/projection"] @ sums
    if "f/1/values" in W:
        sums += W["f/1/values"] @ scale_values(node)
    sums += W["f/1/bias"][0]
    return sums
