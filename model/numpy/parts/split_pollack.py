"""One step of the decoder of Pollack's RAAM."""
import numpy as np

from base import NETWORK, ROW_OF, W, Vector, run_layers


def split(code: Vector) -> tuple[Vector, Vector, list[Vector], Vector]:
    """Returns the scores of the symbols, the values, the children's codes, and the evidence for each.
    A code that lies near no symbol's is an inner node."""
    distances = np.sqrt(((np.tanh(W["f/symbols"][:-1]) - code) ** 2).mean(axis=1))
    if "" in ROW_OF:
        distances[ROW_OF[""]] = NETWORK["output"]["threshold"]
    if distances.argmin() != ROW_OF.get(""):
        return -distances, np.zeros(0), [], np.zeros(0)
    children = run_layers("g", code, "tanh", "tanh").reshape(-1, len(code))
    return -distances, np.zeros(0), list(children), np.sqrt((children ** 2).mean(axis=1))
