/* The upper half of the Results page. It shows either the session's run or its cross-validation. */
#include <glib/gi18n.h>

#include "compare/held-out.h"
#include "controls.h"
#include "panel.h"
#include "results/parts.h"
#include "scene/compare/result-figures.h"
#include "scene/data/charts.h"
#include "session/saving.h"
#include "session/setup.h"
#include "session/view-state.h"

/* While training runs, the curve is drawn again at most this often. */
#define REDRAW_MS 250

#define ESP_TYPE_SCORES_VIEW (esp_scores_view_get_type ())
G_DECLARE_FINAL_TYPE (EspScoresView, esp_scores_view, ESP, SCORES_VIEW, AdwBin)

struct _EspScoresView
{
  AdwBin parent;
  EspSession *session;
  EspPanel *table, *plot;
  GtkWidget *verdict, *tools;
  guint redraw;
};

G_DEFINE_FINAL_TYPE (EspScoresView, esp_scores_view, ADW_TYPE_BIN)

static const char *
get_view (EspScoresView *self, const char *key)
{
  const char *value = esp_session_get_view (self->session, key);

  return value != NULL ? value : "";
}

/* Returns: (nullable): the cross-validation, if that is what the page shows. */
static const EspFolds *
get_shown_folds (EspScoresView *self)
{
  return g_str_has_prefix (get_view (self, "results-table"), "folds")
             ? esp_session_get_cross_validation (self->session)
             : NULL;
}

/* Takes ownership of @figure. */
static void
show_figure (EspPanel *panel, EspFigure *figure, const char *before)
{
  esp_panel_set_figure (panel, figure, g_strcmp0 (before, esp_panel_get_view (panel)->name) != 0);
  esp_figure_unref (figure);
}

static const char *
explain_absence (EspScoresView *self)
{
  const char *trouble = esp_session_get_trouble (self->session);

  return trouble != NULL ? trouble : _ ("Fitting the baselines…");
}

static EspScoresDetail
find_detail (EspScoresView *self)
{
  if (esp_dataset_count_target_columns (esp_session_get_data (self->session)->sets[ESP_TRAIN]) > 1)
    return ESP_SCORES_BY_TARGET;
  return esp_session_get_data (self->session)->sets[ESP_TRAIN]->inner_targets
                 && esp_settings_is (esp_session_get_settings (self->session), "targets", "nodes")
             ? ESP_SCORES_AT_ALL_NODES
             : ESP_SCORES_AT_ROOTS;
}

static void
show_table (EspScoresView *self)
{
  const EspScoresDetail detail = find_detail (self);
  const gboolean by_target = detail == ESP_SCORES_BY_TARGET;
  const EspTab all[] = {
    { "scores", _ ("This Run"), _ ("The scores of the network on the workbench, beside the baselines") },
    { "scores-detail", by_target ? _ ("By Target") : _ ("All Nodes"),
      _ ("The same for each target, or over all nodes") },
    { "folds", _ ("Cross-Validation"), _ ("The scores on the held-out folds, beside the baselines") },
    { "folds-detail", by_target ? _ ("Folds by Target") : _ ("Folds, All Nodes"),
      _ ("The same for each target, or over all nodes") },
  };
  const EspFolds *folds = get_shown_folds (self);
  const EspReport *report = esp_session_get_report (self->session);
  const gboolean in_detail =
      detail != ESP_SCORES_AT_ROOTS && g_str_has_suffix (get_view (self, "results-table"), "-detail");
  const char *before = esp_panel_get_view (self->table)->name;
  const EspTab test = { "test-detail", _ ("Test by Target"),
                        _ ("The scores on the test set for each target") };
  const gboolean offers_test = by_target && report != NULL && report->problem->sets[ESP_VALID] != NULL
                               && report->problem->sets[ESP_TEST] != NULL;
  const gboolean on_test = offers_test && g_str_equal (get_view (self, "results-table"), test.name);
  const EspScoresDetail shown = on_test     ? ESP_SCORES_BY_TARGET_ON_TEST
                                : in_detail ? detail
                                            : ESP_SCORES_AT_ROOTS;
  EspTab tabs[G_N_ELEMENTS (all) + 1];
  guint count = 0;

  for (gsize i = 0; i < G_N_ELEMENTS (all); i++)
    {
      if (i == 2 && offers_test)
        tabs[count++] = test;
      if ((i < 2 || esp_session_get_cross_validation (self->session) != NULL)
          && (i % 2 == 0 || detail != ESP_SCORES_AT_ROOTS))
        tabs[count++] = all[i];
    }
  esp_panel_set_views (self->table, tabs, count,
                       on_test ? test.name : all[2 * (folds != NULL) + in_detail].name);
  gtk_widget_set_visible (self->tools, folds != NULL);
  if (folds != NULL)
    show_figure (self->table, esp_folds_table_new (folds, shown), before);
  else if (report != NULL)
    show_figure (self->table, esp_report_table_new (report, esp_session_get_whole_run (self->session), shown),
                 before);
  else
    esp_panel_set_message (self->table, explain_absence (self));
}

