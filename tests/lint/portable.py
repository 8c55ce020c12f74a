#!/usr/bin/python3
"""Fails if a source outside model/base/system* uses a header, call or macro that is not portable."""
import re
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
LAYERS = ("model", "widgets", "app")

# A new library goes here once resources/packaging/windows/libraries.txt builds it too.
STANDARD = "complex errno float limits locale math stdarg stdbool stddef stdint stdio stdlib string"
LIBRARIES = """adwaita archive archive_entry cairo cairo-pdf cblas csv fftw3 gif_lib gio/gio glib
    glib-object glib/gi18n glib/gstdio gtk/gtk gtksourceview/gtksource immintrin indigo jansson lapacke
    libimagequant libxml/\\w+ md4c mpfr pango/pango pango/pangocairo png sanitizer/tsan_interface"""

# The C library of Windows lacks these, or they take paths that are not UTF-8 there.
CALLS = """fopen freopen open opendir stat fstat access rename remove unlink mkdir rmdir chdir getcwd
    realpath readlink symlink flock fsync isatty fork getpid kill signal sigaction sleep usleep sysconf
    clock_gettime getenv setenv mkstemp mkdtemp popen system getline strndup strcasestr strchrnul strsep
    memmem memrchr qsort_r aligned_alloc posix_memalign fmemopen open_memstream bindtextdomain
    g_file_read_link g_unix_\\w+ g_win32_\\w+ gdk_x11_\\w+ gdk_wayland_\\w+ archive_\\w+_open_filename
    json_load_file json_dump_file"""


def any_of(words: str) -> str:
    return "(?:" + "|".join(words.split()) + ")"


RULES = [
    (rf"#include <(?!{any_of(STANDARD + ' ' + LIBRARIES)}\.h>).*>", "is not on every system"),
    (rf"(?<![\w.>]){any_of(CALLS)} \(", "is not portable; use GLib or base/system.h"),
    (r"\b(G_OS_\w+|_WIN32|__APPLE__|__linux__)\b", "belongs in base/system.h"),
    (r'"/(proc|dev|tmp|usr|etc)\b', "is a path of Unix"),
    (r"<(Control|Ctrl|Primary)>|GDK_CONTROL_MASK", "is Command on macOS; use base/system.h"),
    (r"\bst_(mtim|ino)\b", "is not on every system; ask g_file_query_info"),
    (r"JSON_INTEGER_FORMAT", "is unknown to GLib's printf on Windows; use G_GINT64_FORMAT"),
]
COMMENT_OR_STRING = re.compile(r'''/\*.*?\*/|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\'''', re.DOTALL)


def without_prose(text: str) -> str:
    """Blanks comments, and strings that have spaces, since ordinary words there may look like calls."""
    return COMMENT_OR_STRING.sub(lambda hit: re.sub(r".", " ", hit[0]) if " " in hit[0] else hit[0], text)


def find_faults() -> list[str]:
    faults = []
    for path in sorted(path for layer in LAYERS for path in (ROOT / layer).rglob("*.[ch]")):
        name = path.relative_to(ROOT).as_posix()
        if name.startswith("model/base/system"):
            continue
        for number, line in enumerate(without_prose(path.read_text(encoding="utf-8")).splitlines(), 1):
            faults += [f"{name}:{number}: {found[0].rstrip(' (')} {complaint}"
                       for pattern, complaint in RULES if (found := re.search(pattern, line))]
    return faults


if __name__ == "__main__":
    sys.exit("\n".join(find_faults()) or None)
