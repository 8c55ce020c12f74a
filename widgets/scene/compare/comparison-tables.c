/* The two tables of a comparison: side by side, and by height. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "coders/families.h"
#include "scene/compare/comparison-figures.h"
#include "scene/compare/model-colors.h"
#include "scene/compare/result-figures.h"
#include "scene/compare/table-figure.h"
#include "train/learner.h"

#define MAX_HEIGHT_ROWS 12
#define NOTHING "–"

/* Returns: (transfer full): a variant's cell in one row. */
typedef char *(*CellFunc) (const EspComparison *comparison, guint variant);

static const EspSettings *
resolve_model (const EspComparison *comparison, guint variant)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, variant);

  return problem != NULL ? problem->settings : g_ptr_array_index (comparison->variants->chosen, variant);
}

static const EspFamily *
family_of (const EspComparison *comparison, guint variant)
{
  return esp_family_of (resolve_model (comparison, variant));
}

static char *
describe_encoding (const EspComparison *comparison, guint variant)
{
  return g_strdup (_ (esp_learner_of (family_of (comparison, variant))->encoding_words));
}

static char *
describe_dimension (const EspComparison *comparison, guint variant)
{
  return g_strdup (family_of (comparison, variant)->codes_grow ? _ ("increasing") : _ ("fixed"));
}

static char *
describe_training (const EspComparison *comparison, guint variant)
{
  return g_strdup (_ (esp_learner_of (family_of (comparison, variant))->training_words));
}

/* A coder that learns from the targets has no g of its own, but one can be trained behind h. */
static char *
describe_output (const EspComparison *comparison, guint variant)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, variant);

  if (family_of (comparison, variant)->decodes)
    return g_strdup (_ ("yes"));
  return g_strdup (problem != NULL && problem->net->output != NULL ? _ ("through h") : _ ("no"));
}

/* With thin spaces between its thousands. */
static char *
format_whole (gsize number)
{
  GString *text = g_string_new (NULL);

  g_string_printf (text, "%zu", number);
  for (gssize at = (gssize) text->len - 3; number >= 10000 && at > 0; at -= 3)
    g_string_insert (text, at, "\u202f");
  return g_string_free (text, FALSE);
}

static char *
describe_code_size (const EspComparison *comparison, guint variant)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, variant);
  g_autofree char *size = problem != NULL ? format_whole (problem->net->dim) : g_strdup (NOTHING);

  return problem != NULL && problem->net->codes_grow ? g_strdup_printf (_ ("up to %s"), size)
                                                     : g_steal_pointer (&size);
}

static char *
describe_weights (const EspComparison *comparison, guint variant)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, variant);

  return problem != NULL ? format_whole (esp_net_count_trainable (problem->net)) : g_strdup (NOTHING);
}

/* Of the seed that has most to say: one that failed or is under way, else the first. */
static char *
describe_epochs (const EspComparison *comparison, guint variant)
{
  for (guint seed = 0; comparison->begun && seed < comparison->variants->n_seeds; seed++)
    {
      const EspRunState *run = esp_comparison_get_run (comparison, variant, seed);

      if (run->refusal != NULL)
        return g_strdup (_ ("refused"));
      if (run->snapshot == NULL && seed == 0)
        return g_strdup (run->ended ? _ ("cancelled") : run->begun ? _ ("starting") : _ ("waiting"));
      if (run->snapshot != NULL && run->snapshot->status == ESP_DIVERGED)
        return g_strdup (_ ("diverged"));
      if (run->snapshot != NULL && run->snapshot->status == ESP_RUNNING)
        return g_strdup_printf (_ ("%u of %u"), run->snapshot->epoch,
                                esp_settings_get_whole (run->snapshot->settings, "epochs"));
    }
  return comparison->begun ? format_whole (esp_comparison_count_epochs (comparison, variant) - 1)
                           : g_strdup (NOTHING);
}

static char *
describe_time (const EspComparison *comparison, guint variant)
{
  const double seconds = esp_comparison_get_seconds (comparison, variant).mean;

  return isnan (seconds) ? g_strdup (NOTHING)
                         : g_strdup_printf (
                             _ ("%s s"), esp_numeral_fixed (seconds, seconds < 10 ? 2 : seconds < 100).text);
}

static void
add_words (EspTableFigure *table, const EspComparison *comparison, const char *title, CellFunc describe)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  EspTableCell cells[ESP_MAX_VARIANTS] = { 0 };

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    {
      g_ptr_array_add (texts, describe (comparison, variant));
      cells[variant].text = g_ptr_array_index (texts, variant);
    }
  esp_table_figure_add_row (table, title, cells);
}

