#!/usr/bin/env python3
"""Training speed beside PyTorch, accuracy, memory, scaling, limits, pictures and the window, in Markdown."""
import argparse
import os
import random
import subprocess
import tempfile
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean

import limits
import released
from accuracy import Accuracy
from common import SST, print_table, run
from formats import FORMATS
from speed import Speed

ROUNDS = 7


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
        Speed(self.build, self.scratch).run()

    def products(self) -> None:
        print(run(self.build / "tests" / "bench" / "products"), end="")

    def accuracy(self) -> None:
        Accuracy(self.build, self.scratch).run()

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

    def formats(self) -> None:
        def row(title: str, name: str, count: int, make: Callable[[int], str]) -> list[str]:
            paths = [self.scratch / f"small-{name}", self.scratch / f"large-{name}"]
            for path, size in zip(paths, (count, 10 * count)):
                path.write_text(make(size))
            small, large = self.costs("reading", paths)
            return [title, f"{paths[1].stat().st_size / 1e6:.1f} MB", f"{large[0]:.3f} s",
                    f"{large[0] / small[0]:.1f}"]

        print_table(["Format", "File", "CPU time", "Times a tenth's"], (row(*entry) for entry in FORMATS))
        released.compare_reading(self.measure, self.build / "released", self.scratch)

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
    parts = {"speed": Bench.speed, "accuracy": Bench.accuracy, "memory": Bench.memory, "scale": Bench.scale,
             "products": Bench.products, "limits": Bench.limits, "formats": Bench.formats,
             "pictures": Bench.pictures, "window": Bench.window}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("part", nargs="?", choices=parts, help="only this one")
    parser.add_argument("--minutes", type=int, help="watch the window's memory while it trains this long")
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        for name in [args.part] if args.part else parts:
            if name in ("scale", "products", "limits", "formats", "pictures") or SST.exists():
                parts[name](Bench(args.build.resolve(), Path(scratch), args.minutes))
            else:
                print(f"Skipping {name}: the sentiment treebank is not in {SST}.")


if __name__ == "__main__":
    main()
