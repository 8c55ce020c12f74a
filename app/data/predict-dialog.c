/* Reads and predicts in a worker, and lists the result. The answers come first, and the file's other columns
 * after them. */
#include "data/predict-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "chooser.h"
#include "compare/prediction-table.h"
#include "controls.h"
#include "data/row-count.h"
#include "data/structure-cell.h"
#include "molecule/molecule.h"
#include "question.h"
#include "session/saving.h"
#include "worker.h"

#define CELL_CHARS 200

/* More columns would make the list slow. The saved file has them all. */
#define MAX_COLUMNS 40

#define ESP_TYPE_PREDICTED_FILE (esp_predicted_file_get_type ())
G_DECLARE_FINAL_TYPE (EspPredictedFile, esp_predicted_file, ESP, PREDICTED_FILE, AdwBin)

struct _EspPredictedFile
{
  AdwBin parent;
  EspWorker *worker;
  EspPredictionTable *table; /* (nullable) */
  char *csv_name;
  GtkWidget *holder, *status, *notes, *save;
};

G_DEFINE_FINAL_TYPE (EspPredictedFile, esp_predicted_file, ADW_TYPE_BIN)

typedef struct
{
  EspSnapshot *run;
  char *path;
  EspPredictionTable *table;
  GError *error;
} Predicting;

/* Returns: (transfer full): numbers are rounded for reading. */
static char *
format_cell (const EspPredictionTable *table, guint row, const EspField *field)
{
  g_autofree char *text = esp_prediction_table_get_cell (table, row, field);
  double number;

  if (field->kind == ESP_FIELD_PROBABILITY && esp_parse_number (text, &number))
    return g_strdup (esp_numeral_fixed (number, 2).text);
  if (field->kind == ESP_FIELD_PREDICTION && table->predictions->kinds[field->source]->has_scale
      && esp_parse_number (text, &number))
    return g_strdup (esp_numeral_rounded (number, 4).text);
  return esp_shorten (text, CELL_CHARS);
}

static void
set_up_cell (GtkListItemFactory *factory, GtkListItem *cell)
{
  const EspField *field = g_object_get_data (G_OBJECT (factory), "field");

  if (field == NULL)
    {
      gtk_list_item_set_child (cell, esp_structure_cell_new ());
      return;
    }

  const gboolean is_long =
      field->kind == ESP_FIELD_NAME || field->kind == ESP_FIELD_TREE || field->kind == ESP_FIELD_PROBLEM;
  GtkWidget *text =
      g_object_new (GTK_TYPE_INSCRIPTION, "valign", GTK_ALIGN_CENTER, "min-chars", is_long ? 18 : 7,
                    "text-overflow", GTK_INSCRIPTION_OVERFLOW_ELLIPSIZE_END, NULL);
  gtk_widget_add_css_class (text, "numeric");
  esp_set_style (text, "heading", field->kind == ESP_FIELD_PREDICTION);
  gtk_list_item_set_child (cell, text);
}

static void
bind_cell (GtkListItemFactory *factory, GtkListItem *cell, EspPredictedFile *self)
{
  const EspField *field = g_object_get_data (G_OBJECT (factory), "field");
  const EspPredictions *predictions = self->table->predictions;
  const guint row = gtk_list_item_get_position (cell),
              index = esp_prediction_table_get_tree (self->table, row);
  const EspTree tree = index != ESP_NONE ? esp_dataset_get_tree (predictions->trees, index) : (EspTree){ 0 };
  GtkWidget *child = gtk_list_item_get_child (cell);

  if (field == NULL)
    {
      esp_structure_cell_show (child, index != ESP_NONE ? &tree : NULL);
      return;
    }

  g_autofree char *text = format_cell (self->table, row, field);
  gtk_inscription_set_text (GTK_INSCRIPTION (child), text);
  gtk_widget_set_tooltip_text (child, g_utf8_strlen (text, -1) > 18 ? text : NULL);
  esp_set_style (child, "error", index == ESP_NONE || predictions->problems[index] != NULL);
}

