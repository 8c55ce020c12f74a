#include "project/project.h"

#include "datafile/writer.h"
#include "fuzz.h"
#include "train/run.h"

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
  for (guint i = 0; project->comparison != NULL && i < project->comparison->variants->n_variants; i++)
    {
      double seconds;

      g_free (esp_comparison_describe_trouble (project->comparison, i));
      esp_comparison_find_best (project->comparison, i);
      for (guint epoch = 0; epoch < esp_comparison_count_epochs (project->comparison, i); epoch++)
        esp_comparison_get_at_epoch (project->comparison, i, (EspGauge){ ESP_VALID }, epoch, &seconds);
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
