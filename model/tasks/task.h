/* Generators of example data. The same task, request and seed give the same trees. */
#pragma once

#include "base/random.h"
#include "tree/builder.h"

#define ESP_MAX_REQUEST 10000000u

typedef struct
{
  guint count, min_height, max_height, seed;
  guint size;   /* a parameter of the task, such as a modulus; see its size_help */
  guint rename; /* 1 replaces the symbols f, g and h, which are also the names of the networks */
} EspRequest;

typedef struct EspGrammar EspGrammar;

/* What one tree is made with. */
typedef struct
{
  EspBuilder *builder;
  GRand *random;
  guint height, size;
} EspDraw;

typedef struct
{
  const char *name;
  const char *title, *summary; /* untranslated */
  const char *size_help;       /* (nullable) untranslated */
  EspRequest defaults;
  guint lowest, highest; /* the heights that it can make */
  guint least_size, greatest_size;
  gboolean tree_targets;

  /* (nullable): for a task whose symbols are single letters, those that a request may rename, and their new
   * names. */
  const char *letters, *new_letters;

  gboolean balanced; /* its targets are "yes" and "no", and are drawn evenly where the heights allow */

  /* A task has one of these three. The first two push one tree of exactly the height. */
  const EspGrammar *grammar;
  gboolean (*make) (const EspDraw *draw, GError **error);
  gboolean (*make_all) (EspBuilder *builder, GRand *random, const EspRequest *request, GError **error);

  /* (nullable) Returns: (transfer full): the target of a tree whose nodes are like those that the task makes;
   * NULL if it has none. */
  char *(*solve) (const EspTree *tree, guint size);
} EspTask;

/* Ends with NULL. */
extern const EspTask *const esp_tasks[];

/* Returns: (nullable): a usage error lists the tasks. */
const EspTask *esp_task_find (const char *name, GError **error);

/* Heights are drawn evenly, and no tree is repeated as long as new trees of these heights can be found. */
EspDataset *esp_task_generate (const EspTask *self, const EspRequest *request, GError **error);

/* Returns: (transfer full) (nullable): the target of @tree, whose nodes are like those that @request makes.
 */
char *esp_task_solve (const EspTask *self, const EspRequest *request, const EspTree *tree);

/* Returns: (transfer full): the task's summary or size_help, translated, with the symbols of @request. */
char *esp_task_describe (const EspTask *self, const EspRequest *request, const char *text);

/* For make_all: fails with the error that the trees would be too large. */
gboolean esp_task_refuse_size (GError **error);
