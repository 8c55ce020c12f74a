/* A run, a cross-validation or a comparison in the form that a project file holds. It needs far less memory
 * than a network that is built, and costs nothing when a project is opened. Immutable. */
#pragma once

#include "project/project-parts.h"

struct EspPacked
{
  EspShared shared;
  char *json;
  EspArchive *arrays;
  gsize n_bytes;
};

/* Takes over @arrays. */
EspPacked *esp_packed_new (const json_t *json, EspArchive *arrays);

EspPacked *esp_pack_run (const EspSnapshot *run);
EspPacked *esp_pack_folds (const EspFolds *folds);
EspPacked *esp_pack_comparison (const EspComparison *comparison);

/* Each fails if it does not fit @data. */
EspSnapshot *esp_unpack_run (const EspPacked *self, const EspData *data, GError **error);
EspFolds *esp_unpack_folds (const EspPacked *self, const EspData *data, GError **error);
EspComparison *esp_unpack_comparison (const EspPacked *self, const EspData *data, GError **error);

/* Both take NULL. */
EspPacked *esp_packed_ref (const EspPacked *self);
void esp_packed_unref (EspPacked *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspPacked, esp_packed_unref)
