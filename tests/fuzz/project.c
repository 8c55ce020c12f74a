#include "formats/project.h"

#include "formats/writer.h"
#include "fuzz.h"
#include "learn/run.h"

#define SMALL_NET 20000

/* A project that loads must be safe to use: its trees can be written, its comparison read, and its run takes
 * a step. */
static void
use (const EspProject *project)
{
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint set = 0; set < ESP_N_SETS; set++)
    if (project->data.sets[set] != NULL)
      esp_writer_write (esp_writer_find ("jsonl", NULL), text, project->data.sets[set], NULL);
  g_assert_true (g_utf8_validate (text->str, (gssize) text->len, NULL));
  for (guint i = 0; project->standings != NULL && i < project->standings->lineup->n_entrants; i++)
    {
      double seconds;

      g_free (esp_standings_describe_trouble (project->standings, i));
      esp_standings_find_best (project->standings, i);
      for (guint epoch = 0; epoch < esp_standings_count_epochs (project->standings, i); epoch++)
        esp_standings_get_at_epoch (project->standings, i, (EspGauge){ ESP_VALID }, epoch, &seconds);
    }
  if (project->snapshot != NULL && project->snapshot->weights->count < SMALL_NET)
    {
      g_autoptr (EspRun) run = esp_run_new (project->snapshot, NULL);

      esp_run_step (run);
    }
}

int
LLVMFuzzerTestOneInput (const uint8_t *data, size_t size)
{
  g_autoptr (GBytes) bytes = g_bytes_new (data, size);
  g_autoptr (GError) error = NULL;
  g_autoptr (EspProject) project = esp_project_load_bytes ("input", bytes, &error);

  esp_fuzz_check_outcome (project, error);
  if (project != NULL)
    use (project);
  return 0;
}
