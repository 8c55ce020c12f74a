/* Copies the answers for one target into a listing. */
#include "compare/held-out.h"

EspListing *
esp_folds_list (const EspFolds *folds, guint target)
{
  const EspPredictions *predictions = folds->predictions;
  const guint column = MIN (target, predictions->n_targets - 1);
  g_autoptr (EspDataset) trees = esp_dataset_select_target (predictions->trees, column);
  EspListing *listing = esp_listing_new (&(EspData){ .sets = { trees } }, NULL, NULL, NULL, NULL);

  listing->target = predictions->kinds[column];
  listing->counts[ESP_TRAIN] = 0;
  listing->counts[ESP_TEST] = listing->count;
  for (guint tree = 0; tree < listing->count; tree++)
    {
      const EspPredicted *answer = esp_predictions_get (predictions, tree, column);

      listing->entries[tree].set = ESP_TEST;
      listing->entries[tree].fold = predictions->folds[tree];
      esp_listing_set_answer (
          listing, &listing->entries[tree],
          &(EspPrediction){ tree, answer->text, answer->number, answer->error, answer->right });
    }
  esp_listing_finish_answers (listing);
  return listing;
}
