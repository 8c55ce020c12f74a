# shellcheck shell=bash disable=SC2034
# What the scripts of the Windows package share: where things are, and how to read the table of libraries.
here=$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")
root=$(readlink -f "$here/../../..")
host=x86_64-w64-mingw32
cache=${ESPALIER_WINDOWS_CACHE:-${XDG_CACHE_HOME:-$HOME/.cache}/espalier/windows}
conda=$cache/conda
prefix=$conda/env/Library
jobs=${JOBS:-$(nproc)}

# Prints libraries.txt without comments, with each row on one line.
rows() {
  sed '/^#/d' "$here/libraries.txt" | sed -z 's/\n  */ /g' | tr -s ' '
}

# cross_meson BUILD SOURCE [OPTIONS]: sets up a Meson build against the libraries in the cache.
cross_meson() {
  cat >"$cache/paths.$$.ini" <<END
[binaries]
c = '$cache/tools/$host-gcc'
cpp = '$cache/tools/$host-g++'

[properties]
pkg_config_libdir = '$prefix/lib/pkgconfig'

[built-in options]
c_args = ['-I$prefix/include']
cpp_args = c_args
c_link_args = ['-L$prefix/lib']
cpp_link_args = c_link_args
END
  mv "$cache/paths.$$.ini" "$cache/paths.ini"
  meson setup --cross-file "$here/cross.ini" --cross-file "$cache/paths.ini" --wrap-mode nodownload "$@"
}
