/* A result's table, which the stage shows in place of a picture. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "lab/parts.h"

/* A cell with more characters would be higher than the window. */
#define MAX_CHARACTERS 2000

typedef struct
{
  EspOutcome *outcome; /* (nullable) */
  GtkColumnView *view;
  GtkStringList *rows; /* empty texts: a cell finds its value by its position */
  const EspColumn *columns;
} Table;

static void
table_free (gpointer data)
{
  g_clear_pointer (&((Table *) data)->outcome, esp_outcome_unref);
  g_free (data);
}

static void
on_setup (GtkListItemFactory *factory, GtkListItem *item)
{
  g_autoptr (PangoAttrList) attributes = pango_attr_list_new ();

  /* Pango would put a hyphen where it breaks a long number. */
  pango_attr_list_insert (attributes, pango_attr_insert_hyphens_new (FALSE));
  gtk_list_item_set_child (item, g_object_new (GTK_TYPE_LABEL, "wrap-mode", PANGO_WRAP_WORD_CHAR,
                                               "attributes", attributes, "max-width-chars", 44, "xalign", 0.0,
                                               "css-classes", (const char *[]){ "numeric", NULL }, NULL));
  gtk_list_item_set_activatable (item, FALSE);
}

static void
on_bind (GtkListItemFactory *factory, GtkListItem *item, Table *self)
{
  const char *key = g_object_get_data (G_OBJECT (factory), "key");
  const json_t *value = esp_outcome_get_cell (self->outcome, gtk_list_item_get_position (item), key);
  g_autofree char *text = esp_value_describe (key, value);
  g_autofree char *shortened = esp_shorten (text, MAX_CHARACTERS);

  g_object_set (gtk_list_item_get_child (item), "label", shortened, "wrap", g_utf8_strlen (text, -1) > 24,
                NULL);
}

static void
show_columns (Table *self, const EspColumn *columns)
{
  GListModel *old = gtk_column_view_get_columns (self->view);

  while (g_list_model_get_n_items (old) > 0)
    {
      g_autoptr (GtkColumnViewColumn) first = g_list_model_get_item (old, 0);

      gtk_column_view_remove_column (self->view, first);
    }
  for (self->columns = columns; columns != NULL && columns->key != NULL; columns++)
    {
      GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
      g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (_ (columns->title), factory);

      g_object_set_data (G_OBJECT (factory), "key", (gpointer) columns->key);
      g_object_connect (factory, "signal::setup", on_setup, NULL, "signal::bind", on_bind, self, NULL);
      gtk_column_view_column_set_expand (column, TRUE);
      gtk_column_view_append_column (self->view, column);
    }
}

void
esp_lab_table_show (GtkWidget *table, const EspOutcome *outcome)
{
  Table *self = g_object_get_data (G_OBJECT (table), "table");
  const gsize n_rows = outcome != NULL ? esp_outcome_count_rows (outcome) : 0;

  if (outcome == self->outcome)
    return;
  esp_release_focus (table);
  gtk_string_list_splice (self->rows, 0, g_list_model_get_n_items (G_LIST_MODEL (self->rows)), NULL);
  g_clear_pointer (&self->outcome, esp_outcome_unref);
  self->outcome = outcome != NULL ? esp_outcome_ref (outcome) : NULL;
  if (outcome == NULL || outcome->columns != self->columns)
    show_columns (self, outcome != NULL ? outcome->columns : NULL);

  g_autofree const char **blanks = g_new0 (const char *, n_rows + 1);
  for (gsize row = 0; row < n_rows; row++)
    blanks[row] = "";
  gtk_string_list_splice (self->rows, 0, 0, blanks);
}

GtkWidget *
esp_lab_table_new (void)
{
  Table *self = g_new0 (Table, 1);

  self->rows = gtk_string_list_new (NULL);
  self->view = GTK_COLUMN_VIEW (
      gtk_column_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (self->rows)))));
  gtk_column_view_set_reorderable (self->view, FALSE);
  gtk_widget_add_css_class (GTK_WIDGET (self->view), "data-table");

  GtkWidget *widget = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view, "vexpand", TRUE, "visible",
                                    FALSE, "css-classes", (const char *[]){ "results", NULL }, NULL);
  g_object_set_data_full (G_OBJECT (widget), "table", self, table_free);
  return widget;
}
