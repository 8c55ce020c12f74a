/* The three panels of the Compare page: the curves, the plot by height, and the table. */
#include <glib/gi18n.h>

#include "compare/parts.h"
#include "controls.h"
#include "panel.h"
#include "scene/compare/comparison-figures.h"

enum
{
  CURVES,
  HEIGHTS,
  TABLE,
  N_PANELS
};

static const char *const view_keys[N_PANELS] = { "compare-curves", "compare-heights", "compare-table" };

#define ESP_TYPE_COMPARISON_VIEW (esp_comparison_view_get_type ())
G_DECLARE_FINAL_TYPE (EspComparisonView, esp_comparison_view, ESP, COMPARISON_VIEW, AdwBin)

struct _EspComparisonView
{
  AdwBin parent;
  EspComparer *comparer;
  EspPanel *panels[N_PANELS];
  GtkWidget *sets, *axis, *troubles;
};

G_DEFINE_FINAL_TYPE (EspComparisonView, esp_comparison_view, ADW_TYPE_BIN)

static const char *
get_view (EspComparisonView *self, const char *key)
{
  return esp_session_get_view (esp_comparer_get_session (self->comparer), key);
}

/* Shows a tab for each set that exists. Returns: the set that the user chose, or else the one on which the
 * variants are judged. */
static EspSet
offer_sets (EspComparisonView *self, const EspProblem *problem)
{
  const EspTab all[] = { { "train", _ ("Training"), _ ("Show the scores on the training trees") },
                         { "valid", _ ("Validation"),
                           _ ("Show the scores on the trees that choose the best epoch") },
                         { "test", _ ("Test"), _ ("Show the scores on the trees that are only measured") } };
  EspTab tabs[ESP_N_SETS];
  EspSet chosen = problem != NULL
                      ? esp_comparison_get_judging_set (esp_comparer_get_comparison (self->comparer))
                      : ESP_TRAIN;
  guint count = 0;

  for (EspSet set = 0; problem != NULL && set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL)
      tabs[count++] = all[set];
  for (EspSet set = 0; problem != NULL && set < ESP_N_SETS; set++)
    if (problem->sets[set] != NULL && g_strcmp0 (get_view (self, "compare-set"), all[set].name) == 0)
      chosen = set;
  esp_switcher_set_tabs (ESP_SWITCHER (self->sets), tabs, count, all[chosen].name);
  return chosen;
}

/* Lists the metrics that these runs have, the main one first. Returns: how many there are. */
static guint
list_counts (const EspComparison *comparison, const EspProblem *problem, EspCount counts[ESP_N_COUNTS + 1])
{
  guint n_counts = 0;

  counts[n_counts++] = esp_problem_get_main_count (problem);
  if (counts[0] != ESP_COUNT_RECOVERED
      && esp_comparison_has_figure (comparison, (EspGauge){ ESP_TRAIN, ESP_COUNT_RECOVERED }))
    counts[n_counts++] = ESP_COUNT_RECOVERED;
  if (counts[0] == ESP_COUNT_RECOVERED || problem->net->output != NULL)
    counts[n_counts++] = ESP_COUNT_DISTANCE;
  return n_counts;
}

/* Shows a tab in @panel for each metric. Returns: the chosen one. */
static EspCount
offer_counts (EspComparisonView *self, guint panel, const EspCount *counts, guint n_counts)
{
  const EspTab all[] = {
    { "accuracy", _ ("Accuracy"), _ ("The share of trees with the right answer") },
    { "rmse", _ ("RMSE"), _ ("How far off the numbers are, as a root mean square") },
    { "recovered", _ ("Recovered"), _ ("The share of trees that come back whole from their code") },
    { "distance", _ ("Distance"), _ ("How far the decoded trees are from the right ones") },
    { "error", _ ("Error"), _ ("The error that training makes smaller") }
  };
  EspTab tabs[G_N_ELEMENTS (all)];
  EspCount chosen = counts[0];

  for (guint i = 0; i < n_counts; i++)
    {
      tabs[i] = all[counts[i]];
      chosen = g_strcmp0 (get_view (self, view_keys[panel]), tabs[i].name) == 0 ? counts[i] : chosen;
    }
  esp_panel_set_views (self->panels[panel], tabs, n_counts, all[chosen].name);
  return chosen;
}

