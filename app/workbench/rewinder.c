/* Rewinds the session to an earlier epoch when the user drags or steps along a plot. */
#include <glib/gi18n.h>

#include "controls.h"
#include "scene/plot/plot.h"
#include "workbench/insight.h"

typedef struct
{
  EspWorkbench *workbench;
  EspSession *session;
  gboolean dragging;
} Rewinder;

static const EspPane plot_panes[] = { ESP_PANE_ERROR, ESP_PANE_SCORE };

static Rewinder *
rewinder_of (GtkWidget *button)
{
  return g_object_get_data (G_OBJECT (button), "rewinder");
}

static EspCanvas *
canvas_of (const Rewinder *self, EspPane pane)
{
  return esp_panel_get_canvas (esp_workbench_get_panel (self->workbench, pane));
}

static gboolean
is_by_epoch (const Rewinder *self, EspCanvas *canvas)
{
  const EspViewKind *view =
      esp_workbench_get_view (self->workbench, plot_panes[canvas != canvas_of (self, plot_panes[0])]);

  return view != NULL && view->by_epoch;
}

static gboolean
on_drag (GtkWidget *button, EspDragPhase phase, const EspPoint *point, EspCanvas *canvas)
{
  Rewinder *self = rewinder_of (button);
  const EspView view = esp_canvas_get_view (canvas);
  double epoch;
  const gboolean picked =
      is_by_epoch (self, canvas) && esp_plot_pick_x (esp_canvas_get_figure (canvas), &view, point->x, &epoch);

  self->dragging = picked && phase != ESP_DRAG_END;
  if (self->dragging)
    esp_session_rewind (self->session, epoch);
  return picked;
}

/* The arrow keys select whole epochs. A drag may stop at a checkpoint between two, so it clears the
 * selection, which would be drawn as a second line. */
static void
on_selected (GtkWidget *button, EspCanvas *canvas)
{
  const Rewinder *self = rewinder_of (button);
  EspPoint point;

  if (self->dragging)
    esp_canvas_set_selected (canvas, (EspRef){ 0 });
  else if (is_by_epoch (self, canvas))
    esp_session_rewind (self->session, esp_plot_get_point (esp_canvas_get_figure (canvas),
                                                           esp_canvas_get_view (canvas).selected, &point)
                                           ? point.x
                                           : INFINITY);
}

static void
on_clicked (GtkWidget *button)
{
  const Rewinder *self = rewinder_of (button);

  for (gsize i = 0; i < G_N_ELEMENTS (plot_panes); i++)
    esp_canvas_set_selected (canvas_of (self, plot_panes[i]), (EspRef){ 0 });
  esp_session_rewind (self->session, INFINITY);
}

static void
update (GtkWidget *button)
{
  gtk_widget_set_visible (button, esp_session_get_checkpoint (rewinder_of (button)->session) != NULL);
}

GtkWidget *
esp_rewinder_new (EspWorkbench *workbench)
{
  GtkWidget *button = esp_text_button_new (
      _ ("Back to Now"), _ ("All pictures show an earlier moment of training. Return to the present"), NULL);
  Rewinder *self = g_new (Rewinder, 1);

  *self = (Rewinder){ workbench, esp_workbench_get_session (workbench) };
  g_object_set_data_full (G_OBJECT (button), "rewinder", self, g_free);
  g_object_set (button, "visible", FALSE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_add_css_class (button, "suggested-action");
  g_signal_connect (button, "clicked", G_CALLBACK (on_clicked), NULL);
  g_signal_connect_object (self->session, "run-changed", G_CALLBACK (update), button, G_CONNECT_SWAPPED);
  for (gsize i = 0; i < G_N_ELEMENTS (plot_panes); i++)
    g_object_connect (canvas_of (self, plot_panes[i]), "swapped-object-signal::drag", on_drag, button,
                      "swapped-object-signal::selected", on_selected, button, NULL);
  return button;
}
