/* A card for one figure: a title or a choice of views, tools, and a canvas. Its export button focuses the
 * canvas and activates "win.export".
 *
 * Signals: chosen (const char *name), when the user chooses a view. */
#pragma once

#include "canvas.h"
#include "switcher.h"

#define ESP_TYPE_PANEL (esp_panel_get_type ())
G_DECLARE_FINAL_TYPE (EspPanel, esp_panel, ESP, PANEL, AdwBin)

/* With one view. @name is a word for exported files; both texts outlive the panel. */
GtkWidget *esp_panel_new (const char *name, const char *title);

void esp_panel_set_views (EspPanel *self, const EspTab *views, guint count, const char *chosen);
const EspTab *esp_panel_get_view (EspPanel *self);

EspCanvas *esp_panel_get_canvas (EspPanel *self);

/* @anew: it is of something else than the last, so the zoom is not kept. */
void esp_panel_set_figure (EspPanel *self, const EspFigure *figure, gboolean anew);

/* In place of a figure: why there is none, and what to do. */
void esp_panel_set_message (EspPanel *self, const char *message);

/* To the right of the title, and below the canvas. */
void esp_panel_add_tool (EspPanel *self, GtkWidget *tool);
void esp_panel_add_footer (EspPanel *self, GtkWidget *footer);
