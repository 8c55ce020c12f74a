"""The figures of docs/results.md on public data: each is a mean over five seeds, with its spread."""
import csv
import json
import random
import subprocess
from collections.abc import Callable, Iterable
from pathlib import Path
from statistics import fmean, median, stdev

from common import DATA, ESOL, SST, print_table, run

SEEDS = range(1, 6)
CHEMISTRY = DATA / "chemistry"


class Accuracy:
    def __init__(self, build: Path, scratch: Path) -> None:
        self.program = build / "app" / "espalier"
        self.scratch = scratch
        self.project = scratch / "run.espalier"

    def on_test_file(self, figure: str, train: Path, test: Path, *options: object) -> Callable[[int], float]:
        def measure(seed: int) -> float:
            run(self.program, "train", train, *options, "--seed", seed, "-o", self.project)
            return float(json.loads(run(self.program, "evaluate", self.project, test, "--json"))[figure])

        return measure

    def held_out_auc(self, table: Path, *options: object) -> Callable[[int], float]:
        """The seed also decides which fifth is held out."""
        def measure(seed: int) -> float:
            rows = list(csv.reader(subprocess.check_output(["zcat", "-f", table], text=True).splitlines()))
            header, rows = rows[0], [row for row in rows[1:] if any(row)]
            random.Random(seed).shuffle(rows)
            train, test = self.scratch / "train.csv", self.scratch / "test.csv"
            for path, part in ((test, rows[:len(rows) // 5]), (train, rows[len(rows) // 5:])):
                with path.open("w", newline="") as file:
                    csv.writer(file).writerows([header, *part])
            run(self.program, "train", train, *options, "--seed", seed, "-o", self.project)
            scores = run(self.program, "evaluate", self.project, test, *options, "--json")
            return float(json.loads(scores)["auc"])

        return measure

    def fold_errors(self, table: Path, column: int, seed: int) -> list[float]:
        answers = run(self.program, "train", table, "--target-column", column, "--folds", 5, "--all-folds",
                      "--seed", seed, "--split-seed", seed).splitlines()
        with table.open() as file:
            rows = list(csv.reader(file))[1:]
        return [abs(float(answer) - float(row[column - 1]))
                for answer, row in zip(answers, rows, strict=True)]

    def sunspots(self, seed: int) -> float:
        epochs = run(self.program, "train", DATA / "series" / "sunspots.csv", "--hold-test", 60,
                     "--seed", seed, "--json", "-o", self.project)
        return float(json.loads(epochs.splitlines()[-1])["test_rmse"])

    def works(self) -> Iterable[tuple[str, str, Callable[[int], float]]]:
        listops = self.scratch / "listops.tsv"
        listops.write_text(run(self.program, "generate", "listops", "--count", 40000, "--max-height", 12))
        yield "ESOL, five folds, RMSE", ".3f", lambda seed: fmean(
            error ** 2 for error in self.fold_errors(ESOL, 9, seed)) ** 0.5
        yield "Alkanes, five folds, median error", ".2f", lambda seed: median(
            self.fold_errors(CHEMISTRY / "alkanes.csv", 3, seed))
        yield "BBBP, AUC", ".3f", self.held_out_auc(CHEMISTRY / "BBBP.csv", "--skip-bad-rows")
        yield "Tox21, mean AUC", ".3f", self.held_out_auc(CHEMISTRY / "tox21.csv.gz", "--skip-bad-rows")
        inex = DATA / "inex/train.tsv", DATA / "inex/test.tsv"
        yield "INEX 2005", ".1%", self.on_test_file("accuracy", *inex)
        yield "INEX 2005, reservoir", ".1%", self.on_test_file("accuracy", *inex, "--model", "reservoir",
                                                               "--dim", 500)
        for model in ("folding", "tree-lstm"):
            yield f"Treebank, {model}", ".1%", self.on_test_file(
                "accuracy", SST / "train.txt", SST / "test.txt", "--valid", SST / "dev.txt", "--model", model)
        yield "ListOps", ".1%", self.on_test_file("accuracy", listops, DATA / "listops/test_d20s.tsv",
                                                  "--model", "tree-lstm")
        yield "Sunspots, RMSE", ".1f", self.sunspots

    def run(self) -> None:
        def row(name: str, style: str, measure: Callable[[int], float]) -> list[str]:
            figures = [measure(seed) for seed in SEEDS]
            return [name, f"{fmean(figures):{style}} ± {stdev(figures):{style}}",
                    f"{min(figures):{style}} to {max(figures):{style}}"]

        print_table(["Work", "Mean ± standard deviation", "Range"], (row(*work) for work in self.works()))
