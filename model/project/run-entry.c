/* Sums up a run, a cross-validation or a comparison as an entry, and puts entries into words. */
#include "project/run-entry.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "coders/families.h"
#include "datafile/csv-writer.h"
#include "project/packed.h"
#include "train/catalogue.h"
#include "train/checkpoints.h"

const char *const esp_entry_kind_names[] = { "run", "cross-validation", "comparison", NULL };

EspRunEntry *
esp_run_entry_new (EspEntryKind kind)
{
  EspRunEntry *self = g_new (EspRunEntry, 1);

  *self = (EspRunEntry){ .kind = kind,
                         .time = g_get_real_time () / G_USEC_PER_SEC,
                         .note = g_strdup (""),
                         .chosen = esp_settings_new (),
                         .settings = esp_settings_new (),
                         .curve = g_array_new (FALSE, FALSE, sizeof (EspCurvePoint)) };
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    self->scores[set] = (EspSpread){ NAN, NAN };
  return self;
}

EspRunEntry *
esp_run_entry_copy (const EspRunEntry *self)
{
  EspRunEntry *copy = g_new (EspRunEntry, 1);

  /* Member by member, since other threads may be counting their references to @self. */
  *copy = (EspRunEntry){ .number = self->number,
                         .kind = self->kind,
                         .time = self->time,
                         .note = g_strdup (self->note),
                         .starred = self->starred,
                         .outdated = self->outdated,
                         .chosen = esp_settings_ref (self->chosen),
                         .settings = esp_settings_ref (self->settings),
                         .variants = g_strdup (self->variants),
                         .size = self->size,
                         .seconds = self->seconds,
                         .metric = self->metric,
                         .scores = { self->scores[0], self->scores[1], self->scores[2] },
                         .count = self->count,
                         .curve = g_array_copy (self->curve),
                         .packed = esp_packed_ref (self->packed) };
  return copy;
}

EspRunEntry *
esp_run_entry_ref (const EspRunEntry *self)
{
  return esp_shared_acquire (self);
}

void
esp_run_entry_unref (EspRunEntry *self)
{
  if (!esp_shared_release (self))
    return;
  esp_settings_unref (self->chosen);
  esp_settings_unref (self->settings);
  esp_packed_unref (self->packed);
  g_array_unref (self->curve);
  g_free (self->variants);
  g_free (self->note);
  g_free (self);
}

static EspRunEntry *
new_with_settings (EspEntryKind kind, const EspSettings *chosen, const EspSettings *settings)
{
  EspRunEntry *self = esp_run_entry_new (kind);

  esp_settings_unref (self->chosen);
  esp_settings_unref (self->settings);
  self->chosen = esp_settings_copy (chosen);
  self->settings = esp_settings_ref (settings);
  return self;
}

static void
keep_curve (EspRunEntry *self, const EspSnapshot *run)
{
  const guint n_points = MIN (run->history->len, ESP_MAX_CURVE_POINTS);

  for (guint64 i = 0; i < n_points; i++)
    {
      const guint epoch = (guint) (i * (run->history->len - 1) / MAX (n_points - 1, 1));
      EspCurvePoint point = { epoch };

      for (EspSet set = 0; set < ESP_N_SETS; set++)
        point.figures[set] = esp_snapshot_get_epoch (run, epoch)->scores[set].figures[self->count];
      g_array_append_val (self->curve, point);
    }
}

EspRunEntry *
esp_run_entry_for_run (const EspSnapshot *run, const EspSettings *chosen, const EspReport *report)
{
  EspRunEntry *self = new_with_settings (ESP_ENTRY_RUN, chosen, run->settings);
  const gboolean is_assessed = report != NULL
                               && !isnan (esp_report_get (report, esp_problem_get_judging_set (run->problem),
                                                          ESP_BY_NETWORK, report->metric));

  self->size = esp_snapshot_count_epochs (run);
  self->seconds = esp_snapshot_get_seconds (run);
  self->count = esp_problem_get_main_count (run->problem);
  self->metric = is_assessed ? report->metric : esp_metric_of_count (self->count);
  for (EspSet set = 0; set < ESP_N_SETS && run->history->len > 0; set++)
    self->scores[set].mean = is_assessed ? esp_report_get (report, set, ESP_BY_NETWORK, self->metric)
                                         : esp_snapshot_get_epoch (run, esp_snapshot_get_final_epoch (run))
                                               ->scores[set]
                                               .figures[self->count];
  keep_curve (self, run);
  return self;
}

EspRunEntry *
esp_run_entry_for_folds (const EspFolds *folds)
{
  EspRunEntry *self = new_with_settings (ESP_ENTRY_FOLDS, folds->chosen, folds->settings);

  self->size = folds->n_folds;
  self->seconds = folds->seconds;
  self->metric = folds->metric;
  self->scores[ESP_TRAIN].mean = folds->training_score;
  self->scores[ESP_TEST] = esp_folds_get_score (folds);
  return self;
}

