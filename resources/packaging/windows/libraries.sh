#!/bin/bash
# libraries.sh [NAME...]: builds the libraries of libraries.txt for Windows, from Debian's sources.
# A library is built again only if its row has changed. Delete the cache to get newer sources.
set -euo pipefail
shopt -s extglob
# shellcheck source=resources/packaging/windows/common.sh
. "$(dirname "$0")/common.sh"

# Runs an apt tool with a private list of sources: the source packages of the system's Debian mirrors.
with_sources() {
  "$1" -o Dir::Etc::SourceList=/dev/null -o Dir::Etc::SourceParts="$cache/apt/sources" \
    -o Dir::State::Lists="$cache/apt/lists" -o Dir::Cache="$cache/apt" -o APT::Sandbox::User="$(id -un)" "${@:2}"
}

prepare_cache() {
  mkdir -p "$cache"/{apt/{sources,lists/partial},sources,built,logs,notices} "$prefix"/{bin,include,lib/pkgconfig}
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u \
    >"$cache/apt/sources/debian.list"
  with_sources apt-get update -qq
  # Debian has zlib for Windows ready-made.
  cp "/usr/$host/lib/pkgconfig/zlib.pc" "$prefix/lib/pkgconfig"
  cp "/usr/$host/lib/zlib1.dll" "$prefix/bin"
  touch "$cache/prepared"
}

# download NAME: fetches the newest version that the mirror has whole, or else only the authors' tarball.
download() {
  local version folder=$cache/sources/$1
  [[ ! -f $folder/version ]] || return 0
  for version in $(with_sources apt-cache showsrc --only-source "$1" | sed -n 's/^Version: //p' | sort -urV); do
    rm -rf "$folder" && mkdir "$folder"
    if (cd "$folder" && with_sources apt-get source -qq --download-only --only-source "$1=$version"); then
      echo "$version" >"$folder/version"
      return
    fi
  done
  ls "$folder"/*.orig.tar.*[^c]
  rm -f "$folder"/*.dsc
  echo "${version%-*}, without Debian's patches" >"$folder/version"
}

# unpack NAME FOLDER
unpack() {
  local description=("$cache/sources/$1"/*.dsc)
  if [[ -f ${description[0]} ]]; then
    dpkg-source --no-copy -x "${description[0]}" "$2"
  else
    mkdir "$2" && tar -xf "$cache/sources/$1"/*.orig.tar.*[^c] -C "$2" --strip-components 1
  fi
}

# Each way to build runs in the unpacked source, and takes the row's options.

build_meson() {
  cross_meson _build . --prefix "$prefix" --libdir lib --buildtype plain -Doptimization=1 -Db_ndebug=true \
    -Ddefault_library=shared "$@"
  ninja -C _build -j "$jobs"
  meson install -C _build --no-rebuild
}

build_cmake() {
  LDFLAGS=-L$prefix/lib PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_C_COMPILER=$host-gcc-posix -DCMAKE_CXX_COMPILER=$host-g++-posix \
    -DCMAKE_RC_COMPILER=$host-windres -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$host" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' \
    -DBUILD_SHARED_LIBS=ON -DIconv_INCLUDE_DIR="$here" "$@"
  ninja -C _build -j "$jobs" install
}

# Options that end in a slash name the folder to configure, and then the folder within it to make.
build_configure() {
  local part=.
  [[ ${1:-} != */ ]] || { cd "$1" && part=$2 && shift 2; }
  [[ -x configure ]] || autoreconf -fi
  # Debian's patches touch the inputs of Autoconf and Automake, which would then want to run again.
  find . -type f -exec touch -r configure {} +
  # Without pass_all, libtool builds no DLL that links one of MinGW's static libraries.
  ./configure --host $host --prefix "$prefix" --enable-shared --disable-static --disable-dependency-tracking \
    CC=$host-gcc-posix CXX=$host-g++-posix CFLAGS=-O1 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib" \
    PKG_CONFIG=pkg-config PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig" lt_cv_deplibs_check_method=pass_all "$@"
  make -C "$part" -j "$jobs" MAKEINFO=true
  make -C "$part" install MAKEINFO=true
  rm -f "$prefix"/lib/*.la
}

# For a library that is simply some files to compile. A word that is no file or flag names a dependency.
build_plain() {
  local word sources='' headers='' flags='' links='' needs=''
  for word in "${@:2}"; do
    case $word in
      -l*) links+="'$word'," ;;
      -*) flags+="'$word'," ;;
      *.h) headers+=$(compgen -G "$word" | sed "s/.*/'&',/") ;;
      *.c | *.cc | *.cpp) sources+=$(compgen -G "$word" | sed "s/.*/'&',/") ;;
      *) needs+="dependency('$word')," ;;
    esac
  done
  rm -f meson_options.txt
  cat >meson.build <<END
