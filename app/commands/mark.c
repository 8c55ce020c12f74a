/* "espalier mark": prints a table of marks for the files that students have handed in. */
#include <glib/gi18n.h>

#include "commands/command.h"
#include "lessons/marks.h"
#include "lessons/player.h"

extern const EspCommand esp_command_mark;

static gboolean
run (char **args, GError **error)
{
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_mark, NULL);
  g_auto (GStrv) words = g_strdupv (args);

  if (!g_option_context_parse_strv (context, &words, error))
    return FALSE;

  char **operands = words + 1 + (g_strcmp0 (words[1], "--") == 0);
  if (g_strv_length (operands) < 2)
    return esp_fail (error, ESP_ERROR_USAGE, _ ("an argument is missing"));

  g_autoptr (EspLesson) lesson = esp_player_load (operands[0], error);
  g_autoptr (EspMarks) marks =
      lesson != NULL ? esp_marks_new (lesson, (const char *const *) operands + 1, NULL, error) : NULL;
  g_autoptr (GString) csv = marks != NULL ? esp_marks_to_csv (marks) : NULL;
  if (csv != NULL)
    g_print ("%s", csv->str);
  return csv != NULL;
}

const EspCommand esp_command_mark = { "mark", "LESSON FILE|FOLDER…",
                                      N_ ("Mark the answers that students have handed in"), run };
