/* Describes a project in three short lines of text. The gallery's examples and the steps of a lesson use it.
 */
#pragma once

#include "project/project.h"

/* Each line consists of words, which may be quoted as in a shell. */
typedef struct
{
  const char *task;     /* a generator and its options: "boolean count=200 max-height=3" */
  const char *settings; /* (nullable): "model=lraam dim=24" */
  const char *show;     /* (nullable): keys of the view: "view=decoding tree='f(a, b)'" */
} EspSetup;

/* Generates the data. The project has no run yet. */
EspProject *esp_setup_make_project (const EspSetup *self, GError **error);

/* Checks the three lines, without generating any data. Here the task may be NULL too. */
gboolean esp_setup_check (const EspSetup *self, GError **error);

/* Sets each KEY=VALUE of @line, which is (nullable), in @settings. */
gboolean esp_setup_read_pairs (const char *line, EspSettings *settings, GError **error);

/* Returns: (transfer full) (nullable): the target that @task, which is (nullable), gives @tree; NULL unless
 * the tree is built like those of @made. */
char *esp_setup_solve (const char *task, const EspDataset *made, const EspTree *tree);

/* Returns: (transfer full) (nullable): the shell command that generates the trees of @task, which is
 * (nullable). */
char *esp_setup_write_generate_command (const char *task);

/* TRUE if both have the same keys with the same values. */
gboolean esp_setup_pairs_equal (const EspSettings *a, const EspSettings *b);
