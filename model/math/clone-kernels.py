#!/usr/bin/env python3
"""clone-kernels.py SOURCE OUTPUT: gives ESP_VECTORISED its meaning on systems without ifunc, such as Windows.

There the compiler cannot make copies of a function for several processors by itself. So this script turns
each marked function into an inline body. It adds a copy for AVX-512, one for AVX2, and a function with the
original name that calls the best copy for this processor. Line numbers stay those of the source.
"""
import re
import sys
from pathlib import Path

MARKED = re.compile(r"^ESP_VECTORISED (?P<static>static )?(?P<type>[^\n]+)\n"
                    r"(?P<name>\w+) \((?P<parameters>[^{]*)\)\n(?P<body>\{\n.*?\n\})$", re.M | re.S)
COPIES = {"avx512": ["avx512f", "avx512vl", "avx512bw", "avx512dq"], "avx2": ["avx2", "fma"]}


def clone(function: re.Match[str]) -> str:
    name, result, parameters = function["name"], function["type"], function["parameters"]
    signature = "(" + " ".join(parameters.split()) + ")"
    arguments = ", ".join(re.findall(r"(\w+)(?:\[\w*\])?\s*(?:,|$)", parameters))

    def call(copy: str) -> str:
        return f"{'' if result == 'void' else 'return '}{name}_{copy} ({arguments});"

    text = f"ESP_INLINE {result}\n{name}_body ({parameters})\n{function['body']}"
    choice = ""
    for copy, features in COPIES.items():
        text += f' __attribute__ ((target ("{",".join(features)}")))'
        text += f" static {result} {name}_{copy} {signature} {{ {call('body')} }}"
        supported = " && ".join(f'__builtin_cpu_supports ("{feature}")' for feature in features)
        choice += f"if ({supported}) {call(copy)} else "
    text += f" __attribute__ ((noinline)) static {result} {name}_plain {signature} {{ {call('body')} }}"
    return text + f" {function['static'] or ''}{result} {name} {signature} {{ {choice}{call('plain')} }}"


def main(source: Path, output: Path) -> None:
    text = MARKED.sub(clone, source.read_text(encoding="utf-8"))
    if re.search(r"^ESP_VECTORISED", text, re.MULTILINE):
        sys.exit(f"{source}: a function marked ESP_VECTORISED is not laid out as clang-format would")
    output.write_text(f'#line 1 "{source.as_posix()}"\n{text}', encoding="utf-8")


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