/* Takes ownership of @figure. */
static void
show (EspComparisonView *self, guint panel, EspFigure *figure)
{
  esp_panel_set_figure (self->panels[panel], figure, FALSE);
  esp_figure_unref (figure);
}

/* Returns: the set and the metric that the plot by height shows. */
static EspGauge
show_plots (EspComparisonView *self, const EspComparison *comparison, const EspProblem *problem)
{
  const gboolean by_time = g_strcmp0 (get_view (self, "compare-axis"), "time") == 0;
  const EspSet set = offer_sets (self, problem);
  EspCount counts[ESP_N_COUNTS + 1];

  gtk_toggle_button_set_active (GTK_TOGGLE_BUTTON (self->axis), by_time);
  if (problem == NULL)
    {
      const gboolean running = esp_comparer_is_running (self->comparer);

      esp_panel_set_views (self->panels[CURVES], &(const EspTab){ "curves", _ ("By epoch") }, 1, "curves");
      esp_panel_set_views (self->panels[HEIGHTS], &(const EspTab){ "heights", _ ("By height") }, 1,
                           "heights");
      esp_panel_set_message (self->panels[CURVES],
                             running ? _ ("Building the networks…")
                                     : _ ("Press Train All, and each run draws its curve here."));
      esp_panel_set_message (self->panels[HEIGHTS],
                             running ? _ ("Building the networks…")
                                     : _ ("This will show how each run copes with higher trees."));
      return (EspGauge){ set };
    }

  guint n_counts = list_counts (comparison, problem, counts);
  const EspGauge by_height = { set, offer_counts (self, HEIGHTS, counts, n_counts) };
  if (esp_comparison_has_figure (comparison, (EspGauge){ set, ESP_N_COUNTS }))
    counts[n_counts++] = ESP_N_COUNTS;
  show (self, CURVES,
        esp_comparison_curves_new (
            comparison, (EspGauge){ set, offer_counts (self, CURVES, counts, n_counts) }, by_time));
  show (self, HEIGHTS, esp_comparison_height_plot_new (comparison, by_height));
  return by_height;
}

static void
show_troubles (EspComparisonView *self, const EspComparison *comparison)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint variant = 0; comparison != NULL && variant < comparison->variants->n_variants; variant++)
    {
      g_autofree char *trouble = esp_comparison_describe_trouble (comparison, variant);

      if (trouble != NULL)
        g_string_append_printf (text, "%s%s", text->len > 0 ? "\n" : "", trouble);
    }
  esp_set_text (self->troubles, text->str);
  gtk_widget_set_visible (self->troubles, text->len > 0);
}

static void
update (EspComparisonView *self)
{
  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;

  const EspComparison *comparison = esp_comparer_get_comparison (self->comparer);
  const EspProblem *problem = comparison != NULL ? esp_comparison_get_problem (comparison, ESP_NONE) : NULL;
  const EspGauge gauge = show_plots (self, comparison, problem);
  const EspTab tabs[] = {
    { "comparison", _ ("Side by Side"), _ ("What each model is, and what has been measured") },
    { "comparison-by-height", _ ("By Height"), _ ("The numbers behind the plot by height") }
  };
  const gboolean by_height =
      problem != NULL && g_strcmp0 (get_view (self, view_keys[TABLE]), tabs[1].name) == 0;

  esp_panel_set_views (self->panels[TABLE], tabs, problem != NULL ? 2 : 1, tabs[by_height].name);
  if (comparison == NULL)
    esp_panel_set_message (self->panels[TABLE], _ ("Choose what to compare."));
  else
    show (self, TABLE,
          by_height ? esp_comparison_height_table_new (comparison, gauge)
                    : esp_comparison_table_new (comparison, gauge.set));
  show_troubles (self, comparison);
}

static void
on_view_changed (EspComparisonView *self, const char *key)
{
  if (g_str_has_prefix (key, "compare-"))
    update (self);
}

