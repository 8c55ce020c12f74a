/* Shows the first rows or lines of a file in the import dialog. */
#include "import/file-view.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"

#define MOST_COLUMNS 100
#define CELL_CHARS 30
#define IGNORED_CHARS 11
#define NAME_CHARS 48
#define NAME_WIDTH 13 /* characters */

struct _EspFileView
{
  AdwBin parent;
  GtkWidget *grid, *lines, *table_scroller;
  GPtrArray *choosers; /* one GtkDropDown for each column */
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (EspFileView, esp_file_view, ADW_TYPE_BIN)

static guint chosen_signal;

guint
esp_file_view_count_columns (EspFileView *self)
{
  return self->choosers->len;
}

EspColumnRole
esp_file_view_get_role (EspFileView *self, guint column)
{
  return gtk_drop_down_get_selected (g_ptr_array_index (self->choosers, column));
}

static void
on_chosen (EspFileView *self, GParamSpec *spec, GtkDropDown *chooser)
{
  guint column;

  if (!self->updating && g_ptr_array_find (self->choosers, chooser, &column))
    g_signal_emit (self, chosen_signal, 0, column, gtk_drop_down_get_selected (chooser));
}

static void
add_column (EspFileView *self)
{
  const int column = (int) self->choosers->len;
  g_autofree char *help = g_strdup_printf (_ ("What column %d holds"), column + 1);
  GtkWidget *chooser = gtk_drop_down_new_from_strings (
      (const char *[]){ C_ ("column", "Other"), _ ("Tree"), _ ("Target"), NULL });

  g_ptr_array_add (self->choosers, esp_explain (chooser, help));
  g_signal_connect_swapped (chooser, "notify::selected", G_CALLBACK (on_chosen), self);
  gtk_grid_attach (GTK_GRID (self->grid), chooser, column, 0, 1, 1);
  for (int row = 1; row < 2 + ESP_REPORTED_ROWS; row++)
    gtk_grid_attach (GTK_GRID (self->grid), g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, NULL), column, row,
                     1, 1);
}

static EspColumnRole
find_role (const EspReadReport *report, guint column)
{
  const EspColumnUse use = g_array_index (report->uses, EspColumnUse, column);

  return use == ESP_USE_TREE ? ESP_ROLE_TREE : use == ESP_USE_TARGET ? ESP_ROLE_TARGET : ESP_ROLE_IGNORED;
}

static void
show_column (EspFileView *self, const EspReadReport *report, guint column)
{
  static const char *const styles[] = { "ignored", "trees", "targets" };
  const EspColumnRole role = find_role (report, column);

  gtk_drop_down_set_selected (g_ptr_array_index (self->choosers, column), role);
  for (guint row = 0; row <= ESP_REPORTED_ROWS; row++)
    {
      GtkWidget *label = gtk_grid_get_child_at (GTK_GRID (self->grid), (int) column, (int) row + 1);
      const GPtrArray *cells = row == 0                   ? report->columns
                               : row <= report->rows->len ? g_ptr_array_index (report->rows, row - 1)
                                                          : NULL;
      const char *cell = cells != NULL && column < cells->len ? g_ptr_array_index (cells, column) : "";
      g_autofree char *shown =
          row == 0 && *cell == '\0'
              ? g_strdup_printf (_ ("Column %u"), column + 1)
              : esp_shorten (cell, row == 0                                            ? NAME_CHARS
                                   : role == ESP_ROLE_TREE || report->columns->len < 6 ? CELL_CHARS
                                                                                       : IGNORED_CHARS);

      const int width = row == 0 ? (int) MIN (g_utf8_strlen (shown, -1), NAME_WIDTH) : -1;

      g_object_set (label, "label", shown, "wrap", row == 0, "width-chars", width, "max-width-chars", width,
                    "visible", cells != NULL, NULL);
      gtk_widget_set_css_classes (label,
                                  (const char *[]){ "cell", styles[role], row == 0 ? "name" : NULL, NULL });
    }
}

