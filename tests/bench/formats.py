"""Generated files in each format, to check that reading takes ten times as long at ten times the size."""
from collections.abc import Callable

ATOM = "    0.0000    0.0000    0.0000 {}   0  0\n"


def repeat(record: Callable[[int], str], before: str = "", after: str = "") -> Callable[[int], str]:
    return lambda count: before + "".join(record(i) for i in range(1, count + 1)) + after


def sentence(i: int) -> str:
    words = (f"{n}\tw{(i * n) % 997}\t_\tX\t_\t_\t{n // 2}\tdep\t_\t_\n" for n in range(1, 11))
    return f"# sent_id = {i}\n{''.join(words)}\n"


def molecule(i: int) -> str:
    return (f"m{i}\n\n\n  3  2  0  0  0  0  0  0  0  0999 V2000\n" + "".join(map(ATOM.format, "CCO"))
            + f"  1  2  1  0\n  2  3  1  0\nM  END\n> <y>\n{i % 97}.5\n\n$$$$\n")


# A title, a file name, the smaller number of records, and the text for a number of records.
FORMATS: list[tuple[str, str, int, Callable[[int], str]]] = [
    ("Terms", "t.txt", 20_000, repeat(lambda i: f"f(g(a{i % 97}, b), h(c, d(e)))\n")),
    ("Penn brackets", "t.mrg", 20_000, repeat(lambda i: f"(S (NP (DT a) (NN w{i % 97}))\n   (VP naps))\n")),
    ("CoNLL-U", "t.conllu", 2_000, repeat(sentence)),
    ("NEXUS", "t.nex", 10_000,
     repeat(lambda i: f"tree t{i} = ((1:0.5,2:1):2,3:1);\n",
            "#NEXUS\nbegin trees;\ntranslate 1 a, 2 b, 3 c;\n", "end;\n")),
    ("phyloXML", "t.xml", 10_000,
     repeat(lambda i: f"<clade><name>t{i}</name></clade>\n", "<phyloxml><phylogeny><clade>\n",
            "</clade></phylogeny></phyloxml>\n")),
    ("XML", "t.xml", 10_000, repeat(lambda i: f"<b><c/>w{i % 97}</b>\n", "<a>\n", "</a>\n")),
    ("Nested JSON", "t.json", 10_000,
     repeat(lambda i: f'{{"name": "n{i}"}},\n', '{"name": "a", "children": [\n', '{"name": "z"}]}\n')),
    ("JSON Lines", "t.jsonl", 5_000,
     repeat(lambda i: f'{{"tree": ["f", ["a{i % 97}"], ["b"]], "label": {i % 2}}}\n')),
    ("Python dump", "t.txt", 10_000, repeat(lambda i: f"Call(func=Name(id='f{i % 97}'), args=[Pass()])\n")),
    ("Outline", "t.txt", 20_000, repeat(lambda i: "  " * (1 + i % 5 if i > 4 else i) + f"n{i}\n", "root\n")),
    ("Edge list", "t.csv", 20_000, repeat(lambda i: f"n{i // 2},n{i}\n", "parent,child\n")),
    ("Prolog", "t.pl", 10_000, repeat(lambda i: f"p{i % 97}([X|Y]) :- q(X), r(Y, {i % 7}).\n")),
    ("TPTP", "t.p", 10_000, repeat(lambda i: f"fof(a{i}, axiom, ! [X] : (p(X) => ~ q(X))).\n")),
    ("S-expressions", "t.lisp", 20_000, repeat(lambda i: f'(f "a b" (g x{i % 97})) ; note\n')),
    ("qtree", "t.tex", 20_000, repeat(lambda i: f"Text. \\Tree [.S [.NP w{i % 97} ] naps ]\n")),
    ("forest", "t.tex", 20_000,
     repeat(lambda i: f"\\begin{{forest}} [S [NP [w{i % 97}]]] \\end{{forest}}\n")),
    ("SMILES with values", "t.smi", 10_000, repeat(lambda i: f"CC(=O)Oc1ccccc1 {i % 97}.5\n")),
    ("SDF", "t.sdf", 500, repeat(molecule)),
]
