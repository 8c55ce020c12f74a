/* The list of benches, and what they all need to check their settings and to run. */
#include "lab/bench.h"

#include <glib/gi18n.h>
#include <mpfr.h>
#include <string.h>

#include "datafile/reader.h"
#include "datafile/source.h"

const EspBench *const esp_benches[] = {
  &esp_bench_real_code,  &esp_bench_interpolate, &esp_bench_vector_code,
  &esp_bench_automaton,  &esp_bench_decode,      &esp_bench_paths,
  &esp_bench_few_leaves, &esp_bench_grow,        &esp_bench_shatter,
  &esp_bench_capacity,   &esp_bench_bottleneck,  &esp_bench_generalization,
  &esp_bench_regions,    &esp_bench_search,      NULL,
};

/* clang-format off */
const EspSetting esp_bench_seed = { "seed", N_("Seed"),
  N_("Decides everything that is drawn at random"), ESP_WHOLE ("1", 0, 1e9) };
const EspSetting esp_bench_seeds = { "seeds", N_("Repeats"),
  N_("How many times the experiment runs, each time with the next seed"), ESP_WHOLE ("3", 1, 100) };
const EspSetting esp_bench_threads = { "threads", N_("Threads"),
  N_("How many networks train side by side; 0 uses every core. The results do not depend on it"),
  ESP_SELDOM ("0", 0, 64) };
const EspSetting esp_bench_fan_out = { "fan-out", N_("Fan-out"),
  N_("The number k of places for children at each node; 0 takes as many as the trees need, and at least 2"),
  ESP_AUTOMATIC (ESP_MAX_FAN_OUT) };
/* clang-format on */

const EspBench *
esp_bench_find (const char *name, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  for (guint i = 0; esp_benches[i] != NULL; i++)
    {
      if (g_ascii_strcasecmp (esp_benches[i]->name, name) == 0)
        return esp_benches[i];
      g_string_append_printf (names, "%s%s", i > 0 ? ", " : "", esp_benches[i]->name);
    }
  esp_fail (error, ESP_ERROR_USAGE, _ ("there is no bench “%s”; the benches are %s"), name, names->str);
  return NULL;
}

EspSettings *
esp_bench_resolve (const EspBench *self, const EspSettings *chosen, GError **error)
{
  g_autoptr (EspSettings) settings = esp_settings_new ();

  for (const EspSetting *const *each = self->settings; *each != NULL; each++)
    {
      const EspSetting *setting = *each;
      const char *text = esp_settings_get (chosen, setting->key);
      g_autofree char *value = esp_setting_check (setting, text != NULL ? text : setting->fallback, error);

      if (value == NULL)
        return NULL;
      if (setting->type == ESP_SETTING_WIDTHS && strcmp (value, "none") == 0)
        {
          esp_fail (error, ESP_ERROR_USAGE, _ ("--%s needs at least one number"), setting->key);
          return NULL;
        }
      esp_settings_set (settings, setting->key, value);
    }
  for (const EspBenchText *text = self->texts; text->key != NULL; text++)
    {
      const char *typed = esp_settings_get (chosen, text->key);

      if (typed != NULL && !g_utf8_validate (typed, -1, NULL))
        {
          esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this is not UTF-8 text"), text->key);
          return NULL;
        }
      esp_settings_set (settings, text->key, typed != NULL ? typed : text->fallback);
    }
  return g_steal_pointer (&settings);
}

EspOutcome *
esp_bench_run (const EspBench *self, const EspBenchInput *input, GError **error)
{
  g_autoptr (EspSettings) settings = esp_bench_resolve (self, input->settings, error);
  if (settings == NULL)
    return NULL;

  g_autoptr (EspOutcome) outcome = esp_outcome_new (self, settings);
  EspBenchInput resolved = *input;

  resolved.settings = settings;
  resolved.kept = outcome->kept;

  const gboolean done =
      self->run (outcome, &resolved, error) && esp_progress_report (input->progress, 1, error);
  mpfr_free_cache2 (MPFR_FREE_LOCAL_CACHE);
  return done ? g_steal_pointer (&outcome) : NULL;
}

EspDataset *
esp_bench_read_tree (const EspSettings *settings, guint max_nodes, GError **error)
{
  g_autofree char *text = g_strdup (esp_settings_get (settings, "tree"));
  char name[] = "tree";
  const EspSource source = { name, text, text + strlen (text) };
  gsize mistake;
  g_autoptr (EspDataset) dataset = esp_read_typed (text, &esp_notations[ESP_NOTATION_TERM], &mistake, error);

  if (dataset == NULL)
    esp_source_locate (&source, text + mistake, error);
  else if (dataset->max_size > max_nodes)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("the tree has %u nodes, and this bench takes at most %u"),
              dataset->max_size, max_nodes);
  else
    return g_steal_pointer (&dataset);
  return NULL;
}

char *
esp_bench_read_labels (const EspSettings *settings, guint max_labels, GError **error)
{
  const char *typed = esp_settings_get (settings, "labels");
  g_autoptr (GString) labels = g_string_new (NULL);
  char name[] = "labels";
  const EspSource source = { name, (char *) typed, typed + strlen (typed) };
  EspCursor cursor = { typed, source.end };

  for (; esp_cursor_skip_space (&cursor), esp_cursor_sees_one_of (&cursor, "01,;[]()"); cursor.at++)
    if (g_ascii_isdigit (*cursor.at))
      g_string_append_c (labels, *cursor.at);
  if (cursor.at < cursor.end || labels->len == 0)
    esp_cursor_expected (&cursor, _ ("0 or 1"), error);
  else if (labels->len > max_labels)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("there are more than %u labels, which is the limit"), max_labels);
  else
    return g_strdup (labels->str);
  esp_source_locate (&source, cursor.at, error);
  return NULL;
}

char *
esp_bench_format_bits (double bits)
{
  return g_strdup_printf (ngettext ("%u bit", "%u bits", (guint) bits), (guint) bits);
}

guint
esp_bench_get_fan_out (const EspSettings *settings, guint needed, GError **error)
{
  const guint chosen = esp_settings_get_whole (settings, "fan-out");

  if (needed > ESP_MAX_FAN_OUT)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("a node has %u children, and the limit is %u"), needed,
              ESP_MAX_FAN_OUT);
  else if (chosen > 0 && chosen < needed)
    esp_fail (error, ESP_ERROR_INPUT, _ ("a node has %u children, which is more than the fan-out of %u"),
              needed, chosen);
  else
    return chosen > 0 ? chosen : MAX (needed, 2);
  return 0;
}