EspRunEntry *
esp_run_entry_for_comparison (const EspComparison *comparison)
{
  const EspVariants *variants = comparison->variants;
  const guint best = esp_comparison_find_best_variant (comparison);
  const EspSettings *chosen = g_ptr_array_index (variants->chosen, best);
  const EspProblem *problem = esp_comparison_get_problem (comparison, best);
  EspRunEntry *self =
      new_with_settings (ESP_ENTRY_COMPARISON, chosen, problem != NULL ? problem->settings : chosen);
  GString *names = g_string_new (NULL);

  for (guint variant = 0; variant < variants->n_variants; variant++)
    g_string_append_printf (names, "%s%s", variant > 0 ? ", " : "",
                            (const char *) variants->names->pdata[variant]);
  self->variants = g_string_free (names, FALSE);
  self->size = variants->chosen->len;
  for (guint i = 0; i < variants->chosen->len; i++)
    self->seconds +=
        comparison->runs[i].snapshot != NULL ? esp_snapshot_get_seconds (comparison->runs[i].snapshot) : 0;
  self->metric = esp_comparison_choose_metric (comparison);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    self->scores[set] = esp_comparison_get_metric (comparison, best, set, self->metric);
  return self;
}

char *
esp_run_entry_describe (const EspRunEntry *self)
{
  const EspFamily *family = esp_family_of (self->settings);
  const char *model = _ (family->title);
  const guint size = (guint) self->size;

  if (self->kind == ESP_ENTRY_COMPARISON)
    return g_strdup_printf (ngettext ("Comparison, %u run", "Comparison, %u runs", size), size);
  if (self->kind == ESP_ENTRY_FOLDS)
    return g_strdup_printf (ngettext ("%s, %u fold", "%s, %u folds", size), model, size);
  return g_strdup_printf (ngettext ("%s, %u epoch", "%s, %u epochs", size), model, size);
}

static gboolean
is_comparable (const EspRunEntry *self, const EspRunEntry *other)
{
  return other->kind != ESP_ENTRY_COMPARISON
         && esp_settings_is (other->settings, "model", esp_settings_get (self->settings, "model"));
}

/* A value stands out unless more than half of the entries that can be compared share it. */
static gboolean
stands_out (const EspRunEntry *self, const GPtrArray *entries, const char *key)
{
  guint n_comparable = 0, n_same = 0;

  for (guint i = 0; i < entries->len; i++)
    {
      const EspRunEntry *other = g_ptr_array_index (entries, i);

      if (!is_comparable (self, other))
        continue;
      n_comparable++;
      n_same += esp_settings_is (other->settings, key, esp_settings_get (self->settings, key));
    }
  return 2 * n_same <= n_comparable;
}

static const char *
word_value (const EspSetting *setting, const char *value)
{
  for (const EspChoice *choice = setting->choices; choice != NULL && choice->name != NULL; choice++)
    if (g_str_equal (choice->name, value))
      return _ (choice->title);
  return value;
}

char *
esp_run_entry_describe_differences (const EspRunEntry *self, const GPtrArray *entries)
{
  /* The first two are in the entry's description, and the third changes no result. */
  static const char *const unnamed[] = { "folds", "fold", "threads", NULL };
  g_autoptr (GPtrArray) settings = esp_catalogue_list (self->settings);
  GString *text = g_string_new (self->variants);

  for (guint i = 0; self->kind != ESP_ENTRY_COMPARISON && i < settings->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (settings, i);
      const char *value = esp_settings_get (self->settings, setting->key);

      if (value != NULL && !g_strv_contains (unnamed, setting->key)
          && stands_out (self, entries, setting->key))
        g_string_append_printf (text, "%s%s %s", text->len > 0 ? ", " : "", _ (setting->title),
                                word_value (setting, value));
    }
  return g_string_free (text, FALSE);
}

static void
write_entry (EspCsv *csv, const EspRunEntry *entry)
{
  g_autoptr (GDateTime) made = g_date_time_new_from_unix_utc (entry->time);
  g_autofree char *time = made != NULL ? g_date_time_format_iso8601 (made) : g_strdup ("");
  g_autofree const char **keys = esp_settings_list_keys (entry->chosen);
  g_autoptr (GString) chosen = g_string_new (NULL);

  for (const char **key = keys; *key != NULL; key++)
    g_string_append_printf (chosen, "%s%s=%s", key > keys ? " " : "", *key,
                            esp_settings_get (entry->chosen, *key));
  esp_csv_add_number (csv, entry->number);
  esp_csv_add_text (csv, esp_entry_kind_names[entry->kind]);
  esp_csv_add_text (csv, esp_family_of (entry->settings)->name);
  esp_csv_add_text (csv, chosen->str);
  esp_csv_add_float (csv, (float) entry->size);
  esp_csv_add_text (csv, esp_metric_names[entry->metric]);
  for (EspSet set = 0; set < ESP_N_SETS; set++)
    esp_csv_add_float (csv, (float) entry->scores[set].mean);
  esp_csv_add_float (csv, (float) entry->scores[ESP_TEST].deviation);
  esp_csv_add_float (csv, (float) entry->seconds);
  esp_csv_add_text (csv, time);
  esp_csv_add_number (csv, entry->starred);
  esp_csv_add_text (csv, entry->note);
  esp_csv_end_row (csv);
}

void
esp_run_entries_write (GString *out, const GPtrArray *entries)
{
  g_string_append (
      out,
      "number,kind,model,chosen,size,metric,train,valid,test,test_deviation,seconds,time,starred,note\n");
  for (guint i = 0; i < entries->len; i++)
    write_entry (&(EspCsv){ out, ',' }, g_ptr_array_index (entries, i));
}
