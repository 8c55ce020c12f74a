/* Runs the printed weights of decoders, heads and walkers on inputs that they were not built from. The codes
 * are written here as docs/lab.md describes them. */
#include <math.h>
#include <string.h>

#include "oracle.h"

#define MAX_NODES 1000

/* A binary tree. Node 0 is the root, children come after their parents, and a child of 0 is nil. */
typedef struct
{
  guint n_nodes;
  guint labels[MAX_NODES], children[MAX_NODES][2];
} Tree;

/* Each new node takes a free place, which makes a new leaf only while @n_leaves allows it. */
static void
draw_tree (Tree *tree, guint n_nodes, guint n_labels, guint n_leaves, GRand *random)
{
  *tree = (Tree){ 1, { 1 } };
  while (tree->n_nodes < n_nodes)
    {
      guint *places = tree->children[g_rand_int_range (random, 0, (int) tree->n_nodes)];
      const guint side = g_rand_boolean (random);

      if (places[side] != 0 || (places[!side] != 0 && n_leaves == 1))
        continue;
      n_leaves -= places[!side] != 0;
      tree->labels[tree->n_nodes] = (guint) g_rand_int_range (random, 1, (int) n_labels + 1);
      places[side] = tree->n_nodes++;
    }
}

static void
set_digits (mpfr_t x, const char *digits)
{
  g_autofree char *text = g_strconcat ("0.", digits, "0", NULL);

  g_assert_cmpint (mpfr_set_str (x, text, 10, MPFR_RNDN), ==, 0);
}

/* Asserts that g unfolds the code in its inputs into @tree. */
static void
assert_decodes (OracleNet *g, double stop, const Tree *tree)
{
  const gsize dim = g->n_inputs;
  g_autoptr (GArray) codes = g_array_sized_new (FALSE, FALSE, sizeof (mpfr_t), (guint) (tree->n_nodes * dim));
  mpfr_t *code = (mpfr_t *) g_array_set_size (codes, (guint) (tree->n_nodes * dim))->data;

  for (gsize i = 0; i < codes->len; i++)
    mpfr_init2 (code[i], mpfr_get_prec (g->units[0]));
  for (guint node = 0; node < tree->n_nodes; node++)
    {
      for (gsize i = 0; node > 0 && i < dim; i++)
        mpfr_swap (g->units[i], code[node * dim + i]);

      mpfr_t *outputs = oracle_net_run (g);
      g_assert_cmpfloat (mpfr_get_d (outputs[0], MPFR_RNDN), ==, tree->labels[node]);
      for (guint side = 0; side < 2; side++)
        {
          const guint child = tree->children[node][side];

          g_assert_cmpint (mpfr_cmp_d (outputs[1 + side * dim], stop) < 0, ==, child == 0);
          for (gsize i = 0; child != 0 && i < dim; i++)
            mpfr_set (code[child * dim + i], outputs[1 + side * dim + i], MPFR_RNDN);
        }
    }
  for (gsize i = 0; i < codes->len; i++)
    mpfr_clear (code[i]);
}

/* b is 1, e is 2, nil is 3, and label i is 3 + i. */
static char *
write_marks (const Tree *tree)
{
  g_auto (GStrv) texts = g_new0 (char *, tree->n_nodes + 1);

  for (guint node = tree->n_nodes; node-- > 0;)
    {
      const guint left = tree->children[node][0], right = tree->children[node][1];

      texts[node] = g_strdup_printf ("1%u%s%s2", 3 + tree->labels[node], left ? texts[left] : "132",
                                     right ? texts[right] : "132");
    }
  return g_strdup (texts[0]);
}

