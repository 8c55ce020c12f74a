/* Puts the subtree of a point in the Codes view on the workbench. */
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

/* This reacts to a click, not to "selected". Otherwise the arrow keys would open every point that they pass.
 */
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
