"""One step of the decoder of a RAAM, or of the decoder of tree targets."""
import numpy as np

from base import NETWORK, W, Vector, activate, run_layers


def split(code: Vector) -> tuple[Vector, Vector, list[Vector], Vector]:
    """Returns the scores of the symbols, the values, the children's codes, and the evidence for each."""
    output = NETWORK["output"]
    sums = run_layers(output["layers"], code, "tanh", "identity")
    sizes = len(output["symbols"]), len(output["scalings"]), output["fan_out"]
    scores, values, flags, rest = np.split(sums, np.cumsum(sizes))
    children = np.tanh(rest).reshape(output["fan_out"], -1)
    if output["stops_by_distance"]:
        return scores, values, list(children), np.sqrt(((children - W["f/context"]) ** 2).mean(axis=1))
    return scores, values, list(children), activate("logistic", flags)
