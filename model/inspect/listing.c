/* Lists the trees of all files, and asks a network about them. */
#include "inspect/listing.h"

#include <math.h>

#include "base/text.h"
#include "train/predict.h"

#define WRONG_ONE_IN 10

static void
list_file (EspListing *self, EspSet source)
{
  const EspDataset *dataset = self->data.sets[source];

  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);
      const guint root = esp_tree_root (&tree);
      EspEntry *entry = &self->entries[self->starts[source] + i];

      *entry = (EspEntry){ source,
                           i,
                           source,
                           .height = tree.nodes[root].height,
                           .size = tree.n_nodes,
                           .target = esp_tree_get_target (&tree, root),
                           .number = NAN,
                           .error = NAN };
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

void
esp_listing_set_answer (EspListing *self, EspEntry *entry, const EspPrediction *prediction)
{
  entry->answer = prediction->text != NULL ? g_string_chunk_insert (self->answers, prediction->text) : NULL;
  entry->number = prediction->number;
  entry->error = prediction->error;
  entry->wrong = !isnan (prediction->error) && !prediction->right;
}

static int
compare_falling (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a < *(const double *) b) - (*(const double *) a > *(const double *) b);
}

/* Nearly every number is a little off, so only those with the largest errors count as wrong. */
void
esp_listing_finish_answers (EspListing *self)
{
  g_autoptr (GArray) errors = g_array_new (FALSE, FALSE, sizeof (double));
  EspSpreadSums targets = { 0 };

  self->answered = TRUE;
  self->unit = 1;
  if (!self->target->has_scale)
    return;
  for (const EspEntry *entry = self->entries; entry < self->entries + self->count; entry++)
    if (!isnan (entry->error))
      {
        g_array_append_vals (errors, &(double){ fabs (entry->error) }, 1);
        esp_spread_sums_add (&targets, entry->wanted);
      }
  g_array_sort (errors, compare_falling);

  const guint n_wrong = (errors->len + WRONG_ONE_IN - 1) / WRONG_ONE_IN;
  self->tolerance = n_wrong < errors->len ? g_array_index (errors, double, n_wrong) : INFINITY;
  self->unit = ESP_VALUE_TOLERANCE * esp_spread_sums_get_scaling (&targets).scale;
  for (EspEntry *entry = self->entries; entry < self->entries + self->count; entry++)
    entry->wrong = fabs (entry->error) > self->tolerance;
}

typedef struct
{
  EspListing *listing;
  EspEntry *entries;
} Answering;

static void
take_answer (const EspPrediction *prediction, gpointer data)
{
  const Answering *self = data;

  esp_listing_set_answer (self->listing, &self->entries[prediction->index], prediction);
}

static gboolean
ask (EspListing *self, const EspProblem *problem, const EspWeights *weights, EspProgress *progress,
     GError **error)
{
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL
        && !esp_predict (problem, weights, problem->sets[set], FALSE, take_answer,
                         &(Answering){ self, get_entries (self, set) }, progress, error))
      return FALSE;
  esp_listing_finish_answers (self);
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

  /* A decoded tree is shown as a term, so the original beside it is shown as a term too. */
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
