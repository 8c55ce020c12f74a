/* A run in a project file. Its network is built again from the data and the stored settings, and must then
 * fit the stored split, schema and tensors. */
#include "project/project-parts.h"

#include <glib/gi18n.h>
#include <string.h>

#include "train/catalogue.h"
#include "train/optimizer.h"

/* One flat block of a snapshot, which is a folder with an array for each tensor. */
typedef struct
{
  char folder[64];
  gboolean trained_only;
  glong member; /* where a snapshot points to it */
} Block;

#define MAX_BLOCKS 5

/* The folder "weights" always holds those that predict. The others get their own names. */
static guint
list_blocks (Block blocks[MAX_BLOCKS], const char *folder, const EspSettings *settings, gboolean has_best,
             gboolean has_average)
{
  const char *const *moments =
      esp_optimizer_get_moment_names (esp_settings_get_choice (settings, &esp_setting_optimizer));
  guint n = 0;

  if (has_best)
    {
      blocks[n] = (Block){ .member = G_STRUCT_OFFSET (EspSnapshot, best) };
      g_snprintf (blocks[n++].folder, sizeof blocks->folder, "%s/weights", folder);
    }
  if (has_average)
    {
      blocks[n] = (Block){ .member = G_STRUCT_OFFSET (EspSnapshot, average) };
      g_snprintf (blocks[n++].folder, sizeof blocks->folder, "%s/%s", folder,
                  has_best ? "average" : "weights");
    }
  blocks[n] = (Block){ .member = G_STRUCT_OFFSET (EspSnapshot, weights) };
  g_snprintf (blocks[n++].folder, sizeof blocks->folder, "%s/%s", folder,
              has_best || has_average ? "last" : "weights");
  for (guint i = 0; moments[i] != NULL; i++)
    {
      blocks[n] = (Block){ .trained_only = TRUE, .member = G_STRUCT_OFFSET (EspSnapshot, moments[i]) };
      g_snprintf (blocks[n++].folder, sizeof blocks->folder, "%s/optimizer/%s", folder, moments[i]);
    }
  return n;
}

static gboolean
holds (const Block *block, const EspTensor *tensor)
{
  return !block->trained_only || tensor->owner != ESP_OWNER_NOBODY;
}

static float *
values_in (const EspSnapshot *run, const Block *block, const EspTensor *tensor)
{
  return G_STRUCT_MEMBER (EspWeights *, run, block->member)->values + tensor->offset;
}

/* Returns: (transfer full): the EspSet of each tree of the first data set. */
static guint *
list_split (const EspProblem *problem)
{
  guint *split = g_new0 (guint, problem->data.sets[ESP_TRAIN]->n_trees);

  for (guint set = ESP_VALID; set < ESP_N_SETS; set++)
    if (problem->data.sets[set] == NULL && problem->sets[set] != NULL)
      for (guint i = 0; i < problem->sets[set]->count; i++)
        split[problem->sets[set]->indices[i]] = set;
  return split;
}

static json_t *
list_tensors (const EspNet *net)
{
  json_t *shapes = json_object ();

  for (guint i = 0; i < net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (net, i);

      json_object_set_new (shapes, tensor->name,
                           json_pack ("[II]", (json_int_t) tensor->rows, (json_int_t) tensor->columns));
    }
  return shapes;
}

json_t *
esp_project_write_run (const EspSnapshot *run, EspArchiveWriter *writer, const char *folder)
{
  const EspNet *net = run->problem->net;
  g_autofree guint *split = list_split (run->problem);
  Block blocks[MAX_BLOCKS];
  const gboolean has_average = esp_snapshot_get_latest_weights (run) != run->weights;
  const guint n_blocks = list_blocks (blocks, folder, run->settings, run->best != NULL, has_average);

  esp_npy_write (&(EspNpy){ ESP_NPY_INT32, run->problem->data.sets[ESP_TRAIN]->n_trees, 0, split }, writer,
                 folder, "split");
  for (const Block *block = blocks; block < blocks + n_blocks; block++)
    for (guint i = 0; i < net->tensors->len; i++)
      {
        const EspTensor *tensor = esp_net_get_tensor (net, i);
        const EspNpy array = { ESP_NPY_FLOAT32, tensor->rows, tensor->columns,
                               values_in (run, block, tensor) };

        if (holds (block, tensor))
          esp_npy_write (&array, writer, block->folder, tensor->name);
      }

  json_t *json = json_pack ("{so so so so}", "settings", esp_manifest_from_settings (run->settings), "schema",
                            esp_project_write_schema (&net->schema), "tensors", list_tensors (net),
                            "best_epoch", run->best != NULL ? json_integer (run->best_epoch) : json_null ());
  if (has_average)
    json_object_set_new (json, "averaged", json_true ());
  esp_project_write_history (run, json);
  return json;
}

