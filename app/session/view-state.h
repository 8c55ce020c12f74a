/* What the keys of a project's view mean for the workbench. A value that makes no sense counts as none. */
#pragma once

#include "project/project.h"
#include "scene/views.h"

/* The keys "set" and "index", brought within the data. */
void esp_view_state_get_example (const EspProject *project, EspSet *set, guint *index);

/* Returns: (transfer full): the key "tree" with its "target", or else that example. A tree of the user's own
 * gets its target from the task that made the data, where that can tell. */
EspDataset *esp_view_state_make_tree (const EspProject *project);

/* The key that names the view of each pane. */
extern const char *const esp_view_state_keys[ESP_N_PANES];

/* Returns: (nullable): the view of @pane: the one named if it applies, or else the first that does. */
const EspViewKind *esp_view_state_get_kind (const EspSettings *view, EspPane pane, const EspProblem *problem);

/* Returns: (transfer container): the EspSetting of the options that matter to @kind. */
GPtrArray *esp_view_state_list_options (const EspViewKind *kind);
EspViewOptions esp_view_state_get_options (const EspSettings *view);

/* The keys "noise", "blend" and "other". Returns: (transfer full) */
EspCodeEdit esp_view_state_get_code_edit (const EspSettings *view);

double esp_view_state_get_number (const EspSettings *view, const char *key, double fallback);
