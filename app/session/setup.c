/* Parses and checks a setup, and generates its project. */
#include "session/setup.h"

#include <glib/gi18n.h>

#include "session/view-keys.h"
#include "tasks/task.h"
#include "train/catalogue.h"

static const struct
{
  const char *key;
  glong offset;
} request_keys[] = {
  { "count", G_STRUCT_OFFSET (EspRequest, count) },
  { "min-height", G_STRUCT_OFFSET (EspRequest, min_height) },
  { "max-height", G_STRUCT_OFFSET (EspRequest, max_height) },
  { "seed", G_STRUCT_OFFSET (EspRequest, seed) },
  { "size", G_STRUCT_OFFSET (EspRequest, size) },
  { "rename", G_STRUCT_OFFSET (EspRequest, rename) },
};

gboolean
esp_setup_read_pairs (const char *line, EspSettings *settings, GError **error)
{
  g_auto (GStrv) words = NULL;

  if (line == NULL || line[strspn (line, " \t")] == '\0')
    return TRUE;
  if (!g_shell_parse_argv (line, NULL, &words, error))
    return FALSE;
  for (char **word = words; *word != NULL; word++)
    {
      char *sign = strchr (*word, '=');

      if (sign == NULL || sign == *word)
        return esp_fail (error, ESP_ERROR_INPUT, _ ("“%s” is not of the form key=value"), *word);
      *sign = '\0';
      esp_settings_set (settings, *word, sign[1] != '\0' ? sign + 1 : NULL);
    }
  return TRUE;
}

static gboolean
read_option (EspRequest *request, const char *key, const char *value, GError **error)
{
  guint64 number;

  for (gsize i = 0; i < G_N_ELEMENTS (request_keys); i++)
    if (g_str_equal (key, request_keys[i].key))
      {
        const gboolean is_count = g_str_equal (key, "count");

        if (!g_ascii_string_to_unsigned (value, 10, is_count ? 1 : 0, is_count ? ESP_MAX_REQUEST : G_MAXUINT,
                                         &number, error))
          return FALSE;
        G_STRUCT_MEMBER (guint, request, request_keys[i].offset) = (guint) number;
        return TRUE;
      }
  return esp_fail (
      error, ESP_ERROR_INPUT,
      _ ("a task has no option “%s”; it has count, min-height, max-height, seed, size and rename"), key);
}

static const EspTask *
read_task (const char *line, EspRequest *request, GError **error)
{
  g_autofree char *name = g_strndup (line, strcspn (line, " \t"));
  g_autoptr (EspSettings) options = esp_settings_new ();
  const EspTask *task = esp_task_find (name, error);

  if (task == NULL || !esp_setup_read_pairs (line + strlen (name), options, error))
    return NULL;
  *request = task->defaults;

  g_autofree const char **keys = esp_settings_list_keys (options);
  for (const char **key = keys; *key != NULL; key++)
    if (!read_option (request, *key, esp_settings_get (options, *key), error))
      return NULL;
  return task;
}

static gboolean
check_keys (const EspSettings *chosen, GError **error)
{
  g_autofree const char **keys = esp_settings_list_keys (chosen);

  for (const char **key = keys; *key != NULL; key++)
    if (esp_catalogue_find (NULL, *key) == NULL)
      return esp_fail (error, ESP_ERROR_INPUT, _ ("there is no setting “%s”"), *key);
  return TRUE;
}

static gboolean
check_values (const EspSettings *chosen, GError **error)
{
  g_autofree const char **keys = esp_settings_list_keys (chosen);

  for (const char **key = keys; *key != NULL; key++)
    {
      const EspSetting *setting = esp_catalogue_find (chosen, *key);
      g_autofree char *value =
          setting != NULL ? esp_setting_check (setting, esp_settings_get (chosen, *key), error) : NULL;

      if (setting != NULL && value == NULL)
        return FALSE;
    }
  return TRUE;
}

gboolean
esp_setup_check (const EspSetup *self, GError **error)
{
  g_autoptr (EspProject) project = esp_project_new ();
  EspRequest request;

  return (self->task == NULL || read_task (self->task, &request, error) != NULL)
         && esp_setup_read_pairs (self->settings, project->chosen, error)
         && check_keys (project->chosen, error) && check_values (project->chosen, error)
         && esp_setup_read_pairs (self->show, project->view, error)
         && esp_view_keys_check (project->view, error);
}