/* @field: (nullable): NULL for the drawings of molecules. */
static void
add_column (EspPredictedFile *self, GtkColumnView *view, const EspField *field)
{
  GtkListItemFactory *factory = gtk_signal_list_item_factory_new ();
  g_autofree char *title = esp_shorten (field != NULL ? field->title : "", 28);

  g_object_set_data (G_OBJECT (factory), "field", (gpointer) field);
  g_object_connect (factory, "signal::setup", set_up_cell, NULL, "signal::bind", bind_cell, self, NULL);

  g_autoptr (GtkColumnViewColumn) column = gtk_column_view_column_new (title, factory);
  g_object_set (column, "resizable", TRUE, "expand",
                field != NULL && (field->kind == ESP_FIELD_TREE || field->kind == ESP_FIELD_PROBLEM), NULL);
  gtk_column_view_append_column (view, column);
}

/* Returns: where a column stands among the others, or -1 if it is not shown. */
static int
rank_field (const EspPredictionTable *table, const EspField *field)
{
  switch (field->kind)
    {
    case ESP_FIELD_NAME:
      return 0;
    case ESP_FIELD_TREE:
      return 1;
    case ESP_FIELD_PROBLEM:
      return table->n_failed == 0 ? -1 : table->predictions->n_targets > 1 ? 2 : 4;
    case ESP_FIELD_PREDICTION:
    case ESP_FIELD_PROBABILITY:
      return 3;
    default:
      return 5;
    }
}

static GtkWidget *
make_list (EspPredictedFile *self)
{
  const GArray *fields = self->table->fields;
  EspRowCount *rows = esp_row_count_new ();
  GtkWidget *view = gtk_column_view_new (GTK_SELECTION_MODEL (gtk_no_selection_new (G_LIST_MODEL (rows))));
  guint n_columns = 0;

  if (esp_dataset_has_molecules (self->table->predictions->trees))
    add_column (self, GTK_COLUMN_VIEW (view), NULL);
  for (int rank = 0; rank <= 5; rank++)
    for (guint i = 0; i < fields->len; i++)
      if (rank_field (self->table, &g_array_index (fields, EspField, i)) == rank && n_columns++ < MAX_COLUMNS)
        add_column (self, GTK_COLUMN_VIEW (view), &g_array_index (fields, EspField, i));
  esp_row_count_set (rows, self->table->rows->len);
  gtk_widget_add_css_class (view, "data-table");
  gtk_accessible_update_property (GTK_ACCESSIBLE (view), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                  _ ("The rows with their predictions"), -1);
  return g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", view, NULL);
}

static void
show_table (EspPredictedFile *self)
{
  const EspPredictionTable *table = self->table;
  const guint n_rows = table->rows->len;
  g_autofree char *rows = g_strdup_printf (ngettext ("%u row", "%u rows", n_rows), n_rows);
  g_autofree char *status = table->n_failed > 0
                                ? g_strdup_printf (ngettext ("%s, %u without a prediction",
                                                             "%s, %u without a prediction", table->n_failed),
                                                   rows, table->n_failed)
                                : g_strdup (rows);
  g_autoptr (GString) notes = g_string_new (table->predictions->warning);

  for (guint i = 0; i < table->report->notes->len; i++)
    g_string_append_printf (notes, "%s%s", notes->len > 0 ? " " : "",
                            (const char *) table->report->notes->pdata[i]);
  esp_set_text (self->status, status);
  g_object_set (self->notes, "label", notes->str, "tooltip-text", notes->str, "visible", notes->len > 0,
                NULL);
  gtk_widget_set_sensitive (self->save, TRUE);
  adw_bin_set_child (ADW_BIN (self->holder), make_list (self));
}

static void
predict (gpointer data, EspProgress *progress)
{
  Predicting *job = data;

  job->table = esp_prediction_table_read (job->run->problem, esp_snapshot_get_final_weights (job->run),
                                          job->path, (EspReadOptions){ 0 }, progress, &job->error);
}

static void
on_predicted (gpointer data, gpointer owner)
{
  Predicting *job = data;
  EspPredictedFile *self = owner;

  self->table = g_steal_pointer (&job->table);
  if (self->table != NULL)
    {
      show_table (self);
      return;
    }

  g_autofree char *markup = g_markup_escape_text (job->error->message, -1);
  esp_set_text (self->status, "");
  adw_bin_set_child (ADW_BIN (self->holder),
                     g_object_new (ADW_TYPE_STATUS_PAGE, "title", _ ("The File Cannot Be Read"),
                                   "description", markup, NULL));
}

