#include <glib/gi18n.h>

#include "base/file.h"
#include "base/text.h"
#include "chooser.h"
#include "controls.h"
#include "lab/parts.h"

#define MAX_CHARACTERS 400

typedef struct
{
  EspOutcome *outcome; /* (nullable) */
  GtkWidget *facts, *buttons;
  GtkColumnView *table;
  GtkStringList *rows; /* empty texts: a cell finds its value by its position */
  const EspColumn *columns;

  /* While a file is being chosen. */
  EspOutcome *saving;
  char *(*write) (const EspOutcome *outcome);
} Results;

static Results *
results_of (gpointer widget)
{
  return g_object_get_data (widget, "results");
}

static void
results_free (gpointer data)
{
  Results *self = data;

  g_clear_pointer (&self->outcome, esp_outcome_unref);
  g_clear_pointer (&self->saving, esp_outcome_unref);
  g_free (self);
}

static GtkWidget *
make_value (void)
{
  return g_object_new (GTK_TYPE_LABEL, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 28, "xalign", 0.0,
                       "css-classes", (const char *[]){ "numeric", NULL }, NULL);
}

static void
show_value (GtkWidget *label, const char *key, const json_t *value)
{
  g_autofree char *text = esp_value_describe (key, value);
  g_autofree char *shortened = esp_shorten (text, MAX_CHARACTERS);

  g_object_set (label, "label", shortened, "tooltip-text", json_is_string (value) ? shortened : NULL,
                "ellipsize", json_is_string (value) ? PANGO_ELLIPSIZE_END : PANGO_ELLIPSIZE_NONE, NULL);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  gtk_list_item_set_child (item, make_value ());
  gtk_list_item_set_activatable (item, FALSE);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, Results *self)
{
  const char *key = g_object_get_data (G_OBJECT (factory), "key");

  show_value (gtk_list_item_get_child (item), key,
              esp_outcome_get_cell (self->outcome, gtk_list_item_get_position (item), key));
}

static void
show_columns (Results *self, const EspColumn *columns)
{
  GListModel *old = gtk_column_view_get_columns (self->table);

  while (g_list_model_get_n_items (old) > 0)
    {
      g_autoptr (GtkColumnViewColumn) first = g_list_model_get_item (old, 0);

      gtk_column_view_remove_column (self->table, first);
    }
  for (self->columns = columns; columns != NULL && columns->key != NULL; columns++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (columns->title), factory);

      g_object_set_data (G_OBJECT (factory), "key", (gpointer) columns->key);
      g_object_connect (factory, "signal::setup", on_setup, NULL, "signal::bind", on_bind, self, NULL);
      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->table, column);
    }
}

static void
show_facts (Results *self)
{
  GtkGrid *grid = GTK_GRID (self->facts);

  while (gtk_widget_get_first_child (self->facts) != NULL)
    gtk_grid_remove_row (grid, 0);
  for (int i = 0; self->outcome != NULL && i < (int) self->outcome->facts->len; i++)
    {
      const EspFact *fact = &g_array_index (self->outcome->facts, EspFact, i);
      GtkWidget *value = make_value ();

      show_value (value, fact->key, fact->value);
      g_object_set (value, "hexpand", TRUE, "selectable", TRUE, "max-width-chars", 8, NULL);
      gtk_grid_attach (grid, esp_label_new (fact->title, "dim-label"), 0, i, 1, 1);
      gtk_grid_attach (grid, value, 1, i, 1, 1);
    }
}

