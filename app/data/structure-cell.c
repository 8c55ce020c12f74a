/* A drawing area that keeps a copy of its molecule. */
#include "data/structure-cell.h"

#include "appearance.h"
#include "scene/core/paint.h"
#include "scene/molecule/structure.h"
#include "scene/network/subject.h"

#define WIDTH 76
#define HEIGHT 42
#define LEAST_TYPE 8

/* A larger molecule would be a blur at this size, and slow to lay out. */
#define MAX_NODES 90

static void
draw (GtkDrawingArea *area, cairo_t *cr, int width, int height, gpointer unused)
{
  const EspDataset *molecule = g_object_get_data (G_OBJECT (area), "molecule");
  g_autoptr (EspScene) scene = esp_scene_new ();

  if (molecule == NULL)
    return;

  const EspTree tree = esp_dataset_get_tree (molecule, 0);
  if (esp_structure_draw_small (&tree, scene, esp_appearance_get_palette (),
                                (EspBox){ 2, 2, width - 4, height - 4 }, LEAST_TYPE))
    esp_paint (cr, scene, (EspTransform){ .scale = 1 }, 1);
}

GtkWidget *
esp_structure_cell_new (void)
{
  GtkWidget *area = g_object_new (GTK_TYPE_DRAWING_AREA, "content-width", WIDTH, "content-height", HEIGHT,
                                  "accessible-role", GTK_ACCESSIBLE_ROLE_PRESENTATION, NULL);

  gtk_drawing_area_set_draw_func (GTK_DRAWING_AREA (area), draw, NULL, NULL);
  g_signal_connect_object (adw_style_manager_get_default (), "notify", G_CALLBACK (gtk_widget_queue_draw),
                           area, G_CONNECT_SWAPPED);
  return area;
}

void
esp_structure_cell_show (GtkWidget *cell, const EspTree *tree)
{
  const gboolean fits = tree != NULL && tree->n_nodes <= MAX_NODES;

  g_object_set_data_full (G_OBJECT (cell), "molecule",
                          fits ? esp_tree_extract (tree, esp_tree_root (tree)) : NULL,
                          (GDestroyNotify) esp_dataset_unref);
  gtk_widget_queue_draw (cell);
}