static void
on_chosen (GtkWidget *chooser, const char *name, EspComparisonView *self)
{
  const char *key = "compare-set";

  for (guint panel = 0; panel < N_PANELS; panel++)
    key = chooser == GTK_WIDGET (self->panels[panel]) ? view_keys[panel] : key;
  esp_session_set_view (esp_comparer_get_session (self->comparer), key, name);
}

static void
on_axis_toggled (EspComparisonView *self)
{
  esp_session_set_view (esp_comparer_get_session (self->comparer), "compare-axis",
                        gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (self->axis)) ? "time" : NULL);
}

static gboolean
on_column_activated (EspComparisonView *self, EspCanvas *canvas)
{
  const EspComparison *comparison = esp_comparer_get_comparison (self->comparer);
  const EspRef column = esp_canvas_get_view (canvas).selected;
  const gboolean known =
      comparison != NULL && column.kind == ESP_REF_ITEM && column.unit < comparison->variants->n_variants;
  const guint seed = known ? esp_comparison_find_best (comparison, (guint) column.unit) : ESP_NONE;

  if (seed != ESP_NONE)
    esp_comparer_adopt (self->comparer, (guint) column.unit, seed);
  return TRUE;
}

static void
esp_comparison_view_finalize (GObject *object)
{
  g_object_unref (ESP_COMPARISON_VIEW (object)->comparer);
  G_OBJECT_CLASS (esp_comparison_view_parent_class)->finalize (object);
}

static void
esp_comparison_view_class_init (EspComparisonViewClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_comparison_view_finalize;
}

static void
esp_comparison_view_init (EspComparisonView *self)
{
  static const int least_heights[N_PANELS] = { 200, 200, 260 };

  for (guint panel = 0; panel < N_PANELS; panel++)
    {
      self->panels[panel] = ESP_PANEL (esp_panel_new (view_keys[panel], ""));
      gtk_widget_set_size_request (GTK_WIDGET (self->panels[panel]), 240, least_heights[panel]);
      g_signal_connect (self->panels[panel], "chosen", G_CALLBACK (on_chosen), self);
    }
  self->sets = esp_switcher_new ();
  self->axis = esp_explain (
      g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", "alarm-symbolic", "has-frame", FALSE, NULL),
      _ ("Plot against the seconds of training instead of the epochs"));
  self->troubles = esp_label_new (NULL, "footer text caption");
  esp_panel_add_tool (self->panels[CURVES], self->axis);
  esp_panel_add_tool (self->panels[TABLE], self->sets);
  esp_panel_add_footer (self->panels[TABLE], self->troubles);
  g_signal_connect (self->sets, "chosen", G_CALLBACK (on_chosen), self);
  g_signal_connect_swapped (self->axis, "toggled", G_CALLBACK (on_axis_toggled), self);
  g_signal_connect_swapped (esp_panel_get_canvas (self->panels[TABLE]), "activated",
                            G_CALLBACK (on_column_activated), self);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);

  GtkWidget *plots = esp_paned_new (GTK_ORIENTATION_HORIZONTAL, GTK_WIDGET (self->panels[CURVES]),
                                    GTK_WIDGET (self->panels[HEIGHTS]));
  adw_bin_set_child (ADW_BIN (self),
                     esp_paned_new (GTK_ORIENTATION_VERTICAL, plots, GTK_WIDGET (self->panels[TABLE])));
  gtk_widget_add_css_class (GTK_WIDGET (self), "page");
  gtk_widget_set_hexpand (GTK_WIDGET (self), TRUE);
}

GtkWidget *
esp_comparison_view_new (EspComparer *comparer)
{
  EspComparisonView *self = g_object_new (ESP_TYPE_COMPARISON_VIEW, NULL);

  self->comparer = g_object_ref (comparer);
  esp_panel_add_tool (self->panels[TABLE], esp_compare_menus_new (comparer));
  g_signal_connect_object (comparer, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  g_signal_connect_object (esp_comparer_get_session (comparer), "view-changed", G_CALLBACK (on_view_changed),
                           self, G_CONNECT_SWAPPED);
  return GTK_WIDGET (self);
}