/* If the file lacks a setting, it was saved before that setting existed. The setting then takes its fallback,
 * which is how the program behaved at that time. It never takes a value that is suggested from the data. */
static gboolean
complete_settings (EspSettings *settings, GError **error)
{
  g_autofree const char **keys = esp_settings_list_keys (settings);
  g_autoptr (GPtrArray) known = esp_catalogue_list (settings);

  if (esp_settings_get (settings, "model") == NULL)
    return esp_manifest_refuse ("model", error);
  for (const char **key = keys; *key != NULL; key++)
    if (esp_catalogue_find (NULL, *key) == NULL)
      return esp_fail (error, ESP_ERROR_INPUT,
                       _ ("its run has the setting “%s”, which needs a newer version of Espalier"), *key);
  for (guint i = 0; i < known->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (known, i);

      esp_settings_suggest (settings, setting->key, setting->fallback);
    }
  return TRUE;
}

static EspProblem *
rebuild_problem (const json_t *json, const EspData *data, GError **error)
{
  g_autoptr (EspSettings) settings = esp_settings_new ();
  g_autoptr (GError) failure = NULL;

  if (!esp_manifest_get_settings (json, "settings", settings, error) || !complete_settings (settings, error))
    return NULL;

  EspProblem *problem = esp_problem_new (data, settings, &failure);
  if (problem == NULL)
    esp_fail (error, ESP_ERROR_DAMAGED, _ ("its network cannot be built: %s"), failure->message);
  return problem;
}

static gboolean
check_problem (const EspProblem *problem, const json_t *json, const EspArchive *archive, const char *folder,
               GError **error)
{
  g_autoptr (json_t) tensors = list_tensors (problem->net);
  g_autofree guint *split = list_split (problem);
  EspNpy stored = { ESP_NPY_INT32, problem->data.sets[ESP_TRAIN]->n_trees };

  if (!esp_npy_read (&stored, archive, folder, "split", error))
    return FALSE;
  if (memcmp (stored.data, split, stored.rows * sizeof *split) != 0)
    return esp_fail (error, ESP_ERROR_DAMAGED,
                     _ ("the trees that its run held out do not match its settings"));
  if (!json_equal (json_object_get (json, "tensors"), tensors))
    return esp_fail (error, ESP_ERROR_DAMAGED, _ ("its tensors do not match its settings"));
  return esp_project_check_schema (json_object_get (json, "schema"), &problem->net->schema, error);
}

/* @run: (nullable): without it, the arrays are only checked. */
static gboolean
read_blocks (EspSnapshot *run, const EspNet *net, const Block *blocks, guint n_blocks,
             const EspArchive *archive, GError **error)
{
  for (const Block *block = blocks; block < blocks + n_blocks; block++)
    for (guint i = 0; i < net->tensors->len; i++)
      {
        const EspTensor *tensor = esp_net_get_tensor (net, i);
        EspNpy array = { ESP_NPY_FLOAT32, tensor->rows, tensor->columns };

        if (!holds (block, tensor))
          continue;
        if (!esp_npy_read (&array, archive, block->folder, tensor->name, error))
          return FALSE;
        if (run != NULL)
          memcpy (values_in (run, block, tensor), array.data, array.rows * array.columns * sizeof (float));
      }
  return TRUE;
}

EspSnapshot *
esp_project_read_run (const json_t *json, const EspArchive *archive, const char *folder, const EspData *data,
                      GError **error)
{
  g_autoptr (EspProblem) problem = rebuild_problem (json, data, error);
  const gboolean has_best = !json_is_null (json_object_get (json, "best_epoch"));
  const gboolean has_average = json_is_true (json_object_get (json, "averaged"));
  Block blocks[MAX_BLOCKS];

  if (problem == NULL || !check_problem (problem, json, archive, folder, error))
    return NULL;

  const guint n_blocks = list_blocks (blocks, folder, problem->settings, has_best, has_average);
  if (!read_blocks (NULL, problem->net, blocks, n_blocks, archive, error))
    return NULL;

  g_autoptr (EspSnapshot) run = esp_snapshot_new (problem);
  if (has_best)
    run->best = esp_weights_new (problem->net->n_weights);
  if (has_average)
    run->average = esp_weights_new (problem->net->n_weights);
  if (!esp_project_read_history (run, json, error)
      || (has_best && !esp_manifest_get_whole (json, "best_epoch", run->epoch, &run->best_epoch, error))
      || !read_blocks (run, problem->net, blocks, n_blocks, archive, error))
    return NULL;
  return g_steal_pointer (&run);
}
