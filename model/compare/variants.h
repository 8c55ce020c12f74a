/* What a comparison trains: a variant for each value of one setting, and a run for each of its seeds or
 * folds. Immutable. */
#pragma once

#include "net/settings.h"

/* As many as the palette can tell apart. */
#define ESP_MAX_VARIANTS 8
#define ESP_MAX_SEEDS 10

typedef struct
{
  EspShared shared;
  guint n_variants;
  guint n_seeds;     /* or folds, in a cross-validation */
  GPtrArray *names;  /* of the variants, for people */
  GPtrArray *chosen; /* EspSettings of each run: first every variant's first seed, then its second */
} EspVariants;

typedef struct
{
  const char *key;    /* the setting that varies */
  const char *values; /* a list of its values as people type one; NULL for esp_variants_suggest() */
  guint n_seeds;      /* counted on from the setting "seed"; 1 where that is what varies */
  guint epochs;       /* for all runs; 0 leaves it to @own_budgets */
  gboolean
      own_budgets; /* other models take their own epochs, batch and patience, not those that are chosen now */
  guint n_folds;   /* above 1, each variant has a run for each fold, and only one seed */
} EspVariantsRequest;

/* Each variant changes what the user has @chosen for @data. Another model keeps only the split, the seed and
 * the budget, and starts from its own defaults. */
EspVariants *esp_variants_new (const EspVariantsRequest *request, const EspSettings *chosen,
                               const EspDataset *data, GError **error);

/* For a reader to fill in. */
EspVariants *esp_variants_new_empty (void);
EspVariants *esp_variants_ref (const EspVariants *self);
void esp_variants_unref (EspVariants *self);

/* For both, @settings has a value for every setting.
 * Returns: (transfer container): the EspSetting that can vary, the model first. */
GPtrArray *esp_variants_list_variables (const EspSettings *settings, const EspDataset *data);

/* Returns: (transfer full): values of @setting that are worth comparing, with spaces between. */
char *esp_variants_suggest (const EspSetting *setting, const EspSettings *settings, const EspDataset *data);

/* TRUE if each variant's runs are the folds of a cross-validation. */
gboolean esp_variants_has_folds (const EspVariants *self);

/* TRUE if both put the same trees and targets into each set. */
gboolean esp_variants_has_split (const EspVariants *self, const EspSettings *chosen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspVariants, esp_variants_unref)
