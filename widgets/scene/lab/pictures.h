/* The table of the Lab's pictures, by the names that --view, lessons and the project file know. */
#pragma once

#include "lab/bench.h"
#include "scene/core/figure.h"

typedef struct
{
  const EspBench *bench;
  const char *name;
  const char *title, *help; /* untranslated */

  /* A worker may call it. Once @progress, which is (nullable), is cancelled, the figure may lack parts. */
  EspFigure *(*build) (const EspOutcome *outcome, const EspProgress *progress);

  /* (nullable): FALSE for an outcome of which it has nothing to show. */
  gboolean (*applies) (const EspOutcome *outcome);

  /* (nullable): changes @settings as a click on @ref asks. FALSE if it asks for nothing. */
  gboolean (*activate) (const EspOutcome *outcome, EspRef ref, EspSettings *settings);
  const char *invitation; /* untranslated: says so in the window */
} EspPicture;

/* Ends with a NULL name. */
extern const EspPicture esp_pictures[];

gboolean esp_picture_applies (const EspPicture *self, const EspOutcome *outcome);

/* With @name NULL, the first that applies. Returns: (nullable): a usage error lists those that apply. */
const EspPicture *esp_picture_find (const EspOutcome *outcome, const char *name, GError **error);

/* Returns: (transfer full): the names of the bench's pictures with @separator between; of those that apply
 * to @outcome, unless that is NULL. */
char *esp_picture_list (const EspBench *bench, const EspOutcome *outcome, const char *separator);