static char *
format_spread (EspGauge gauge, EspSpread figure)
{
  g_autofree char *mean = esp_count_format (gauge.count, figure.mean);

  if (isnan (figure.deviation))
    return g_steal_pointer (&mean);
  return g_strdup_printf ("%s ± %s", mean,
                          esp_gauge_is_share (gauge) ? esp_numeral_fixed (100 * figure.deviation, 1).text
                                                     : esp_numeral_rounded (figure.deviation, 2).text);
}

/* The best are bold, unless all are equal. A row without any figure is left out. */
static void
add_figures (EspTableFigure *table, const EspComparison *comparison, const char *title, EspGauge gauge,
             const EspSpread *figures)
{
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  const guint count = comparison->variants->n_variants;
  EspTableCell cells[ESP_MAX_VARIANTS] = { 0 };
  double best = NAN, worst = NAN;

  for (guint variant = 0; variant < count; variant++)
    {
      best = (esp_gauge_is_share (gauge) ? fmax : fmin) (best, figures[variant].mean);
      worst = (esp_gauge_is_share (gauge) ? fmin : fmax) (worst, figures[variant].mean);
    }
  for (guint variant = 0; variant < count; variant++)
    {
      g_ptr_array_add (texts, format_spread (gauge, figures[variant]));
      cells[variant] =
          (EspTableCell){ g_ptr_array_index (texts, variant), best != worst && figures[variant].mean == best,
                          esp_gauge_is_share (gauge) ? figures[variant].mean : 0 };
    }
  if (!isnan (best))
    esp_table_figure_add_row (table, title, cells);
}

static void
add_gauge (EspTableFigure *table, const EspComparison *comparison, EspGauge gauge)
{
  g_autofree char *title = esp_gauge_get_title (gauge);
  EspSpread figures[ESP_MAX_VARIANTS];

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    figures[variant] = esp_comparison_get_figure (comparison, variant, gauge);
  add_figures (table, comparison, title, gauge, figures);
}

static void
add_heights (EspTableFigure *table, const EspComparison *comparison, const char *heights, EspGauge gauge,
             guint first_bin, guint n_bins)
{
  const guint n_trees = esp_comparison_count_trees (comparison, gauge, first_bin, n_bins);
  g_autofree char *title =
      g_strdup_printf (ngettext ("%s (%u tree)", "%s (%u trees)", n_trees), heights, n_trees);
  EspSpread figures[ESP_MAX_VARIANTS];

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    figures[variant] = esp_comparison_get_by_height (comparison, variant, gauge, first_bin, n_bins);
  add_figures (table, comparison, title, gauge, figures);
}

static gboolean
has_several_families (const EspComparison *comparison)
{
  for (guint variant = 1; variant < comparison->variants->n_variants; variant++)
    if (family_of (comparison, variant) != family_of (comparison, 0))
      return TRUE;
  return FALSE;
}

/* Where the variants are models, the headings name them. Otherwise the corner does. */
static EspTableFigure *
begin_table (const EspComparison *comparison, const char *subject)
{
  const char *model = _ (family_of (comparison, 0)->title);
  const gboolean is_named =
      has_several_families (comparison) || g_str_equal (comparison->variants->names->pdata[0], model);
  g_autofree char *corner =
      g_strjoin (": ", is_named ? subject : model, is_named || *subject == '\0' ? NULL : subject, NULL);
  const EspVariants *variants = comparison->variants;
  const EspProblem *problem = esp_comparison_get_problem (comparison, ESP_NONE);
  guint colors[ESP_MAX_VARIANTS];

  esp_variants_choose_colors (variants, colors);

  EspTableFigure *table = esp_table_figure_new (corner, (const char *const *) variants->names->pdata, colors,
                                                variants->n_variants);
  g_autoptr (GString) note = g_string_new (NULL);

  if (variants->n_seeds > 1)
    g_string_printf (note,
                     esp_variants_has_folds (variants) ? _ ("Mean ± standard deviation over %u folds.")
                                                       : _ ("Mean ± standard deviation over %u seeds."),
                     variants->n_seeds);
  if (problem != NULL && problem->sets[ESP_VALID] != NULL)
    g_string_append_printf (note, "%s%s", note->len > 0 ? " " : "",
                            _ ("Each run at its best epoch on validation."));
  if (note->len > 0)
    esp_table_figure_set_note (table, note->str);
  return table;
}

