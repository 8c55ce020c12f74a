/* The benches real-code, interpolate, vector-code and decode. */
#include <math.h>
#include <string.h>

#include "lab/constructions/decode.h"
#include "oracle.h"

/* TRUE if the printed network, in plain arithmetic of @bits, gives @digits. */
static gboolean
oracle_is_exact (const json_t *result, const char *digits, guint bits)
{
  mpfr_t v, term;
  g_autofree char *wanted = g_strconcat ("0.", digits, NULL);
  g_autofree char *printed = g_malloc (strlen (wanted) + 1000);

  mpfr_inits2 (bits, v, term, NULL);
  oracle_encode (result, digits, v);
  for (gsize i = 0; i < 2; i++)
    {
      mpfr_set_str (term, json_string_value (json_array_get (json_object_get (result, "readout"), i)), 10,
                    MPFR_RNDN);
      (i == 0 ? mpfr_mul : mpfr_add) (v, v, term, MPFR_RNDN);
    }
  mpfr_snprintf (printed, strlen (wanted) + 1000, "%.*Rf", (int) strlen (digits), v);
  mpfr_clears (v, term, NULL);
  return strcmp (printed, wanted) == 0;
}

static void
test_survey_example (void)
{
  g_autoptr (json_t) result = oracle_run ("real-code", "", "tree", "0.5(1(2), 0.3(0.2, 0.2))");

  g_assert_cmpstr (oracle_text (result, "digits"), ==, "0.05102000000003020000020000");
  g_assert_cmpstr (oracle_text (result, "prefix"), ==, "0.5 1 2 ⊥ ⊥ ⊥ 0.3 0.2 ⊥ ⊥ 0.2 ⊥ ⊥");
}

static void
check_random_tree (GRand *random, guint n_nodes, guint fan_out, guint bits, gboolean exact)
{
  g_autoptr (GString) term = g_string_new (NULL);
  g_autoptr (GString) digits = g_string_new (NULL);
  g_autofree char *pairs = g_strdup_printf ("bits=%u fan-out=%u", bits, fan_out);

  oracle_draw_tree (random, n_nodes, fan_out, term, digits);

  g_autoptr (json_t) result = oracle_run ("real-code", pairs, "tree", term->str);
  g_assert_cmpstr (oracle_text (result, "code") + 2, ==, digits->str);
  g_assert_cmpint (strcmp (oracle_text (result, "digits") + 2, digits->str) == 0, ==, exact);
  g_assert_cmpint (oracle_is_exact (result, digits->str, bits), ==, exact);
  g_assert_true (exact || oracle_number (result, "right_digits") < 12);
  if (fan_out != 2)
    return;

  const json_t *layers = json_object_get (result, "layers");
  g_assert_cmpuint (json_array_size (layers), ==, 2);
  g_assert_cmpuint (json_array_size (json_object_get (json_array_get (layers, 0), "bias")), ==, 9);
  g_assert_cmpuint (json_array_size (json_object_get (json_array_get (layers, 1), "bias")), ==, 2);
}

static void
test_eleven_neurons (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (1);

  for (guint i = 0; i < 10; i++)
    {
      check_random_tree (random, 60, 2, 1024, TRUE);
      check_random_tree (random, 60, 2, 53, FALSE);
    }
}

/* The weights for a double stay wrong with 400 digits of arithmetic, and finer weights are lost in a double.
 */
static void
test_two_causes (void)
{
  static const char tree[] = "3(1(4(1, 5), 9(2, 6)), 5(3(5, 8), 9(7, 9)))";
  g_autoptr (json_t) coarse = oracle_run ("real-code", "bits=53", "tree", tree);
  g_autoptr (json_t) fine = oracle_run ("real-code", "bits=256 epsilon=64", "tree", tree);
  const char *digits = oracle_text (fine, "code") + 2;

  g_assert_cmpfloat (oracle_number (coarse, "right_digits"), ==, 6);
  g_assert_cmpfloat (oracle_number (coarse, "unrounded_right_digits"), ==, 6);
  g_assert_false (oracle_is_exact (coarse, digits, 1330));
  g_assert_false (oracle_is_exact (fine, digits, 53));
  g_assert_true (oracle_is_exact (fine, digits, 256));
}

static void
test_shared_intervals (void)
{
  g_autoptr (json_t) shared = oracle_run ("real-code", "intervals=2", "tree", "a{0}(a{0.1}, a{1})");
  g_autoptr (json_t) apart = oracle_run ("real-code", "intervals=20", "tree", "a{0}(a{0.1}, a{1})");

  g_assert_cmpstr (oracle_text (shared, "digits"), ==, oracle_text (shared, "code"));
  g_assert_cmpfloat (oracle_number (shared, "clashes"), ==, 2);
  g_assert_false (oracle_number (shared, "exact"));
  g_assert_true (oracle_number (apart, "exact"));
}

static void
test_any_fan_out (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (2);

  for (guint fan_out = 1; fan_out <= 7; fan_out++)
    check_random_tree (random, 15, fan_out, 1024, TRUE);
}

