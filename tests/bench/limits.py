"""Each stated limit, just within it and just past it, under caps on memory and processor time."""
import os
import resource
import shlex
import subprocess
from collections.abc import Iterator
from pathlib import Path

MAX_BYTES = 12 * 10**9
MAX_SECONDS = 300
GIB = 1 << 30


def write_table(path: Path, tree: str) -> None:
    path.write_text(f"tree\ttarget\n{tree}\tyes\na\tno\n")


def write_large(path: Path, size: int) -> None:
    """Short phrases, written in pieces: a child's peak memory begins at that of this process."""
    piece = b"sentence(phrase(the, gardener), phrase(trains, phrase(pear, trees)))\n" * 1000
    with path.open("wb") as file:
        for _ in range(size // len(piece)):
            file.write(piece)
        file.write(b"\n" * (size % len(piece)))


def chain(height: int) -> str:
    return "g(" * (height - 1) + "a" + ")" * (height - 1)


def fan(width: int) -> str:
    return "f(" + "a," * (width - 1) + "a)"


def bush(size: int) -> str:
    """A binary tree that is as low as can be."""
    if size <= 2:
        return chain(size)
    left = (size - 1) // 2
    return f"f({bush(left)},{bush(size - 1 - left)})"


def write_data(folder: Path) -> None:
    write_large(folder / "large-0.txt", GIB)
    with (folder / "large-1.txt").open("wb") as file:
        file.truncate(GIB + 1)
    for past in (0, 1):
        write_table(folder / f"nodes-{past}.tsv", bush(1_000_000 + past))
        write_table(folder / f"chain-{past}.tsv", chain(100_000 + past))
        write_table(folder / f"fan-{past}.tsv", fan(64 + past))
        write_table(folder / f"tensor-{past}.tsv", f"f(a, {chain(21 + past)})")
    write_table(folder / "small.tsv", fan(2))
    write_table(folder / "seven.tsv", fan(7))
    write_table(folder / "eight.tsv", fan(8))


TRAIN = "train --epochs 1 -o run.espalier"
PNG = "export small.tsv -o a.png --dpi 254"

# A name; a command with a gap; what fills the gap within the limit, and past it. At 254 dpi, a millimetre
# is ten pixels.
CASES = [
    ("reading 1 GiB of terms, and printing them", "show large-{}.txt", "0", "1"),
    ("training on 1,000,000 nodes", TRAIN + " nodes-{}.tsv --dim 8", "0", "1"),
    ("training on height 100,000", TRAIN + " chain-{}.tsv", "0", "1"),
    ("drawing height 100,000, unfolded", "export chain-{}.tsv --view unfolded -o a.pdf", "0", "1"),
    ("fan-out 64", TRAIN + " fan-{}.tsv --binarise none --model folding", "0", "1"),
    ("a trained code of 4096", TRAIN + " small.tsv --dim {}", "4096", "4097"),
    ("an HRR code of 65,536", TRAIN + " small.tsv --model hrr --dim {}", "65536", "65537"),
    ("a tensor code of 2²⁴", TRAIN + " tensor-{}.tsv --model tensor --head-hidden none", "0", "1"),
    ("a model of 2 GiB", TRAIN + " {}.tsv --binarise none --dim 4096", "seven", "eight"),
    ("a PNG of 32,767 pixels a side", PNG + " --height 100 --width {}", "3276.7", "3276.8"),
    ("a PNG of 256 million pixels", PNG + " --height 1600 --width {}", "1600", "1600.1"),
]


def cap() -> None:
    resource.setrlimit(resource.RLIMIT_AS, (MAX_BYTES, MAX_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))


def attempt(espalier: Path, folder: Path, line: str, within: bool) -> str:
    """Its time and peak memory. Anything but success within a limit, or a refusal past it, is an error."""
    with subprocess.Popen([espalier, *shlex.split(line)], cwd=folder, preexec_fn=cap, text=True,
                          stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as child:
        assert child.stderr is not None
        said = child.stderr.read()
        _, status, usage = os.wait4(child.pid, 0)
        child.returncode = os.waitstatus_to_exitcode(status)
    if child.returncode not in ((0,) if within else (1, 2)):
        raise SystemExit(f"espalier {line} ended with {child.returncode}:\n{said}")
    return f"{usage.ru_utime + usage.ru_stime:.2f} s, {usage.ru_maxrss * 1024 / 1e6:,.0f} MB"


def measure(espalier: Path, folder: Path) -> Iterator[list[str]]:
    write_data(folder)
    for name, line, within, past in CASES:
        yield [name, attempt(espalier, folder, line.format(within), True),
               attempt(espalier, folder, line.format(past), False)]