/* Accuracy says little about unbalanced classes, so there the AUC gets a row of its own. */
static void
add_auc (EspTableFigure *table, const EspComparison *comparison, EspSet set)
{
  g_autofree char *title =
      g_strdup_printf ("%s, %s", esp_metric_get_title (ESP_METRIC_AUC), esp_set_get_title (set));
  g_autoptr (GPtrArray) texts = g_ptr_array_new_with_free_func (g_free);
  EspTableCell cells[ESP_MAX_VARIANTS] = { 0 };
  double best = NAN;

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    best = fmax (best, esp_comparison_get_metric (comparison, variant, set, ESP_METRIC_AUC).mean);
  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    {
      const EspSpread auc = esp_comparison_get_metric (comparison, variant, set, ESP_METRIC_AUC);

      g_ptr_array_add (texts, esp_metric_format_spread (ESP_METRIC_AUC, auc));
      cells[variant] = (EspTableCell){ texts->pdata[variant], auc.mean == best };
    }
  if (!isnan (best))
    esp_table_figure_add_row (table, title, cells);
}

/* The three share one row, since the table has little room to spare. */
static void
add_baselines (EspTableFigure *table, const EspComparison *comparison, EspSet set, EspMetric metric)
{
  g_autofree char *title = g_strdup_printf (_ ("Baselines, %s"), esp_set_get_title (set));
  g_autoptr (GString) text = g_string_new (NULL);

  for (EspPredictor baseline = ESP_FIRST_BASELINE; baseline < ESP_N_PREDICTORS; baseline++)
    {
      const EspSpread score = esp_comparison_get_baseline (comparison, baseline, set, metric);
      g_autofree char *cell = esp_metric_format_spread (metric, score);

      if (!isnan (score.mean))
        g_string_append_printf (text, "%s%s %s", text->len > 0 ? "   ·   " : "",
                                esp_baseline_get_label (baseline), cell);
    }
  if (text->len > 0)
    esp_table_figure_add_wide_row (table, title, text->str);
}

EspFigure *
esp_comparison_table_new (const EspComparison *comparison, EspSet set)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, ESP_NONE);
  const EspCount main = problem != NULL ? esp_problem_get_main_count (problem) : ESP_COUNT_RECOVERED;
  const EspMetric metric = esp_comparison_choose_metric (comparison);
  EspTableFigure *table = begin_table (comparison, "");

  if (has_several_families (comparison))
    {
      esp_table_figure_add_section (table, _ ("By design"));
      add_words (table, comparison, _ ("Encoding"), describe_encoding);
      add_words (table, comparison, _ ("Dimension"), describe_dimension);
      add_words (table, comparison, _ ("What learns"), describe_training);
      add_words (table, comparison, _ ("Structured output"), describe_output);
      esp_table_figure_add_section (table, _ ("Measured"));
    }
  add_words (table, comparison, _ ("Code size"), describe_code_size);
  add_words (table, comparison, _ ("Trained weights"), describe_weights);
  add_words (table, comparison, _ ("Epochs"), describe_epochs);
  add_words (table, comparison, _ ("Training time"), describe_time);
  for (EspSet each = 0; each < ESP_N_SETS; each++)
    add_gauge (table, comparison, (EspGauge){ each, main });
  if (metric == ESP_METRIC_AUC)
    add_auc (table, comparison, set);
  add_baselines (table, comparison, set, metric);
  if (main != ESP_COUNT_RECOVERED)
    add_gauge (table, comparison, (EspGauge){ set, ESP_COUNT_RECOVERED });
  if (main == ESP_COUNT_RECOVERED || problem->net->output != NULL)
    add_gauge (table, comparison, (EspGauge){ set, ESP_COUNT_DISTANCE });
  return esp_table_figure_finish (table);
}

EspFigure *
esp_comparison_height_table_new (const EspComparison *comparison, EspGauge gauge)
{
  const EspProblem *problem = esp_comparison_get_problem (comparison, ESP_NONE);
  g_autofree char *corner = esp_gauge_get_title (gauge);
  EspTableFigure *table = begin_table (comparison, corner);
  guint n_bins = 0;

  for (guint bin = 0; bin < ESP_HEIGHT_BINS; bin++)
    if (esp_comparison_count_trees (comparison, gauge, bin, 1) > 0)
      n_bins = bin + 1;

  const guint step = (n_bins + MAX_HEIGHT_ROWS - 1) / MAX_HEIGHT_ROWS;
  for (guint bin = 0; bin < n_bins; bin += step)
    {
      const guint count = MIN (step, n_bins - bin), low = bin * problem->bin_width + 1,
                  high = (bin + count) * problem->bin_width;
      g_autofree char *heights = low == high ? g_strdup_printf (_ ("Height %u"), low)
                                             : g_strdup_printf (_ ("Heights %u–%u"), low, high);

      add_heights (table, comparison, heights, gauge, bin, count);
    }
  add_heights (table, comparison, _ ("All heights"), gauge, 0, ESP_HEIGHT_BINS);
  return esp_table_figure_finish (table);
}