static EspFigure *
plot_runs (EspScoresView *self, const EspSnapshot *run)
{
  const GPtrArray *entries = esp_session_get_entries (self->session);
  const EspSet set = esp_problem_get_judging_set (run->problem);
  g_autoptr (EspRunEntry) present = esp_run_entry_for_run (run, run->settings, NULL);
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();
  EspPlotLevel baselines[ESP_MAX_PLOT_LEVELS];

  g_ptr_array_add (shown, present);
  for (guint i = 0; i < entries->len; i++)
    {
      const EspRunEntry *entry = g_ptr_array_index (entries, i);

      if (entry->kind == ESP_ENTRY_RUN && esp_session_is_entry_open (self->session, entry))
        present->number = entry->number;
      else if (esp_overlay_has (self->session, entry->number))
        g_ptr_array_add (shown, (gpointer) entry);
    }
  esp_report_list_levels (esp_session_get_report (self->session), set, present->count, baselines);
  return esp_runs_plot_new (shown, set, present->count, baselines);
}

static EspFigure *
plot_roc (EspScoresView *self, const EspFolds *folds, const EspReport *report)
{
  const guint target = esp_session_get_target_column (self->session);

  if (folds != NULL)
    {
      const EspScoreTable scores = esp_score_table_of_folds (folds);

      return esp_roc_plot_new (&scores, target, _ ("folds"));
    }

  const EspProblem *problem = report->problem;
  const EspSet set = esp_problem_get_judging_set (problem);
  return esp_roc_plot_new (&(EspScoreTable){ &report->sets[set], 1, report->metric, problem->settings,
                                             problem->data.sets[ESP_TRAIN] },
                           target, esp_set_get_title (set));
}

static EspFigure *
plot_held_out (EspScoresView *self, const EspFolds *folds)
{
  g_autoptr (EspListing) listing = esp_folds_list (folds, esp_session_get_target_column (self->session));

  return esp_chart_new (ESP_CHART_ANSWERS, listing, ESP_N_SETS);
}

static void
show_plot (EspScoresView *self)
{
  const EspFolds *folds = get_shown_folds (self);
  const EspReport *report = esp_session_get_report (self->session);
  const EspSnapshot *run = esp_session_get_whole_run (self->session);
  const guint target = esp_session_get_target_column (self->session);
  const EspTab tabs[] = {
    folds != NULL ? (EspTab){ "held-out", _ ("Held Out"),
                              _ ("Each tree’s answer from the network that has not seen it") }
                  : (EspTab){ "curves", _ ("Curves"),
                              _ ("This run and the overlaid runs, with the baselines as horizontal lines") },
    { "roc", _ ("ROC Curve"),
      _ ("The share of a class’s trees that are found, against the share of other trees that are mistaken "
         "for it") },
  };
  const gboolean has_roc =
      folds != NULL
          ? folds->predictions->kinds[MIN (target, folds->predictions->n_targets - 1)]->has_classes
          : report != NULL
                && esp_schema_get_target (&report->problem->net->schema, target)->target->has_classes;
  const gboolean shows_roc = has_roc && g_str_equal (get_view (self, "results-plot"), "roc");
  const char *before = esp_panel_get_view (self->plot)->name;

  esp_panel_set_views (self->plot, tabs, 1 + has_roc, tabs[shows_roc].name);
  if (shows_roc)
    show_figure (self->plot, plot_roc (self, folds, report), before);
  else if (folds != NULL)
    show_figure (self->plot, plot_held_out (self, folds), before);
  else if (run != NULL)
    show_figure (self->plot, plot_runs (self, run), before);
  else
    esp_panel_set_message (self->plot, explain_absence (self));
}

static void
show_verdict (EspScoresView *self)
{
  const EspFolds *folds = get_shown_folds (self);
  const char *untrained = folds == NULL ? esp_saving_warn_if_untrained (self->session) : NULL;
  g_auto (EspRunVerdict) verdict =
      folds != NULL ? esp_verdict_on_folds (folds) : esp_session_get_verdict (self->session);
  g_autofree char *joined = esp_verdict_join (&verdict);
  g_autoptr (GString) text = g_string_new (untrained != NULL ? untrained : joined);

  if (folds != NULL && !esp_setup_pairs_equal (folds->chosen, esp_session_get_chosen (self->session)))
    g_string_append_printf (text, "%s%s", text->len > 0 ? " " : "", _ ("The settings have changed since."));
  esp_set_text (self->verdict, text->str);
  esp_set_style (self->verdict, "warned", verdict.is_warning || untrained != NULL);
  gtk_widget_set_visible (self->verdict, text->len > 0);
}

