/* Generators of example data. The same task, request and seed give the same trees. */
#pragma once

#include "base/random.h"
#include "tree/builder.h"

typedef struct
{
  guint count, min_height, max_height, seed;
  guint size; /* the task's own number, such as a modulus; see its size_help */
} EspRequest;

typedef struct
{
  const char *name;
  const char *title, *summary; /* untranslated */
  const char *size_help;       /* (nullable) untranslated */
  EspRequest defaults;
  guint lowest, highest; /* the heights that it can make */
  gboolean tree_targets;

  /* Pushes one tree of exactly @height. Returns: (transfer full): its target, or NULL with @error set. */
  char *(*make) (EspBuilder *builder, GRand *random, guint height, guint size, GError **error);
} EspTask;

/* Ends with NULL. */
extern const EspTask *const esp_tasks[];

/* Returns: (nullable): a usage error lists the tasks. */
const EspTask *esp_task_find (const char *name, GError **error);

/* Heights are drawn evenly, and no tree comes twice while the heights have new ones to offer. */
EspDataset *esp_task_generate (const EspTask *self, const EspRequest *request, GError **error);
