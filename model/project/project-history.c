/* A run's progress and scores in a project file. Scores are stored by name, and one that never applies is
 * left out. */
#include "project/project-parts.h"

#include <math.h>

static const char *const phase_names[] = {
  [ESP_PHASE_JOINT] = "joint", [ESP_PHASE_CODER] = "coder", [ESP_PHASE_HEAD] = "head", NULL
};
static const char *const status_names[] = {
  [ESP_PAUSED] = "paused",     [ESP_RUNNING] = "running",
  [ESP_FINISHED] = "finished", [ESP_STOPPED_EARLY] = "stopped_early",
  [ESP_DIVERGED] = "diverged", NULL,
};

/* The loss counts as one more score, after the others. */
static const char *
figure_name (guint figure)
{
  return figure < ESP_N_COUNTS ? esp_count_names[figure] : "loss";
}

static double *
figure_at (const GArray *history, guint epoch, guint set, guint figure)
{
  EspScore *score = &g_array_index (history, EspEpoch, epoch).scores[set];

  return figure < ESP_N_COUNTS ? &score->figures[figure] : &score->loss;
}

static json_t *
write_curves (const GArray *history, guint set)
{
  json_t *curves = json_object ();

  for (guint figure = 0; figure <= ESP_N_COUNTS; figure++)
    {
      g_autoptr (json_t) curve = json_array ();
      gboolean applies = FALSE;

      for (guint e = 0; e < history->len; e++)
        {
          applies |= !isnan (*figure_at (history, e, set, figure));
          json_array_append_new (curve, esp_manifest_from_number (*figure_at (history, e, set, figure)));
        }
      if (applies)
        json_object_set (curves, figure_name (figure), curve);
    }
  return curves;
}

static json_t *
write_epochs (const EspSnapshot *run)
{
  json_t *phases = json_array (), *seconds = json_array ();
  json_t *json = json_pack ("{so so}", "phase", phases, "seconds", seconds);

  for (guint e = 0; e < run->history->len; e++)
    {
      json_array_append_new (phases, json_string (phase_names[esp_snapshot_get_epoch (run, e)->phase]));
      json_array_append_new (seconds, esp_manifest_from_number (esp_snapshot_get_epoch (run, e)->seconds));
    }
  for (guint set = 0; set < ESP_N_SETS; set++)
    json_object_set_new (json, esp_set_names[set], write_curves (run->history, set));
  return json;
}

static json_t *
write_mean (EspMean mean)
{
  return json_pack ("[oo]", esp_manifest_from_number (mean.sum), esp_manifest_from_number (mean.count));
}

static json_t *
write_tally (const EspTally *tally)
{
  json_t *json = json_pack ("{so}", "loss", write_mean (tally->loss));

  for (guint count = 0; count < ESP_N_COUNTS; count++)
    {
      g_autoptr (json_t) bins = json_array ();
      guint n_bins = ESP_HEIGHT_BINS;

      while (n_bins > 0 && tally->by_height[count][n_bins - 1].count == 0)
        n_bins--;
      for (guint bin = 0; bin < n_bins; bin++)
        json_array_append_new (bins, write_mean (tally->by_height[count][bin]));
      if (n_bins > 0)
        json_object_set (json, esp_count_names[count], bins);
    }
  return json;
}

json_t *
esp_project_write_tallies (const EspTally tallies[ESP_N_SETS])
{
  json_t *json = json_object ();

  for (guint set = 0; set < ESP_N_SETS; set++)
    json_object_set_new (json, esp_set_names[set], write_tally (&tallies[set]));
  return json;
}

