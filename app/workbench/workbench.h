/* The page on which one tree goes through the network.
 *
 * Signals: shown (), when the pictures or the selection have changed. */
#pragma once

#include "panel.h"
#include "scene/views.h"
#include "session/session.h"
#include "timeline.h"

#define ESP_TYPE_WORKBENCH (esp_workbench_get_type ())
G_DECLARE_FINAL_TYPE (EspWorkbench, esp_workbench, ESP, WORKBENCH, AdwBin)

GtkWidget *esp_workbench_new (EspSession *session);

EspSession *esp_workbench_get_session (EspWorkbench *self);
EspPanel *esp_workbench_get_panel (EspWorkbench *self, EspPane pane);

/* Returns: (nullable): what the pictures show now. */
const EspSubject *esp_workbench_get_subject (EspWorkbench *self);

/* Returns: (nullable) */
const EspViewKind *esp_workbench_get_view (EspWorkbench *self, EspPane pane);

/* The selection, which the tree's pane and the network's pane share. */
EspRef esp_workbench_get_selected (EspWorkbench *self);
void esp_workbench_select (EspWorkbench *self, EspRef ref);

/* Replaces an entry of the code that is decoded, until the tree changes; ESP_NONE restores all. */
void esp_workbench_set_code_entry (EspWorkbench *self, guint unit, float value);
