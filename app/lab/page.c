/* Puts the Lab page together, and runs the bench that the view names. */
#include <glib/gi18n.h>

#include "controls.h"
#include "lab/parts.h"
#include "session/session-lab.h"

#define TICK_MILLISECONDS 100

struct _EspLabPage
{
  AdwBin parent;
  EspSession *session;
  GPtrArray *runners; /* one for each bench, so that an experiment goes on while another is on show */
  GtkWidget *sidebar, *inputs, *stage, *rules, *results;
  GtkWidget *title, *source, *theorem, *note, *progress, *run, *cancel;
  EspLabRequest *request; /* (nullable) until the page is first shown */
  guint idle, tick;
};

G_DEFINE_FINAL_TYPE (EspLabPage, esp_lab_page, ADW_TYPE_BIN)

static const EspBench *
get_bench (EspSession *session)
{
  return esp_lab_get_bench (esp_session_get_views (session));
}

static void
set_key (EspSession *session, const char *key, const char *value)
{
  g_autofree char *name = esp_lab_name_key (get_bench (session), key);

  esp_session_set_view (session, name, value);
}

void
esp_lab_choose (EspSession *session, const char *key, const char *value)
{
  set_key (session, key, value);
  set_key (session, "run", NULL);
  for (const EspBenchText *text = get_bench (session)->texts; text->key != NULL; text++)
    if (g_strv_contains (text->made_by, key))
      set_key (session, text->key, NULL);
}

static EspLabRunner *
runner_of (EspLabPage *self, const EspBench *bench)
{
  guint index = 0;

  while (esp_benches[index] != bench)
    index++;
  return g_ptr_array_index (self->runners, index);
}

const EspLabRunner *
esp_lab_page_get_runner (EspLabPage *self, const EspBench *bench)
{
  return runner_of (self, bench);
}

/* Returns: TRUE if any bench is busy. */
static gboolean
show_progress (EspLabPage *self)
{
  const EspBench *bench = self->request->bench;
  const EspLabRunner *runner = runner_of (self, bench);
  const double fraction = esp_lab_runner_get_fraction (runner);
  const gboolean waiting = fraction < 0 && !esp_lab_request_equal (self->request, runner->request);
  const gboolean working = bench->is_experiment ? fraction >= 0 : esp_lab_runner_is_slow (runner);
  gboolean any = FALSE;

  gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), MAX (fraction, 0));
  gtk_widget_set_visible (self->progress, working);
  gtk_widget_set_visible (self->cancel, working);
  gtk_widget_set_visible (self->run, waiting);
  gtk_widget_set_visible (self->note, waiting && runner->outcome != NULL);
  for (guint i = 0; i < self->runners->len; i++)
    {
      any |= esp_lab_runner_get_fraction (g_ptr_array_index (self->runners, i)) >= 0;
      esp_lab_sidebar_show_busy (self->sidebar, i,
                                 esp_lab_runner_is_slow (g_ptr_array_index (self->runners, i)));
    }
  return any;
}

static gboolean
on_tick (gpointer data)
{
  EspLabPage *self = data;

  if (!show_progress (self))
    self->tick = 0;
  return self->tick != 0;
}

static char *
explain_absence (const EspLabRunner *runner, const EspBench *bench)
{
  if (runner->trouble != NULL && (!bench->is_experiment || esp_lab_runner_get_fraction (runner) < 0))
    return g_strdup_printf (_ ("This cannot be run: %s"), runner->trouble);
  if (esp_lab_runner_get_fraction (runner) >= 0)
    return g_strdup (bench->is_experiment
                         ? _ ("The networks are training. You can use the other benches and pages meanwhile.")
                         : _ ("Working…"));
  return g_strdup_printf (_ ("%s.\n\nPress Run to begin."), _ (bench->summary));
}

