/* A project in three short lines, as the gallery's examples and the lessons describe theirs. */
#pragma once

#include "project/project.h"

/* Each is made of words, which may be quoted as in a shell. */
typedef struct
{
  const char *task;     /* a generator and its options: "boolean count=200 max-height=3" */
  const char *settings; /* (nullable): "model=lraam dim=24" */
  const char *show;     /* (nullable): keys of the view: "view=decoding tree='f(a, b)'" */
} EspSetup;

/* Generates the data. The project has no run yet. */
EspProject *esp_setup_make_project (const EspSetup *self, GError **error);

/* Finds what is wrong with its words, without generating anything. */
gboolean esp_setup_check (const EspSetup *self, GError **error);

/* Sets each KEY=VALUE of @line, which is (nullable), in @settings. */
gboolean esp_setup_read_pairs (const char *line, EspSettings *settings, GError **error);

/* Returns: (transfer full) (nullable): the target that @task, which is (nullable), gives @tree; NULL unless
 * the tree is built like those of @made. */
char *esp_setup_solve (const char *task, const EspDataset *made, const EspTree *tree);

/* Returns: (transfer full): a command for a shell that trains as @project does. */
char *esp_setup_write_command (const EspProject *project);