static void
show_lines (EspFileView *self, const EspAttempt *attempt)
{
  g_auto (GStrv) lines = g_strsplit (attempt->excerpt != NULL ? attempt->excerpt : "", "\n", -1);

  esp_box_empty (GTK_BOX (self->lines));
  for (guint i = 0; lines[i] != NULL; i++)
    {
      GtkWidget *label =
          esp_label_new (lines[i], i + 1 == attempt->bad_line ? "monospace mistaken" : "monospace");

      g_object_set (label, "wrap", FALSE, "ellipsize", PANGO_ELLIPSIZE_END, "visible",
                    self->choosers->len == 0 || i + 1 == attempt->bad_line, NULL);
      gtk_box_append (GTK_BOX (self->lines), label);
    }
}

/* Scrolls a wide table to the column of trees, as soon as it has been laid out. */
static gboolean
reveal_trees (GtkWidget *widget, GdkFrameClock *clock, gpointer unused)
{
  EspFileView *self = ESP_FILE_VIEW (widget);
  GtkAdjustment *adjustment =
      gtk_scrolled_window_get_hadjustment (GTK_SCROLLED_WINDOW (self->table_scroller));
  guint column = 0;
  GtkAllocation place;

  while (column < self->choosers->len && esp_file_view_get_role (self, column) != ESP_ROLE_TREE)
    column++;
  if (column == self->choosers->len)
    return G_SOURCE_REMOVE;
  gtk_widget_get_allocation (g_ptr_array_index (self->choosers, column), &place);
  gtk_adjustment_clamp_page (adjustment, place.x, place.x + place.width + 12);
  return place.width == 0;
}

/* The drop-down lists are reused, so that the keyboard focus stays where it is. */
void
esp_file_view_show (EspFileView *self, const EspAttempt *attempt)
{
  const guint n_columns = MIN (attempt->report->columns->len, MOST_COLUMNS);
  const gboolean about_columns =
      esp_attempt_needs (attempt, "-column") || esp_attempt_needs (attempt, "--format");

  if (self->choosers->len != n_columns)
    gtk_widget_add_tick_callback (GTK_WIDGET (self), reveal_trees, NULL, NULL);
  self->updating = TRUE;
  while (self->choosers->len > n_columns)
    {
      esp_release_focus (g_ptr_array_remove_index (self->choosers, self->choosers->len - 1));
      gtk_grid_remove_column (GTK_GRID (self->grid), (int) self->choosers->len);
    }
  while (self->choosers->len < n_columns)
    add_column (self);
  for (guint column = 0; column < n_columns; column++)
    show_column (self, attempt->report, column);
  self->updating = FALSE;

  show_lines (self, attempt);
  gtk_widget_set_visible (self->table_scroller, n_columns > 0);
  gtk_widget_set_visible (self->lines, n_columns == 0 || (attempt->bad_line > 0 && !about_columns));
  gtk_widget_set_visible (GTK_WIDGET (self), attempt->excerpt != NULL && *attempt->excerpt != '\0');
}

static void
esp_file_view_finalize (GObject *object)
{
  g_ptr_array_unref (ESP_FILE_VIEW (object)->choosers);
  G_OBJECT_CLASS (esp_file_view_parent_class)->finalize (object);
}

static void
esp_file_view_class_init (EspFileViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_file_view_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "fileview");
  chosen_signal = g_signal_new ("chosen", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                                G_TYPE_NONE, 2, G_TYPE_UINT, G_TYPE_UINT);
}

static void
esp_file_view_init (EspFileView *self)
{
  self->choosers = g_ptr_array_new ();
  self->grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 4, NULL);
  self->table_scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->grid, "vscrollbar-policy",
                                       GTK_POLICY_NEVER, NULL);
  self->lines = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "lines", NULL);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, self->table_scroller,
                                                  self->lines, NULL));
  gtk_widget_set_overflow (GTK_WIDGET (self), GTK_OVERFLOW_HIDDEN);
  gtk_widget_add_css_class (GTK_WIDGET (self), "sheet");
  gtk_widget_set_visible (GTK_WIDGET (self), FALSE);
}

GtkWidget *
esp_file_view_new (void)
{
  return g_object_new (ESP_TYPE_FILE_VIEW, NULL);
}