static void
show (EspLabPage *self)
{
  const EspBench *bench = self->request->bench;
  const EspLabRunner *runner = runner_of (self, bench);
  const EspOutcome *current = esp_lab_request_equal (self->request, runner->request) ? runner->outcome : NULL;
  g_autofree char *message = explain_absence (runner, bench);
  g_autoptr (EspSettings) values = esp_settings_copy (self->request->settings);
  g_autofree const char **filled = esp_settings_list_keys (current != NULL ? current->settings : values);

  for (const char **key = filled; current != NULL && *key != NULL; key++)
    esp_settings_set (values, *key, esp_settings_get (current->settings, *key));
  esp_set_text (self->title, _ (bench->title));
  esp_set_text (self->source, _ (bench->source));
  gtk_widget_set_tooltip_text (self->source, _ (bench->source));
  esp_set_text (self->theorem, _ (bench->theorem));
  esp_lab_sidebar_show (self->sidebar, self->request, values);
  esp_lab_inputs_show (self->inputs, self->request, values, current);
  esp_lab_rules_show (self->rules, self->request, values);
  esp_lab_stage_show (self->stage, bench, runner->outcome, message);
  esp_lab_results_show (self->results, runner->outcome);
  if (show_progress (self) && self->tick == 0)
    self->tick = g_timeout_add (TICK_MILLISECONDS, on_tick, self);
}

static void
on_result (gpointer page, const EspOutcome *outcome)
{
  if (outcome != NULL)
    esp_session_keep_lab_result (ESP_LAB_PAGE (page)->session, outcome);
  show (page);
}

static void
follow_view (EspLabPage *self, gboolean again)
{
  const EspSettings *view = esp_session_get_views (self->session);
  const EspBench *bench = esp_lab_get_bench (view);

  for (guint i = 0; esp_benches[i] != NULL; i++)
    if (!esp_lab_is_started (view, esp_benches[i]))
      esp_lab_runner_stop (g_ptr_array_index (self->runners, i), TRUE);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  /* A new page is given the focus in its entry, where a clicker's Space would replace the tree. */
  if (self->request == NULL)
    esp_release_focus (GTK_WIDGET (self));
  g_clear_pointer (&self->request, esp_lab_request_unref);
  self->request = esp_lab_request_new (bench, view, esp_session_get_data (self->session),
                                       esp_session_get_snapshot (self->session));

  EspLabRunner *runner = runner_of (self, bench);
  json_t *earlier = esp_session_get_lab_result (self->session, bench);
  if (esp_lab_is_started (view, bench))
    esp_lab_runner_ask (runner, self->request, earlier, again);

  /* A result that is still here from the previous project may be just what this one asks for. */
  if (earlier == NULL && runner->outcome != NULL && esp_lab_request_equal (self->request, runner->request))
    esp_session_keep_lab_result (self->session, runner->outcome);
  esp_session_name_after_lab (self->session);
  show (self);
}

static gboolean
on_idle (gpointer data)
{
  EspLabPage *self = data;

  self->idle = 0;
  follow_view (self, FALSE);
  return G_SOURCE_REMOVE;
}

/* Several changes in quick succession start only one run. */
static void
follow_soon (EspLabPage *self)
{
  if (self->idle == 0)
    self->idle = g_idle_add_full (G_PRIORITY_DEFAULT, on_idle, self, NULL);
}

/* If the network is still training, run the bench again once training has stopped. */
static void
on_run_changed (EspLabPage *self)
{
  if (!esp_session_is_running (self->session))
    follow_soon (self);
}

static void
on_run (EspLabPage *self)
{
  if (self->request->bench->is_experiment)
    set_key (self->session, "run", "yes");
  follow_view (self, TRUE);
}

static void
on_cancel (EspLabPage *self)
{
  esp_lab_runner_stop (runner_of (self, self->request->bench), FALSE);
  set_key (self->session, "run", NULL);
  show (self);
}

