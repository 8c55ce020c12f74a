/* The import dialog's preview: a list of the first trees, and a picture of the selected one. */
#include "import/preview.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "canvas.h"
#include "controls.h"
#include "import/attempt.h"
#include "notation/term.h"
#include "scene/tree/tree-figure.h"

#define TERM_BYTES 160
#define TARGET_CHARS 24

/* A tree with more than WHOLE_NODES is drawn only down to CUT_DEPTH. Data with a larger fan-out than
 * MOST_FAN_OUT is not drawn. */
#define WHOLE_NODES 2000
#define CUT_DEPTH 6
#define MOST_FAN_OUT 1000

struct _EspPreview
{
  AdwBin parent;
  GtkWidget *list, *canvas, *sheets;
  EspDataset *dataset;
};

G_DEFINE_FINAL_TYPE (EspPreview, esp_preview, ADW_TYPE_BIN)

static void
on_selected (EspPreview *self, GtkListBoxRow *row)
{
  g_autoptr (EspFigure) figure = NULL;

  if (row != NULL && self->dataset != NULL && self->dataset->fan_out <= MOST_FAN_OUT)
    {
      const EspTree tree = esp_dataset_get_tree (self->dataset, (guint) gtk_list_box_row_get_index (row));

      figure = esp_tree_figure_new_with_targets (
          &tree, &(EspTreeStyle){ .max_depth = tree.n_nodes > WHOLE_NODES ? CUT_DEPTH : 0 });
    }
  esp_canvas_show_anew (ESP_CANVAS (self->canvas), figure);
}

/* Of several targets, a gap is shown as a dot. */
static char *
summarise_target (const EspDataset *dataset, const char *target)
{
  const guint n_columns = esp_dataset_count_target_columns (dataset);
  g_autoptr (GString) cells = g_string_new (n_columns > 1 ? NULL : target);

  for (guint column = 0; column < MIN (n_columns, TARGET_CHARS) && n_columns > 1; column++)
    {
      g_autofree char *cell = esp_target_get_cell (target, column);

      g_string_append_printf (cells, "%s%s", column > 0 ? " " : "", cell != NULL ? cell : "·");
    }
  return esp_shorten (cells->str, TARGET_CHARS);
}

static GtkWidget *
make_row (const EspTree *tree)
{
  const char *target = esp_tree_get_target (tree, esp_tree_root (tree));
  const char *name = esp_tree_get_name (tree);
  g_autofree char *brief = target != NULL ? summarise_target (tree->dataset, target) : NULL;
  g_autofree char *short_name = esp_shorten (name != NULL ? name : "", 18);
  g_autoptr (GString) term = g_string_new (NULL);

  esp_term_write (term, tree, esp_tree_root (tree), TERM_BYTES);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL,
                      g_object_new (GTK_TYPE_LABEL, "label", short_name, "visible", name != NULL,
                                    "css-classes", (const char *[]){ "dim-label", NULL }, NULL),
                      g_object_new (GTK_TYPE_LABEL, "label", term->str, "xalign", 0.0, "hexpand", TRUE,
                                    "ellipsize", PANGO_ELLIPSIZE_END, NULL),
                      brief != NULL ? g_object_new (GTK_TYPE_LABEL, "label", brief, "css-classes",
                                                    (const char *[]){ "targets", NULL }, NULL)
                                    : NULL,
                      NULL);
}

void
esp_preview_show (EspPreview *self, const EspDataset *dataset)
{
  GtkListBox *list = GTK_LIST_BOX (self->list);
  g_autoptr (EspDataset) old = g_steal_pointer (&self->dataset);

  esp_release_focus (self->list);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, 0)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  self->dataset = dataset != NULL ? esp_dataset_ref (dataset) : NULL;
  for (guint i = 0; dataset != NULL && i < MIN (dataset->n_trees, ESP_PREVIEW_TREES); i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);

      gtk_list_box_append (list, make_row (&tree));
    }
  gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, 0));
  gtk_widget_set_visible (self->sheets, dataset != NULL);
}

static void
esp_preview_dispose (GObject *object)
{
  EspPreview *self = ESP_PREVIEW (object);

  if (self->list != NULL)
    g_signal_handlers_disconnect_by_data (g_steal_pointer (&self->list), self);
  g_clear_pointer (&self->dataset, esp_dataset_unref);
  G_OBJECT_CLASS (esp_preview_parent_class)->dispose (object);
}

static void
esp_preview_class_init (EspPreviewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_preview_dispose;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "preview");
}

static GtkWidget *
make_sheet (GtkWidget *child)
{
  GtkWidget *sheet = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "sheet", child, NULL);

  g_object_set (sheet, "overflow", GTK_OVERFLOW_HIDDEN, "height-request", 130, NULL);
  gtk_widget_set_vexpand (child, TRUE);
  return sheet;
}

static void
esp_preview_init (EspPreview *self)
{
  self->list = esp_explain (gtk_list_box_new (), _ ("The first trees as they are read, with their targets"));
  self->canvas = esp_canvas_new ();
  gtk_accessible_update_property (GTK_ACCESSIBLE (self->canvas), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The selected tree"), -1);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (on_selected), self);
  self->sheets = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, make_sheet (esp_scroller_new (self->list)),
                              make_sheet (self->canvas), NULL);
  g_object_set (self->sheets, "homogeneous", TRUE, "visible", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), self->sheets);
}

GtkWidget *
esp_preview_new (void)
{
  return g_object_new (ESP_TYPE_PREVIEW, "vexpand", TRUE, NULL);
}
