"""One step of the decoder of a holographic reduced representation."""
import numpy as np

from base import NETWORK, W, Vector
from hrr import get_order


def correlate(role: int, code: Vector) -> Vector:
    return np.fft.irfft(np.fft.rfft(W["f/roles"][role]).conj() * np.fft.rfft(code), len(code))


def clean_up(child: Vector) -> tuple[Vector, float]:
    """A child is there if a chunk's pointer, or else a symbol, stands out of the noise."""
    if "f/pointers" in W and (similarities := W["f/pointers"] @ child).max() > NETWORK["output"]["threshold"]:
        return W["f/chunks"][similarities.argmax()], similarities.max()
    return child, (W["f/symbols"] @ correlate(0, child)).max()


def split(code: Vector) -> tuple[Vector, Vector, list[Vector], Vector]:
    """Returns the scores of the symbols, the values, the children's codes, and the evidence for each."""
    label = correlate(0, code)
    children = [clean_up(correlate(role, code)[np.argsort(get_order())])
                for role in range(1, len(W["f/roles"]))]
    return (W["f/symbols"] @ label, W["f/values"] @ label if "f/values" in W else np.zeros(0),
            [child for child, _ in children], np.array([evidence for _, evidence in children]))
