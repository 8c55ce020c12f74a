#!/bin/bash
# deb.sh BUILD: packs a Meson build with the prefix /usr into a .deb in BUILD, and prints its path.
set -euo pipefail
umask 022

build=$(readlink -f "$1")
stage=$build/debian/espalier
version=$("$build/app/espalier" --version | cut -d ' ' -f 2)
architecture=$(dpkg --print-architecture)
maintainer="${DEBFULLNAME:-Local build} <${DEBEMAIL:-nobody@espalier.invalid}>"
changed=${SOURCE_DATE_EPOCH:-$(date +%s)}
documents=$stage/usr/share/doc/espalier

rm -rf "$build/debian"
meson install -C "$build" --no-rebuild --quiet --strip --destdir "$stage" >&2
gzip -9n "$stage"/usr/share/man/man1/*.1
install -D -m 644 /dev/stdin "$documents/copyright" <<END
Format: https://www.debian.org/doc/packaging-manuals/copyright-format/1.0/
Upstream-Name: Espalier

Files: *
Copyright: $(date -u -d "@$changed" +%Y) The Espalier project
License: GPL-3+
 Espalier is free software under the GNU General Public License, version 3 or
 later. The text of that licence is in /usr/share/common-licenses/GPL-3.
END
gzip -9n >"$documents/changelog.gz" <<END
espalier ($version) unstable; urgency=medium

  * Built from the source of version $version. Its Git history lists the changes.

 -- $maintainer  $(date -u -R -d "@$changed")
END

# dpkg-shlibdeps insists on a source package's control file, but needs nothing from it.
touch "$build/debian/control"
mkdir "$stage/DEBIAN"
libraries=$(cd "$build" && dpkg-shlibdeps -O "$stage/usr/bin/espalier")

# The caches of schemas, icons and types are renewed by their own packages' triggers.
cat >"$stage/DEBIAN/control" <<END
Package: espalier
Version: $version
Architecture: $architecture
Maintainer: $maintainer
Installed-Size: $(du -sk "$stage/usr" | cut -f 1)
Depends: ${libraries#shlibs:Depends=}, adwaita-icon-theme, librsvg2-common, fonts-inter, fonts-dejavu-core
Recommends: fonts-cantarell, fonts-noto-cjk
Suggests: texlive-pictures
Section: science
Priority: optional
Description: see and train neural networks on trees
 Espalier trains networks that turn trees into vectors, and shows every step.
 It has lessons for the classroom, exports figures for papers, and also runs
 from the command line, without a display.
END
(cd "$stage" && find usr -type f -print0 | sort -z | xargs -0 md5sum >DEBIAN/md5sums)

package=$build/espalier_${version}_$architecture.deb
dpkg-deb --root-owner-group --build "$stage" "$package" >&2
echo "$package"