static void
test_counting (void)
{
  g_autoptr (json_t) result = oracle_run ("decode", "", "tree", "a(b(c, a), b(c(a), a))");
  const json_t *counter = json_object_get (result, "counter");
  g_autoptr (OracleNet) g = oracle_net_new (counter, (mpfr_prec_t) oracle_number (counter, "bits"));
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Tree tree;

  g_assert_cmpfloat (oracle_number (result, "counter_neurons"), ==, (double) (g->n_units - 1));
  g_assert_cmpfloat (oracle_number (result, "counter_decoded"), ==, oracle_number (result, "counter_trees"));
  for (guint i = 0; i < 40; i++)
    {
      draw_tree (&tree, 1 + i % 8, 3, 8, random);

      g_autofree char *digits = write_marks (&tree);
      set_digits (g->units[0], digits);
      assert_decodes (g, oracle_number (counter, "stop"), &tree);
    }
}

static void
write_chains (const Tree *tree, OracleNet *g)
{
  guint n_leaves[MAX_NODES] = { 0 }, chains[MAX_NODES] = { 0 };

  for (guint node = tree->n_nodes; node-- > 1;)
    n_leaves[node] = MAX (n_leaves[tree->children[node][0]] + n_leaves[tree->children[node][1]], 1);
  for (guint chain = 0; chain < g->n_inputs; chain++)
    {
      g_autoptr (GString) digits = g_string_new (NULL);

      for (guint node = 0; node < tree->n_nodes; node++)
        {
          const guint left = tree->children[node][0], right = tree->children[node][1],
                      own = node > 0 ? chains[node] : 0;

          chains[left] = own;
          chains[right] = own + n_leaves[left];
          if (own == chain)
            g_string_append_printf (digits, "%u%u", tree->labels[node], n_leaves[left]);
        }
      set_digits (g->units[chain], digits->str);
    }
}

/* The decoder is printed for a tree of height 2, and tried on trees of up to 300 nodes. */
static void
test_few_leaves (void)
{
  g_autoptr (json_t) result = oracle_run ("few-leaves", "leaves=4 height=16 count=3", "tree", "a(b, c)");
  g_autoptr (OracleNet) g = oracle_net_new (json_object_get (result, "decoder"), 2200);
  g_autoptr (GRand) random = g_rand_new_with_seed (2);
  Tree tree;

  g_assert_cmpfloat (oracle_number (result, "decoded"), ==, 4 * 3);
  for (guint n_nodes = 1; n_nodes <= 300; n_nodes += 1 + n_nodes / 4)
    {
      draw_tree (&tree, n_nodes, 3, 1 + n_nodes % 4, random);
      write_chains (&tree, g);
      assert_decodes (g, oracle_number (result, "stop"), &tree);
    }
  oracle_refuse ("few-leaves", "leaves=2", "tree", "a(b(c, d), e)", "the tree has 3 leaves*");
}

/* Returns: the label that G gives after the sequence of @height that leads to @leaf, from @context. */
static double
walk (OracleNet *walker, mpfr_t *context, guint height, guint leaf)
{
  const guint sequence = leaf << 1 | 1;
  mpfr_t *state = context;

  for (guint t = height; t-- > 0;)
    {
      mpfr_set_ui (walker->units[0], sequence >> t & 1, MPFR_RNDN);
      for (gsize i = 0; i < walker->n_outputs; i++)
        mpfr_set (walker->units[1 + i], state[i], MPFR_RNDN);
      state = oracle_net_run (walker);
    }
  return mpfr_get_d (state[0], MPFR_RNDN);
}