static void
update (EspScoresView *self)
{
  g_clear_handle_id (&self->redraw, g_source_remove);
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)) || !esp_session_has_data (self->session))
    return;
  esp_canvas_set_wording (
      esp_panel_get_canvas (self->plot),
      &(EspWording){ .class_names = esp_view_state_get_class_names (esp_session_get_views (self->session)) });
  show_verdict (self);
  show_table (self);
  show_plot (self);
}

static void
redraw (gpointer view)
{
  ESP_SCORES_VIEW (view)->redraw = 0;
  update (view);
}

/* A cross-validation does not change with the run, apart from the note on the settings. */
static void
on_run_changed (EspScoresView *self)
{
  if (get_shown_folds (self) != NULL)
    show_verdict (self);
  else if (!esp_session_is_running (self->session))
    update (self);
  else if (self->redraw == 0)
    self->redraw = g_timeout_add_once (REDRAW_MS, redraw, self);
}

static void
on_view_changed (EspScoresView *self, const char *key)
{
  if (g_str_has_prefix (key, "results-") || g_str_equal (key, "overlay") || g_str_equal (key, "target-column")
      || g_str_equal (key, "class-names"))
    update (self);
}

static void
on_chosen (EspPanel *panel, const char *name, EspScoresView *self)
{
  esp_session_set_view (self->session, panel == self->table ? "results-table" : "results-plot", name);
}

static gboolean
on_point_activated (EspScoresView *self, EspCanvas *canvas)
{
  const EspPick pick =
      esp_chart_get_pick (esp_canvas_get_figure (canvas), esp_canvas_get_view (canvas).selected);

  if (pick.kind != ESP_PICK_ENTRY)
    return TRUE;
  esp_session_show_example (self->session, ESP_TRAIN, (guint) pick.low);
  esp_session_set_view (self->session, "page", "workbench");
  return TRUE;
}

static void
list_held_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  esp_session_set_view (ESP_SCORES_VIEW (widget)->session, "listed", "folds");
  esp_session_set_view (ESP_SCORES_VIEW (widget)->session, "page", "data");
}

static void
save_held_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  esp_saving_save_held_out (widget, ESP_SCORES_VIEW (widget)->session);
}

static void
esp_scores_view_dispose (GObject *object)
{
  g_clear_handle_id (&ESP_SCORES_VIEW (object)->redraw, g_source_remove);
  G_OBJECT_CLASS (esp_scores_view_parent_class)->dispose (object);
}

static void
esp_scores_view_class_init (EspScoresViewClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_scores_view_dispose;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "scores.list", NULL, list_held_out);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "scores.save", NULL, save_held_out);
}

static void
esp_scores_view_init (EspScoresView *self)
{
  self->verdict = esp_label_new (NULL, "verdict");
  self->table = ESP_PANEL (esp_panel_new ("scores", _ ("This Run")));
  self->plot = ESP_PANEL (esp_panel_new ("curves", _ ("Curves")));
  self->tools =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, NULL,
                   esp_icon_button_new ("view-list-symbolic",
                                        _ ("List the held-out predictions on the Data page"), "scores.list"),
                   esp_icon_button_new ("document-save-symbolic", _ ("Save the held-out predictions as CSV"),
                                        "scores.save"),
                   NULL);
  esp_panel_add_tool (self->plot, self->tools);
  gtk_widget_set_size_request (GTK_WIDGET (self->table), 420, 220);
  gtk_widget_set_size_request (GTK_WIDGET (self->plot), 300, 220);
  g_signal_connect (self->table, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect (self->plot, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect_swapped (esp_panel_get_canvas (self->plot), "activated", G_CALLBACK (on_point_activated),
                            self);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);

  GtkWidget *panels =
      esp_paned_new (GTK_ORIENTATION_HORIZONTAL, GTK_WIDGET (self->table), GTK_WIDGET (self->plot));
  g_object_set (self->verdict, "max-width-chars", 1, "selectable", TRUE, "focusable", FALSE, NULL);
  gtk_widget_set_vexpand (panels, TRUE);
  gtk_widget_set_size_request (GTK_WIDGET (self), -1, 300);
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_VERTICAL, 8, NULL, self->verdict, panels, NULL));
}

GtkWidget *
esp_scores_view_new (EspSession *session)
{
  EspScoresView *self = g_object_new (ESP_TYPE_SCORES_VIEW, NULL);

  self->session = session;
  g_object_connect (session, "swapped-object-signal::run-changed", on_run_changed, self,
                    "swapped-object-signal::report-changed", on_run_changed, self,
                    "swapped-object-signal::list-changed", on_run_changed, self,
                    "swapped-object-signal::results-changed", update, self,
                    "swapped-object-signal::view-changed", on_view_changed, self, NULL);
  return GTK_WIDGET (self);
}
