/* Installs the build into a folder, and lets each file's own validator judge it. */
#include "support.h"

#define ID "io.github.espalier.Espalier"

static void
install (void)
{
  g_free (esp_test_shell ("meson install -C \"$G_TEST_BUILDDIR/..\" --no-rebuild --destdir \"$PWD/root\";"
                          "ln -s \"$(dirname \"$(find root -type d -name bin)\")\" prefix"));
}

static void
test_validators (void)
{
  install ();
  esp_test_assert_prints ("desktop-file-validate prefix/share/applications/" ID ".desktop", "");
  esp_test_assert_prints ("mandoc -T lint -W warning prefix/share/man/man1/espalier.1", "");
  esp_test_assert_prints ("glib-compile-schemas --strict --dry-run prefix/share/glib-2.0/schemas", "");
  esp_test_assert_prints ("for f in prefix/share/icons/hicolor/*/apps/" ID
                          "*.svg; do rsvg-convert $f | identify -format '%w ' -; done",
                          "128 16");

  g_free (esp_test_shell ("appstreamcli validate --no-net prefix/share/metainfo/" ID ".metainfo.xml"));
}

static void
test_file_type (void)
{
  install ();
  esp_test_assert_prints (
      "export XDG_DATA_DIRS=$PWD/prefix/share:/usr/share;"
      "update-mime-database prefix/share/mime; update-desktop-database prefix/share/applications;"
      "echo 'f(a)' | prefix/bin/espalier train - --model lraam --epochs 1 -o a.espalier >log;"
      "gio info -a standard::content-type a.espalier | grep -o 'application/.*';"
      "grep '^application/x-espalier=' prefix/share/applications/mimeinfo.cache",
      "application/x-espalier\napplication/x-espalier=" ID ".desktop;");
}

/* The prefix lies in another place than it was built for, and the system knows nothing of it. Meson compiles
 * the schema only when it installs without --destdir, so the test does that. */
static void
test_moved_prefix (void)
{
  install ();
  g_free (esp_test_shell ("glib-compile-schemas prefix/share/glib-2.0/schemas;"
                          "mv \"$(readlink prefix)\" 'für später'; mkdir locales;"
                          "localedef -i de_DE -f UTF-8 locales/de_DE.UTF-8; ln -s für*/bin/espalier link"));
  esp_test_assert_prints ("LOCPATH=$PWD/locales LC_ALL=de_DE.UTF-8 ./link --help | grep -c '^Befehle'", "1");

  /* Without its schema the window would abort before it appears. */
  g_free (
      esp_test_shell ("xvfb-run -a sh -ec './link & timeout 60 xdotool search --sync --onlyvisible --name "
                      "Espalier; kill $!; wait'"));
}

/* Each prints what is missing: a command from the page, or one of the page's options from the program. */
static void
test_man_page (void)
{
  install ();
  g_free (esp_test_shell ("sed 's/\\\\-/-/g' prefix/share/man/man1/espalier.1 >page; prefix/bin/espalier "
                          "--help | grep -o '^  [a-z]\\+' >commands;"
                          "grep -q train commands; for c in $(cat commands); do prefix/bin/espalier $c "
                          "--help-all || true; done >help"));
  esp_test_assert_prints ("for c in $(cat commands); do grep -q \"^.BI $c \" page || echo $c; done", "");
  esp_test_assert_prints (
      "for o in $(grep -o -e '--[a-z-]\\+' page); do grep -q -e \"$o[ =]\" help || echo $o; done", "");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/install/validators", test_validators);
  g_test_add_func ("/install/file-type", test_file_type);
  g_test_add_func ("/install/moved-prefix", test_moved_prefix);
  g_test_add_func ("/install/man-page", test_man_page);
  return g_test_run ();
}
