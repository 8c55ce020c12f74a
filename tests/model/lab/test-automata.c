/* Automata: their text form, their networks, and their extraction. */
#include <string.h>

#include "lab/automaton.h"
#include "notation/term.h"
#include "oracle.h"

/* Sums modulo 3, with a negation, and the same in arithmetic. */
static const char sums[] = "0 -> r0; 1 -> r1; 2 -> r2\n"
                           "neg(r0) -> r0; neg(r1) -> r2; neg(r2) -> r1\n"
                           "r0 + r0 -> r0; r1 + r2 -> r0; r2 + r1 -> r0\n"
                           "r0 + r1 -> r1; r1 + r0 -> r1; r2 + r2 -> r1\n"
                           "_ + _ -> r2\n";

typedef struct
{
  int value;
  double code[3];
} Subtree;

/* The symbols are numbered as the rules name them: 0, 1, 2, neg, +. */
static Subtree
apply (const json_t *network, int symbol, const Subtree *children)
{
  double activity[ORACLE_MAX_UNITS] = { 0 };
  const int arity = MAX (0, symbol - 2);
  Subtree made = { arity == 0   ? symbol
                   : arity == 1 ? (3 - children[0].value) % 3
                                : (children[0].value + children[1].value) % 3 };

  activity[symbol] = 1;
  for (int i = 0; i < 6; i++)
    activity[5 + i] = i / 3 < arity ? children[i / 3].code[i % 3] : -1;
  memcpy (made.code, oracle_run_units (network, activity), sizeof made.code);
  for (int state = 0; state < 3; state++)
    g_assert_cmpfloat_with_epsilon (made.code[state], state == made.value, 1e-4);
  return made;
}

static void
test_network_computes (void)
{
  g_autoptr (json_t) result = oracle_run ("automaton", "", "rules", sums);
  const json_t *network = json_object_get (result, "encoder");
  g_autoptr (GRand) random = g_rand_new_with_seed (1);
  Subtree stack[16];

  g_assert_cmpuint (json_array_size (json_object_get (network, "neurons")), ==, 15 + 3);
  g_assert_cmpfloat (oracle_number (result, "agreeing"), ==, 10000);
  g_assert_true (oracle_number (result, "chain_agrees"));
  for (guint t = 0; t < 10000; t++)
    for (int depth = 0, leaves = g_rand_int_range (random, 1, 7); leaves > 0 || depth > 1;)
      {
        const int symbol = g_rand_int_range (random, leaves > 0 ? 0 : 3, 3 + MIN (depth, 2));

        leaves -= symbol < 3;
        depth -= MAX (0, symbol - 2);
        stack[depth] = apply (network, symbol, stack + depth);
        depth++;
      }

  stack[0] = apply (network, 1, NULL);
  for (guint height = 2; height <= 1000; height++)
    {
      stack[1] = apply (network, g_rand_int_range (random, 0, 3), NULL);
      stack[0] = apply (network, g_rand_int_range (random, 3, 5), stack);
    }
}

static void
test_low_gain_fails (void)
{
  g_autoptr (json_t) result = oracle_run ("automaton", "gain=4 count=200", NULL, NULL);

  g_assert_cmpfloat (oracle_number (result, "agreeing"), <, 200);
  g_assert_false (oracle_number (result, "chain_agrees"));
}

/* A child that is stuck must not look like nil, or f(stuck) would pass for the leaf f. */
static void
test_partial_automaton (void)
{
  g_autoptr (json_t) result =
      oracle_run ("automaton", "count=500 tree=f(g(b))", "rules",
                  "a -> p\nb -> q\nf -> p\ng(p) -> p\nf(p) -> q\nf(nil, q) -> p\naccept p");

  g_assert_true (json_is_null (json_object_get (result, "state")));
  g_assert_cmpstr (oracle_text (result, "answer"), ==, "reject");
  g_assert_cmpfloat (oracle_number (result, "agreeing"), ==, 500);
}

static char *
answer (const EspAutomaton *automaton, const char *term)
{
  g_autoptr (EspDataset) dataset = esp_term_parse (term, NULL);
  const EspTree tree = esp_dataset_get_tree (dataset, 0);

  return esp_automaton_label (&tree, 0, automaton);
}

