/* The list of tasks, and the drawing of trees that they share. */
#include "tasks/task.h"

#include <glib/gi18n.h>
#include <string.h>

#include "notation/term.h"
#include "tasks/grammar.h"

#define TRIES_FOR_A_NEW_TREE 30

/* clang-format off */
#define TASKS(X) \
  X (boolean) X (fuzzy) X (arithmetic) X (listops) X (subterm) X (instance) X (grammar) X (parity) \
  X (brackets) X (mirror) X (nnf) X (number) X (random) X (complete) X (wave) X (drawings) X (proofs) \
  X (molecules)
/* clang-format on */

#define DECLARE(name) extern const EspTask esp_task_##name;
#define LIST(name) &esp_task_##name,

TASKS (DECLARE)

const EspTask *const esp_tasks[] = { TASKS (LIST) NULL };

const EspTask *
esp_task_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; esp_tasks[i] != NULL; i++)
    {
      if (g_ascii_strcasecmp (esp_tasks[i]->name, name) == 0)
        return esp_tasks[i];
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", esp_tasks[i]->name);
    }
  esp_fail (error, ESP_ERROR_USAGE, _ ("there is no task “%s”; the tasks are %s"), name, names->str);
  return NULL;
}

gboolean
esp_task_refuse_size (GError **error)
{
  return esp_fail (error, ESP_ERROR_LIMIT,
                   _ ("this many trees of these heights would take more than 1 GiB, which is the limit"));
}

static gboolean
check_request (const EspTask *self, const EspRequest *request, GError **error)
{
  if (request->min_height < self->lowest || request->min_height > request->max_height
      || request->max_height > self->highest)
    return esp_fail (
        error, ESP_ERROR_USAGE,
        _ ("the heights of “%s” must lie between %u and %u, and the least must not be above the greatest"),
        self->name, self->lowest, self->highest);
  if (self->size_help == NULL && request->size != 0)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("“%s” has no size to choose"), self->name);
  if (request->size < self->least_size || request->size > self->greatest_size)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("the size of “%s” must be from %u to %u"), self->name,
                     self->least_size, self->greatest_size);

  /* A tree has at least as many nodes as levels. */
  const double least_nodes = request->count * (request->min_height + request->max_height + 0.0) / 2;
  return least_nodes * sizeof (EspNode) <= ESP_MAX_FILE_BYTES || esp_task_refuse_size (error);
}

static gboolean
renames (const EspTask *self, const EspRequest *request)
{
  return request->rename != 0 && self->letters != NULL;
}

/* Replaces each letter of @from in @term by the one at the same place of @to. */
static void
replace_letters (char *term, const char *from, const char *to)
{
  for (; *term != '\0'; term++)
    if (strchr (from, *term) != NULL)
      *term = to[strchr (from, *term) - from];
}

static EspDataset *
copy_with_letters (const EspTree *tree, const char *from, const char *to, GError **error)
{
  g_autofree char *term = esp_term_to_string (tree);

  replace_letters (term, from, to);
  return esp_term_parse (term, error);
}

char *
esp_task_solve (const EspTask *self, const EspRequest *request, const EspTree *tree)
{
  if (self->solve == NULL || !renames (self, request))
    return self->solve != NULL ? self->solve (tree, request->size) : NULL;

  g_autoptr (EspDataset) original = copy_with_letters (tree, self->new_letters, self->letters, NULL);
  if (original == NULL)
    return NULL;

  const EspTree question = esp_dataset_get_tree (original, 0);
  char *target = self->solve (&question, request->size);
  if (target != NULL && self->tree_targets)
    replace_letters (target, self->letters, self->new_letters);
  return target;
}

/* In these texts, only a symbol stands right before a bracket. */
char *
esp_task_describe (const EspTask *self, const EspRequest *request, const char *text)
{
  char *words = g_strdup (_ (text));

  for (char *at = words; renames (self, request) && *at != '\0'; at++)
    if (at[1] == '(' && strchr (self->letters, *at) != NULL)
      *at = self->new_letters[strchr (self->letters, *at) - self->letters];
  return words;
}

/* Returns: (transfer full): a data set of one tree, without its target. */
static EspDataset *
draw_tree (const EspTask *self, const EspRequest *request, GRand *random, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspDraw draw = { builder, random,
                         esp_random_between (random, request->min_height, request->max_height),
                         request->size };
  const gboolean made =
      self->grammar != NULL ? esp_grammar_grow (self->grammar, &draw, error) : self->make (&draw, error);

  if (!made || !esp_builder_end_tree (builder, NULL, error))
    return NULL;

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  return renames (self, request) ? copy_with_letters (&tree, self->letters, self->new_letters, error)
                                 : esp_builder_finish (builder);
}

/* Adds a tree that is not among those @seen, and has the @wanted target unless that is NULL. If these heights
 * have few such trees, it finally accepts any tree. */
static gboolean
add_tree (const EspTask *self, const EspRequest *request, GRand *random, const char *wanted, EspNames *seen,
          EspBuilder *builder, GError **error)
{
  for (guint tries = 1;; tries++)
    {
      g_autoptr (EspDataset) drawn = draw_tree (self, request, random, error);
      if (drawn == NULL)
        return FALSE;

      const EspTree tree = esp_dataset_get_tree (drawn, 0);
      g_autofree char *term = esp_term_to_string (&tree);
      if (tries < TRIES_FOR_A_NEW_TREE && esp_names_find (seen, term) != ESP_NONE)
        continue;

      g_autofree char *target = esp_task_solve (self, request, &tree);
      if (tries < TRIES_FOR_A_NEW_TREE && wanted != NULL && g_strcmp0 (target, wanted) != 0)
        continue;

      esp_names_add (seen, term);
      return esp_builder_push_subtree (builder, &tree, esp_tree_root (&tree), error)
             && esp_builder_end_tree (builder, target, error);
    }
}

static gboolean
add_trees (const EspTask *self, const EspRequest *request, GRand *random, EspBuilder *builder, GError **error)
{
  g_autoptr (EspNames) seen = esp_names_new ();

  for (guint i = 1; i <= request->count; i++)
    {
      const char *wanted = !self->balanced ? NULL : g_rand_boolean (random) ? "yes" : "no";

      if (!add_tree (self, request, random, wanted, seen, builder, error))
        return FALSE;

      /* Once the trees fill a sixteenth of the limit, they give a good enough estimate of the total size. */
      const double bytes = (double) esp_builder_peek (builder)->nodes->len * sizeof (EspNode);
      if (16 * bytes > ESP_MAX_FILE_BYTES && bytes / i * request->count > ESP_MAX_FILE_BYTES)
        return esp_task_refuse_size (error);
    }
  return TRUE;
}

EspDataset *
esp_task_generate (const EspTask *self, const EspRequest *request, GError **error)
{
  g_autoptr (GRand) random = esp_random_new (request->seed, ESP_STREAM_EXAMPLES, 0);
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  if (!check_request (self, request, error))
    return NULL;
  esp_builder_set_tree_targets (builder, self->tree_targets);
  if (self->make_all != NULL ? !self->make_all (builder, random, request, error)
                             : !add_trees (self, request, random, builder, error))
    return NULL;
  return esp_builder_finish (builder);
}
