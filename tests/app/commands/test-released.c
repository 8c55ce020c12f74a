/* The two promises: projects saved by the released program open, predict and train on, and a script written
 * for it prints what it did then. */
#include <math.h>
#include <string.h>

#include "support.h"

/* Another processor rounds sums differently, and training carries that on. */
#define TOLERANCE 2e-4

static char **
split_lines (const char *text)
{
  g_autoptr (GRegex) speed = g_regex_new ("\"trees_per_second\": [^,]*", 0, 0, NULL);
  g_autofree char *timeless = g_regex_replace_literal (speed, text, -1, 0, "", 0, NULL);

  return g_strsplit (g_strchomp (timeless), "\n", -1);
}

static gboolean
starts_number (const char *text)
{
  return g_ascii_isdigit (text[*text == '-']);
}

static gboolean
lines_agree (const char *got, const char *wanted)
{
  while (*got != 0 && *wanted != 0)
    if (starts_number (got) && starts_number (wanted))
      {
        const double a = g_ascii_strtod (got, (char **) &got), b = g_ascii_strtod (wanted, (char **) &wanted);

        if (fabs (a - b) > TOLERANCE * MAX (1, fabs (b)))
          return FALSE;
      }
    else if (*got++ != *wanted++)
      return FALSE;
  return *got == *wanted;
}

static void
test_script (void)
{
  g_autofree char *folder =
      g_shell_quote (g_test_get_filename (G_TEST_DIST, "app", "commands", "released", NULL));
  g_autofree char *now = esp_test_shell ("cp %s/* .; sh commands.sh", folder),
                  *then = esp_test_shell ("cat output.txt");
  g_auto (GStrv) got = split_lines (now), wanted = split_lines (then);
  const char *command = "";
  char **line = got;

  g_assert_cmpuint (g_strv_length (wanted), >, 500);
  for (char **old = wanted; *old != NULL; old++, line++)
    {
      const gboolean may_add = g_str_has_prefix (command, "$ lab");

      while (may_add && *line != NULL && !g_str_has_prefix (*line, "$ ") && !lines_agree (*line, *old))
        line++;
      if (*line == NULL || !lines_agree (*line, *old))
        g_error ("%s\nnow prints: %s\nbut printed: %s", command, *line != NULL ? *line : "nothing", *old);
      command = g_str_has_prefix (*old, "$ ") ? *old : command;
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/released/script", test_script);
  return g_test_run ();
}
