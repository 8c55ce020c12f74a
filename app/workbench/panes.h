/* Which of the workbench's panes are shown, and where. The network leads. The tree, the inspector and the
 * plots stand in a column beside it, and a pane with nothing to show takes no room.
 *
 * The view keys "maximise", "tree-pane", "network-pane", "error-pane" and "score-pane" hold the user's
 * choices. */
#pragma once

#include "workbench/workbench.h"

/* Lays out the panels of @workbench, which exist already, with the timeline and the inspector. The inspector
 * is shown while @inspector_button is down. */
GtkWidget *esp_panes_new (EspWorkbench *workbench, GtkWidget *timeline, GtkWidget *inspector,
                          GtkWidget *inspector_button);

/* A menu that folds panes away and brings them back. It must be put within the workbench. */
GtkWidget *esp_panes_menu_new (void);
