/* The catalogues keep up with the sources. After a failure, "./dev translate" shows what is left to
 * translate. */
#include "support.h"

#define PO "\"$G_TEST_SRCDIR\"/../po"

static void
merge (void)
{
  g_free (esp_test_shell (PO "/update.sh ."));
}

static void
test_sources_are_listed (void)
{
  merge ();
  esp_test_assert_prints ("diff " PO "/POTFILES POTFILES || true", "");
}

static void
test_german_is_complete (void)
{
  merge ();
  esp_test_assert_prints ("msgattrib --untranslated de.po; msgattrib --only-fuzzy de.po", "");
}

static void
test_german_is_well_formed (void)
{
  esp_test_assert_prints ("msgfmt --check -o de.mo " PO "/de.po 2>&1 || echo refused", "");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/translations/sources-are-listed", test_sources_are_listed);
  g_test_add_func ("/translations/german-is-complete", test_german_is_complete);
  g_test_add_func ("/translations/german-is-well-formed", test_german_is_well_formed);
  return g_test_run ();
}