static void
check_shattering (const char *pairs, guint height, gboolean counts)
{
  g_autoptr (json_t) result = oracle_run ("paths", pairs, NULL, NULL);
  const mpfr_prec_t bits = (mpfr_prec_t) oracle_number (result, "bits");
  g_autoptr (OracleNet) walker = oracle_net_new (json_object_get (result, "walker"), bits);
  const guint n_leaves = 1u << (height - 1), n_slots = 2 * n_leaves - 1;
  mpfr_t context[32];

  for (gsize i = 0; i < G_N_ELEMENTS (context); i++)
    mpfr_init2 (context[i], bits);
  g_assert_cmpfloat (oracle_number (result, "realised"), ==, 1u << n_leaves);
  for (guint labelling = 0; labelling < 1u << n_leaves; labelling++)
    {
      Tree tree = { n_slots };

      mpfr_set_ui (context[0], 0, MPFR_RNDN);
      for (guint p = 0; p < n_slots; p++)
        {
          const gboolean is_leaf = p + 1 >= n_leaves;

          tree.labels[p] = 1 + (is_leaf && (labelling >> (p + 1 - n_leaves) & 1));
          for (guint side = 0; side < 2 && !is_leaf; side++)
            tree.children[p][side] = 2 * p + 1 + side;
          mpfr_set_ui (context[1 + 2 * p], 1, MPFR_RNDN);
          mpfr_set_ui (context[2 + 2 * p], tree.labels[p] - 1, MPFR_RNDN);
        }

      g_autofree char *digits = write_marks (&tree);
      if (counts)
        set_digits (context[1], digits);
      for (guint leaf = 0; leaf < n_leaves; leaf++)
        g_assert_cmpfloat (walk (walker, context, height, leaf), ==, labelling >> leaf & 1);
    }
  for (gsize i = 0; i < G_N_ELEMENTS (context); i++)
    mpfr_clear (context[i]);
}

static void
test_paths (void)
{
  check_shattering ("height=4", 4, FALSE);
  check_shattering ("height=3 decoder=counting", 3, TRUE);
  oracle_refuse ("paths", "", "labels", "010", "each leaf needs a label*");
}

static void
test_trained_paths (void)
{
  g_autoptr (json_t) small = oracle_run ("paths", "decoder=trained dim=1 epochs=300", "labels", "0110");
  g_autoptr (json_t) result = oracle_run ("paths", "decoder=trained dim=12 epochs=300", "labels", "0110");
  g_autoptr (OracleNet) walker = oracle_net_new (json_object_get (result, "walker"), 53);
  mpfr_t context[13];

  g_assert_cmpfloat (oracle_number (small, "realised"), <, 16);
  g_assert_cmpfloat (oracle_number (result, "realised"), ==, 16);
  for (gsize i = 0; i < G_N_ELEMENTS (context); i++)
    mpfr_init_set_str (context[i],
                       i > 0 ? json_string_value (json_array_get (json_object_get (result, "context"), i - 1))
                             : "0",
                       10, MPFR_RNDN);
  for (guint leaf = 0; leaf < 4; leaf++)
    g_assert_cmpfloat (walk (walker, context, 3, leaf), ==, "0110"[leaf] - '0');
  for (gsize i = 0; i < G_N_ELEMENTS (context); i++)
    mpfr_clear (context[i]);
}

/* TRUE if the printed h and g give the shape of F (@x), and its labels to within @accuracy. */
static gboolean
grows_right (const json_t *result, double x, double accuracy)
{
  double activity[ORACLE_MAX_UNITS] = { x }, codes[31][30], wanted[31] = { x };

  memcpy (codes[0], oracle_run_units (json_object_get (result, "head"), activity), sizeof codes[0]);
  for (guint p = 0; p < 15; p++)
    {
      memcpy (activity, codes[p], sizeof codes[p]);

      const double *outputs = oracle_run_units (json_object_get (result, "decoder"), activity);
      if ((codes[p][0] >= 0.5) != (wanted[p] > 0) || fabs (outputs[0] - wanted[p]) > accuracy)
        return FALSE;
      memcpy (codes[2 * p + 1], outputs + 1, sizeof codes[0]);
      memcpy (codes[2 * p + 2], outputs + 31, sizeof codes[0]);
      wanted[2 * p + 1] = wanted[p] > 1 ? 0.6 * wanted[p] : 0;
      wanted[2 * p + 2] = wanted[p] > 1 ? 0.4 * wanted[p] : 0;
    }
  return TRUE;
}

