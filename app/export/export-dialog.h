/* Exporting the figure of a panel, as it is shown. The dialog follows the panel while it is open. */
#pragma once

#include "panel.h"
#include "scene/views.h"
#include "session/session.h"

#define ESP_TYPE_EXPORT_DIALOG (esp_export_dialog_get_type ())
G_DECLARE_FINAL_TYPE (EspExportDialog, esp_export_dialog, ESP, EXPORT_DIALOG, AdwWindow)

/* @view: (nullable): the workbench's view that @panel shows. The dialog then offers that view's options too.
 */
void esp_export_dialog_show (GtkWindow *parent, EspPanel *panel, EspSession *session,
                             const EspViewKind *view);
