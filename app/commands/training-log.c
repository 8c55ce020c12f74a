/* What the command train prints while it runs. */
#include "commands/training-log.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>

#include "base/text.h"
#include "commands/command.h"
#include "train/catalogue.h"

static gboolean
has_effect (const EspSnapshot *run, const EspSetting *setting)
{
  return setting != NULL
         && (setting->applies == NULL
             || setting->applies (run->settings, run->problem->data.sets[ESP_TRAIN]));
}

void
esp_training_log_begin (const EspSnapshot *start, const EspSettings *chosen)
{
  const EspProblem *problem = start->problem;
  g_autofree char *description = esp_problem_describe (problem);
  g_autofree const char **keys = esp_settings_list_keys (chosen);
  g_autoptr (GPtrArray) settings = esp_catalogue_list (start->settings);
  g_autoptr (GString) options = g_string_new (NULL);

  for (guint i = 0; i < settings->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (settings, i);

      if (has_effect (start, setting))
        g_string_append_printf (options, " --%s %s", setting->key,
                                esp_settings_get (start->settings, setting->key));
    }
  esp_command_tell ("%s", description);
  esp_command_tell (_ ("Settings:%s"), options->str);

  for (const char **key = keys; *key != NULL; key++)
    if (!has_effect (start, esp_catalogue_find (start->settings, *key)))
      esp_command_tell (_ ("--%s has no effect with this model and these trees."), *key);
  for (guint set = ESP_VALID; set < ESP_N_SETS; set++)
    {
      g_autofree char *unknown =
          problem->sets[set] != NULL ? esp_examples_describe_unknown (problem->sets[set]) : NULL;

      if (unknown != NULL)
        esp_command_tell ("%s: %s", esp_set_get_title (set), unknown);
    }
}

/* It is not an error if the reader of the pipe, such as head, has exited: the run continues, and is saved. */
static void
print_line (const char *line)
{
  esp_command_print (line);

  /* Windows reports a closed pipe as EINVAL. */
  if (fflush (stdout) != 0 && (errno == EPIPE || errno == EINVAL))
    clearerr (stdout);
}

static void
append_member (GString *object, const char *set, const char *name, double value)
{
  g_string_append_printf (object, ", \"%s_%s\": %s", set, name,
                          isfinite (value) ? esp_numeral_exact (value).text : "null");
}

static void
print_json (const EspSnapshot *state)
{
  const EspEpoch *epoch = esp_snapshot_get_epoch (state, state->epoch);
  g_autoptr (GString) line = g_string_new (NULL);

  g_string_printf (line, "{\"epoch\": %u", state->epoch);
  append_member (line, "trees", "per_second",
                 round (state->problem->sets[ESP_TRAIN]->count / epoch->seconds));
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      if (state->problem->sets[set] == NULL)
        continue;
      append_member (line, esp_set_names[set], "loss", epoch->scores[set].loss);
      for (guint count = 0; count < ESP_N_COUNTS; count++)
        if (!isnan (epoch->scores[set].figures[count]))
          append_member (line, esp_set_names[set], esp_count_names[count], epoch->scores[set].figures[count]);
    }
  print_line (g_string_append_c (line, '}')->str);
}

static char *
describe_epoch (const EspSnapshot *state, guint number)
{
  const EspEpoch *epoch = esp_snapshot_get_epoch (state, number);
  GString *line = g_string_new (NULL);

  g_string_printf (line, _ ("Epoch %u"), number);
  for (guint set = 0; set < ESP_N_SETS; set++)
    {
      const EspScore *score = &epoch->scores[set];

      if (state->problem->sets[set] == NULL)
        continue;
      g_string_append_printf (line, " | %s:", esp_set_get_title (set));
      if (!isnan (score->loss))
        g_string_append_printf (line, "  %s %s", _ ("Error"), esp_numeral_rounded (score->loss, 3).text);
      for (guint count = 0; count < ESP_N_COUNTS; count++)
        {
          g_autofree char *figure = esp_count_format (count, score->figures[count]);

          if (!isnan (score->figures[count]))
            g_string_append_printf (line, "  %s %s", esp_count_get_title (count), figure);
        }
    }
  return g_string_free (line, FALSE);
}

void
esp_training_log_epoch (const EspSnapshot *state, gpointer log)
{
  EspTrainingLog *self = log;

  /* Print the scores of the untrained net only if there will be no training. */
  if (state->epoch == 0 && !esp_snapshot_is_complete (state))
    return;
  if (self->json)
    print_json (state);
  else if (g_get_monotonic_time () >= self->next_line && !esp_snapshot_is_complete (state))
    {
      g_autofree char *line = describe_epoch (state, state->epoch);

      esp_command_tell ("%s", line);
      self->next_line = g_get_monotonic_time () + G_USEC_PER_SEC;
    }
}

void
esp_training_log_end (const EspTrainingLog *self, const EspSnapshot *state)
{
  g_autofree char *line = describe_epoch (state, esp_snapshot_get_final_epoch (state));

  if (state->status == ESP_STOPPED_EARLY)
    esp_command_tell (_ ("Stopped after epoch %u, since validation no longer improved."), state->epoch);
  if (state->best != NULL)
    esp_command_tell (_ ("The project predicts with epoch %u, the best on validation."), state->best_epoch);
  if (!self->json)
    print_line (line);
}

void
esp_training_log_interruption (const EspSnapshot *state, const char *path)
{
  g_autofree char *name = g_filename_display_name (path), *quoted = g_shell_quote (name);

  esp_command_tell (_ ("Interrupted in epoch %u. The run is saved in %s; to go on: espalier train %s -o %s"),
                    state->epoch + 1, name, quoted, quoted);
}
