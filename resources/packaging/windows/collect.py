#!/usr/bin/python3
"""collect.py CACHE BUILD FOLDER: fills FOLDER with Espalier for Windows, and with all that it needs to run.

That is the two programs, their libraries, translations, schemas, icons and fonts, and the licence of each.
"""
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parents[2]
HOST = "x86_64-w64-mingw32"
CACHE, BUILD, FOLDER = (Path(argument).resolve() for argument in sys.argv[1:])
CONDA = CACHE / "conda/env"
PREFIX = CONDA / "Library"

PART_OF_WINDOWS = re.compile(r"""(api-ms-win-.*|advapi32|bcrypt|comctl32|comdlg32|crypt32|d2d1|dnsapi|dwmapi
    |dwrite|gdi32|hid|imm32|iphlpapi|kernel32|msimg32|msvcrt|ole32|opengl32|setupapi|shell32|shlwapi|ucrtbase
    |user32|usp10|winmm|ws2_32)\.dll|winspool\.drv""", re.VERBOSE | re.IGNORECASE)
FONTS = ["opentype/inter/Inter-" + face + ".otf" for face in ("Regular", "Italic", "SemiBold", "Bold")] + [
    "truetype/dejavu/DejaVu" + face + ".ttf" for face in ("Sans", "Sans-Bold", "SansMono", "SansMono-Bold")]
ICON_SIZES = [16, 32, 128]


def run(*command: str | Path) -> bytes:
    return subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir():
        shutil.copytree(source, target, dirs_exist_ok=True)
    else:
        shutil.copy(source, target)


def add_programs() -> list[Path]:
    """Copies the programs and every library that they load. Returns the paths of the originals."""
    compiler = Path(run(f"{HOST}-gcc-posix", "-print-libgcc-file-name").decode().strip()).parent
    places = [compiler, Path("/usr", HOST, "lib"), CONDA, PREFIX / "bin"]
    libraries = {path.name.lower(): path for place in places for path in place.glob("*.dll")}
    # GLib starts its helper to open a link in the browser.
    needed = [BUILD / "app/espalier.exe", BUILD / "app/espalier-window.exe", *PREFIX.glob("bin/gspawn-*.exe")]
    for path in needed:
        copy(path, FOLDER / "bin" / path.name)
        for name in re.findall(r"DLL Name: (\S+)", run(f"{HOST}-objdump", "-p", path).decode("latin-1")):
            if not PART_OF_WINDOWS.fullmatch(name) and libraries[name.lower()] not in needed:
                needed.append(libraries[name.lower()])
    run(f"{HOST}-strip", *(path for path in FOLDER.glob("bin/*") if b"GCC: (GNU)" in path.read_bytes()))
    return needed


def add_translations() -> None:
    for source in (ROOT / "po").glob("*.po"):
        messages = Path("share/locale", source.stem, "LC_MESSAGES")
        copy(PREFIX / messages, FOLDER / messages)
        run("msgfmt", source, "-o", FOLDER / messages / "espalier.mo")


def add_schemas() -> None:
    schemas = FOLDER / "share/glib-2.0/schemas"
    for source in [*ROOT.glob("resources/*.gschema.xml"), *PREFIX.glob("share/glib-2.0/schemas/*.xml")]:
        copy(source, schemas / source.name)
    run("glib-compile-schemas", schemas)


def find_drawings() -> dict[str, Path]:
    """The SVG file of each symbolic icon of the Adwaita theme, of GTK, of libadwaita and of Espalier."""
    places = [Path("/usr/share/icons/Adwaita"), CACHE / "drawings", ROOT / "resources/icons"]
    return {path.stem: path for place in places for path in sorted(place.rglob("*-symbolic.svg"))}


