#include "inspect/listing.h"

#include <math.h>

#include "base/text.h"
#include "train/predict.h"

static void
list_file (EspListing *self, EspSet source)
{
  const EspDataset *dataset = self->data.sets[source];

  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);
      const guint root = esp_tree_root (&tree);
      EspEntry *entry = &self->entries[self->starts[source] + i];

      *entry = (EspEntry){ source,        i,
                           source,        tree.nodes[root].height,
                           tree.n_nodes,  .target = esp_tree_get_target (&tree, root),
                           .number = NAN, .error = NAN };
      if (entry->target == NULL || !esp_parse_number (entry->target, &entry->wanted))
        entry->wanted = NAN;
    }
}

/* The entries that a set's indices count in: those of its own file, or else of the training file. */
static EspEntry *
get_entries (const EspListing *self, EspSet set)
{
  return self->entries + self->starts[self->data.sets[set] != NULL ? set : ESP_TRAIN];
}

typedef struct
{
  EspEntry *entries;
  GStringChunk *answers;
} Answering;

static void
take_answer (const EspPrediction *prediction, gpointer data)
{
  const Answering *self = data;
  EspEntry *entry = &self->entries[prediction->index];

  entry->answer = prediction->text != NULL ? g_string_chunk_insert (self->answers, prediction->text) : NULL;
  entry->number = prediction->number;
  entry->error = prediction->error;
  entry->wrong = !isnan (prediction->error) && !prediction->right;
}

static gboolean
ask (EspListing *self, const EspProblem *problem, const EspWeights *weights, EspProgress *progress,
     GError **error)
{
  self->answered = TRUE;
  self->tolerance = ESP_VALUE_TOLERANCE * problem->net->schema.scaling.scale;
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL
        && !esp_predict (problem, weights, problem->sets[set], FALSE, take_answer,
                         &(Answering){ get_entries (self, set), self->answers }, progress, error))
      return FALSE;
  return TRUE;
}

EspListing *
esp_listing_new (const EspData *data, const EspProblem *problem, const EspWeights *weights,
                 EspProgress *progress, GError **error)
{
  g_autoptr (EspListing) self = g_new0 (EspListing, 1);

  esp_data_copy (&self->data, data);
  self->answers = g_string_chunk_new (1 << 12);
  self->target = problem != NULL ? problem->net->schema.target : esp_target_of (data->sets[ESP_TRAIN], NULL);
  self->kind = self->target->has_head + 2 * self->target->has_trees + self->target->has_scale;

  /* Beside a decoded tree, which is a term, the original is one too. */
  if (esp_target_is_direct (self->target))
    self->spelling = esp_spelling_choose (data->sets[ESP_TRAIN]);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    {
      self->starts[set] = self->count;
      self->count += data->sets[set] != NULL ? data->sets[set]->n_trees : 0;
    }
  self->entries = g_new0 (EspEntry, self->count);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (data->sets[set] != NULL)
      list_file (self, set);

  for (EspSet set = 0; problem != NULL && set < ESP_N_SETS; set++)
    for (guint i = 0; problem->sets[set] != NULL && i < problem->sets[set]->count; i++)
      get_entries (self, set)[problem->sets[set]->indices[i]].set = set;
  for (guint i = 0; i < self->count; i++)
    self->counts[self->entries[i].set]++;

  return weights == NULL || ask (self, problem, weights, progress, error) ? g_steal_pointer (&self) : NULL;
}

EspListing *
esp_listing_ref (const EspListing *self)
{
  return esp_shared_acquire (self);
}

void
esp_listing_unref (EspListing *self)
{
  if (!esp_shared_release (self))
    return;
  esp_data_clear (&self->data);

  g_string_chunk_free (self->answers);
  g_free (self->entries);
  g_free (self);
}

EspTree
esp_listing_get_tree (const EspListing *self, const EspEntry *entry)
{
  return esp_dataset_get_tree (self->data.sets[entry->source], entry->index);
}
