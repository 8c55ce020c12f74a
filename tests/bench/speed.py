"""Training beside PyTorch: trees a second on the same work, and seconds until the same score."""
import json
import math
import random
import re
import shutil
import subprocess
import sys
import time
from collections.abc import Iterable
from pathlib import Path
from statistics import fmean, median

from common import ESOL, ESOL_TARGET, SST, print_table, run

TREEBANK_BASELINE = Path(__file__).with_name("treebank_baseline.py")
MOLECULE_BASELINE = Path(__file__).with_name("molecule_baseline.py")
WORKS = [("folding", 8), ("folding", 32), ("tree-lstm", 32), ("tree-lstm", 150)]
THREADS = (1, 2)
EPOCHS = 3
ROUNDS = 3
SEEDS = (1, 2, 3)
CLASSES = 5
SST_TREES = 8544

# By then the baseline is past its best epoch.
EPOCHS_TO_BEST = 6

Epochs = list[dict[str, float]]


def same_work(model: str, dim: int) -> list[object]:
    """What the baseline does, in place of our defaults."""
    return ["--model", model, "--optimizer", "adagrad", "--rate", 0.05, "--anneal", 0, "--clip", 0,
            "--batch", 32, "--dropout", 0, "--average", 0, "--symbol-decay", 0, "--case", "keep",
            "--embed", dim if model == "tree-lstm" else 0]


def find_torch() -> list[str] | None:
    """The Python of the environment that the baselines' headers describe, or else this one."""
    for python in (["micromamba", "run", "-n", "torch", "python"], [sys.executable]):
        if shutil.which(python[0]):
            if subprocess.run([*python, "-c", "import torch, rdkit"], capture_output=True).returncode == 0:
                return python
    return None


def read_epochs(*command: object) -> Epochs:
    return [json.loads(line) for line in run(*command).splitlines()]


def fastest(*command: object) -> tuple[float, int, float]:
    """The median epoch's trees a second at the better number of threads, that number, and the accuracy."""
    results = []
    for threads in THREADS:
        epochs = read_epochs(*command, "--threads", threads)
        results.append((median(epoch["trees_per_second"] for epoch in epochs), threads,
                        max(epoch["valid_accuracy"] for epoch in epochs)))
    return max(results)