void
esp_project_write_history (const EspSnapshot *run, json_t *json)
{
  json_t *tallies = json_pack ("{si so}", "bin_width", (int) run->problem->bin_width, "partial",
                               write_tally (&run->partial));

  json_object_update_new (tallies, esp_project_write_tallies (run->tallies));
  json_object_update_new (json,
                          json_pack ("{ss so si si sI si so so so}", "status",
                                     status_names[run->status == ESP_RUNNING ? ESP_PAUSED : run->status],
                                     "trouble", esp_manifest_from_text (run->trouble), "epoch",
                                     (int) run->epoch, "position", (int) run->position, "steps",
                                     (json_int_t) run->steps, "phase_start", (int) run->phase_start,
                                     "partial_seconds", esp_manifest_from_number (run->partial_seconds),
                                     "history", write_epochs (run), "tallies", tallies));
}

static gboolean
read_epochs (GArray *history, const json_t *json, GError **error)
{
  const json_t *phases = json_object_get (json, "phase"), *seconds = json_object_get (json, "seconds");

  for (guint e = 0; e < json_array_size (phases); e++)
    {
      const guint phase = esp_manifest_to_choice (json_array_get (phases, e), phase_names);
      const EspEpoch epoch = { .phase = phase, .seconds = json_number_value (json_array_get (seconds, e)) };

      if (phase == ESP_NONE)
        return esp_manifest_refuse ("phase", error);
      g_array_append_val (history, epoch);
    }
  for (guint set = 0; set < ESP_N_SETS; set++)
    for (guint figure = 0; figure <= ESP_N_COUNTS; figure++)
      {
        const json_t *curve =
            json_object_get (json_object_get (json, esp_set_names[set]), figure_name (figure));

        for (guint e = 0; e < history->len; e++)
          *figure_at (history, e, set, figure) = esp_manifest_to_number (json_array_get (curve, e));
      }
  return json_is_array (phases) || esp_manifest_refuse ("history", error);
}

static EspMean
read_mean (const json_t *pair)
{
  const double count = json_number_value (json_array_get (pair, 1));

  return count > 0 ? (EspMean){ esp_manifest_to_number (json_array_get (pair, 0)), count } : (EspMean){ 0 };
}

static EspTally
read_tally (const json_t *json)
{
  EspTally tally = { read_mean (json_object_get (json, "loss")) };

  for (guint count = 0; count < ESP_N_COUNTS; count++)
    for (guint bin = 0; bin < ESP_HEIGHT_BINS; bin++)
      tally.by_height[count][bin] =
          read_mean (json_array_get (json_object_get (json, esp_count_names[count]), bin));
  return tally;
}

void
esp_project_read_tallies (EspTally tallies[ESP_N_SETS], const json_t *json)
{
  for (guint set = 0; set < ESP_N_SETS; set++)
    tallies[set] = read_tally (json_object_get (json, esp_set_names[set]));
}

gboolean
esp_project_read_history (EspSnapshot *run, const json_t *json, GError **error)
{
  const json_t *tallies = json_object_get (json, "tallies"), *steps = json_object_get (json, "steps");
  const guint status = esp_manifest_to_choice (json_object_get (json, "status"), status_names);

  if (status == ESP_NONE || status == ESP_RUNNING)
    return esp_manifest_refuse ("status", error);
  if (!json_is_integer (steps) || json_integer_value (steps) < 0)
    return esp_manifest_refuse ("steps", error);
  run->status = status;
  run->steps = (guint64) json_integer_value (steps);
  run->trouble = g_strdup (json_string_value (json_object_get (json, "trouble")));
  run->partial_seconds = json_number_value (json_object_get (json, "partial_seconds"));
  run->partial = read_tally (json_object_get (tallies, "partial"));
  esp_project_read_tallies (run->tallies, tallies);

  if (!read_epochs (run->history, json_object_get (json, "history"), error)
      || !esp_manifest_get_whole (json, "epoch", G_MAXINT, &run->epoch, error))
    return FALSE;
  if (run->epoch + 1 != MAX (run->history->len, 1))
    return esp_manifest_refuse ("epoch", error);
  return esp_manifest_get_whole (json, "phase_start", run->epoch, &run->phase_start, error)
         && esp_manifest_get_whole (json, "position",
                                    run->history->len > 0 ? run->problem->sets[ESP_TRAIN]->count : 0,
                                    &run->position, error);
}
