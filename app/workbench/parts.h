/* The parts around the workbench's pictures. Each connects to the signals of the session or the workbench
 * itself. */
#pragma once

#include "workbench/workbench.h"

/* The settings, and below them the controls of the run. */
GtkWidget *esp_sidebar_new (EspSession *session);

/* The tree as text, the network's answer, and the arrows that go through the data's trees. */
GtkWidget *esp_tree_bar_new (EspWorkbench *workbench);

/* The numbers behind what is selected. */
GtkWidget *esp_inspector_new (EspWorkbench *workbench);

/* Changes the code on its way into the decoder. */
GtkWidget *esp_code_editor_new (EspWorkbench *workbench);

/* A button with the options of the view in @pane. */
GtkWidget *esp_view_options_new (EspWorkbench *workbench, EspPane pane);
