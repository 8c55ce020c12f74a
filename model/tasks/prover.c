/* Rewrites terms of a commutative group, searches for proofs, and generates solved problems as a task. */
#include "tasks/prover.h"

#include <glib/gi18n.h>
#include <string.h>

#include "tasks/task.h"

#define N_LETTERS 3
#define N_VARIABLES 3

/* A problem of the task has at most this many pairs, and a search of this length always solves it. */
#define TASK_PAIRS 3
#define TASK_LIMIT 200000

static const EspRewriteRule rules[] = {
  { "+X-X", "0" }, { "+-XX", "0" },     { "+0X", "X" },   { "+X0", "X" },       { "--X", "X" },
  { "-0", "0" },   { "-+XY", "+-X-Y" }, { "+XY", "+YX" }, { "++XYZ", "+X+YZ" }, { "+X+YZ", "++XYZ" },
};

/* A part of a term. */
typedef struct
{
  const char *start;
  guint length;
} Span;

static guint
get_arity (char symbol)
{
  return symbol == '+' ? 2 : symbol == '-';
}

static gboolean
is_variable (char symbol)
{
  return symbol >= 'X' && symbol <= 'Z';
}

guint
esp_prover_measure (const char *term)
{
  guint length = 0;

  for (guint missing = 1; missing > 0; length++)
    missing += get_arity (term[length]) - 1;
  return length;
}

/* Returns: (nullable): what follows the subterm at @term, if that fits @pattern. Sets the variables. */
static const char *
match (const char *pattern, const char *term, Span variables[N_VARIABLES])
{
  memset (variables, 0, N_VARIABLES * sizeof (Span));
  for (; *pattern != '\0'; pattern++)
    {
      if (!is_variable (*pattern))
        {
          if (*term++ != *pattern)
            return NULL;
          continue;
        }

      Span *variable = &variables[*pattern - 'X'];
      const guint length = esp_prover_measure (term);
      if (variable->start != NULL
          && (variable->length != length || memcmp (variable->start, term, length) != 0))
        return NULL;
      *variable = (Span){ term, length };
      term += length;
    }
  return term;
}

static void
clear_rewrite (gpointer rewrite)
{
  g_free (((EspRewrite *) rewrite)->term);
}

static gboolean
is_listed (const GArray *rewrites, const char *term)
{
  for (guint i = 0; i < rewrites->len; i++)
    if (g_str_equal (g_array_index (rewrites, EspRewrite, i).term, term))
      return TRUE;
  return FALSE;
}

GArray *
esp_prover_list_rewrites (const char *term)
{
  GArray *rewrites = g_array_new (FALSE, FALSE, sizeof (EspRewrite));
  g_autoptr (GString) result = g_string_new (NULL);
  Span variables[N_VARIABLES];

  g_array_set_clear_func (rewrites, clear_rewrite);
  for (guint place = 0; term[place] != '\0'; place++)
    for (const EspRewriteRule *rule = rules; rule < rules + G_N_ELEMENTS (rules); rule++)
      {
        const char *rest = rule->from[0] == term[place] ? match (rule->from, term + place, variables) : NULL;

        if (rest == NULL)
          continue;
        g_string_append_len (g_string_truncate (result, 0), term, place);
        for (const char *symbol = rule->to; *symbol != '\0'; symbol++)
          if (is_variable (*symbol))
            g_string_append_len (result, variables[*symbol - 'X'].start, variables[*symbol - 'X'].length);
          else
            g_string_append_c (result, *symbol);
        g_string_append (result, rest);
        if (!g_str_equal (result->str, term) && !is_listed (rewrites, result->str))
          g_array_append_vals (rewrites, &(EspRewrite){ g_strdup (result->str), rule, place }, 1);
      }
  return rewrites;
}

void
esp_prover_rank_by_size (const char *const *terms, guint count, double *scores, gconstpointer data)
{
  for (guint i = 0; i < count; i++)
    scores[i] = (double) strlen (terms[i]);
}

/* A term that the search has reached. */
typedef struct
{
  const char *term;
  double score;
  guint order;
} Reached;

/* Of two terms with the same score, the older one comes first. */
static int
compare_reached (gconstpointer a, gconstpointer b, gpointer data)
{
  const Reached *first = a, *second = b;

  if (first->score < second->score || first->score > second->score)
    return first->score < second->score ? -1 : 1;
  return (first->order > second->order) - (first->order < second->order);
}

/* @parents: each term that was reached, with the term that it came from. */
static char **
trace_proof (GHashTable *parents)
{
  GPtrArray *proof = g_ptr_array_new ();

  for (const char *term = "0"; term != NULL; term = g_hash_table_lookup (parents, term))
    g_ptr_array_insert (proof, 0, g_strdup (term));
  g_ptr_array_add (proof, NULL);
  return (char **) g_ptr_array_free (proof, FALSE);
}

