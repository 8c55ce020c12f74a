/* The two forms of the command "train" that train several networks: --all-folds and --search. */
#pragma once

#include "project/project.h"

/* Prints each tree's held-out prediction, alone or as a table of @csv, and reports the scores. */
gboolean esp_study_folds (const EspProject *project, gboolean csv, GError **error);

/* Adds the runs to the list of @project, and makes the best of them its run. If @halt is cancelled, it keeps
 * those that have ended. */
gboolean esp_study_search (EspProject *project, guint max_runs, const EspProgress *halt, GError **error);
