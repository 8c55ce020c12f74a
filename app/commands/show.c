#include <glib/gi18n.h>

#include "commands/command.h"
#include "formats/json.h"
#include "formats/term.h"

extern const EspCommand esp_command_show;

static gboolean
run (char **args, GError **error)
{
  gboolean json = FALSE;
  EspReadOptions options = { 0 };
  const GOptionEntry entries[] = {
    { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_("Print JSON Lines, with the targets") }, { NULL }
  };
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_show, entries);

  esp_command_add_read_options (context, &options);

  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  g_autoptr (EspDataset) dataset = operands != NULL ? esp_command_read (operands[0], &options, error) : NULL;
  if (dataset == NULL)
    return FALSE;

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
  return TRUE;
}

const EspCommand esp_command_show = { "show", "DATA",
                                      N_("Print the trees as they are read, one term a line"), run };
