/* Reads and writes a project's view by the keys of view-keys.h. A project file may hold any text, so an
 * invalid value is treated as missing. */
#pragma once

#include "project/project.h"
#include "session/view-keys.h"

/* A key that does not exist is a programmer's error. The value is NULL if the key is not set. */
const char *esp_view_state_get (const EspSettings *view, const char *key);
void esp_view_state_set (EspSettings *view, const char *key, const char *value);

/* Reads the keys "set" and "index", and clamps them to a tree that exists. */
void esp_view_state_get_example (const EspProject *project, EspSet *set, guint *index);

/* Returns: (transfer full): the typed tree of the key "tree", or else the tree of the data named above. A
 * typed tree without the key "target" gets its target from the task that generated the data, if possible. */
EspDataset *esp_view_state_make_tree (const EspProject *project);

/* Returns: (nullable): the view of @pane: the one named if it applies, or else the first that does. */
const EspViewKind *esp_view_state_get_kind (const EspSettings *view, EspPane pane, const EspProblem *problem);

EspViewOptions esp_view_state_get_options (const EspSettings *view);

/* The words that the user has given the figure of this name: the keys FIGURE/title, FIGURE/x-label,
 * FIGURE/y-label and FIGURE/legend-names, and "class-names" and "serif", which hold for all figures. */
EspWording esp_view_state_get_wording (const EspSettings *view, const char *figure);
const char *esp_view_state_get_class_names (const EspSettings *view);

/* The keys "noise", "blend" and "other". Returns: (transfer full) */
EspCodeEdit esp_view_state_get_code_edit (const EspSettings *view);

double esp_view_state_get_number (const EspSettings *view, const char *key, double fallback);