/* Adds the new terms that one step makes of @term to @waiting. */
static void
expand (const EspSearch *search, const char *term, GHashTable *parents, GSequence *waiting)
{
  g_autoptr (GArray) rewrites = esp_prover_list_rewrites (term);
  g_autofree const char **fresh = g_new (const char *, rewrites->len + 1);
  g_autofree double *scores = g_new0 (double, rewrites->len + 1);
  const guint n_known = g_hash_table_size (parents);
  guint n_fresh = 0;

  for (guint i = 0; i < rewrites->len; i++)
    {
      EspRewrite *rewrite = &g_array_index (rewrites, EspRewrite, i);

      if (g_hash_table_contains (parents, rewrite->term))
        continue;
      fresh[n_fresh++] = rewrite->term;
      g_hash_table_insert (parents, g_steal_pointer (&rewrite->term), (gpointer) term);
    }
  if (search->rank != NULL && n_fresh > 0)
    search->rank (fresh, n_fresh, scores, search->data);
  for (guint i = 0; i < n_fresh; i++)
    {
      Reached *reached = g_memdup2 (&(Reached){ fresh[i], scores[i], n_known + i }, sizeof (Reached));

      if (search->rank != NULL)
        g_sequence_insert_sorted (waiting, reached, compare_reached, NULL);
      else
        g_sequence_append (waiting, reached);
    }
}

char **
esp_prover_search (const EspSearch *search, const char *term, guint *n_steps)
{
  g_autoptr (GHashTable) parents = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);
  g_autoptr (GSequence) waiting = g_sequence_new (g_free);
  char *start = g_strdup (term);

  g_hash_table_insert (parents, start, NULL);
  g_sequence_append (waiting, g_memdup2 (&(Reached){ start }, sizeof (Reached)));
  for (*n_steps = 0; !g_hash_table_contains (parents, "0"); ++*n_steps)
    {
      if (*n_steps == search->limit || g_sequence_is_empty (waiting)
          || esp_progress_is_cancelled (search->progress))
        return NULL;

      GSequenceIter *best = g_sequence_get_begin_iter (waiting);
      const char *next = ((const Reached *) g_sequence_get (best))->term;
      g_sequence_remove (best);
      expand (search, next, parents, waiting);
    }
  return trace_proof (parents);
}

/* A term that is being drawn, and its negative. */
typedef struct
{
  char *plain, *negative;
} Summand;

/* Neighbouring summands are joined at random. Now and then a sum is written as the negative of the sum of the
 * negatives, which the proof must undo. */
char *
esp_prover_draw (guint n_pairs, GRand *random)
{
  guint count = 2 * n_pairs;
  g_autofree guint *order = g_new (guint, count);
  g_autofree Summand *summands = g_new (Summand, count);

  for (guint i = 0; i < count; i++)
    order[i] = i;
  esp_random_shuffle (random, order, count);
  for (gsize pair = 0; pair < n_pairs; pair++)
    {
      const int letter = 'a' + (int) esp_random_between (random, 0, N_LETTERS - 1);

      summands[order[2 * pair]] =
          (Summand){ g_strdup_printf ("%c", letter), g_strdup_printf ("-%c", letter) };
      summands[order[2 * pair + 1]] =
          (Summand){ g_strdup_printf ("-%c", letter), g_strdup_printf ("%c", letter) };
    }
  for (; count > 1; count--)
    {
      Summand *left = &summands[esp_random_between (random, 0, count - 2)], *right = left + 1;
      const gboolean negated = count > 2 && esp_random_between (random, 1, 6) == 1;
      const Summand sum = { negated ? g_strconcat ("-+", left->negative, right->negative, NULL)
                                    : g_strconcat ("+", left->plain, right->plain, NULL),
                            g_strconcat ("+", left->negative, right->negative, NULL) };

      for (Summand *part = left; part <= right; part++)
        {
          g_free (part->plain);
          g_free (part->negative);
        }
      *left = sum;
      memmove (right, right + 1, (gsize) (summands + count - right - 1) * sizeof (Summand));
    }
  g_free (summands->negative);
  return summands->plain;
}

void
esp_prover_push (EspBuilder *builder, const char *term)
{
  g_autofree guint *arities = g_new (guint, strlen (term));
  guint depth = 0;

  for (; *term != '\0'; term++)
    {
      esp_builder_open (builder, esp_builder_label (builder, (const char[]){ *term, '\0' }), NULL);
      arities[depth++] = get_arity (*term);
      for (; depth > 0 && esp_builder_get_open_arity (builder) == arities[depth - 1]; depth--)
        esp_builder_close (builder, NULL);
    }
}

