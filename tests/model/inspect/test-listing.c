/* The Data page's list: which trees a query finds, and in what order. */
#include "inspect/query.h"
#include "train/run.h"
#include "trees.h"

#define TREES "tree\ty\nf(a, b)\t10\nÉ(c)\t9\ng(g(A))\t\nh(a, b, c)\t-2\na\t9\n"

/* @expected: the entries' numbers, one digit each. */
static void
assert_finds (const EspListing *listing, EspQuery query, const char *expected)
{
  g_autoptr (GArray) found = esp_query_run (&query, listing, NULL, NULL);
  g_autoptr (GString) digits = g_string_new (NULL);

  for (guint i = 0; i < found->len; i++)
    g_string_append_printf (digits, "%u", g_array_index (found, guint, i));
  g_assert_cmpstr (digits->str, ==, expected);
}

static EspListing *
list_text (const char *text)
{
  g_auto (EspData) data = { { esp_test_read (text) } };

  return esp_listing_new (&data, NULL, NULL, NULL, NULL);
}

static void
test_search (void)
{
  static const char *const cases[][2] = { { "", "01234" }, { "a", "0234" },   { "A", "2" },
                                          { "é", "1" },    { "f(a,b)", "0" }, { " a, b ", "03" },
                                          { "c h", "3" },  { "9", "14" },     { "z", "" } };
  g_autoptr (EspListing) listing = list_text (TREES);

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    assert_finds (listing, (EspQuery){ ESP_N_SETS, cases[i][0] }, cases[i][1]);
}

static void
test_order (void)
{
  g_autoptr (EspListing) listing = list_text (TREES);

  assert_finds (listing, (EspQuery){ ESP_N_SETS, .falling = TRUE }, "43210");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .order = ESP_COLUMN_TREE }, "40231");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .order = ESP_COLUMN_HEIGHT }, "40132");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .order = ESP_COLUMN_SIZE, .falling = TRUE }, "30214");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .order = ESP_COLUMN_TARGET }, "31402");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .order = ESP_COLUMN_TARGET, .falling = TRUE }, "01432");
}

static void
test_picks (void)
{
  g_autoptr (EspListing) listing = list_text (TREES);

  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_HEIGHT, 2, 3 } }, "013");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_FAN_OUT, 1, 2 } }, "12");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_NUMBER, 0, 10 } }, "14");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_SYMBOL, .text = "c" } }, "13");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_SYMBOL, .text = "z" } }, "");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_ENTRY, 3 } }, "3");
}

static void
test_spelling (void)
{
  g_autoptr (GString) sentences = g_string_new (NULL);

  for (guint i = 0; i < 100; i++)
    g_string_append_printf (sentences, "(1 (2 it's) (3 (2 word%u) (2 ,)))\n", i);

  const char *const cases[][2] = { { sentences->str, "it's word0 ," },
                                   { "(1 (2 a) (2 b))\n", "(a, b)" },
                                   { "year,spots\n1700,5\n1701,7\n1702,2\n", "5, 7" },
                                   { "smiles,y\nCC(=O)O,1\n", "CC(=O)O" },
                                   { "C(N, O)\t1\nC(x)\t0\n", "C(N, O)" } };
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (EspListing) listing = list_text (cases[i][0]);
      g_autofree char *shown =
          esp_listing_format (listing, listing->spelling == ESP_SPELL_SERIES, ESP_COLUMN_TREE, 100);

      g_assert_cmpstr (shown, ==, cases[i][1]);
    }
}

/* The last training tree is held out, and contradicts the others; so does the second of the test file. */
static void
test_answers (void)
{
  g_auto (EspData) data = { { esp_test_read ("f(a, a, a)\tyes\ng(b)\tno\ng(b)\tyes\n"), NULL,
                              esp_test_read ("g(b)\tno\nf(a, a, a)\tno\n") } };
  g_autoptr (EspSettings) chosen = esp_test_settings ("split=order hold-valid=1 binarise=left epochs=80");
  g_autoptr (EspProblem) problem = esp_problem_new (&data, chosen, NULL);
  g_autoptr (EspSnapshot) start = esp_snapshot_new (problem);
  g_autoptr (EspRun) run = esp_run_new (start, NULL);

  for (guint i = 0; i < 80; i++)
    esp_run_step (run);

  g_autoptr (EspSnapshot) end = esp_run_snapshot (run, ESP_PAUSED);

  g_autoptr (EspListing) listing = esp_listing_new (&data, problem, end->weights, NULL, NULL);
  assert_finds (listing, (EspQuery){ ESP_TRAIN }, "01");
  assert_finds (listing, (EspQuery){ ESP_VALID }, "2");
  assert_finds (listing, (EspQuery){ ESP_TEST }, "34");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .wrong_only = TRUE }, "24");
  assert_finds (listing, (EspQuery){ ESP_N_SETS, .pick = { ESP_PICK_CELL, .text = "no", .answer = "yes" } },
                "4");

  g_autoptr (GArray) wrong =
      esp_query_run (&(EspQuery){ ESP_N_SETS, .wrong_only = TRUE }, listing, NULL, NULL);
  g_autoptr (EspDataset) gathered = esp_listing_gather (listing, wrong);
  esp_test_assert_trees (gathered, "g(b) => yes\nf(a, a, a) => no");
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/listing/search", test_search);
  g_test_add_func ("/listing/order", test_order);
  g_test_add_func ("/listing/picks", test_picks);
  g_test_add_func ("/listing/answers", test_answers);
  g_test_add_func ("/listing/spelling", test_spelling);
  return g_test_run ();
}
