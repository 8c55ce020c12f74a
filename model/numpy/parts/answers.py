"""Turns a code into classes or numbers."""
import numpy as np

from base import NETWORK, Vector, run_layers, softmax, write_number


def run_head(code: Vector) -> list[Vector]:
    """For each target, the probabilities of its classes, or its number in the targets' units."""
    padded = np.pad(code, (0, max(NETWORK["dim"] - len(code), 0)))[:NETWORK["dim"]]
    sums = run_layers("h", padded, NETWORK["head_activation"], "identity")
    return [softmax(sums[target["first"]:][:len(target["classes"])]) if "classes" in target
            else target["mean"] + target["scale"] * sums[target["first"]:][:1]
            for target in NETWORK["targets"]]


def answer(code: Vector) -> str:
    """The answers for several targets have tabs between them."""
    return "\t".join(target["classes"][outputs.argmax()] if "classes" in target
                     else write_number(float(f"{outputs[0]:.10g}"))
                     for target, outputs in zip(NETWORK["targets"], run_head(code)))
