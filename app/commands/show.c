/* The command that prints trees in any format, or a project's results. */
#include <glib/gi18n.h>
#include <stdio.h>

#include "commands/command.h"
#include "compare/results.h"
#include "datafile/writer.h"
#include "notation/json.h"
#include "notation/term.h"
#include "project/project.h"
#include "project/run-list.h"

extern const EspCommand esp_command_show;

static EspDataset *
read_trees (const char *path, const EspReadOptions *options, GError **error)
{
  if (!esp_project_is_at (path))
    return esp_command_read (path, options, error);

  g_autoptr (EspProject) project = esp_project_load (path, error);
  return project != NULL ? esp_dataset_ref (project->data.sets[ESP_TRAIN]) : NULL;
}

static void
print_lines (const EspDataset *dataset, gboolean json)
{
  const gboolean numeric = esp_dataset_has_numeric_targets (dataset);
  g_autoptr (GString) line = g_string_new (NULL);

  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);

      g_string_truncate (line, 0);
      if (json)
        esp_json_write (line, &tree, numeric);
      else
        esp_term_write (line, &tree, esp_tree_root (&tree), G_MAXSIZE);
      esp_command_print (line->str);
    }
}

/* If any tree cannot be written, nothing is printed. */
static gboolean
print_as (const EspDataset *dataset, const EspWriter *writer, const char *path, GError **error)
{
  g_autoptr (GString) text = g_string_new (NULL);
  const char *loss = esp_writer_describe_loss (writer, dataset);

  if (!esp_writer_write (writer, text, dataset, error))
    {
      g_prefix_error (error, "%s: ", path);
      return FALSE;
    }
  if (loss != NULL)
    esp_command_tell ("%s: %s", path, loss);
  (void) fputs (text->str, stdout);
  return TRUE;
}

static gboolean
print_runs (const char *path, GError **error)
{
  g_autoptr (EspProject) project = esp_project_load (path, error);
  g_autoptr (GString) text = g_string_new (NULL);

  if (project == NULL)
    return FALSE;
  for (EspEntryKind kind = 0; kind < ESP_N_ENTRY_KINDS; kind++)
    esp_project_update_entry (project, kind, NULL);
  esp_run_entries_write (text, project->entries);
  (void) fputs (text->str, stdout);
  return TRUE;
}

static gboolean
print_results (const char *path, const char *name, GError **error)
{
  EspResults which = 0;

  if (g_str_equal (name, "runs"))
    return print_runs (path, error);
  while (which < ESP_N_RESULTS && !g_str_equal (name, esp_results_names[which]))
    which++;
  if (which == ESP_N_RESULTS)
    return esp_fail (error, ESP_ERROR_USAGE,
                     _ ("--results takes predictions, codes, curves or runs, not “%s”"), name);

  g_autoptr (EspProject) project = esp_project_load (path, error);
  g_autoptr (GString) text = g_string_new (NULL);
  if (project == NULL)
    return FALSE;
  if (project->snapshot == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this project holds no network yet; train it first"),
                     path);
  if (!esp_results_write (text, which, project->snapshot, NULL, error))
    return FALSE;
  (void) fputs (text->str, stdout);
  return TRUE;
}

static gboolean
run (char **args, GError **error)
{
  gboolean json = FALSE;
  g_autofree char *format = NULL, *results = NULL;
  EspReadOptions options = { 0 };
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON Lines, with the targets") },
    { "as", 0, 0, G_OPTION_ARG_FILENAME, &format,
      N_("Print another format, such as csv, brackets or newick"), N_("NAME") },
    { "results", 0, 0, G_OPTION_ARG_FILENAME, &results,
      N_("Print a project’s predictions, codes, curves or runs as CSV"), N_("NAME") },
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_show, entries);
  const EspWriter *writer = NULL;

  esp_command_add_read_options (context, &options);

  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  if (operands == NULL || (format != NULL && (writer = esp_writer_find (format, error)) == NULL))
    return FALSE;
  if ((writer != NULL) + json + (results != NULL) > 1)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--json, --as and --results each name a format; give one"));
  if (results != NULL)
    return print_results (operands[0], results, error);

  g_autoptr (EspDataset) dataset = read_trees (operands[0], &options, error);
  if (dataset != NULL && writer == NULL)
    print_lines (dataset, json);
  return dataset != NULL && (writer == NULL || print_as (dataset, writer, operands[0], error));
}

const EspCommand esp_command_show = { "show", "DATA",
                                      N_ ("Print the trees as they are read, one term per line"), run };
