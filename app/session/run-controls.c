/* The status of the run, and the buttons that drive it. */
#include "session/run-controls.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "form.h"
#include "session/target-chooser.h"
#include "session/view-keys.h"
#include "train/learner.h"

typedef struct
{
  EspSession *session;
  GtkWidget *status, *detail, *verdict, *bar, *train, *pace;
} Controls;

/* TRUE if the network is fitted in one step, so that it has no epochs to count. */
static gboolean
solves_at_once (const EspSnapshot *snapshot)
{
  return esp_learner_of (snapshot->problem->net->family)->solves_at_once;
}

static char *
describe_status (EspSession *session, const EspSnapshot *snapshot)
{
  if (snapshot == NULL)
    return g_strdup (esp_session_get_trouble (session) != NULL ? _ ("No network")
                                                               : _ ("Building the network…"));
  if (solves_at_once (snapshot) && snapshot->epoch > 0)
    return g_strdup (_ ("Solved in one step"));
  if (solves_at_once (snapshot) && snapshot->status == ESP_RUNNING)
    return g_strdup (_ ("Solving…"));
  if (!esp_snapshot_can_learn (snapshot))
    return g_strdup (_ ("Nothing to train"));
  if (snapshot->status == ESP_DIVERGED)
    return g_strdup_printf (_ ("Diverged in epoch %u"), snapshot->epoch + 1);
  if (snapshot->status == ESP_STOPPED_EARLY && !esp_snapshot_is_complete (snapshot))
    return g_strdup_printf (_ ("Stopped early at epoch %u"), snapshot->epoch);
  if (snapshot->status == ESP_FINISHED || snapshot->status == ESP_STOPPED_EARLY)
    return g_strdup_printf (ngettext ("Finished after %u epoch", "Finished after %u epochs", snapshot->epoch),
                            snapshot->epoch);
  if (snapshot->status == ESP_PAUSED && snapshot->epoch == 0 && snapshot->position == 0)
    return g_strdup (_ ("Untrained"));
  return g_strdup_printf (snapshot->status == ESP_PAUSED ? _ ("Paused at epoch %u of %u")
                                                         : _ ("Epoch %u of %u"),
                          snapshot->epoch, esp_settings_get_whole (snapshot->settings, "epochs"));
}

/* Describes how well the shown weights do. */
static char *
describe_result (EspSession *session, const EspSnapshot *snapshot)
{
  if (snapshot == NULL || snapshot->history->len == 0)
    return g_strdup ("");
  if (snapshot->trouble != NULL)
    return g_strdup (snapshot->trouble);

  const EspCheckpoint *checkpoint = esp_session_get_checkpoint (session);
  if (checkpoint != NULL)
    return g_strdup_printf (_ ("Rewound to epoch %s"),
                            esp_numeral_fixed (checkpoint->epoch, checkpoint->epoch < 10 ? 1 : 0).text);
  if (snapshot->changed_by_hand)
    return g_strdup (_ ("Weights changed by hand"));

  const guint epoch =
      esp_session_get_weights (session) == snapshot->best ? snapshot->best_epoch : snapshot->history->len - 1;
  const EspSet set = snapshot->problem->sets[ESP_VALID] != NULL  ? ESP_VALID
                     : snapshot->problem->sets[ESP_TEST] != NULL ? ESP_TEST
                                                                 : ESP_TRAIN;
  const EspCount count = esp_problem_get_main_count (snapshot->problem);
  const EspReport *report = esp_session_get_final_report (session);
  const double auc =
      report != NULL && report->metric == ESP_METRIC_AUC && epoch == esp_snapshot_get_final_epoch (snapshot)
          ? esp_report_get (report, set, ESP_BY_NETWORK, ESP_METRIC_AUC)
          : NAN;
  const char *title = isnan (auc) ? esp_count_get_title (count) : esp_metric_get_title (ESP_METRIC_AUC);
  g_autofree char *figure =
      isnan (auc)
          ? esp_count_format (count, esp_snapshot_get_epoch (snapshot, epoch)->scores[set].figures[count])
          : esp_metric_format (ESP_METRIC_AUC, auc);

  g_autofree char *where = snapshot->problem->net->schema.n_columns > 0
                               ? g_strdup_printf (_ ("%s, all targets"), esp_set_get_title (set))
                               : g_strdup (esp_set_get_title (set));
  if (epoch != snapshot->history->len - 1)
    /* Translators: as in "Accuracy 97% (Validation), at the best epoch, 12" */
    return g_strdup_printf (_ ("%s %s (%s), at the best epoch, %u"), title, figure, where, epoch);
  return g_strdup_printf ("%s %s (%s)", title, figure, where);
}

