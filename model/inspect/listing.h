/* All of a project's trees as the rows of one table, with a network's answers beside them. Immutable. */
#pragma once

#include "base/progress.h"
#include "inspect/spelling.h"
#include "train/predict.h"
#include "train/problem.h"

typedef struct
{
  EspSet source; /* whose file it comes from */
  guint index;   /* in that file */
  EspSet set;    /* what it is used for */
  guint fold;    /* in a cross-validation, from 1; otherwise 0 */
  guint height, size;
  gboolean wrong;
  const char *target, *answer; /* (nullable) */
  double wanted;               /* the target if that is a number, else NAN */
  double number, error;        /* as in EspPrediction; NAN without an answer */
} EspEntry;

typedef struct
{
  EspShared shared;
  EspData data;
  gboolean answered; /* a network has been asked */
  const EspTarget *target;
  EspSpelling spelling;
  double tolerance;  /* a larger error counts as wrong; a tenth of the errors are larger */
  double unit;       /* the finest difference between numbers that is worth showing */
  EspEntry *entries; /* file after file */
  guint count;
  guint starts[ESP_N_SETS]; /* where each file's entries begin */
  guint counts[ESP_N_SETS]; /* by use */
  GStringChunk *answers;
} EspListing;

/* @problem: (nullable): says what is held out. @weights: (nullable): of its network, which is asked
 * about every tree. Fails only if @progress is cancelled. */
EspListing *esp_listing_new (const EspData *data, const EspProblem *problem, const EspWeights *weights,
                             EspProgress *progress, GError **error);

/* For a listing that is not shared yet: call the first for each answer, and then the second. */
void esp_listing_set_answer (EspListing *self, EspEntry *entry, const EspPrediction *prediction);
void esp_listing_finish_answers (EspListing *self);

EspListing *esp_listing_ref (const EspListing *self);
void esp_listing_unref (EspListing *self);

/* The tree as the user has it, before any binarising. */
EspTree esp_listing_get_tree (const EspListing *self, const EspEntry *entry);

/* @set: ESP_N_SETS stands for all. */
static inline gboolean
esp_entry_is_in (const EspEntry *self, EspSet set)
{
  return set == ESP_N_SETS || self->set == set;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspListing, esp_listing_unref)