void
esp_lab_results_show (GtkWidget *results, const EspOutcome *outcome)
{
  Results *self = results_of (results);
  const gsize n_rows = outcome != NULL ? esp_outcome_count_rows (outcome) : 0;

  if (outcome == self->outcome)
    return;
  gtk_string_list_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)), NULL);
  g_clear_pointer (&self->outcome, esp_outcome_unref);
  self->outcome = outcome != NULL ? esp_outcome_ref (outcome) : NULL;
  if (outcome == NULL || outcome->columns != self->columns)
    show_columns (self, outcome != NULL ? outcome->columns : NULL);

  g_autofree const char **blanks = g_new0 (const char *, n_rows + 1);
  for (gsize row = 0; row < n_rows; row++)
    blanks[row] = "";
  gtk_string_list_splice (self->rows, 0, 0, blanks);
  show_facts (self);
  gtk_widget_set_sensitive (self->buttons, outcome != NULL);
  gtk_widget_set_visible (GTK_WIDGET (self->table), outcome != NULL);
}

static void
on_file_chosen (gpointer widget, const char *path)
{
  Results *self = results_of (widget);
  g_autoptr (EspOutcome) outcome = g_steal_pointer (&self->saving);
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;

  g_autofree char *text = self->write (outcome);
  g_autoptr (GString) contents = g_string_new (text);
  g_autofree char *name = g_filename_display_basename (path);
  g_autofree char *note = g_strdup_printf (_ ("Saved %s"), name);
  if (esp_file_replace (path, contents, &error))
    esp_show_toast (widget, note);
  else
    esp_show_error (widget, _ ("The Results Were Not Saved"), error->message);
}

static void
save (GtkWidget *widget, const char *suffix, char *(*write) (const EspOutcome *outcome))
{
  Results *self = results_of (widget);
  g_autofree char *name = g_strconcat (self->outcome->bench->name, suffix, NULL);

  g_clear_pointer (&self->saving, esp_outcome_unref);
  self->saving = esp_outcome_ref (self->outcome);
  self->write = write;
  esp_choose_to_save (widget, _ ("Save the Results"), name, on_file_chosen);
}

static void
save_csv (GtkWidget *widget)
{
  save (widget, ".csv", esp_outcome_to_csv);
}

static void
save_json (GtkWidget *widget)
{
  save (widget, ".json", esp_outcome_to_json);
}

static GtkWidget *
as_sheet (GtkWidget *widget, int width)
{
  gtk_widget_add_css_class (widget, "sheet");
  g_object_set (widget, "overflow", GTK_OVERFLOW_HIDDEN, "width-request", width, "hexpand", TRUE, NULL);
  return widget;
}

GtkWidget *
esp_lab_results_new (void)
{
  Results *self = g_new0 (Results, 1);
  GtkWidget *csv = esp_text_button_new (_ ("CSV…"), _ ("Save the table, for a spreadsheet"), NULL);
  GtkWidget *json =
      esp_text_button_new (_ ("JSON…"), _ ("Save all of the result, with the weights and any rules"), NULL);

  self->rows = gtk_string_list_new (NULL);
  self->table = GTK_COLUMN_VIEW (
      gtk_column_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->rows)))));
  self->facts = g_object_new (GTK_TYPE_GRID, "column-spacing", 12, "row-spacing", 2, "css-classes",
                              (const char *[]){ "text", NULL }, NULL);
  self->buttons = esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, csv, json, NULL);
  gtk_widget_set_sensitive (self->buttons, FALSE);
  g_object_set (self->table, "reorderable", FALSE, "hscroll-policy", GTK_SCROLL_NATURAL, "visible", FALSE,
                NULL);
  gtk_widget_add_css_class (GTK_WIDGET (self->table), "data-table");

  GtkWidget *widget = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 8, "results",
      esp_paned_new (GTK_ORIENTATION_HORIZONTAL, as_sheet (esp_scroller_new (self->facts), 280),
                     as_sheet (g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->table, NULL), 300)),
      self->buttons, NULL);
  g_object_set_data_full (G_OBJECT (widget), "results", self, results_free);
  g_signal_connect_swapped (csv, "clicked", G_CALLBACK (save_csv), widget);
  g_signal_connect_swapped (json, "clicked", G_CALLBACK (save_json), widget);
  return widget;
}
