/* espalier lab, as a script sees it. */
#include <string.h>

#include "oracle.h"

static void
test_real_code_json (void)
{
  g_auto (EspTestOutput) output = esp_test_run (NULL, "lab real-code --tree '1(2, 3)' --bits 128 --json");
  g_autoptr (json_t) result = json_loads (output.out, 0, NULL);

  g_assert_cmpint (output.status, ==, 0);
  g_assert_cmpstr (output.err, ==, "");
  g_assert_cmpstr (oracle_text (result, "digits"), ==, "0.1200300");
  g_assert_cmpint (json_unpack_ex (result, NULL, JSON_VALIDATE_ONLY,
                                   "{s[ss!] s[ss!] s[{s[[sssss!]] s[s]} {}!]}", "context", "readout",
                                   "layers", "weights", "bias"),
                   ==, 0);
}

static void
test_csv_keeps_text (void)
{
  g_auto (EspTestOutput) output = esp_test_run ("tree\ttarget\n1 + 2\t3.5\n'say \"x\"'\t-1\n",
                                                "lab interpolate --data - --epochs 0 --csv");

  g_assert_cmpstr (output.out, ==,
                   "set,tree,rank,target,constructed,trained\n"
                   "fitted,\" +(1, 2)\",1,3.5,3.5,\n"
                   "fitted,\"'say \"\"x\"\"'\",2,-1,-1,\n");
}

static void
test_statuses (void)
{
  static const struct
  {
    const char *line, *told;
    int status;
  } cases[] = {
    { "lab", "generalization", 2 },
    { "lab nothing", "real-code, interpolate", 2 },
    { "lab shatter --gain 3", "--gain", 2 },
    { "lab shatter --bits many", "--bits takes", 2 },
    { "lab shatter --json --csv", "either", 2 },
    { "lab real-code --tree '1(2'", "tree:1:2: ", 1 },
    { "lab automaton --rules -", "-:2:3: no rule leads", 1 },
    { "lab automaton --rules absent.txt", "absent.txt: ", 1 },
    { "lab shatter --view neurons", "-o must name", 2 },
    { "lab real-code --view intervals -o a.svg", "digits, neurons, causes, precision", 2 },
    { "lab capacity -o a.bmp", ".pdf", 2 },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_auto (EspTestOutput) output = esp_test_run (
          strstr (cases[i].line, "rules -") != NULL ? "a -> p\nf(q) -> p\n" : NULL, "%s", cases[i].line);

      g_assert_cmpint (output.status, ==, cases[i].status);
      g_assert_cmpstr (output.out, ==, "");
      g_assert_nonnull (strstr (output.err, cases[i].told));
    }
}

static void
test_figure (void)
{
  g_auto (EspTestOutput) output = esp_test_run (
      NULL, "lab vector-code --tree 'left(right)' --height 3 --figure-height 50 -o a.svg --csv");
  g_autofree char *path = esp_test_file ("a.svg", NULL);
  g_autofree char *svg = NULL;

  g_assert_cmpint (output.status, ==, 0);
  g_assert_true (g_str_has_prefix (output.out, "height,"));
  g_assert_true (g_file_get_contents (path, &svg, NULL, NULL));
  g_assert_nonnull (strstr (svg, ">right<"));
  g_assert_nonnull (strstr (svg, "height=\"50"));
}

static void
test_help (void)
{
  for (guint i = 0; esp_benches[i] != NULL; i++)
    {
      g_auto (EspTestOutput) output = esp_test_run (NULL, "lab %s --help", esp_benches[i]->name);

      g_assert_cmpint (output.status, ==, 0);
      for (const EspSetting *const *setting = esp_benches[i]->settings; *setting != NULL; setting++)
        g_assert_nonnull (strstr (output.out, (*setting)->help));
    }
}

static void
test_extract_from_project (void)
{
  g_auto (EspTestOutput) data = esp_test_run (NULL, "generate boolean --count 500");
  g_auto (EspTestOutput) trained = esp_test_run (data.out, "train - -o net.espalier --epochs 100");
  g_auto (EspTestOutput) output = esp_test_run (NULL, "lab automaton --project net.espalier --json");
  g_autoptr (json_t) result = json_loads (output.out, 0, NULL);

  g_assert_cmpint (trained.status, ==, 0);
  g_assert_cmpfloat (oracle_number (result, "agreement"), >, 0.95);
  g_assert_nonnull (strstr (oracle_text (result, "rules"), "answer 1 q"));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/command/real-code-json", test_real_code_json);
  g_test_add_func ("/lab/command/csv-keeps-text", test_csv_keeps_text);
  g_test_add_func ("/lab/command/statuses", test_statuses);
  g_test_add_func ("/lab/command/figure", test_figure);
  g_test_add_func ("/lab/command/help", test_help);
  g_test_add_func ("/lab/command/extract-from-project", test_extract_from_project);
  return g_test_run ();
}
