"""One step of the decoder of a tensor product representation."""
import numpy as np

from base import NETWORK, ROW_OF, W, Vector


def split(code: Vector) -> tuple[Vector, Vector, list[Vector], Vector]:
    """Returns the scores of the symbols, the values, the children's codes, and the evidence for each."""
    n_symbols = len(ROW_OF) + 1
    scores, values, product = np.split(code, [n_symbols, n_symbols + len(NETWORK["output"]["scalings"])])
    children = list(W["f/roles"] @ product.reshape(-1, len(W["f/roles"])).T) if len(product) > 0 else []
    return scores, values, children, np.array([child[:n_symbols].max() for child in children])
