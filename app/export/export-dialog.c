#include "export/export-dialog.h"

#include <glib/gi18n.h>

#include "chooser.h"
#include "controls.h"
#include "scene/export/export.h"

static void
on_chosen (gpointer panel, const char *path)
{
  const EspFigure *figure = esp_canvas_get_figure (esp_panel_get_canvas (panel));
  g_autoptr (GError) error = NULL;

  if (path != NULL && figure != NULL && !esp_export (figure, NULL, path, NULL, &error))
    esp_show_error (panel, _ ("The Figure Was Not Exported"), error->message);
}

void
esp_export_dialog_show (GtkWindow *parent, EspPanel *panel)
{
  g_autofree char *name = g_strconcat (esp_panel_get_view (panel)->name, ".pdf", NULL);

  esp_choose_to_save (panel, _ ("Export the Figure"), name, on_chosen);
}
