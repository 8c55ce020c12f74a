#include "scene/insight/insight-figures.h"
#include "workbench/insight.h"

static gboolean
show_subtree (EspWorkbench *workbench, EspCanvas *canvas, EspRef ref)
{
  g_autoptr (EspDataset) subtree = esp_codes_figure_get_subtree (esp_canvas_get_figure (canvas), ref);

  if (subtree != NULL)
    esp_session_show_tree (esp_workbench_get_session (workbench), subtree);
  return subtree != NULL;
}

/* Not on "selected", or the arrow keys could not pass over a point without taking it. */
static gboolean
on_drag (EspWorkbench *workbench, EspDragPhase phase, const EspPoint *point, EspCanvas *canvas)
{
  return phase == ESP_DRAG_BEGIN && show_subtree (workbench, canvas, esp_canvas_pick (canvas, *point));
}

static gboolean
on_activated (EspWorkbench *workbench, EspCanvas *canvas)
{
  return show_subtree (workbench, canvas, esp_canvas_get_view (canvas).selected);
}

void
esp_code_picker_attach (EspWorkbench *workbench)
{
  g_object_connect (esp_panel_get_canvas (esp_workbench_get_panel (workbench, ESP_PANE_NETWORK)),
                    "swapped-object-signal::drag", on_drag, workbench, "swapped-object-signal::activated",
                    on_activated, workbench, NULL);
}
