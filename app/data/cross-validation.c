/* The button that cross-validates the session's settings in the background, and the result below it. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "compare/folds.h"
#include "controls.h"
#include "data/data-page-private.h"
#include "session/setup.h"

#define USUAL_FOLDS 5
#define TICK_MS 100

#define ESP_TYPE_CROSS_VALIDATOR (esp_cross_validator_get_type ())
G_DECLARE_FINAL_TYPE (EspCrossValidator, esp_cross_validator, ESP, CROSS_VALIDATOR, AdwBin)

struct _EspCrossValidator
{
  AdwBin parent;
  EspSession *session;
  GtkWidget *button, *progress, *result, *failure;
  EspWorker *worker;
  guint ticker;
};

G_DEFINE_FINAL_TYPE (EspCrossValidator, esp_cross_validator, ADW_TYPE_BIN)

typedef struct
{
  EspProject *project;
  guint n_folds;
  EspFolds *folds;
  GError *error;
} Validation;

static guint
count_folds (EspCrossValidator *self)
{
  const guint n_trees = esp_session_get_data (self->session)->sets[ESP_TRAIN]->n_trees;
  const guint chosen = esp_settings_get_whole (esp_session_get_settings (self->session), "folds");

  return MIN (chosen > 1 ? chosen : USUAL_FOLDS, n_trees);
}

/* Returns: (transfer full) */
static char *
describe_result (EspCrossValidator *self, const EspCrossValidation *result)
{
  g_autofree char *figure = esp_count_format (result->count, result->figure);
  GString *text = g_string_new (NULL);

  g_string_printf (text, _ ("%s on unseen trees: %s"), esp_count_get_title (result->count), figure);
  if (result->count == ESP_COUNT_SQUARES)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Median absolute error: %s"),
                            esp_numeral_rounded (result->median_error, 3).text);
  if (!esp_setup_pairs_equal (result->chosen, esp_session_get_chosen (self->session)))
    g_string_append_printf (text, "\n%s", _ ("The settings have changed since."));
  return g_string_free (text, FALSE);
}

static void
update (EspCrossValidator *self)
{
  const EspCrossValidation *result = esp_session_get_cross_validation (self->session);
  const gboolean busy = esp_worker_is_busy (self->worker);
  const gboolean possible =
      esp_session_get_data (self->session)->sets[ESP_TEST] == NULL && count_folds (self) > 1;
  g_autofree char *text = result != NULL ? describe_result (self, result) : NULL;
  g_autofree char *label = g_strdup_printf (
      ngettext ("Cross-Validate %u Fold", "Cross-Validate %u Folds", count_folds (self)), count_folds (self));

  if (!busy)
    g_clear_handle_id (&self->ticker, g_source_remove);
  g_object_set (self->button, "label", busy ? _ ("Stop") : label, "visible", busy || possible, NULL);
  g_object_set (self->result, "label", text, "visible", text != NULL, NULL);
  gtk_widget_set_visible (self->progress, busy);
  gtk_widget_set_visible (self->failure, FALSE);
}

static void
stop (EspCrossValidator *self)
{
  esp_worker_cancel (self->worker);
  update (self);
}

static void
validation_work (gpointer data, EspProgress *progress)
{
  Validation *job = data;

  g_autoptr (EspSettings) chosen = esp_settings_copy (job->project->chosen);

  esp_settings_set (chosen, "folds", esp_numeral_exact (job->n_folds).text);
  job->folds = esp_folds_run (&job->project->data, chosen, progress, &job->error);
}

static void
validation_done (gpointer data, gpointer owner)
{
  const Validation *job = data;
  EspCrossValidator *self = owner;

  if (job->folds != NULL)
    esp_session_keep_cross_validation (
        self->session, &(EspCrossValidation){ job->project->chosen, job->n_folds, job->folds->count,
                                              job->folds->figure, job->folds->median_error });
  update (self);
  if (job->folds == NULL)
    g_object_set (self->failure, "label", job->error->message, "visible", TRUE, NULL);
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
  EspCrossValidator *self = data;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), esp_worker_get_fraction (self->worker));
  return G_SOURCE_CONTINUE;
}

static void
on_clicked (EspCrossValidator *self)
{
  static const EspJobKind kind = { validation_work, validation_done, validation_free };

  if (esp_worker_is_busy (self->worker))
    {
      stop (self);
      return;
    }

  Validation *job = g_new0 (Validation, 1);
  job->project = esp_session_copy_project (self->session);
  job->n_folds = count_folds (self);
  esp_worker_submit (self->worker, &kind, job);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), 0);
  update (self);
  self->ticker = g_timeout_add (TICK_MS, on_tick, self);
}

static void
esp_cross_validator_dispose (GObject *object)
{
  EspCrossValidator *self = ESP_CROSS_VALIDATOR (object);

  g_clear_handle_id (&self->ticker, g_source_remove);
  g_clear_pointer (&self->worker, esp_worker_free);
  G_OBJECT_CLASS (esp_cross_validator_parent_class)->dispose (object);
}

static void
esp_cross_validator_class_init (EspCrossValidatorClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_cross_validator_dispose;
}

static void
esp_cross_validator_init (EspCrossValidator *self)
{
  self->worker = esp_worker_new (self);
  self->button = esp_text_button_new (
      "", _ ("Train once for each fold, and measure each tree with the network that has not seen it"), NULL);
  self->progress = gtk_progress_bar_new ();
  self->result = esp_label_new (NULL, "numeric");
  self->failure = esp_label_new (NULL, "error");
  g_object_set (self->result, "max-width-chars", 1, NULL);
  g_object_set (self->failure, "max-width-chars", 1, NULL);
  g_signal_connect_swapped (self->button, "clicked", G_CALLBACK (on_clicked), self);
  adw_bin_set_child (ADW_BIN (self), esp_box_new (GTK_ORIENTATION_VERTICAL, 6, "folds", self->button,
                                                  self->progress, self->failure, self->result, NULL));
}

GtkWidget *
esp_cross_validator_new (EspSession *session)
{
  EspCrossValidator *self = g_object_new (ESP_TYPE_CROSS_VALIDATOR, NULL);

  self->session = session;
  g_object_connect (session, "swapped-object-signal::data-changed", stop, self,
                    "swapped-object-signal::settings-changed", update, self,
                    "swapped-object-signal::results-changed", update, self, NULL);
  update (self);
  return GTK_WIDGET (self);
}
