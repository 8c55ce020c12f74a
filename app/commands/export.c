#include "scene/export/export.h"

#include <glib/gi18n.h>

#include "commands/command.h"
#include "formats/project.h"
#include "scene/views.h"

extern const EspCommand esp_command_export;

static gboolean
run (char **args, GError **error)
{
  g_autofree char *output = NULL, *view_name = NULL, *term = NULL;
  int index = 1;
  double step = INFINITY;
  EspReadOptions options = { .target_optional = TRUE };
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output,
      N_ ("The file to write; its extension says the format"), N_ ("FILE") },
    { "view", 0, 0, G_OPTION_ARG_FILENAME, &view_name, N_ ("Which picture"), N_ ("VIEW") },
    { "tree", 0, 0, G_OPTION_ARG_FILENAME, &term, N_ ("The tree to show, as a term"), N_ ("TERM") },
    { "index", 0, 0, G_OPTION_ARG_INT, &index, N_ ("The tree to show, by its number in the data"), N_ ("N") },
    { "step", 0, 0, G_OPTION_ARG_DOUBLE, &step, N_ ("Show the animation after this many steps"), N_ ("N") },
    { NULL },
  };
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_export, entries);

  esp_command_add_read_options (context, &options);

  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  const EspViewKind *view =
      operands != NULL ? esp_view_find (view_name != NULL ? view_name : "tree", error) : NULL;
  if (view == NULL)
    return FALSE;
  if (output == NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("-o must name the file to write"));

  g_autoptr (EspProject) project =
      esp_project_is_at (operands[0]) ? esp_project_load (operands[0], error) : esp_project_new ();
  if (project == NULL
      || (project->data.sets[ESP_TRAIN] == NULL
          && (project->data.sets[ESP_TRAIN] = esp_command_read (operands[0], &options, error)) == NULL))
    return FALSE;
  if (index < 1 || (guint) index > project->data.sets[ESP_TRAIN]->n_trees)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--index must be from 1 to %u"),
                     project->data.sets[ESP_TRAIN]->n_trees);

  const EspTree listed = esp_dataset_get_tree (project->data.sets[ESP_TRAIN], index - 1);
  gsize mistake;
  g_autoptr (EspDataset) tree =
      term != NULL ? esp_read_typed (term, &esp_notations[ESP_NOTATION_TERM], &mistake, error)
                   : esp_tree_extract (&listed, esp_tree_root (&listed));
  g_autoptr (EspSubject) subject =
      tree != NULL ? esp_subject_new (tree, project->snapshot, NULL, NULL) : NULL;
  g_autoptr (EspFigure) figure =
      subject != NULL ? esp_view_build (view, subject, &(EspViewOptions){ 0 }, error) : NULL;

  return figure != NULL
         && esp_export (figure, &(EspExportOptions){ .paused = TRUE, .time = step }, output, NULL, error);
}

const EspCommand esp_command_export = { "export", "DATA|PROJECT -o FILE",
                                        N_ ("Draw a tree, a network or a plot into a file"), run };
