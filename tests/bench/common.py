"""What the benchmarks share: where the public data is, running a command, and printing a table."""
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

DATA = Path(__file__).resolve().parents[3] / "shared" / "data"
SST = DATA / "sst"
ESOL = DATA / "chemistry" / "delaney-processed.csv"
ESOL_TARGET = "measured log solubility in mols per litre"


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stderr}")
    return done.stdout


def print_table(head: list[str], rows: Iterable[list[str]]) -> None:
    print("\n| " + " | ".join(head) + " |\n|" + "---|" * len(head))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)
