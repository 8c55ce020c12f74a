"""How fast terms and brackets are read, beside the released commit, which is built from Git's history."""
import subprocess
from pathlib import Path
from statistics import median

from common import DATA, SST, print_table, run
from formats import FORMATS

COMMIT = "1d852c4"
ROOT = Path(__file__).resolve().parents[2]
ROUNDS = 15


def build_measure(folder: Path) -> Path | None:
    """The commit's own tests/bench/measure, built once with its default options; None without the history."""
    program = folder / "build" / "tests" / "bench" / "measure"
    if not program.exists():
        source = subprocess.run(["git", "-C", ROOT, "archive", COMMIT], capture_output=True)
        if source.returncode != 0:
            return None
        folder.mkdir(exist_ok=True)
        subprocess.run(["tar", "-x", "-C", folder], input=source.stdout, check=True)
        if not (folder / "build" / "build.ninja").exists():
            run("meson", "setup", folder / "build", folder)
        run("ninja", "-C", folder / "build", "tests/bench/measure")
    return program


def compare_reading(measure: Path, folder: Path, scratch: Path) -> None:
    old_measure = build_measure(folder)
    if old_measure is None:
        print(f"Skipping the comparison: commit {COMMIT} is not in this copy's history.")
        return

    files = {}
    for title, name, count, make in FORMATS:
        if title in ("Terms", "Penn brackets"):
            files[title] = scratch / name
            files[title].write_text(make(10 * count))
    files["Sentiment treebank"] = SST / "train.txt"
    files["ListOps"] = DATA / "listops" / "test_d20s.tsv"

    def row(title: str, path: Path) -> list[str]:
        rounds = [[float(run(program, "reading", path).split()[0]) for program in (old_measure, measure)]
                  for _ in range(ROUNDS)]
        old, new = (median(times) for times in zip(*rounds))
        return [title, f"{path.stat().st_size / 1e6:.1f} MB", f"{old:.3f} s", f"{new:.3f} s",
                f"{old / new:.1f}"]

    print_table(["Data", "File", f"Commit {COMMIT}", "Now", "Times as fast"],
                (row(title, path) for title, path in files.items() if path.exists()))
