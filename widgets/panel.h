/* A card for one figure: a title or a choice of views, tools, and a canvas. Its export button focuses the
 * canvas and activates "win.export".
 *
 * Signals: chosen (const char *name), when the user chooses a view. */
#pragma once

#include "canvas.h"
#include "switcher.h"

#define ESP_TYPE_PANEL (esp_panel_get_type ())
G_DECLARE_FINAL_TYPE (EspPanel, esp_panel, ESP, PANEL, AdwBin)

/* Makes a panel with a single view. @name is used in the names of exported files. Both texts must outlive the
 * panel. */
GtkWidget *esp_panel_new (const char *name, const char *title);

void esp_panel_set_views (EspPanel *self, const EspTab *views, guint count, const char *chosen);
const EspTab *esp_panel_get_view (EspPanel *self);

EspCanvas *esp_panel_get_canvas (EspPanel *self);

/* @anew: the figure shows something else than the last one did, so the zoom is reset. */
void esp_panel_set_figure (EspPanel *self, const EspFigure *figure, gboolean anew);

/* Shows a text instead of a figure, to say why there is none and what to do. */
void esp_panel_set_message (EspPanel *self, const char *message);

/* A tool goes to the right of the title, and a footer below the canvas. */
void esp_panel_add_tool (EspPanel *self, GtkWidget *tool);
void esp_panel_add_footer (EspPanel *self, GtkWidget *footer);
