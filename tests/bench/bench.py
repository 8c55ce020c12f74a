#!/usr/bin/env python3
"""Training speed beside PyTorch, memory, scaling, limits, pictures and the window, in Markdown."""
import argparse
import json
import os
import random
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean, median

import limits

SHARED = Path(__file__).resolve().parents[3] / "shared"
SST = SHARED / "data" / "sst"
BASELINE = SHARED / "peer" / "torch_baseline.py"
WORKS = [("folding", 8), ("folding", 32), ("tree-lstm", 32), ("tree-lstm", 150)]
THREADS = (1, 2)
EPOCHS = 3
ROUNDS = 7
CLASSES = 5

# What the baseline does, in place of our defaults.
SAME_WORK = ["--optimizer", "adagrad", "--rate", 0.05, "--anneal", 0, "--clip", 0, "--batch", 32]


def run(*command: object) -> str:
    done = subprocess.run([str(word) for word in command], capture_output=True, text=True)
    if done.returncode != 0:
        sys.exit(f"{' '.join(done.args)} failed:\n{done.stderr}")
    return done.stdout


def print_table(head: list[str], rows: Iterable[list[str]]) -> None:
    print("\n| " + " | ".join(head) + " |\n|" + "---|" * len(head))
    for row in rows:
        print("| " + " | ".join(row) + " |", flush=True)


def find_torch() -> list[str] | None:
    """The Python of the environment that the baseline's header describes, or else this one."""
    for python in (["micromamba", "run", "-n", "torch", "python"], [sys.executable]):
        if BASELINE.exists() and shutil.which(python[0]):
            if subprocess.run([*python, "-c", "import torch"], capture_output=True).returncode == 0:
                return python
    return None


def fastest(*command: object) -> tuple[float, int, float]:
    """The median epoch's trees a second at the better number of threads, that number, and the accuracy."""
    results = []
    for threads in THREADS:
        epochs = [json.loads(line) for line in run(*command, "--threads", threads).splitlines()]
        results.append((median(epoch["trees_per_second"] for epoch in epochs), threads,
                        max(epoch["valid_accuracy"] for epoch in epochs)))
    return max(results)


def flops_per_tree(model: str, dim: int) -> float:
    """Of the baseline's matrix products: each multiplication is two operations, in each of three products."""
    text = (SST / "train.txt").read_text(encoding="utf-8")
    nodes, leaves = text.count("("), len(re.findall(r"\(\d [^()]+\)", text))
    at_leaf, at_parent = (3, 10) if model == "tree-lstm" else (0, 2)
    products = (at_leaf * leaves + at_parent * (nodes - leaves)) * dim * dim + CLASSES * nodes * dim
    return 6 * products / text.count("\n")