/* The shape jumps at four inputs, and around each at most half an interval is wrong. */
static void
test_grow (void)
{
  for (guint n_intervals = 32; n_intervals <= 128; n_intervals *= 4)
    {
      g_autofree char *pairs = g_strdup_printf ("epochs=0 intervals=%u", n_intervals);
      g_autoptr (json_t) result = oracle_run ("grow", pairs, NULL, NULL);
      double wrong = 0;

      for (guint i = 0; i < 400; i++)
        wrong += !grows_right (result, 0.5 + 3.5 * (i + 0.37) / 400, 1.75 / n_intervals + 1e-9) / 400.0;
      g_assert_cmpfloat (wrong, <=, 4 * 0.5 / n_intervals);
      g_assert_cmpfloat_with_epsilon (oracle_number (result, "constructed_missed"), wrong, 0.01);
    }
}

static void
test_head (void)
{
  static const char *const functions[] = { "function=products", "function=squares", "function=sine" };
  g_autoptr (GRand) random = g_rand_new_with_seed (3);

  for (guint function = 0; function < G_N_ELEMENTS (functions); function++)
    {
      g_autoptr (json_t) result = oracle_run ("vector-code", functions[function], "tree", "1(0.5(0), -1)");
      double worst = 0;

      for (guint i = 0; i < 300; i++)
        {
          double activity[ORACLE_MAX_UNITS], sums[3] = { 0 };

          for (gsize p = 0; p < 7; p++)
            {
              const double *parent = p > 0 ? &activity[(p - 1) / 2 * 2] : (const double[]){ 1, 0 };
              const double present = parent[0] * (p == 0 || g_rand_int_range (random, 0, 8) > 0);
              const double label = present * g_rand_double_range (random, -1, 1);

              activity[2 * p] = present;
              activity[2 * p + 1] = label;
              sums[0] += label * parent[1];
              sums[1] += label * label;
              sums[2] += label;
            }
          sums[2] = sin (sums[2]);
          worst = MAX (
              worst, fabs (*oracle_run_units (json_object_get (result, "head"), activity) - sums[function]));
        }
      g_assert_cmpfloat (worst, <=, oracle_number (result, "error_bound"));
      g_assert_cmpfloat (worst, >, oracle_number (result, "error_bound") / 4);
      g_assert_cmpfloat (oracle_number (result, "worst_error"), <=, oracle_number (result, "error_bound"));
    }
}

/* Runs a chain through the printed weights, with the worst noise at every level. The two states are alike, so
 * the right one is always passed on as "even". */
static gboolean
stands_noise (const json_t *result, double noise)
{
  double on = 1 - noise, off = noise; /* the worst values of the right state's neuron and the other one */

  for (guint level = 0; level < 200; level++)
    {
      double activity[ORACLE_MAX_UNITS] = { 0, 1, on, off };
      const double *states = oracle_run_units (json_object_get (result, "encoder"), activity);

      on = states[1] - noise;
      off = states[0] + noise;
      if (on <= 0.5 || off >= 0.5)
        return FALSE;
    }
  return TRUE;
}

static void
test_margin (void)
{
  static const char rules[] = "z -> even; s(even) -> odd; s(odd) -> even";
  g_autoptr (json_t) result = oracle_run ("automaton", "count=1 gain=20", "rules", rules);
  g_autoptr (json_t) flat = oracle_run ("automaton", "count=1 gain=1", "rules", rules);
  const double margin = oracle_number (result, "margin");

  g_assert_cmpfloat (margin, >, 0.25);
  g_assert_true (stands_noise (result, margin));
  g_assert_false (stands_noise (result, 0.49));
  g_assert_true (json_is_null (json_object_get (flat, "margin")));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/decode/counting", test_counting);
  g_test_add_func ("/lab/few-leaves", test_few_leaves);
  g_test_add_func ("/lab/paths/constructed", test_paths);
  g_test_add_func ("/lab/paths/trained", test_trained_paths);
  g_test_add_func ("/lab/grow", test_grow);
  g_test_add_func ("/lab/vector-code/head", test_head);
  g_test_add_func ("/lab/automaton/margin", test_margin);
  return g_test_run ();
}
