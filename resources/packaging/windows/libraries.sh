#!/bin/bash
# libraries.sh [NAME...]: makes the libraries of libraries.txt for Windows, or only those named.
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
  local compiler
  mkdir -p "$cache"/{apt/{sources,lists/partial},sources,built,logs,notices,drawings,tools}
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb-src $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u \
    >"$cache/apt/sources/debian.list"
  with_sources apt-get update -qq
  # conda-forge's libraries use the C library UCRT, and ours must use the same, since open files pass between them.
  $host-gcc-posix -dumpspecs | sed 's/-lmsvcrt/-lucrt/' >"$cache/tools/specs"
  for compiler in gcc g++; do
    printf '#!/bin/sh\nexec %s -specs="%s" -B"%s" -D_UCRT "$@"\n' \
      "$host-$compiler-posix" "$cache/tools/specs" "$cache/tools" >"$cache/tools/$host-$compiler"
    chmod +x "$cache/tools/$host-$compiler"
  done
  # GNU's linker takes minutes over C++.
  ln -sf "$(command -v ld.lld)" "$cache/tools/ld.lld"
  touch "$cache/prepared"
}

# download NAME: fetches the newest version that the mirror has whole, or else only the authors' tarball.
download() {
  local version suite folder=$cache/sources/$1
  [[ ! -f $folder/version ]] || return 0
  while read -r version suite; do
    rm -rf "$folder" && mkdir "$folder"
    if (cd "$folder" && with_sources apt-get source -qq --download-only --only-source "$1/${suite%/*}"); then
      echo "$version" >"$folder/version"
      return
    fi
    echo "${version%-*}, without Debian's patches" >"$folder/partial"
  done < <(with_sources apt-cache madison "$1" | awk -v name="$1" '$1 == name { print $3, $6 }' | sort -rV)
  ls "$folder"/*.orig.tar.*[^c]
  rm -f "$folder"/*.dsc
  mv "$folder/partial" "$folder/version"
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
  # Only what is installed, since not every library has an option to leave out its tests.
  meson introspect --installed _build | grep -oP '"\K[^"]*/_build/[^"]*(?=":)' | sed 's|.*/_build/||' |
    grep -Fx -f <(ninja -C _build -t targets all | cut -d : -f 1) | xargs ninja -k 0 -C _build -j "$jobs"
  meson install -C _build --no-rebuild
}

# Only configures, for the sake of one header that a ready-made library lacks.
build_header() {
  cross_meson _build . "${@:2}"
  cp "_build/$1" "$prefix/include"
}

build_cmake() {
  LDFLAGS=-L$prefix/lib PKG_CONFIG_LIBDIR=$prefix/lib/pkgconfig cmake -B _build -G Ninja -DCMAKE_SYSTEM_NAME=Windows \
    -DCMAKE_SYSTEM_PROCESSOR=x86_64 -DCMAKE_C_COMPILER="$cache/tools/$host-gcc" \
    -DCMAKE_RC_COMPILER=$host-windres -DCMAKE_FIND_ROOT_PATH="$prefix;/usr/$host" \
    -DCMAKE_FIND_ROOT_PATH_MODE_{INCLUDE,LIBRARY,PACKAGE}=ONLY -DCMAKE_INSTALL_PREFIX="$prefix" \
    -DCMAKE_INSTALL_LIBDIR=lib -DCMAKE_BUILD_TYPE=Release -DCMAKE_C_FLAGS_RELEASE='-O1 -DNDEBUG' \
    -DBUILD_SHARED_LIBS=ON "$@"
  ninja -C _build -j "$jobs" install
}

# A first option --autoreconf makes the script "configure" anew, which some of Debian's patches need.
build_configure() {
  [[ -x configure && ${1:-} != --autoreconf ]] || autoreconf -fi
  [[ ${1:-} != --autoreconf ]] || shift
  # Debian's patches touch the inputs of Autoconf and Automake, which would then want to run again.
  find . -type f -exec touch -r configure {} +
  # Without pass_all, libtool builds no DLL that links one of MinGW's static libraries.
  ./configure --host $host --prefix "$prefix" --enable-shared --disable-static --disable-dependency-tracking \
    CC="$cache/tools/$host-gcc" CFLAGS=-O1 CPPFLAGS="-I$prefix/include" LDFLAGS="-L$prefix/lib" \
    PKG_CONFIG=pkg-config PKG_CONFIG_LIBDIR="$prefix/lib/pkgconfig" lt_cv_deplibs_check_method=pass_all "$@"
  make -j "$jobs" MAKEINFO=true
  make install MAKEINFO=true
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
  build_meson -Dwarning_level=0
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
  find . -name '*-symbolic.svg' ! -path './demos/*' -exec cp {} "$cache/drawings" \;
  "build_$2" "${@:3}"
  rm -rf "$work"
}

# describe NAME VERSION REQUIRES FLAGS: tells pkg-config of a library.
describe() {
  printf 'Name: %s\nDescription:\nVersion: %s\nRequires: %s\nLibs: -L%s %s\n' "$1" "$2" "$3" "$prefix/lib" "$4" \
    >"$prefix/lib/pkgconfig/$1.pc"
}

# Installs conda-forge's packages, and adds what they lack for building against them.
fetch_ready() {
  local name
  rm -rf "$conda/env" "$cache"/built/*
  CONDA_OVERRIDE_WIN=10 micromamba create -q -y -r "$conda" -p "$conda/env" --platform win-64 \
    --override-channels -c conda-forge "$@"
  cd "$prefix/lib"
  for name in {glib,gobject,gio,gmodule}-2.0 cairo{,-gobject,-script-interpreter} fontconfig freetype intl iconv \
    png16 jpeg tiff openblas; do
    gendef - "$(compgen -G "../bin/?(lib)$name?(8|-[0-9]).dll" | tail -n 1)" >exports.def
    $host-dlltool -d exports.def -l "lib$name.dll.a"
  done
  # These interfaces are the same on all systems, so the headers can be Debian's.
  cp -r "$(pkg-config --variable includedir openblas)"/{cblas,openblas_config}.h /usr/include/lapack*.h \
    /usr/include/freetype2/* "$here/libintl.h" ../include
  sed -i "s/define OPENBLAS_OS_LINUX/define OPENBLAS_OS_WINNT/" ../include/openblas_config.h
  cp -r ../include/{glib-2.0,gio-win32-2.0}/* ../include
  cp "/usr/$host/lib/pkgconfig/zlib.pc" pkgconfig
  sed -i '/^[A-Za-z]*\.private:/d' pkgconfig/*.pc
  describe glib-2.0 2.74.0 '' '-lglib-2.0 -lintl'
  for name in gobject-2.0 gmodule-2.0 gmodule-no-export-2.0; do
    describe $name 2.74.0 glib-2.0 "-l${name/-no-export/}"
  done
  describe gio-2.0 2.74.0 gobject-2.0 -lgio-2.0
  describe gio-windows-2.0 2.74.0 gio-2.0 ''
  describe freetype2 24.3.18 '' -lfreetype
  describe openblas 0.3 '' -lopenblas
  describe iconv 1.17 '' -liconv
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
  if [[ ${row[1]} == ready ]]; then
    step "${row[0]}" "${row[*]}" fetch_ready "${row[@]:2}"
  else
    step "${row[0]}" "${row[*]}$(cat "$here/${row[0]}.patch" 2>/dev/null)" build "${row[@]}"
  fi
done < <(rows)
