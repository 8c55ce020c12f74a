/* The workbench's controls for examining a network. Each connects to the workbench's signals itself. */
#pragma once

#include "workbench/workbench.h"

/* Changes the selected weight or silences the selected neuron, and measures what that does. */
GtkWidget *esp_weight_editor_new (EspWorkbench *workbench);

/* Makes dragging along a plot over the epochs rewind the session. Returns: the button Back to Now. */
GtkWidget *esp_rewinder_new (EspWorkbench *workbench);

/* Makes a click or Enter on a point in the Codes view put its subtree on the workbench. */
void esp_code_picker_attach (EspWorkbench *workbench);
