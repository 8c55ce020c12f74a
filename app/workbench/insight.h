/* The workbench's controls for asking why. Each follows the workbench by itself. */
#pragma once

#include "workbench/workbench.h"

/* Changes the selected weight or silences the selected neuron, and measures what that does. */
GtkWidget *esp_weight_editor_new (EspWorkbench *workbench);

/* Lets a drag along a plot by epoch rewind the session. Returns: the button that leads back. */
GtkWidget *esp_rewinder_new (EspWorkbench *workbench);

/* Lets a click on a point of the code space, or Enter, put its subtree on the workbench. */
void esp_code_picker_attach (EspWorkbench *workbench);
