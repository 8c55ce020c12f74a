"""Exports networks of every family, and compares what the Python files answer with `espalier predict`.

Usage: check-numpy.py ESPALIER [MOLECULES.csv]. With a table of molecules, it checks only those.
It works in the current folder, and prints each disagreement.
"""
import json
import re
import runpy
import subprocess
import sys
from pathlib import Path

NUMBER = re.compile(r"(-?\d+(?:\.\d+)?(?:e[-+]?\d+)?)")

WIDE = """tree\ttarget
f(a, B{0.5}, g(nil, c{1, 2}))\t1.5
g(f(A, b), nil, 'x y')\t-2.25
'+'(a, f(c{3}, a, b))\t0.125
a\t4.5
f(g(g(b)))\t1.25
"""
WIDER = WIDE + "f(a, nil, b, new, c{1}, g(a, a, a, b))\t0.5\n"
PLAIN = "f(a, b, c)\ng(nil, a)\n'+'('x y', g(b, c))\n(a, b)\nc\n"
SEVERAL = "tree\tkind\tsize\nf(a, b)\tyes\t0.5\ng(a)\t\t1.5\nf(b, g(a))\tno\t\nb\tmaybe\t-3.5\n"
MOLECULES = """smiles,value
CC(=O)Oc1ccccc1C(=O)O,1.5
C1=CC=C2C=CC=CC2=C1,0.5
O=c1cc[nH]c(=O)[nH]1,2.25
Cn1cnc2c1c(=O)n(C)c(=O)n2C,-1.5
c1ccsc1N(=O)=O,0.25
C[N+](C)(C)C.[Cl-],3.5
[H]OC([2H])(F)/C=C/C#N,1.25
CS(=O)(=O)N[C@@H](C)P(=O)(O)O,0.75
c1ccccc1c1ccncc1,2.5
Cc1ccc(C(C)C)cc2c(C)ccc1-2,1.75
"""

# The training file, the file to predict, and the settings.
CASES = [
    ("wide", "wider", "--model folding --hidden 5,4 --embed 3 --head-hidden 6 --activation relu --case fold"),
    ("wide", "wider", "--model folding --children sum --dropout 0.2 --average 2 --activation logistic"),
    ("wide", "wider", "--model folding --binarise left"),
    ("wide", "wider", "--model tree-lstm --binarise right"),
    ("wide", "wider", "--model tree-lstm --children sum --embed 4"),
    ("wide", "wider", "--model recurrent"),
    ("parity", "plain", "--model recurrent"),
    ("wide", "wider", "--model reservoir --binarise sibling"),
    ("wide", "wide", "--model tensor"),
    ("wide", "wide", "--model hrr --dim 64 --chunk 1"),
    ("wide", "wide", "--model raam"),
    ("several", "several", "--model folding --target-column 2-3"),
    ("plain", "plain", "--model pollack --epochs 300"),
    ("plain", "plain", "--model raam --epochs 300 --stop distance"),
    ("wide", "wide", "--model lraam --epochs 300 --target-column none"),
    ("wide", "wide", "--model hrr --chunk 2 --target-column none"),
    ("wide", "wide", "--model tensor --target-column none"),
    ("mirror", "mirror", "--model folding --dim 16 --decoder-dim 16 --epochs 30"),
    ("molecules", "molecules", "--model folding --dim 8"),
    ("molecules", "molecules", "--model reservoir"),
]


def espalier(*arguments):
    result = subprocess.run([sys.argv[1], *arguments], capture_output=True, encoding="utf-8")
    assert result.returncode == 0, (arguments, result.stderr)
    return result.stdout


def agree(first, second):
    parts = NUMBER.split(first), NUMBER.split(second)
    return (parts[0][::2] == parts[1][::2]
            and all(abs(float(a) - float(b)) <= 1e-4 for a, b in zip(parts[0][1::2], parts[1][1::2])))


def check(trained_on, data, settings, as_program=False):
    espalier("train", trained_on, "--epochs", "5", *settings.split(), "-o", "net.espalier")
    espalier("export", "net.espalier", "-o", "net.py")
    expected = espalier("predict", "net.espalier", data, "--target-column", "none").splitlines()
    trees = espalier("show", data, "--json", "--target-column", "none")
    if as_program:
        answers = subprocess.run([sys.executable, "net.py"], input=trees, check=True, stdout=subprocess.PIPE,
                                 encoding="utf-8").stdout.splitlines()
    else:
        predict = runpy.run_path("net.py")["predict"]
        answers = [predict(json.loads(line)["tree"]) for line in trees.splitlines()]
    assert len(answers) == len(expected) > 0
    for number, (answer, wanted) in enumerate(zip(answers, expected), 1):
        if not agree(answer, wanted):
            print(f"{settings}: tree {number}: {answer} is not {wanted}")


def main():
    if len(sys.argv) > 2:
        check(sys.argv[2], sys.argv[2], "--target-column 9 --dim 4 --atom-depth 1")
        return
    files = {"wide": WIDE, "wider": WIDER, "plain": PLAIN, "several": SEVERAL, "molecules": MOLECULES,
             "parity": espalier("generate", "parity", "--count", "20"),
             "mirror": espalier("generate", "mirror", "--count", "30")}
    for name, text in files.items():
        Path(name).write_text(text, encoding="utf-8")
    for number, case in enumerate(CASES):
        check(*case, as_program=number == 0)

    families = re.search(r"\[(folding\|[^]]*)\]", espalier("train", "--help-all"))[1].split("|")
    for family in set(families) - {case[2].split()[1] for case in CASES}:
        print(f"{family} has no case")


main()
