#!/bin/bash
# arm64.sh BUILD PACKAGE...: cross-builds for ARM64 in BUILD, and runs the model's tests under QEMU.
# Debian's ARM64 builds of the -dev PACKAGEs are unpacked into BUILD/root, so the system itself stays as it is.
set -euo pipefail

source=$(readlink -f "$(dirname "$0")/../..")
build=$(readlink -f "$1")
root=$build/root
libraries=$root/usr/lib/aarch64-linux-gnu
jobs=${JOBS:-$(nproc)}

unpack_libraries() {
  local package apt=$build/apt wanted=()
  local options=(-qq -o APT::Architecture=arm64 -o APT::Architectures=arm64 -o Dir::State="$apt"
    -o Dir::State::status=/dev/null -o Dir::Cache="$apt" -o Dir::Etc::SourceParts=/dev/null
    -o Dir::Etc::SourceList="$apt/debian.list" -o APT::Sandbox::User="$(id -un)")
  for package in "$@"; do
    [[ $package != *-dev ]] || wanted+=("$package")
  done
  mkdir -p "$apt"/{lists,archives}/partial "$root/usr/lib"
  ln -sfn usr/lib "$root/lib"
  # shellcheck disable=SC2016
  apt-get indextargets --format 'deb $(REPO_URI) $(RELEASE) main' 'Origin: Debian' | sort -u >"$apt/debian.list"
  apt-get "${options[@]}" update
  apt-get "${options[@]}" install -y --download-only --no-install-recommends "${wanted[@]}"
  for package in "$apt"/archives/{lib*,zlib*,*-dev_*,*-protocols_*,shared-mime-info_*}.deb; do
    dpkg-deb --fsys-tarfile "$package" | tar -x --keep-directory-symlink -C "$root"
  done
  # A link to an absolute path must stay within the root, and nothing has chosen among Debian's alternatives.
  find "$root" -lname '/*' -exec sh -c 'ln -sfn "$0$(readlink "$1")" "$1"' "$root" {} \;
  cp -a "$libraries"/openblas-pthread/. "$libraries"
  cp -a "$root"/usr/include/aarch64-linux-gnu/openblas-pthread/. "$root/usr/include"
  for package in blas lapack; do
    ln -sf $package-openblas.pc "$libraries/pkgconfig/$package.pc"
  done
  touch "$root/complete"
}

[[ -f $root/complete ]] || unpack_libraries "${@:2}"
cat >"$build/cross.ini" <<END
[binaries]
c = ['aarch64-linux-gnu-gcc', '--sysroot=$root']
strip = 'aarch64-linux-gnu-strip'
pkgconfig = 'pkg-config'
exe_wrapper = ['qemu-aarch64', '-cpu', 'cortex-a72', '-L', '$root']
glib-compile-resources = '/usr/bin/glib-compile-resources'
glib-compile-schemas = '/usr/bin/glib-compile-schemas'

[properties]
sys_root = '$root'
pkg_config_libdir = ['$libraries/pkgconfig', '$root/usr/share/pkgconfig', '$root/usr/lib/pkgconfig']

[built-in options]
c_link_args = ['-L$libraries', '-Wl,-rpath-link,$libraries']

[host_machine]
system = 'linux'
cpu_family = 'aarch64'
cpu = 'aarch64'
endian = 'little'
END
[[ -f $build/build/build.ninja ]] ||
  meson setup --cross-file "$build/cross.ini" -Doptimization=2 -Ddebug=false "$build/build" "$source"
ninja -C "$build/build" -j "$jobs"
# Training to the end takes too long under emulation.
meson test -C "$build/build" --no-rebuild --print-errorlogs --num-processes "$jobs" --timeout-multiplier 20 \
  --suite model --suite formats --no-suite accuracy
