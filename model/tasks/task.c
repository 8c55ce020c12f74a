#include "tasks/task.h"

#include <glib/gi18n.h>

#include "formats/term.h"

#define TRIES_FOR_A_NEW_TREE 30

#define TASKS(X) X (boolean)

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
  esp_fail (error, ESP_ERROR_USAGE, _("there is no task “%s”; the tasks are %s"), name, names->str);
  return NULL;
}

static EspDataset *
make_one (const EspTask *self, const EspRequest *request, GRand *random, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autofree char *target =
      self->make (builder, random, esp_random_between (random, request->min_height, request->max_height),
                  request->size, error);

  return target != NULL && esp_builder_end_tree (builder, target, error) ? esp_builder_finish (builder)
                                                                         : NULL;
}

EspDataset *
esp_task_generate (const EspTask *self, const EspRequest *request, GError **error)
{
  g_autoptr (GRand) random = esp_random_new (request->seed, ESP_STREAM_EXAMPLES, 0);
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (EspNames) seen = esp_names_new ();

  if (request->min_height < self->lowest || request->min_height > request->max_height
      || request->max_height > self->highest)
    {
      esp_fail (error, ESP_ERROR_USAGE,
                _("the heights of “%s” must rise from at least %u to at most %u"), self->name, self->lowest,
                   self->highest);
      return NULL;
    }

  esp_builder_set_tree_targets (builder, self->tree_targets);
  for (guint tries = 0; esp_builder_peek (builder)->n_trees < request->count;)
    {
      g_autoptr (EspDataset) made = make_one (self, request, random, error);
      if (made == NULL)
        return NULL;

      const EspTree tree = esp_dataset_get_tree (made, 0);
      g_autofree char *term = esp_term_to_string (&tree);
      if (esp_names_find (seen, term) != ESP_NONE && ++tries < TRIES_FOR_A_NEW_TREE)
        continue;

      tries = 0;
      esp_names_add (seen, term);
      if (!esp_builder_push_subtree (builder, &tree, esp_tree_root (&tree), error)
          || !esp_builder_end_tree (builder, NULL, error))
        return NULL;
      if (esp_builder_peek (builder)->nodes->len * sizeof (EspNode) > ESP_MAX_FILE_BYTES)
        {
          esp_fail (error, ESP_ERROR_LIMIT,
                    _("so many trees of these heights would take more than 1 GiB, which is the limit"));
          return NULL;
        }
    }
  return esp_builder_finish (builder);
}