static void
test_labels (void)
{
  static const char *const cases[][3] = {
    { "", "not(and(1, 0))", "0.432001000" },
    { "labels=symbols", "7(30)", "0.21000" },
    { "", "12(3)", "0.1203000000" },
    { "intervals=4", "-1(0.001, 1(0.49))", "0.130043000" },
    { "intervals=2", "b{0}(a{1}, a{0})", "0.3200100" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      g_autoptr (json_t) result = oracle_run ("real-code", cases[i][0], "tree", cases[i][1]);

      g_assert_cmpstr (oracle_text (result, "digits"), ==, cases[i][2]);
    }
}

static void
test_refusals (void)
{
  oracle_refuse ("real-code", "", "tree", "1(2,\n 3(4 5))", "tree:2:6: expected*");
  oracle_refuse ("real-code", "", "tree", "", "tree:1:1: *");
  oracle_refuse ("real-code", "", "tree", "\xff", "*not UTF-8*");
  oracle_refuse ("real-code", "fan-out=2", "tree", "1(2, 3, 4)", "*3 children*");
  oracle_refuse ("real-code", "labels=numbers", "tree", "f(x)", "only positive numbers*");
  oracle_refuse ("real-code", "bits=100000", NULL, NULL, "--bits takes*");
  oracle_refuse ("vector-code", "height=40", NULL, NULL, "*the limit");
  oracle_refuse ("vector-code", "height=2", NULL, NULL, "the tree has height 3*");
}

static json_t *
interpolate (const char *text, const char *pairs)
{
  g_autoptr (EspDataset) data = esp_test_read (text);
  g_autoptr (EspSettings) settings = esp_test_settings (pairs);
  g_autoptr (GError) error = NULL;
  g_autoptr (EspOutcome) outcome =
      esp_bench_run (&esp_bench_interpolate, &(EspBenchInput){ settings, data }, &error);

  g_assert_no_error (error);
  return oracle_parse (outcome);
}

static void
test_interpolate (void)
{
  g_autoptr (GRand) random = g_rand_new_with_seed (3);
  g_autoptr (GString) table = g_string_new ("tree\ttarget\n");
  g_autoptr (GPtrArray) codes = g_ptr_array_new_with_free_func (g_free);
  double targets[200];

  for (guint t = 0; t < G_N_ELEMENTS (targets); t++)
    {
      GString *digits = g_string_new (NULL);
      const int thousandths = g_rand_int_range (random, -99999, 99999);

      oracle_draw_tree (random, 5 + t % 12, 2, table, digits);
      g_string_append_printf (table, "\t%de-3\n", thousandths);
      targets[t] = thousandths / 1000.0;
      g_ptr_array_add (codes, g_string_free (digits, FALSE));
    }

  /* The symbols 1 to 9 are numbered as themselves. */
  g_autoptr (json_t) result = interpolate (table->str, "epochs=0");
  g_autoptr (OracleNet) head =
      oracle_net_new (json_object_get (result, "head"), (mpfr_prec_t) oracle_number (result, "bits"));

  for (guint t = 0; t < G_N_ELEMENTS (targets); t++)
    {
      oracle_encode (result, g_ptr_array_index (codes, t), head->units[0]);
      g_assert_cmpfloat_with_epsilon (mpfr_get_d (*oracle_net_run (head), MPFR_RNDN), targets[t], 1e-6);
    }
  g_assert_cmpfloat (oracle_number (result, "max_error"), <, 1e-6);
  g_assert_cmpfloat (oracle_number (result, "head_neurons"), ==, 200);
}

static void
test_interpolate_awkward_data (void)
{
  g_autoptr (json_t) reals = interpolate (
      "tree\ttarget\nf({0.1}, {0.2}, x)\t1.5\nf({0.1}, {0.2000001}, x)\t-7\nx\t0.25\n", "epochs=2");
  g_autoptr (json_t) twice = interpolate ("tree\ttarget\na\t1.5\nf(a)\t9\na\t2.5\n", "epochs=0");

  g_assert_cmpfloat (oracle_number (reals, "max_error"), <, 1e-6);
  g_assert_cmpfloat (oracle_number (reals, "step_neurons"), ==, 2);
  g_assert_cmpfloat (oracle_number (reals, "encoder_neurons"), >, 11 + 2);
  g_assert_cmpfloat (oracle_number (twice, "conflicts"), ==, 1);
  g_assert_cmpfloat_with_epsilon (oracle_number (twice, "max_error"), 0.5, 1e-6);
}

static void
test_training_generalizes_better (void)
{
  g_autoptr (json_t) result = oracle_run ("interpolate", "", NULL, NULL);

  g_assert_cmpfloat (oracle_number (result, "constructed_fitted_error"), ==, 0);
  g_assert_cmpfloat (oracle_number (result, "trained_unseen_error"), <,
                     oracle_number (result, "constructed_unseen_error"));
}

static void
test_vector_code (void)
{
  static const double wanted[] = { 1, 0.5, 1, 1, 1, 0.3, 1, 2, 0, 0, 1, 0.2, 1, -0.7 };
  static const double parts[] = { 0.5, 1, 1, 1, 2, [15] = 1, 0.3, 1, 0.2, 1, -0.7, [28] = 0 };
  g_autoptr (json_t) result = oracle_run ("vector-code", "", "tree", "0.5(1(2), 0.3(0.2, -0.7))");
  double activity[ORACLE_MAX_UNITS];

  for (gsize i = 0; i < G_N_ELEMENTS (wanted); i++)
    g_assert_cmpfloat (json_real_value (json_array_get (json_object_get (result, "code"), i)), ==, wanted[i]);
  memcpy (activity, parts, sizeof parts);
  g_assert_cmpmem (oracle_run_units (json_object_get (result, "encoder"), activity), sizeof wanted, wanted,
                   sizeof wanted);
  memcpy (activity, wanted, sizeof wanted);
  g_assert_cmpmem (oracle_run_units (json_object_get (result, "decoder"), activity), sizeof parts, parts,
                   sizeof parts);
  g_assert_cmpstr (oracle_text (result, "prefix_vector"), ==, "0.5 1 2 ⊥ ⊥ ⊥ 0.3 0.2 ⊥ ⊥ -0.7 ⊥ ⊥ 0 0");
  for (guint height = 1; height <= 10; height++)
    g_assert_cmpfloat (oracle_number (json_array_get (json_object_get (result, "rows"), height - 1), "dim"),
                       ==, 2 * (exp2 (height) - 1));
}

static void
test_round_trips (void)
{
  static const char *const terms[] = { "a", "f(nil, g(nil, nil, b), c{1, -2.5})", "s(s(s(s(z))))",
                                       "0(0, 0(0))" };

  for (gsize i = 0; i < G_N_ELEMENTS (terms); i++)
    {
      g_autoptr (json_t) vector = oracle_run ("vector-code", "height=6", "tree", terms[i]);
      g_autoptr (json_t) decoded = oracle_run ("decode", "others=40", "tree", terms[i]);

      g_assert_cmpstr (oracle_text (vector, "decoded"), ==, terms[i]);
      g_assert_cmpfloat (oracle_number (decoded, "decoded"), ==, 41);
    }
}

static void
test_marks (void)
{
  g_autoptr (EspOutcome) outcome = oracle_try ("decode", "", "tree", "1(2, 3(4))", NULL);
  const EspDecode *bench = (const EspDecode *) outcome;
  g_autoptr (GString) counts = g_string_new (NULL);

  g_assert_cmpstr (json_string_value (esp_outcome_get_fact (outcome, "marks")), ==,
                   "b 1 b 2 b ⊥ e b ⊥ e e b 3 b 4 b ⊥ e b ⊥ e e b ⊥ e e e");
  for (guint i = 0; g_array_index (bench->scans, EspScan, i).first == 0; i++)
    g_string_append_printf (counts, "%u", g_array_index (bench->scans, EspScan, i).count);
  g_assert_cmpstr (counts->str, ==,
                   "112212210"
                   "112233233212210");
}

static void
test_decoder_network (void)
{
  /* Labels are numbered as met: 2, 4, 3, 1. Each row is a code, and what g must make of it. */
  static const double cases[][4] = {
    { 0.410032000, 4, 0.1, 0.32 }, { 0.32, 3, 0.2, 0 }, { 0.2, 2, 0, 0 }, { 0, 0, 0, 0 }
  };
  g_autoptr (json_t) result = oracle_run ("decode", "", "tree", "1(2, 3(4))");
  double activity[ORACLE_MAX_UNITS];

  g_assert_cmpfloat (oracle_number (result, "neurons"), ==, 4 + 3);
  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    {
      activity[0] = cases[i][0];

      const double *outputs = oracle_run_units (json_object_get (result, "decoder"), activity);
      for (gsize j = 0; j < 3; j++)
        g_assert_cmpfloat_with_epsilon (outputs[j], cases[i][1 + j], 1e-12);
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/real-code/survey-example", test_survey_example);
  g_test_add_func ("/lab/real-code/eleven-neurons", test_eleven_neurons);
  g_test_add_func ("/lab/real-code/two-causes", test_two_causes);
  g_test_add_func ("/lab/real-code/shared-intervals", test_shared_intervals);
  g_test_add_func ("/lab/real-code/any-fan-out", test_any_fan_out);
  g_test_add_func ("/lab/real-code/labels", test_labels);
  g_test_add_func ("/lab/refusals", test_refusals);
  g_test_add_func ("/lab/interpolate/random-targets", test_interpolate);
  g_test_add_func ("/lab/interpolate/awkward-data", test_interpolate_awkward_data);
  g_test_add_func ("/lab/interpolate/beside-training", test_training_generalizes_better);
  g_test_add_func ("/lab/vector-code/copies", test_vector_code);
  g_test_add_func ("/lab/round-trips", test_round_trips);
  g_test_add_func ("/lab/decode/marks", test_marks);
  g_test_add_func ("/lab/decode/network", test_decoder_network);
  return g_test_run ();
}