char *
esp_prover_read (const EspTree *tree, GError **error)
{
  g_autoptr (GString) term = g_string_new (NULL);
  g_auto (EspWalk) walk = { .tree = tree, .top = esp_tree_root (tree) };

  if (tree->n_nodes > ESP_MAX_TERM_NODES)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree has %u nodes, and this bench takes at most %u"),
                tree->n_nodes, ESP_MAX_TERM_NODES);
      return NULL;
    }
  while (esp_walk_next (&walk))
    {
      const char *symbol = esp_tree_get_symbol (tree, walk.node);
      const guint arity = esp_tree_get_arity (tree, walk.node);

      if (!walk.entering)
        continue;

      const gboolean is_known =
          strlen (symbol) == 1 && (g_ascii_islower (*symbol) || strchr ("+-0", *symbol) != NULL);
      const gboolean is_difference = g_str_equal (symbol, "-") && arity == 2;
      if (!is_known || walk.nils_before > 0 || tree->nodes[walk.node].n_values > 0
          || (arity != get_arity (*symbol) && !is_difference))
        {
          esp_fail (error, ESP_ERROR_INPUT,
                    _ ("“%s” cannot stand here; a term is made of +, -, 0 and single letters"), symbol);
          return NULL;
        }

      /* x - y is read as x + (-y). */
      const guint parent = tree->nodes[walk.node].parent;
      if (tree->nodes[walk.node].slot == 1 && g_str_equal (esp_tree_get_symbol (tree, parent), "-"))
        g_string_append_c (term, '-');
      g_string_append_c (term, is_difference ? '+' : *symbol);
    }
  return g_strdup (term->str);
}

gboolean
esp_prover_is_zero (const char *term)
{
  g_autofree int *signs = g_new (int, strlen (term) + 1); /* of the subterms that are still to come */
  int sums['z' + 1] = { 0 };
  guint n_pending = 1;

  for (signs[0] = 1; *term != '\0'; term++)
    {
      const int sign = signs[--n_pending];

      for (guint i = 0; i < get_arity (*term); i++)
        signs[n_pending++] = *term == '-' ? -sign : sign;
      sums[(guchar) *term] += sign;
    }
  for (int letter = 'a'; letter <= 'z'; letter++)
    if (sums[letter] != 0)
      return FALSE;
  return TRUE;
}

/* Read backward, a prefix form is a program for a stack. Each sum gets brackets, and the outermost loses
 * them. */
char *
esp_prover_to_infix (const char *term)
{
  g_autoptr (GPtrArray) stack = g_ptr_array_new_with_free_func (g_free);

  for (gsize i = strlen (term); i-- > 0;)
    {
      g_autofree char *first =
          get_arity (term[i]) > 0 ? g_ptr_array_steal_index (stack, stack->len - 1) : NULL;
      g_autofree char *second =
          get_arity (term[i]) > 1 ? g_ptr_array_steal_index (stack, stack->len - 1) : NULL;

      g_ptr_array_add (stack, second != NULL
                                  ? g_strdup_printf (i > 0 ? "(%s + %s)" : "%s + %s", first, second)
                              : first != NULL ? g_strconcat ("−", first, NULL)
                                              : g_strdup_printf ("%c", g_ascii_tolower (term[i])));
    }
  return g_ptr_array_steal_index (stack, 0);
}

/* Draws problems until one has the height. */
static gboolean
make_problem (const EspDraw *draw, GError **error)
{
  for (;;)
    {
      g_autoptr (EspBuilder) trial = esp_builder_new ();
      g_autofree char *term =
          esp_prover_draw (esp_random_between (draw->random, 1, TASK_PAIRS), draw->random);

      esp_prover_push (trial, term);
      esp_builder_end_tree (trial, NULL, NULL);
      if (esp_builder_peek (trial)->max_height == draw->height)
        {
          esp_prover_push (draw->builder, term);
          return TRUE;
        }
    }
}

static char *
solve_problem (const EspTree *tree, guint size)
{
  g_autofree char *term = esp_prover_read (tree, NULL);
  guint n_steps;

  if (term == NULL || !esp_prover_is_zero (term))
    return NULL;

  g_auto (GStrv) proof = esp_prover_search (&(EspSearch){ .limit = TASK_LIMIT }, term, &n_steps);
  return proof != NULL ? g_strdup_printf ("%u", g_strv_length (proof) - 1) : NULL;
}

/* clang-format off */
const EspTask esp_task_proofs = {
  .name = "proofs",
  .title = N_("Length of a proof"),
  .summary = N_("How many rewriting steps does it take to show that this sum is 0?"),
  .defaults = { 300, 4, 6, 1 }, .lowest = 3, .highest = 6,
  .make = make_problem, .solve = solve_problem,
};
/* clang-format on */