static GtkWidget *
make_heading (EspLabPage *self)
{
  self->title = g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "title-3", NULL }, "valign",
                              GTK_ALIGN_CENTER, NULL);
  self->source = g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "dim-label", NULL },
                               "ellipsize", PANGO_ELLIPSIZE_END, "hexpand", TRUE, "xalign", 0.0, NULL);
  self->theorem = esp_label_new (NULL, "theorem");
  self->note = g_object_new (GTK_TYPE_LABEL, "label", _ ("The result is from other settings"), "css-classes",
                             (const char *[]){ "warning", NULL }, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->progress = esp_explain (g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL),
                                _ ("Progress of the run"));
  self->run = esp_text_button_new (_ ("Run"), _ ("Run this bench with the settings at the left"), NULL);
  self->cancel = esp_text_button_new (_ ("Cancel"), _ ("Stop the run, and keep the last result"), NULL);
  gtk_widget_add_css_class (self->run, "suggested-action");
  g_signal_connect_swapped (self->run, "clicked", G_CALLBACK (on_run), self);
  g_signal_connect_swapped (self->cancel, "clicked", G_CALLBACK (on_cancel), self);

  GtkWidget *row = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL, self->title, self->source, self->note,
                                self->progress, self->run, self->cancel, NULL);
  gtk_widget_set_size_request (row, -1, 34);
  return esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "heading-block", row, self->theorem, NULL);
}

static GtkWidget *
lay_out (EspLabPage *self)
{
  self->sidebar = esp_lab_sidebar_new (self->session);
  self->inputs = esp_lab_inputs_new (self->session);
  self->stage = esp_lab_stage_new (self->session);
  self->rules = esp_lab_rules_new (self->session);
  self->results = esp_lab_results_new ();
  gtk_widget_set_size_request (self->stage, -1, 260);

  GtkWidget *page = esp_box_new (GTK_ORIENTATION_VERTICAL, 8, "page", make_heading (self), self->inputs,
                                 esp_lab_split_new (self->stage, self->rules, self->results), NULL);
  gtk_widget_set_hexpand (page, TRUE);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "lab", self->sidebar, page, NULL);
}

static void
esp_lab_page_dispose (GObject *object)
{
  EspLabPage *self = ESP_LAB_PAGE (object);

  /* Stop all jobs before waiting for the first. */
  for (guint i = 0; self->runners != NULL && i < self->runners->len; i++)
    esp_lab_runner_stop (g_ptr_array_index (self->runners, i), TRUE);
  g_clear_pointer (&self->runners, g_ptr_array_unref);
  G_OBJECT_CLASS (esp_lab_page_parent_class)->dispose (object);
  g_clear_handle_id (&self->idle, g_source_remove);
  g_clear_handle_id (&self->tick, g_source_remove);
  g_clear_pointer (&self->request, esp_lab_request_unref);
  g_clear_object (&self->session);
}

static void
esp_lab_page_class_init (EspLabPageClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_lab_page_dispose;
}

static void
esp_lab_page_init (EspLabPage *self)
{
  self->runners = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_lab_runner_free);
  for (guint i = 0; esp_benches[i] != NULL; i++)
    g_ptr_array_add (self->runners, esp_lab_runner_new (on_result, self));
  g_signal_connect (self, "map", G_CALLBACK (follow_soon), NULL);
}

GtkWidget *
esp_lab_page_new (EspSession *session)
{
  EspLabPage *self = g_object_new (ESP_TYPE_LAB_PAGE, NULL);

  self->session = g_object_ref (session);
  adw_bin_set_child (ADW_BIN (self), lay_out (self));
  g_object_connect (session, "swapped-object-signal::view-changed", follow_soon, self,
                    "swapped-object-signal::opened", follow_soon, self, "swapped-object-signal::data-changed",
                    follow_soon, self, "swapped-object-signal::run-changed", on_run_changed, self, NULL);
  return GTK_WIDGET (self);
}
