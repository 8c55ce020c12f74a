#!/usr/bin/python3
"""Checks the layout of the sources.

Fails on an include that runs upward or round a circle, on a folder with too many sources, and on a source
that does not open with a comment. docs/architecture.md draws the same order.
"""
import graphlib
import re
import sys
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ["model", "widgets", "app"]
MAX_SOURCES = 26

# A folder may include the folders in earlier rows, and those in its own row unless that makes a circle.
ROWS = [
    "model/base", "model/tree", "model/notation", "model/datafile", "model/molecule", "model/math",
    "model/net", "model/coders",
    "model/train", "model/inspect", "model/compare", "model/project", "model/course",
    "model/numpy",
    "model/tasks", "model/lab",
    "model/lab/circuits", "model/lab/constructions model/lab/experiments model/lab/applications", "model/pch",
    "widgets/scene/core", "widgets/scene/plot", "widgets/scene/tree", "widgets/scene/network",
    "widgets/scene/molecule",
    "widgets/scene/insight widgets/scene/data widgets/scene/compare widgets/scene/lab widgets/scene/export",
    "widgets/scene", "widgets", "widgets/pch",
    "app/session",
    "app/lessons", "app/handout", "app/commands app/import app/editor app/authoring app/export",
    "app/gallery app/workbench app/data app/compare app/results app/lab",
    "app/shell", "app",
]
RANK = {folder: rank for rank, row in enumerate(ROWS) for folder in row.split()}
PAGES = ROWS[RANK["app/workbench"]].split()


def folder_of(path: Path) -> str:
    return path.parent.relative_to(ROOT).as_posix()


def included_folders(text: str) -> list[tuple[str, str]]:
    """Returns each header of the project that the text includes, with its folder."""
    return [(name, folder_of(ROOT / layer / name))
            for name in re.findall(r'^#include "(.*)"', text, re.MULTILINE)
            for layer in LAYERS if (ROOT / layer / name).exists()]


def find_faults() -> list[str]:
    faults = []
    uses: dict[str, set[str]] = {}
    sources = sorted(path for layer in LAYERS for path in (ROOT / layer).rglob("*.[ch]"))
    for path in sources:
        name, folder, text = path.relative_to(ROOT), folder_of(path), path.read_text(encoding="utf-8")
        if folder not in RANK:
            faults.append(f"{name}: its folder has no place in the layout")
            continue
        if not text.startswith("/*"):
            faults.append(f"{name}: does not open with a comment that says what it is for")
        for header, other in included_folders(text):
            if other == folder or other not in RANK:
                continue
            if RANK[other] > RANK[folder]:
                faults.append(f"{name}: includes {header}, which lies above it")
            elif folder in PAGES and other in PAGES:
                faults.append(f"{name}: includes {header}, which belongs to another page")
            else:
                uses.setdefault(folder, set()).add(other)

    counts = Counter(folder_of(path) for path in sources if path.suffix == ".c")
    faults += [f"{folder}: has {count} sources; split it"
               for folder, count in counts.items() if count > MAX_SOURCES]
    try:
        graphlib.TopologicalSorter(uses).prepare()
    except graphlib.CycleError as circle:
        faults.append("These folders include each other in a circle: " + ", ".join(circle.args[1]))
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults()) or 0)
