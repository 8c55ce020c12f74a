/* The command generate: prints example trees with their targets. */
#include <glib/gi18n.h>

#include "commands/command.h"
#include "molecule/molecule.h"
#include "net/settings.h"
#include "notation/smiles.h"
#include "notation/term.h"
#include "tasks/task.h"

extern const EspCommand esp_command_generate;

/* Leaves @value as it is where the option was not given. */
static gboolean
parse_whole (const char *key, const char *text, guint min, guint max, guint *value, GError **error)
{
  const EspSetting setting = { key, .type = ESP_SETTING_WHOLE, .min = min, .max = max };
  g_autofree char *checked = text != NULL ? esp_setting_check (&setting, text, error) : NULL;

  if (checked != NULL)
    *value = (guint) g_ascii_strtod (checked, NULL);
  return text == NULL || checked != NULL;
}

static char *
describe_tasks (void)
{
  GString *text = g_string_new (_ ("Tasks:"));

  for (const EspTask *const *task = esp_tasks; *task != NULL; task++)
    {
      g_string_append_printf (text, "\n  %-11s %s", (*task)->name, _ ((*task)->summary));
      if ((*task)->size_help != NULL)
        g_string_append_printf (text, "\n  %-11s --size: %s", "", _ ((*task)->size_help));
    }
  return g_string_free (text, FALSE);
}

static void
print_table (const EspDataset *dataset)
{
  g_autoptr (GString) line = g_string_new (NULL);
  const gboolean has_molecules = esp_dataset_has_molecules (dataset);

  esp_command_print (has_molecules ? "smiles\ttarget" : "tree\ttarget");
  for (guint i = 0; i < dataset->n_trees; i++)
    {
      const EspTree tree = esp_dataset_get_tree (dataset, i);
      const char *target = esp_tree_get_target (&tree, esp_tree_root (&tree));

      if (has_molecules)
        esp_smiles_write (g_string_truncate (line, 0), &tree);
      else
        esp_term_write (g_string_truncate (line, 0), &tree, esp_tree_root (&tree), G_MAXSIZE);
      g_string_append_printf (line, "\t%s", target != NULL ? target : "");
      esp_command_print (line->str);
    }
}

static gboolean
run (char **args, GError **error)
{
  g_autofree char *count = NULL, *min_height = NULL, *max_height = NULL, *seed = NULL, *size = NULL,
                  *renaming = NULL;
  /* clang-format off */
  const GOptionEntry entries[] = {
    { "count", 0, 0, G_OPTION_ARG_FILENAME, &count, N_("How many trees"), "N" },
    { "min-height", 0, 0, G_OPTION_ARG_FILENAME, &min_height, N_("The least height; a leaf has 1"), "A" },
    { "max-height", 0, 0, G_OPTION_ARG_FILENAME, &max_height, N_("The greatest height"), "B" },
    { "seed", 0, 0, G_OPTION_ARG_FILENAME, &seed, N_("The same seed gives the same trees"), "S" },
    { "size", 0, 0, G_OPTION_ARG_FILENAME, &size, N_("A parameter of some tasks; see the list of tasks"), "N" },
    { "rename", 0, 0, G_OPTION_ARG_FILENAME, &renaming, N_("With 1, the symbols f, g and h are replaced by other letters, as in the window"), "0|1" },
    { NULL },
  };
  /* clang-format on */
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_generate, entries);
  g_autofree char *tasks = describe_tasks ();

  g_option_context_set_description (context, tasks);

  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  const EspTask *task = operands != NULL ? esp_task_find (operands[0], error) : NULL;
  if (task == NULL)
    return FALSE;

  EspRequest request = task->defaults;
  if (!parse_whole ("count", count, 1, ESP_MAX_REQUEST, &request.count, error)
      || !parse_whole ("min-height", min_height, 1, task->highest, &request.min_height, error)
      || !parse_whole ("max-height", max_height, task->lowest, task->highest, &request.max_height, error)
      || !parse_whole ("seed", seed, 0, G_MAXUINT32, &request.seed, error)
      || !parse_whole ("size", size, 0, G_MAXUINT32, &request.size, error)
      || !parse_whole ("rename", renaming, 0, 1, &request.rename, error))
    return FALSE;

  /* A default height is adjusted so that it does not contradict the height that was given. */
  if (min_height == NULL)
    request.min_height = MIN (request.min_height, request.max_height);
  if (max_height == NULL)
    request.max_height = MAX (request.min_height, request.max_height);

  g_autoptr (EspDataset) dataset = esp_task_generate (task, &request, error);
  if (dataset != NULL)
    print_table (dataset);
  return dataset != NULL;
}

const EspCommand esp_command_generate = { "generate", "TASK", N_ ("Print example trees with their targets"),
                                          run };