/* From 0 to 1; more once single steps have gone past the last epoch. */
static double
get_progress (const EspSnapshot *snapshot)
{
  if (snapshot == NULL)
    return 0;
  if (solves_at_once (snapshot))
    return snapshot->epoch;
  return esp_snapshot_count_epochs (snapshot)
         / MAX (esp_settings_get_whole (snapshot->settings, "epochs"), 1);
}

static const char *
label_train_button (const EspSnapshot *snapshot, gboolean running)
{
  if (running)
    return _ ("Pause");
  if (get_progress (snapshot) == 0 || solves_at_once (snapshot))
    return _ ("Train");
  return get_progress (snapshot) >= 1 || snapshot->status == ESP_STOPPED_EARLY ? _ ("Train More")
                                                                               : _ ("Resume");
}

/* The sidebar has room only for a warning. Its advice is in the tooltip, and on the Results page. */
static void
show_verdict (const Controls *self)
{
  g_auto (EspRunVerdict) verdict = esp_session_get_verdict (self->session);
  const gboolean on_results = g_strcmp0 (esp_session_get_view (self->session, "page"), "results") == 0;

  gtk_widget_set_visible (self->verdict, verdict.is_warning && !on_results);
  if (!verdict.is_warning)
    return;
  esp_set_text (self->verdict, verdict.finding);
  gtk_widget_set_tooltip_text (self->verdict, verdict.advice);
}

static void
update (GtkWidget *widget)
{
  const Controls *self = g_object_get_data (G_OBJECT (widget), "controls");
  const EspSnapshot *snapshot = esp_session_get_whole_run (self->session);
  const gboolean running = esp_session_is_running (self->session);
  g_autofree char *status = describe_status (self->session, snapshot),
                  *detail = describe_result (self->session, snapshot);

  esp_set_text (self->status, status);
  esp_set_text (self->detail, detail);
  show_verdict (self);
  esp_set_style (self->status, "error", snapshot != NULL && snapshot->status == ESP_DIVERGED);
  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->bar), MIN (get_progress (snapshot), 1));
  esp_set_text (gtk_button_get_child (GTK_BUTTON (self->train)), label_train_button (snapshot, running));
  esp_set_style (self->train, "suggested-action", !running);
}

static void
show_pace (GtkWidget *widget)
{
  const Controls *self = g_object_get_data (G_OBJECT (widget), "controls");
  g_autoptr (GPtrArray) list = g_ptr_array_new ();

  g_ptr_array_add (list, (gpointer) esp_view_key_get_setting ("pace"));
  esp_form_show (ESP_FORM (self->pace), list, esp_session_get_views (self->session));
}

GtkWidget *
esp_run_controls_new (EspSession *session)
{
  Controls *self = g_new (Controls, 1);
  GtkWidget *steps = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 0, "linked",
      esp_text_button_new (_ ("Batch"), _ ("Train on one batch of trees, which is one step of the weights"),
                           "win.one-batch"),
      esp_text_button_new (_ ("Epoch"), _ ("Train once through all training trees"), "win.one-epoch"), NULL);

  *self = (Controls){ session,
                      esp_label_new (NULL, "heading numeric"),
                      esp_label_new (NULL, "caption numeric"),
                      esp_label_new (NULL, "caption warning"),
                      gtk_progress_bar_new (),
                      esp_text_button_new ("", _ ("Start or pause training"), "win.train"),
                      esp_form_new () };
  g_object_set (self->status, "max-width-chars", 1, NULL);
  g_object_set (self->detail, "max-width-chars", 1, NULL);
  g_object_set (self->verdict, "max-width-chars", 1, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_object_set (steps, "homogeneous", TRUE, "hexpand", TRUE, NULL);

  GtkWidget *widget = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 6, "run", esp_target_chooser_new (session), self->status, self->detail,
      self->verdict, esp_explain (self->bar, _ ("Progress of training")), self->train,
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 2, NULL, steps,
                   esp_icon_button_new ("view-refresh-symbolic", _ ("Reset to the same starting weights"),
                                        "win.reset"),
                   esp_icon_button_new ("esp-dice-symbolic", _ ("Start again from other random weights"),
                                        "win.reseed"),
                   NULL),
      self->pace, NULL);

  g_object_set_data_full (G_OBJECT (widget), "controls", self, g_free);
  g_signal_connect_object (self->pace, "changed", G_CALLBACK (esp_session_set_view), session,
                           G_CONNECT_SWAPPED);
  g_object_connect (session, "swapped-object-signal::run-changed", update, widget,
                    "swapped-object-signal::report-changed", update, widget,
                    "swapped-object-signal::view-changed::page", update, widget,
                    "swapped-object-signal::view-changed::pace", show_pace, widget, NULL);
  update (widget);
  show_pace (widget);
  return widget;
}
