"""The function that other modules call, and the program."""
import json
import sys
from typing import Any

from answers import answer
from base import read_tree
from shapes import find_code


def predict(tree: Any) -> str:
    """Returns what `espalier predict` prints for a tree."""
    return answer(find_code(read_tree(tree)))


def main() -> None:
    sys.setrecursionlimit(10000)  # Espalier reads JSON that nests up to 2048 levels
    for number, line in enumerate(sys.stdin.buffer, 1):
        try:
            if line.strip():
                item = json.loads(line)
                tree = item.get("tree") if isinstance(item, dict) else item
                sys.stdout.buffer.write(predict(tree).encode() + b"\n")
        except (ValueError, TypeError) as error:
            sys.exit(f"line {number}: {error}")
