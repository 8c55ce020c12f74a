/* The command "show", and through it the collected awkward inputs. */
#include <string.h>

#include "notation/json.h"
#include "project/project.h"
#include "support.h"

static void
check_run (const char *input, const char *line, int status, const char *out, const char *err)
{
  g_auto (EspTestOutput) output = esp_test_run (input, "show %s", line);

  g_assert_cmpstr (output.out, ==, out);
  g_assert_cmpint (output.status, ==, status);
  if (*err == '\0' || strstr (output.err, err) == NULL)
    g_assert_cmpstr (output.err, ==, err);
}

static void
test_output (void)
{
  check_run ("p & ~q\tyes\n", "-", 0, "&(p, ~(q))\n", "");
  check_run ("f{0.25}(nil, a)\t1,5\n", "- --json", 0,
             "{\"tree\": [{\"symbol\": \"f\", \"values\": [0.25]}, null, [\"a\"]], \"target\": 1.5}\n", "");
  check_run ("f(a, b)\tyes\n", "- --as newick", 0, "(a,b)f;\n", "no place for the targets");
}

static void
test_failures (void)
{
  g_autofree char *folder = esp_test_file ("empty", NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  check_run ("f(a)\nf(a\n", "-", 1, "", "-:2:2: this “(” is never closed");
  check_run ("f(a)\nf(nil, a)\n", "- --as newick", 1, "", "tree 2 cannot be written");
  check_run (NULL, "absent.txt", 1, "", "absent.txt: No such file");
  check_run (NULL, "empty", 1, "", "there is no data file here");
  check_run (NULL, "", 2, "", "an argument is missing");
  check_run (NULL, "- --as xml", 2, "", "the formats are csv, tsv, term");
  check_run (NULL, "- --as csv --json", 2, "", "give one");
}

static void
test_project (void)
{
  g_autoptr (EspProject) project = esp_project_new ();
  g_autofree char *path = esp_test_file ("saved", NULL);

  project->data.sets[ESP_TRAIN] = esp_test_read ("f(a)\t2\n");
  g_assert_true (esp_project_save (project, path, NULL));
  check_run (NULL, "saved --as tsv", 0, "term\ttarget\nf(a)\t2\n", "");
}

static void
test_results (void)
{
  g_auto (EspTestOutput) trained =
      esp_test_run ("f(a)\t=yes\ng(a)\tno\n", "train - -o p.espalier --epochs 60");
  g_auto (EspTestOutput) predictions = esp_test_run (NULL, "show p.espalier --results predictions");
  g_auto (EspTestOutput) codes = esp_test_run (NULL, "show p.espalier --results codes");
  g_auto (EspTestOutput) curves = esp_test_run (NULL, "show p.espalier --results curves");

  g_assert_nonnull (strstr (predictions.out, "\ntrain,1,f(a),'=yes,'=yes,0,0.9"));
  g_assert_true (g_str_has_prefix (codes.out, "set,index,tree,target,code_1,"));
  g_assert_true (g_str_has_prefix (curves.out, "epoch,train_loss,train_accuracy\n0,"));
  g_assert_nonnull (strstr (curves.out, "\n60,"));
  check_run (NULL, "p.espalier --results weights", 2, "", "predictions, codes, curves or runs");
}

/* The cases list symbols only. */
static json_t *
parse_without_values (const char *line)
{
  g_autoptr (GRegex) label = g_regex_new ("\\{\"symbol\": (\"[^\"]*\"), \"values\": [^}]*\\}", 0, 0, NULL);
  g_autofree char *plain = g_regex_replace (label, line, -1, 0, "\\1", 0, NULL);

  return json_loads (plain, 0, NULL);
}

static void
check_trees (const json_t *example, const char *out)
{
  g_auto (GStrv) lines = g_strsplit (out, "\n", -1);
  const json_t *trees = json_object_get (example, "trees"), *targets = json_object_get (example, "targets");

  g_assert_cmpuint (g_strv_length (lines), ==, json_array_size (trees) + 1);
  for (gsize i = 0; i < json_array_size (trees); i++)
    {
      g_autoptr (json_t) line = parse_without_values (lines[i]);
      const json_t *target = json_object_get (line, "target"), *wanted = json_array_get (targets, i);

      g_assert_true (json_equal (json_object_get (line, "tree"), json_array_get (trees, i)));
      if (targets != NULL)
        g_assert_true (json_is_null (wanted) ? target == NULL : json_equal (target, wanted));
    }
}

static void
check_case (const json_t *example)
{
  const char *name = json_string_value (json_object_get (example, "file"));
  const char *encoding = json_string_value (json_object_get (example, "saved_as"));
  const char *says = json_string_value (json_object_get (example, "says"));
  const json_t *args = json_object_get (example, "args"),
               *error_line = json_object_get (example, "error_line");
  g_autoptr (GString) line = g_string_new (name);
  g_autofree char *path = esp_test_file (name, NULL);
  gsize size;
  g_autofree char *bytes = g_convert (json_string_value (json_object_get (example, "text")), -1,
                                      encoding != NULL ? encoding : "UTF-8", "UTF-8", NULL, &size, NULL);

  g_test_message ("%s", json_string_value (json_object_get (example, "kind")));
  g_assert_true (g_file_set_contents (path, bytes, (gssize) size, NULL));
  for (gsize i = 0; i < json_array_size (args); i++)
    g_string_append_printf (line, " %s", json_string_value (json_array_get (args, i)));

  g_auto (EspTestOutput) output = esp_test_run (NULL, "show %s --json", line->str);
  g_autofree char *place = g_strdup_printf ("%s:%d:", name, (int) json_integer_value (error_line));
  g_assert_cmpint (output.status, ==, error_line != NULL);
  g_assert_true (says == NULL || strstr (output.err, says) != NULL);
  if (error_line != NULL)
    g_assert_true (g_str_has_prefix (output.err, place));
  else
    check_trees (example, output.out);
}

static void
test_input_cases (gconstpointer name)
{
  g_autofree char *path = esp_test_shared (name);
  g_autofree char *text = NULL;

  if (path == NULL)
    return;
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));

  g_auto (GStrv) lines = g_strsplit (g_strchomp (text), "\n", -1);
  for (char **line = lines; *line != NULL; line++)
    {
      g_autoptr (json_t) example = json_loads (*line, 0, NULL);

      check_case (example);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/show/output", test_output);
  g_test_add_func ("/show/failures", test_failures);
  g_test_add_func ("/show/project", test_project);
  g_test_add_func ("/show/results", test_results);
  g_test_add_data_func ("/show/input-cases", "input-cases/cases.jsonl", test_input_cases);
  g_test_add_data_func ("/show/field-cases", "input-cases/field.jsonl", test_input_cases);
  return g_test_run ();
}
