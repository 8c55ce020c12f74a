/* A button that trains once for each fold, beside the session's own run, and the figure that comes of it. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "compare/folds.h"
#include "controls.h"
#include "data/data-page-private.h"

#define USUAL_FOLDS 5
#define TICK_MS 100

#define ESP_TYPE_CROSS_VALIDATION (esp_cross_validation_get_type ())
G_DECLARE_FINAL_TYPE (EspCrossValidation, esp_cross_validation, ESP, CROSS_VALIDATION, AdwBin)

struct _EspCrossValidation
{
  AdwBin parent;
  EspSession *session;
  GtkWidget *button, *progress, *result;
  EspWorker *worker;
  guint ticker;
};

G_DEFINE_FINAL_TYPE (EspCrossValidation, esp_cross_validation, ADW_TYPE_BIN)

typedef struct
{
  EspProject *project;
  EspFolds *folds;
  GError *error;
} Validation;

static guint
count_folds (EspCrossValidation *self)
{
  const guint n_trees = esp_session_get_data (self->session)->sets[ESP_TRAIN]->n_trees;
  const guint chosen = esp_settings_get_whole (esp_session_get_settings (self->session), "folds");

  return MIN (chosen > 1 ? chosen : USUAL_FOLDS, n_trees);
}

/* @result: (nullable) */
static void
rest (EspCrossValidation *self, const char *result, gboolean failed)
{
  g_autofree char *label = g_strdup_printf (
      ngettext ("Cross-Validate %u Fold", "Cross-Validate %u Folds", count_folds (self)), count_folds (self));

  g_clear_handle_id (&self->ticker, g_source_remove);
  gtk_button_set_label (GTK_BUTTON (self->button), label);
  gtk_widget_set_visible (self->progress, FALSE);
  g_object_set (self->result, "label", result, "visible", result != NULL, NULL);
  esp_set_style (self->result, "error", failed);
}

static void
reset (EspCrossValidation *self)
{
  esp_worker_cancel (self->worker);
  rest (self, NULL, FALSE);
  gtk_widget_set_visible (GTK_WIDGET (self), esp_session_get_data (self->session)->sets[ESP_TEST] == NULL
                                                 && count_folds (self) > 1);
}

static void
validation_work (gpointer data, EspProgress *progress)
{
  Validation *job = data;

  job->folds = esp_folds_run (&job->project->data, job->project->chosen, progress, &job->error);
}

static void
validation_done (gpointer data, gpointer owner)
{
  const Validation *job = data;

  if (job->folds == NULL)
    {
      rest (owner, job->error->message, TRUE);
      return;
    }

  g_autofree char *figure = esp_count_format (job->folds->count, job->folds->figure);
  g_autoptr (GString) text = g_string_new (NULL);
  g_string_printf (text, _ ("%s on unseen trees: %s"), esp_count_get_title (job->folds->count), figure);
  if (job->folds->count == ESP_COUNT_SQUARES)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Median absolute error: %s"),
                            esp_numeral_rounded (job->folds->median_error, 3).text);
  rest (owner, text->str, FALSE);
}

static void
validation_free (gpointer data)
{
  Validation *job = data;

  esp_project_free (job->project);
  g_clear_pointer (&job->folds, esp_folds_free);
  g_clear_error (&job->error);
  g_free (job);
}

static gboolean
on_tick (gpointer data)
{
  EspCrossValidation *self = data;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), esp_worker_get_fraction (self->worker));
  return G_SOURCE_CONTINUE;
}

static void
on_clicked (EspCrossValidation *self)
{
  static const EspJobKind kind = { validation_work, validation_done, validation_free };

  if (esp_worker_is_busy (self->worker))
    {
      reset (self);
      return;
    }

  Validation *job = g_new0 (Validation, 1);
  job->project = esp_session_copy_project (self->session);
  esp_settings_set (job->project->chosen, "folds", esp_numeral_exact (count_folds (self)).text);
  esp_worker_submit (self->worker, &kind, job);
  gtk_button_set_label (GTK_BUTTON (self->button), _ ("Stop"));
  g_object_set (self->progress, "visible", TRUE, "fraction", 0.0, NULL);
  gtk_widget_set_visible (self->result, FALSE);
  self->ticker = g_timeout_add (TICK_MS, on_tick, self);
}

static void
esp_cross_validation_dispose (GObject *object)
{
  EspCrossValidation *self = ESP_CROSS_VALIDATION (object);

  g_clear_handle_id (&self->ticker, g_source_remove);
  g_clear_pointer (&self->worker, esp_worker_free);
  G_OBJECT_CLASS (esp_cross_validation_parent_class)->dispose (object);
}

static void
esp_cross_validation_class_init (EspCrossValidationClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_cross_validation_dispose;
}

static void
esp_cross_validation_init (EspCrossValidation *self)
{
  self->worker = esp_worker_new (self);
  self->button = esp_text_button_new (
      "", _ ("Train once for each fold, and measure each tree with the network that has not seen it"), NULL);
  self->progress = gtk_progress_bar_new ();
  self->result = esp_label_new (NULL, "numeric");
  g_object_set (self->result, "max-width-chars", 1, NULL);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "folds", self->button,
                                                  self->progress, self->result, NULL));
}

GtkWidget *
esp_cross_validation_new (EspSession *session)
{
  EspCrossValidation *self = g_object_new (ESP_TYPE_CROSS_VALIDATION, NULL);

  self->session = session;
  g_signal_connect_object (session, "settings-changed", G_CALLBACK (reset), self, G_CONNECT_SWAPPED);
  reset (self);
  return GTK_WIDGET (self);
}