class Bench:
    def __init__(self, build: Path, scratch: Path, minutes: int | None) -> None:
        self.minutes = minutes
        self.measure = build / "tests" / "bench" / "measure"
        self.painter = build / "tests" / "bench" / "pictures"
        self.build = build
        self.scratch = scratch
        self.train_sst: list[object] = [build / "app" / "espalier", "train", SST / "train.txt", "--valid",
                                        SST / "dev.txt", "-o", scratch / "run.espalier"]

    def speed(self) -> None:
        torch = find_torch()
        sgemm = {threads: float(run(self.measure, "sgemm", threads)) for threads in THREADS}
        print(f"\nsgemm: {sgemm[1]:.0f} GFLOP/s on one thread, {sgemm[2]:.0f} on two.")
        if torch is None:
            print(f"PyTorch was not found, so ours runs alone; see the header of {BASELINE}.")

        def row(model: str, dim: int) -> list[str]:
            work = ["--dim", dim, "--epochs", EPOCHS]
            rate, threads, accuracy = fastest(*self.train_sst, "--model", model, *work, *SAME_WORK, "--json")
            share = rate * flops_per_tree(model, dim) / 1e9 / sgemm[threads]
            cells = [f"{model}, dim {dim}", f"{rate:,.0f} ({threads})", f"{share:.0%}", f"{accuracy:.1%}"]
            if torch is None:
                return cells
            theirs, threads, accuracy = fastest(*torch, BASELINE, SST, "--cell", model, *work)
            return [*cells, f"{theirs:,.0f} ({threads})", f"{accuracy:.1%}", f"{rate / theirs:.1f}"]

        head = ["Work", "Trees/s (threads)", "Share of sgemm", "Accuracy"]
        print_table(head + (["PyTorch trees/s", "Accuracy", "Ratio"] if torch else []),
                    (row(*work) for work in WORKS))

    def memory(self) -> None:
        def row(model: str, epochs: int) -> list[str]:
            command = [*self.train_sst, "--model", model, "--dim", 32, "--epochs", epochs]
            child = subprocess.Popen([str(word) for word in command], stdout=subprocess.DEVNULL,
                                     stderr=subprocess.DEVNULL)
            _, child.returncode, usage = os.wait4(child.pid, 0)
            peak = f"{usage.ru_maxrss * 1024 / 1e6:.0f} MB" if child.returncode == 0 else "failed"
            return [f"{model}, dim 32", str(epochs), peak]

        print_table(["Work", "Epochs", "Peak memory"],
                    (row(*work) for work in [("tree-lstm", 3), ("folding", 3), ("folding", 300)]))

    def limits(self) -> None:
        print_table(["Limit", "Within it", "Refusal past it"],
                    limits.measure(self.build / "app" / "espalier", self.scratch))

    def pictures(self) -> None:
        print(run(self.painter, *([SST / "train.txt"] if SST.exists() else [])), end="")

    def window(self) -> None:
        settings = ["GDK_BACKEND=x11", "GSK_RENDERER=cairo", "GTK_A11Y=test", "GSETTINGS_BACKEND=memory",
                    f"ESPALIER={self.build / 'app' / 'espalier'}"]
        output = run("env", *settings, "dbus-run-session", self.build / "tests" / "bench-window",
                     SST / "train.txt", *([self.minutes] if self.minutes else []))
        print(*(line for line in output.splitlines() if not line.startswith("#")), sep="\n")

    def costs(self, stage: str, paths: list[Path]) -> list[list[float]]:
        """Mean seconds and bytes for each file. The least would favour the short run, which can slip between
        disturbances; taking turns, both meet the same."""
        rounds = [[[float(word) for word in run(self.measure, stage, path).split()] for path in paths]
                  for _ in range(ROUNDS)]
        return [[fmean(figure) for figure in zip(*tries)] for tries in zip(*rounds)]

    def scale(self) -> None:
        shapes: list[tuple[str, int, Callable[[int], list[str]]]] = [
            ("trees of 39 nodes", 5_000, lambda count: [random_tree(20) for _ in range(count)]),
            ("nodes in one tree", 100_000, lambda count: [random_tree(count // 2)]),
            ("nodes in one chain", 10_000, lambda count: ["g(" * (count - 1) + "a" + ")" * (count - 1)]),
        ]

        def rows() -> Iterable[list[str]]:
            for name, size, make in shapes:
                paths = [self.scratch / "small.tsv", self.scratch / "large.tsv"]
                for path, count in zip(paths, (size, 10 * size)):
                    lines = (f"{tree}\t{random.random():.3f}\n" for tree in make(count))
                    path.write_text("tree\ttarget\n" + "".join(lines))
                for stage in ("reading", "training", "layout"):
                    small, large = self.costs(stage, paths)
                    yield [f"{10 * size:,} {name}", stage,
                           f"{large[0]:.3f} s", f"{large[0] / small[0]:.1f}",
                           f"{large[1] / 1e6:.0f} MB", f"{large[1] / max(small[1], 1):.1f}"]

        random.seed(1)
        print_table(["Data", "Stage", "CPU time", "Times a tenth's", "Memory", "Times a tenth's"], rows())


def random_tree(leaves: int) -> str:
    """A binary term, joined pair by pair in a random order."""
    terms = [random.choice("abcdefgh") for _ in range(leaves)]
    while len(terms) > 1:
        pair = []
        for _ in range(2):
            place = random.randrange(len(terms))
            terms[place], terms[-1] = terms[-1], terms[place]
            pair.append(terms.pop())
        terms.append(f"f({pair[0]}, {pair[1]})")
    return terms[0]


def main() -> None:
    parts = {"speed": Bench.speed, "memory": Bench.memory, "scale": Bench.scale, "limits": Bench.limits,
             "pictures": Bench.pictures, "window": Bench.window}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("part", nargs="?", choices=parts, help="only this one")
    parser.add_argument("--minutes", type=int, help="watch the window's memory while it trains this long")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [args.part] if args.part else parts:
            if name in ("scale", "limits", "pictures") or SST.exists():
                parts[name](Bench(args.build.resolve(), Path(scratch), args.minutes))
            else:
                print(f"Skipping {name}: the sentiment treebank is not in {SST}.")


if __name__ == "__main__":
    main()