static void
test_spellings (void)
{
  static const char *const texts[] = {
    "a -> even\ns(even) -> odd\ns(odd) -> even\naccept odd",
    "\xEF\xBB\xBF# parity; of s -> x\r\nFinal: odd\r\n\r\na() → even  # a leaf\r\ns ( even ) => odd.\r\ns(*) "
    "-> even,\r\n",
    "Ops a:0 s:1\nAutomaton parity\nStates even odd\nFinal States odd\nTransitions\na -> even\ns(even) -> "
    "odd\ns(odd) -> even",
    "s(_) -> 'q; 0'; s('q; 0') -> \"->\"; a -> 'q; 0'; accept {\"->\"}",
    "a->'it\\'s; \"so\" ->'; s('it''s; \"so\" ->') → “p; q”; s(‘p; q’) -> 'it\\'s; \"so\" ->'; accept 'p; q'",
    "a ↦ 'p↦q'; s('p↦q') ↦ odd; s(odd) ↦ 'p↦q'; accept odd",
  };

  for (gsize i = 0; i < G_N_ELEMENTS (texts); i++)
    {
      g_autoptr (GError) error = NULL;
      g_autoptr (EspAutomaton) first = esp_automaton_parse ("rules", texts[i], &error);
      g_assert_no_error (error);

      g_autofree char *written = esp_automaton_to_text (first);
      g_autoptr (EspAutomaton) again = esp_automaton_parse ("rules", written, &error);
      g_assert_no_error (error);

      g_autofree char *three = answer (again, "s(s(s(a)))");
      g_autofree char *two = answer (again, "s(s(a))");
      g_assert_cmpuint (again->rules->len, ==, 3);
      g_assert_cmpstr (three, ==, "accept");
      g_assert_cmpstr (two, ==, "reject");
    }
}

static void
test_mistakes (void)
{
  static const char *const cases[][2] = {
    { "", "rules:1:1: there is no rule for a leaf*" },
    { "a -> p\nf(p, qq) -> p", "rules:2:6: no rule leads to the state “qq”" },
    { "a -> p\naccept p, r", "rules:2:11: no rule leads to the state “r”" },
    { "a -> p\n a -> q", "rules:2:2: an earlier rule*" },
    { "a -> p\nf(p, p -> p", "rules:2:2: this “(” is never closed" },
    { "a -> p\nf(g(p)) -> p", "rules:2:1: the left side*" },
    { "a -> p\nf(p) p", "rules:2:1: expected a rule*" },
    { "a ->", "rules:1:5: expected*" },
    { "a -> p q", "rules:1:8: expected*" },
    { "a -> _", "rules:1:6: *any state*" },
    { "a -> p; b -> q; c -> r\nf(_, _, _, _, _, _, _, _) -> p", "rules:2:1: *4096 transitions*" },
  };

  for (gsize i = 0; i < G_N_ELEMENTS (cases); i++)
    oracle_refuse ("automaton", "", "rules", cases[i][0], cases[i][1]);
  oracle_refuse ("automaton", "", "tree", "xor(0, 1)", "*“xor”*no rule");
  oracle_refuse ("automaton", "direction=extract", "rules", "a -> p", "*same answer*");
}

/* Counting modulo 4 is more than it takes to know that a count is odd, and no tree reaches "far". */
static void
test_minimise (void)
{
  g_autoptr (EspAutomaton) large = esp_automaton_parse (
      "", "a -> c0; s(c0) -> c1; s(c1) -> c2; s(c2) -> c3; s(c3) -> c0; s(far) -> far; accept c1 c3", NULL);
  guint merged[ESP_MAX_STATES];
  g_autoptr (EspAutomaton) small = esp_automaton_minimise (large, merged);
  g_autofree char *text = esp_automaton_to_text (small);

  g_assert_cmpstr (text, ==, "a -> q0\ns(q0) -> q1\ns(q1) -> q0\naccept q1\n");
  g_assert_cmpuint (merged[4], ==, ESP_NONE);
}

static void
test_extract (void)
{
  g_autoptr (json_t) result = oracle_run ("automaton", "direction=extract clusters=5", NULL, NULL);
  g_autoptr (EspAutomaton) found = esp_automaton_parse ("", oracle_text (result, "rules"), NULL);

  g_assert_cmpfloat (oracle_number (result, "agreement"), >, 0.99);
  g_assert_cmpuint (esp_names_count (found->states), ==, 2);
  for (guint bits = 0; bits < 8; bits++)
    {
      const guint p = bits & 1, q = bits >> 1 & 1, r = bits >> 2;
      g_autofree char *term = g_strdup_printf ("or(not(%u), and(%u, %u))", p, q, r);
      g_autofree char *given = answer (found, term);

      g_assert_cmpstr (given, ==, !p || (q && r) ? "accept" : "reject");
    }
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/lab/automaton/network-computes", test_network_computes);
  g_test_add_func ("/lab/automaton/low-gain-fails", test_low_gain_fails);
  g_test_add_func ("/lab/automaton/partial", test_partial_automaton);
  g_test_add_func ("/lab/automaton/spellings", test_spellings);
  g_test_add_func ("/lab/automaton/mistakes", test_mistakes);
  g_test_add_func ("/lab/automaton/minimise", test_minimise);
  g_test_add_func ("/lab/automaton/extract", test_extract);
  return g_test_run ();
}