/* Finds the first tree that is large enough to be interesting, and small enough to read. */
static guint
find_handy_tree (const EspDataset *trees)
{
  for (guint i = 0; i < trees->n_trees; i++)
    if (esp_dataset_get_tree (trees, i).n_nodes >= 5 && esp_dataset_get_tree (trees, i).n_nodes <= 12)
      return i;
  return 0;
}

EspProject *
esp_setup_make_project (const EspSetup *self, GError **error)
{
  g_autoptr (EspProject) project = esp_project_new ();
  EspRequest request;
  const EspTask *task = read_task (self->task, &request, error);

  if (task == NULL || !esp_setup_read_pairs (self->settings, project->chosen, error)
      || !check_keys (project->chosen, error) || !esp_setup_read_pairs (self->show, project->view, error))
    return NULL;
  project->data.sets[ESP_TRAIN] = esp_task_generate (task, &request, error);
  project->data.names[ESP_TRAIN] = g_strdup (task->name);
  if (project->data.sets[ESP_TRAIN] == NULL)
    return NULL;
  esp_settings_set (project->view, "task", self->task);
  esp_settings_suggest_number (project->view, "index", find_handy_tree (project->data.sets[ESP_TRAIN]) + 1);
  return g_steal_pointer (&project);
}

/* Describes how a node is used: its symbol, its numbers of values and children, and its place under its
 * parent's symbol. A task can solve only trees whose nodes are used as in its own. */
static char *
describe_use (const EspTree *tree, guint node)
{
  const EspNode *self = &tree->nodes[node];
  guint n_children = 0;

  for (guint child = esp_tree_last_child (tree, node); child != ESP_NONE;
       child = esp_tree_previous_sibling (tree, child))
    n_children++;
  return g_strdup_printf ("%u %u %u %u %s\n%s", self->n_values, n_children, esp_tree_get_arity (tree, node),
                          self->parent != ESP_NONE ? self->slot + 1 : 0, esp_tree_get_symbol (tree, node),
                          self->parent != ESP_NONE ? esp_tree_get_symbol (tree, self->parent) : "");
}

static gboolean
is_built_like (const EspTree *tree, const EspDataset *made)
{
  g_autoptr (GHashTable) unseen = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  for (guint node = 0; node < tree->n_nodes; node++)
    g_hash_table_add (unseen, describe_use (tree, node));
  for (guint i = 0; i < MIN (made->n_trees, 1000) && g_hash_table_size (unseen) > 0; i++)
    {
      const EspTree other = esp_dataset_get_tree (made, i);

      for (guint node = 0; node < other.n_nodes; node++)
        {
          g_autofree char *use = describe_use (&other, node);

          g_hash_table_remove (unseen, use);
        }
    }
  return g_hash_table_size (unseen) == 0;
}

char *
esp_setup_solve (const char *task, const EspDataset *made, const EspTree *tree)
{
  EspRequest request;
  const EspTask *found = task != NULL ? read_task (task, &request, NULL) : NULL;

  if (found == NULL || found->solve == NULL || request.size < found->least_size
      || request.size > found->greatest_size || !is_built_like (tree, made))
    return NULL;
  return esp_task_solve (found, &request, tree);
}

char *
esp_setup_write_generate_command (const char *task)
{
  EspRequest request;
  const EspTask *found = task != NULL ? read_task (task, &request, NULL) : NULL;

  if (found == NULL)
    return NULL;

  GString *line = g_string_new ("espalier generate ");
  g_string_append (line, found->name);
  for (gsize i = 0; i < G_N_ELEMENTS (request_keys); i++)
    {
      const guint value = G_STRUCT_MEMBER (guint, &request, request_keys[i].offset);

      if (value != G_STRUCT_MEMBER (guint, &found->defaults, request_keys[i].offset))
        g_string_append_printf (line, " --%s %u", request_keys[i].key, value);
    }
  return g_string_free (line, FALSE);
}

gboolean
esp_setup_pairs_equal (const EspSettings *a, const EspSettings *b)
{
  g_autofree const char **keys = esp_settings_list_keys (a), **others = esp_settings_list_keys (b);

  for (const char **key = keys; *key != NULL; key++)
    if (!esp_settings_is (b, *key, esp_settings_get (a, *key)))
      return FALSE;
  return g_strv_equal (keys, others);
}
