/* Reads the options for exporting a lesson, and passes lessons and projects on to be published. */
#include "commands/export-lesson.h"

#include <glib/gi18n.h>

#include "base/file.h"
#include "base/text.h"
#include "commands/export-options.h"
#include "handout/publish.h"
#include "lessons/player.h"
#include "notation/term.h"
#include "session/view-state.h"

/* TRUE if an argument that is not the output is a file of the kind that @is_of_kind recognises. */
static gboolean
has_input (char **args, gboolean (*is_of_kind) (const char *path))
{
  for (guint i = 1; args[i] != NULL; i++)
    if (args[i][0] != '-' && is_of_kind (args[i]) && !g_str_equal (args[i - 1], "-o")
        && !g_str_equal (args[i - 1], "--output"))
      return TRUE;
  return FALSE;
}

static gboolean
has_option (char **args, const char *name)
{
  for (; *args != NULL; args++)
    if (g_str_has_prefix (*args, name) && strcspn (*args, "=") == strlen (name))
      return TRUE;
  return FALSE;
}

gboolean
esp_export_lesson_is_wanted (char **args)
{
  gboolean names_page = FALSE;

  for (guint i = 1; args[i] != NULL; i++)
    names_page |= esp_publish_is_web_page (args[i])
                  && (g_str_equal (args[i - 1], "-o") || g_str_equal (args[i - 1], "--output")
                      || g_str_has_prefix (args[i], "--output="));
  return has_input (args, esp_player_is_lesson) || (names_page && has_input (args, esp_project_is_at));
}

/* @output and @preset are (nullable). */
static gboolean
choose_format (const char *output, const char *preset, EspPublishing *format, GError **error)
{
  g_autofree char *lowered = g_ascii_strdown (output != NULL ? output : "", -1);
  guint is_slide = FALSE;

  if (output == NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("-o must name the file to write"));
  if (!esp_command_read_choice ("preset", preset, (const char *const[]){ "page", "slide", NULL }, &is_slide,
                                error))
    return FALSE;
  if (g_str_has_suffix (lowered, ".pdf"))
    *format = is_slide ? ESP_PUBLISH_SLIDES : ESP_PUBLISH_HANDOUT;
  else if (preset != NULL)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--preset only works with a .pdf file"));
  else if (esp_publish_is_web_page (output) || esp_player_is_lesson (output))
    *format = esp_player_is_lesson (output) ? ESP_PUBLISH_LESSON : ESP_PUBLISH_WEB;
  else
    return esp_fail (error, ESP_ERROR_USAGE, _ ("a lesson is exported to a .html, .pdf or .lesson file"));
  return TRUE;
}

static gboolean
export_lesson (const EspCommand *command, char **args, GError **error)
{
  g_autofree char *output = NULL, *preset = NULL;
  gboolean for_students = FALSE;
  const GOptionEntry entries[] = {
    { "output", 'o', 0, G_OPTION_ARG_FILENAME, &output, N_ ("The file to write: .html, .pdf or .lesson"),
      N_ ("FILE") },
    ESP_TEXT_OPTION ("preset", &preset, N_ ("For a PDF: page gives a handout, and slide gives slides"),
                     N_ ("NAME")),
    ESP_FLAG_OPTION ("students", &for_students, N_ ("Leave out the answers")),
    { NULL },
  };
  g_autoptr (GOptionContext) context = esp_command_new_context (command, entries);
  g_auto (GStrv) operands = esp_command_parse (context, args, 1, error);
  EspPublishing format = ESP_PUBLISH_WEB;

  if (operands == NULL || !choose_format (output, preset, &format, error))
    return FALSE;
  if (esp_file_is_same (operands[0], output))
    return esp_fail (error, ESP_ERROR_USAGE, _ ("-o names the lesson itself; give the copy another name"));

  g_autoptr (EspLesson) lesson = esp_player_load (operands[0], error);
  return lesson != NULL && esp_publish_lesson (lesson, format, for_students, output, NULL, error);
}

/* Without --tree and --index, the tree is the one that the project was saved with. */
static gboolean
choose_tree (EspProject *project, const EspExportRequest *request, char **args, GError **error)
{
  const guint n_trees = project->data.sets[ESP_TRAIN]->n_trees;
  g_autoptr (EspDataset) typed = request->term != NULL ? esp_term_parse (request->term, error) : NULL;

  if (request->term != NULL && typed == NULL)
    return FALSE;
  if (request->index > n_trees)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("--index must be from 1 to %u"), n_trees);
  if (typed != NULL || has_option (args, "--index"))
    {
      esp_view_state_set (project->view, "tree", request->term);
      esp_view_state_set (project->view, "target", NULL);
      esp_view_state_set (project->view, "set", NULL);
      esp_view_state_set (project->view, "index", esp_numeral_exact (request->index).text);
    }
  if (has_option (args, "--atom"))
    esp_view_state_set (project->view, "atom", esp_numeral_exact (request->atom).text);
  return TRUE;
}

/* Without --view, the page has the pictures that the project was saved with. */
static EspExhibit *
choose_pictures (const EspProject *project, const EspExportRequest *request, char **args, GError **error)
{
  if (!has_option (args, "--view"))
    return esp_exhibit_new (project, TRUE, NULL, error);

  g_autoptr (EspDataset) tree = esp_view_state_make_tree (project);
  g_autoptr (EspSubject) subject =
      esp_subject_new_at_atom (tree, request->bare ? NULL : project->snapshot, NULL, NULL, request->atom - 1);
  const char *class_names = request->page.options.wording.class_names;

  esp_subject_name_classes (subject, class_names != NULL ? class_names
                                                         : esp_view_state_get_class_names (project->view));
  return esp_exhibit_new_for_view (request->view, subject, &request->options, error);
}

static gboolean
export_project (const EspCommand *command, char **args, GError **error)
{
  g_auto (EspExportRequest) request = { 0 };
  g_auto (GStrv) operands = esp_export_request_parse (&request, command, args, error);
  g_autoptr (EspProject) project = operands != NULL ? esp_project_load (operands[0], error) : NULL;

  if (project == NULL || !choose_tree (project, &request, args, error))
    return FALSE;

  g_autofree char *name = g_filename_display_basename (operands[0]);
  g_autoptr (EspExhibit) exhibit = choose_pictures (project, &request, args, error);
  const char *title = request.page.options.wording.title;
  return exhibit != NULL
         && esp_publish_exhibit (exhibit, title != NULL ? title : name, request.page.output, NULL, error);
}

gboolean
esp_export_lesson_run (const EspCommand *command, char **args, GError **error)
{
  return (has_input (args, esp_player_is_lesson) ? export_lesson : export_project) (command, args, error);
}