project('$1', 'c', 'cpp', version: '$(grep -oE '^[0-9.]*[0-9]' "$cache/sources/$name/version")')
flags = [${flags//-I/-I../}]
import('pkgconfig').generate(shared_library('$1', [$sources], c_args: flags, cpp_args: flags,
  link_args: [$links], dependencies: [$needs], install: true))
install_headers([$headers])
END
  build_meson
}

# build NAME WAY [OPTIONS]
build() {
  local name=$1 work=$cache/work/$1
  download "$name"
  rm -rf "$work" "$cache/notices/$name" && mkdir -p "$cache/work" "$cache/notices/$name"
  unpack "$name" "$work"
  cd "$work"
  [[ ! -f $here/$name.patch ]] || patch -p1 <"$here/$name.patch"
  find . -maxdepth 2 -xtype f \( -iname 'copying*' -o -iname 'licen[cs]e*' -o -iname 'copyright*' \) \
    ! -path './.pc/*' -exec cp --parents -t "$cache/notices/$name" {} +
  "build_$2" "${@:3}"
  rm -rf "$work"
}

# OpenBLAS takes longer to compile than all the rest, so it comes ready-made from conda-forge.
fetch_openblas() {
  local conda=$cache/conda
  rm -rf "$conda"
  CONDA_OVERRIDE_WIN=10 micromamba create -q -y -r "$conda" -p "$conda/env" --platform win-64 \
    --override-channels -c conda-forge 'libopenblas=0.3.*=pthreads*'
  cp "$conda/env/Library/bin/openblas.dll" "$conda/env/vcruntime140.dll" "$prefix/bin"
  for name in libopenblas vc14_runtime; do
    mkdir -p "$cache/notices/$name" "$cache/sources/$name"
    cp -r "$conda/pkgs/$name"-*/info/licenses/. "$cache/notices/$name"
    basename "$conda/env/conda-meta/$name"-*.json .json | sed "s/^$name-//; s/$/, built by conda-forge/" \
      >"$cache/sources/$name/version"
  done
  # The interface is the same on all systems, so the headers are Debian's.
  cp "$(pkg-config --variable includedir openblas)"/{cblas,openblas_config}.h /usr/include/lapack*.h "$prefix/include"
  (cd "$conda" && gendef "$prefix/bin/openblas.dll" && $host-dlltool -d openblas.def -l "$prefix/lib/libopenblas.dll.a")
  for name in openblas lapacke; do
    printf 'Name: %s\nDescription:\nVersion: 0.3\nLibs: -L%s/lib -lopenblas\n' "$name" "$prefix" \
      >"$prefix/lib/pkgconfig/$name.pc"
  done
}

# step NAME RECIPE COMMAND...: runs the command, unless it has succeeded with this recipe before.
step() {
  local log=$cache/logs/$1.log
  [[ $(cat "$cache/built/$1" 2>/dev/null) != "$2" ]] || return 0
  echo "Building $1 for Windows" >&2
  # As a job, because "set -e" has no effect inside a command whose status is tested.
  "${@:3}" >"$log" 2>&1 </dev/null &
  wait $! || { tail -n 30 "$log" >&2 && echo "The whole log is $log" >&2 && exit 1; }
  echo "$2" >"$cache/built/$1"
}

[[ -f $cache/prepared ]] || prepare_cache
while read -r -a row; do
  [[ $# == 0 || " $* " == *" ${row[0]} "* ]] || continue
  step "${row[0]}" "${row[*]}$(cat "$here/${row[0]}.patch" 2>/dev/null)" build "${row[@]}"
done < <(rows)
[[ $# != 0 && " $* " != *" openblas "* ]] || step openblas conda-forge fetch_openblas