def by_turns(*commands: list[object]) -> list[tuple[float, int, float]]:
    """The median of fastest() for each command. They take turns, since a machine's speed drifts."""
    rounds = [[fastest(*command) for command in commands] for _ in range(ROUNDS)]
    return [sorted(results)[ROUNDS // 2] for results in zip(*rounds)]


def flops_per_tree(model: str, dim: int) -> float:
    """Of the baseline's matrix products: each multiplication is two operations, in each of three products."""
    text = (SST / "train.txt").read_text(encoding="utf-8")
    nodes, leaves = text.count("("), len(re.findall(r"\(\d [^()]+\)", text))
    at_leaf, at_parent = (3, 10) if model == "tree-lstm" else (0, 2)
    products = (at_leaf * leaves + at_parent * (nodes - leaves)) * dim * dim + CLASSES * nodes * dim
    return 6 * products / text.count("\n")


def mean_curve(runs: list[Epochs], n_trees: int, figure: str) -> list[tuple[float, float]]:
    """The seconds of training so far and the figure after each epoch, both as means over the runs."""
    curve, seconds = [], 0.0
    for epochs in zip(*runs):
        seconds += fmean(n_trees / epoch["trees_per_second"] for epoch in epochs)
        curve.append((seconds, fmean(epoch[figure] for epoch in epochs)))
    return curve


def race(name: str, ours: list[Epochs], theirs: list[Epochs], n_trees: int, figure: str) -> list[str]:
    sign = -1 if figure == "valid_rmse" else 1
    their_seconds, goal = max(mean_curve(theirs, n_trees, figure), key=lambda point: sign * point[1])
    curve = mean_curve(ours, n_trees, figure)
    seconds = next((seconds for seconds, score in curve if sign * score >= sign * goal), math.inf)
    best = sign * max(sign * score for _, score in curve)
    style = ".3f" if sign < 0 else ".1%"
    reached = [f"{seconds:.2f} s", f"{their_seconds / seconds:.1f}"] if seconds < math.inf else ["never", ""]
    return [name, f"{goal:{style}}", f"{their_seconds:.2f} s", *reached, f"{best:{style}}"]


class Speed:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.measure = build / "tests" / "bench" / "measure"
        self.scratch = scratch
        self.torch = find_torch()
        self.train: list[object] = [build / "app" / "espalier", "train"]
        self.output: list[object] = ["--json", "-o", scratch / "run.espalier"]
        self.train_sst = [*self.train, SST / "train.txt", "--valid", SST / "dev.txt", *self.output]
        self.their_threads: dict[tuple[str, int], int] = {}

    def rates(self) -> None:
        sgemm = {threads: float(run(self.measure, "sgemm", threads)) for threads in THREADS}
        print(f"\nsgemm: {sgemm[1]:.0f} GFLOP/s on one thread, {sgemm[2]:.0f} on two.")

        def row(model: str, dim: int) -> list[str]:
            work = ["--dim", dim, "--epochs", EPOCHS]
            commands = [[*self.train_sst, *work, *same_work(model, dim)]]
            if self.torch is not None:
                commands.append([*self.torch, TREEBANK_BASELINE, SST, "--cell", model, *work])
            results = by_turns(*commands)
            rate, threads, accuracy = results[0]
            share = rate * flops_per_tree(model, dim) / 1e9 / sgemm[threads]
            cells = [f"{model}, dim {dim}", f"{rate:,.0f} ({threads})", f"{share:.0%}", f"{accuracy:.1%}"]
            if self.torch is None:
                return cells
            theirs, threads, accuracy = results[1]
            self.their_threads[model, dim] = threads
            return [*cells, f"{theirs:,.0f} ({threads})", f"{accuracy:.1%}", f"{rate / theirs:.1f}"]

        head = ["Work", "Trees/s (threads)", "Share of sgemm", "Accuracy"]
        print_table(head + (["PyTorch trees/s", "Accuracy", "Ratio"] if self.torch else []),
                    (row(*work) for work in WORKS))

    def races(self, torch: list[str]) -> Iterable[list[str]]:
        """Ours has its default settings here, but for the model and its size."""
        for model in ("folding", "tree-lstm"):
            ours = [read_epochs(*self.train_sst, "--model", model, "--dim", 32, "--seed", seed)
                    for seed in SEEDS]
            work = ["--cell", model, "--dim", 32, "--threads", self.their_threads[model, 32]]
            theirs = [read_epochs(*torch, TREEBANK_BASELINE, SST, *work, "--epochs", EPOCHS_TO_BEST,
                                  "--seed", seed)
                      for seed in SEEDS]
            yield race(f"treebank, {model}, dim 32", ours, theirs, SST_TREES, "valid_accuracy")

        header, *rows = ESOL.read_text(encoding="utf-8").splitlines(keepends=True)
        random.Random(1).shuffle(rows)
        train, valid, n_valid = self.scratch / "train.csv", self.scratch / "valid.csv", len(rows) // 5
        valid.write_text("".join([header, *rows[:n_valid]]), encoding="utf-8")
        train.write_text("".join([header, *rows[n_valid:]]), encoding="utf-8")
        ours = [read_epochs(*self.train, train, "--valid", valid, "--target-column", ESOL_TARGET,
                            *self.output, "--seed", seed) for seed in SEEDS]
        theirs = [read_epochs(*torch, MOLECULE_BASELINE, train, "--valid", valid, "--target", ESOL_TARGET,
                              "--seed", seed) for seed in SEEDS]
        yield race("ESOL", ours, theirs, len(rows) - n_valid, "valid_rmse")

    def folds(self, torch: list[str]) -> None:
        """Ours is timed from start to end, with reading the molecules; the baseline only while it trains."""
        start = time.perf_counter()
        run(*self.train, ESOL, "--target-column", ESOL_TARGET, "--folds", 5, "--all-folds")
        ours = time.perf_counter() - start
        *folds, whole = read_epochs(*torch, MOLECULE_BASELINE, ESOL, "--target", ESOL_TARGET)
        theirs = sum(fold["seconds"] for fold in folds)
        print(f"\nFive folds of ESOL: {ours:.1f} s. PyTorch: {theirs:.1f} s, for an RMSE of {whole['rmse']}.")

    def run(self) -> None:
        self.rates()
        if self.torch is None:
            print(f"\nPyTorch with RDKit was not found, so ours ran alone; see {MOLECULE_BASELINE}.")
        elif ESOL.exists():
            print_table(["Work", "PyTorch's best", "Reached after", "By ours after", "Ratio", "Our best"],
                        self.races(self.torch))
            self.folds(self.torch)