def add_icons() -> None:
    """The package has no reader of SVG, so it gets a theme of PNG files with the icons that it names."""
    theme = FOLDER / "share/icons/Adwaita"
    binaries = [FOLDER / "bin/espalier.exe", *FOLDER.glob("bin/libgtk*.dll"), *FOLDER.glob("bin/libadw*.dll")]
    text = b"".join(path.read_bytes() for path in binaries)
    named = {name.decode() for name in re.findall(rb"(?<![a-z-])[a-z-]{3,60}-symbolic", text)}
    drawings = [path for name, path in find_drawings().items() if name in named]
    index = "[Icon Theme]\nName=Adwaita\nDirectories=" + ",".join(map(str, ICON_SIZES)) + "\n"
    for size in ICON_SIZES:
        index += f"\n[{size}]\nSize={size}\nType=Fixed\n"
        made = CACHE / "icons" / str(size)
        made.mkdir(parents=True, exist_ok=True)
        for drawing in drawings:
            picture = made / f"{drawing.stem}.symbolic.png"
            if not picture.exists() or picture.stat().st_mtime < drawing.stat().st_mtime:
                run("gtk4-encode-symbolic-svg", drawing, f"{size}x{size}", "-o", made)
            copy(picture, theme / str(size) / picture.name)
        for drawing in ROOT.glob("resources/icons/*.Espalier.svg"):
            run("rsvg-convert", "-w", str(size), drawing, "-o", theme / str(size) / f"{drawing.stem}.png")
    (theme / "index.theme").write_text(index)


def add_fonts() -> None:
    for font in FONTS:
        copy(Path("/usr/share/fonts", font), FOLDER / "share/fonts" / Path(font).name)
    copy(HERE / "fonts.conf", FOLDER / "etc/fonts/fonts.conf")


def add_licences(binaries: list[Path]) -> dict[str, str]:
    """Copies the licence of each part. Returns the version and origin of each part, by its name."""
    licences, origins = FOLDER / "licences", {}
    copy(ROOT / "COPYING", licences / "espalier/COPYING")
    copy(Path("/usr/share/common-licenses"), licences / "common-licenses")
    for notices in (CACHE / "notices").iterdir():
        copy(notices, licences / notices.name)
        origins[notices.name] = "Debian " + (CACHE / "sources" / notices.name / "version").read_text().strip()

    for record in CONDA.glob("conda-meta/*.json"):
        package = json.loads(record.read_text())
        if any(CONDA / name in binaries for name in package["files"]):
            name, about = package["name"], Path(package["extracted_package_dir"], "info")
            notices = about / "licenses"
            if notices.exists():
                copy(notices, licences / name)
            else:
                copy(Path("/usr/share/doc", name, "copyright"), licences / name / "copyright")
            shutil.make_archive(str(licences / name / "recipe"), "zip", about / "recipe")
            origins[name] = f"conda-forge {package['version']} {package['build']}"

    from_system = [str(path) for path in binaries if path.is_relative_to("/usr")]
    owners = {line.split(":")[0] for line in run("dpkg-query", "-S", *from_system).decode().splitlines()}
    for owner in owners | {"fonts-inter", "fonts-dejavu-core", "adwaita-icon-theme"}:
        source = run("dpkg-query", "-Wf", "${source:Package} ${source:Version}", owner)
        name, version = source.decode().split()
        copy(Path("/usr/share/doc", owner, "copyright"), licences / name / "copyright")
        origins[name] = "Debian " + version
    return origins


def write_for_windows(name: str, text: str) -> None:
    (FOLDER / name).write_text(text, encoding="utf-8", newline="\r\n")


def main() -> None:
    shutil.rmtree(FOLDER, ignore_errors=True)
    binaries = add_programs()
    add_translations()
    add_schemas()
    add_icons()
    add_fonts()
    parts = "".join(f"  {name:20} {origin}\n" for name, origin in sorted(add_licences(binaries).items()))
    write_for_windows("README.txt", (HERE / "README.txt").read_text(encoding="utf-8") + "\n" + parts)
    write_for_windows("Espalier.cmd", '@start "" "%~dp0bin\\espalier-window.exe" %*\n')


if __name__ == "__main__":
    main()