static void
predicting_free (gpointer data)
{
  Predicting *job = data;

  esp_snapshot_unref (job->run);
  g_clear_pointer (&job->table, esp_prediction_table_free);
  g_clear_error (&job->error);
  g_free (job->path);
  g_free (job);
}

static void
on_save_clicked (EspPredictedFile *self)
{
  g_autoptr (GString) text = g_string_new (NULL);

  esp_prediction_table_write (self->table, text);
  esp_saving_save_csv (GTK_WIDGET (self), self->csv_name, text);
}

static void
esp_predicted_file_dispose (GObject *object)
{
  g_clear_pointer (&ESP_PREDICTED_FILE (object)->worker, esp_worker_free);
  G_OBJECT_CLASS (esp_predicted_file_parent_class)->dispose (object);
}

static void
esp_predicted_file_finalize (GObject *object)
{
  EspPredictedFile *self = ESP_PREDICTED_FILE (object);

  g_clear_pointer (&self->table, esp_prediction_table_free);
  g_free (self->csv_name);
  G_OBJECT_CLASS (esp_predicted_file_parent_class)->finalize (object);
}

static void
esp_predicted_file_class_init (EspPredictedFileClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_predicted_file_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_predicted_file_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "treelist");
}

static void
esp_predicted_file_init (EspPredictedFile *self)
{
  self->worker = esp_worker_new (self);
  self->holder = g_object_new (
      ADW_TYPE_BIN, "vexpand", TRUE, "overflow", GTK_OVERFLOW_HIDDEN, "child",
      g_object_new (GTK_TYPE_SPINNER, "spinning", TRUE, "halign", GTK_ALIGN_CENTER, NULL), NULL);
  self->status = esp_label_new (_ ("Predicting…"), "numeric");
  self->notes = esp_label_new (NULL, "dim-label caption");
  self->save =
      esp_text_button_new (_ ("Save as CSV…"), _ ("Save the file’s own columns with the predictions"), NULL);
  gtk_widget_add_css_class (self->holder, "sheet");
  gtk_widget_add_css_class (self->save, "suggested-action");
  gtk_widget_set_sensitive (self->save, FALSE);
  gtk_widget_set_hexpand (self->status, TRUE);
  g_object_set (self->notes, "visible", FALSE, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_signal_connect_swapped (self->save, "clicked", G_CALLBACK (on_save_clicked), self);
}

static void
on_chosen (gpointer near, const char *path)
{
  static const EspJobKind kind = { predict, on_predicted, predicting_free };
  EspSession *session = g_object_get_data (near, "esp-predicting-session");
  const EspSnapshot *run = esp_session_get_whole_run (session);

  if (path == NULL)
    return;
  if (run == NULL)
    {
      esp_show_error (near, _ ("Train the Network First"), _ ("There is no network."));
      return;
    }

  EspPredictedFile *self = g_object_new (ESP_TYPE_PREDICTED_FILE, NULL);
  const char *warning = esp_saving_warn_if_untrained (session);
  g_autofree char *name = g_filename_display_basename (path),
                  *title = g_strdup_printf (_ ("Predictions for %s"), name);
  GtkWidget *untrained = esp_label_new (warning, "error heading");

  gtk_widget_set_visible (untrained, warning != NULL);
  self->csv_name = g_strdup_printf ("%.*s-predictions.csv", (int) strcspn (name, "."), name);
  adw_bin_set_child (
      ADW_BIN (self),
      esp_box_new (GTK_ORIENTATION_VERTICAL, 8, "page", untrained, self->holder, self->notes,
                   esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, self->status, self->save, NULL), NULL));
  esp_worker_submit (
      self->worker, &kind,
      g_memdup2 (&(Predicting){ esp_snapshot_ref (run), g_strdup (path) }, sizeof (Predicting)));

  GtkWindow *dialog =
      esp_dialog_new (GTK_WINDOW (gtk_widget_get_root (near)), title,
                      g_object_new (ADW_TYPE_TOAST_OVERLAY, "child", self, "vexpand", TRUE, NULL));
  gtk_window_set_default_size (dialog, 900, 620);
  gtk_window_present (dialog);
}

void
esp_predict_dialog_choose (GtkWidget *near, EspSession *session)
{
  g_object_set_data (G_OBJECT (near), "esp-predicting-session", session);
  esp_choose_to_open (near, _ ("Predict a File"), NULL, NULL, on_chosen);
}
