/* Who takes part in a comparison: an entrant for each value of one setting, and a run for each of its seeds.
 * Immutable. */
#pragma once

#include "learn/settings.h"

/* As many as the palette can tell apart. */
#define ESP_MAX_ENTRANTS 8
#define ESP_MAX_SEEDS 10

typedef struct
{
  EspShared shared;
  guint n_entrants, n_seeds;
  GPtrArray *names;  /* of the entrants, for people */
  GPtrArray *chosen; /* EspSettings of each run: first every entrant's first seed, then its second */
} EspLineup;

typedef struct
{
  const char *key;    /* the setting that varies */
  const char *values; /* a list of its values as people type one; NULL for esp_lineup_suggest() */
  guint n_seeds;      /* counted on from the setting "seed"; 1 where that is what varies */
  guint epochs;       /* for all runs; 0 leaves each its own */
} EspLineupRequest;

/* Each entrant changes what the user has @chosen for @data. Another model keeps only the split and the seed,
 * and starts from its own defaults. */
EspLineup *esp_lineup_new (const EspLineupRequest *request, const EspSettings *chosen, const EspDataset *data,
                           GError **error);

/* For a reader to fill in. */
EspLineup *esp_lineup_new_empty (void);
EspLineup *esp_lineup_ref (const EspLineup *self);
void esp_lineup_unref (EspLineup *self);

/* For both, @settings has a value for every setting.
 * Returns: (transfer container): the EspSetting that can vary, the model first. */
GPtrArray *esp_lineup_list_variables (const EspSettings *settings, const EspDataset *data);

/* Returns: (transfer full): values of @setting that are worth comparing, with spaces between. */
char *esp_lineup_suggest (const EspSetting *setting, const EspSettings *settings, const EspDataset *data);

/* TRUE if both put the same trees and targets into each set. */
gboolean esp_lineup_has_split (const EspLineup *self, const EspSettings *chosen);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLineup, esp_lineup_unref)
