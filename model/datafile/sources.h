/* The files that make one data set: a single file, several, or all that a folder holds. */
#pragma once

#include "base/progress.h"
#include "base/sync.h"
#include "datafile/source.h"

#define ESP_MAX_FILES 20000u

typedef struct
{
  EspShared shared;
  GPtrArray *files;       /* EspSource, in the order of their names */
  GPtrArray *passed_over; /* the names of licences, READMEs and the like */
} EspSources;

/* Takes @source. */
EspSources *esp_sources_new (EspSource *source);

/* Each of @paths, which end with NULL, is a file, a folder or "-". @progress: (nullable). */
EspSources *esp_sources_load (const char *const *paths, const char *encoding, EspProgress *progress,
                              GError **error);

EspSources *esp_sources_ref (const EspSources *self);
void esp_sources_unref (EspSources *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSources, esp_sources_unref)
