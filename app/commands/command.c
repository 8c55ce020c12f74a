/* The table of commands, and the parsing and printing that they share. */
#include "commands/command.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

/* clang-format off */
#define COMMANDS(X) \
  X (show) \
  X (generate) \
  X (lab) \
  X (train) \
  X (predict) \
  X (evaluate) \
  X (compare) \
  X (encode) \
  X (decode) \
  X (export) \
  X (mark)
/* clang-format on */

#define DECLARE(name) extern const EspCommand esp_command_##name;
#define LIST(name) &esp_command_##name,

COMMANDS (DECLARE)

static const EspCommand *const commands[] = { COMMANDS (LIST) };

const EspCommand *
esp_command_find (const char *name)
{
  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    if (g_strcmp0 (commands[i]->name, name) == 0)
      return commands[i];
  return NULL;
}

char *
esp_command_describe_all (void)
{
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (commands); i++)
    g_string_append_printf (text, "  %-10s %s\n", commands[i]->name, _ (commands[i]->summary));
  return g_string_free (text, FALSE);
}

int
esp_command_run (const EspCommand *self, char **args)
{
  g_autoptr (GError) error = NULL;

  if (self->run (args, &error) && (fflush (stdout) != 0 || ferror (stdout)))
    esp_fail (&error, ESP_ERROR_INPUT, _ ("the results could not be written: %s"), g_strerror (errno));
  if (error == NULL)
    return 0;
  if (error->domain != G_OPTION_ERROR && !g_error_matches (error, ESP_ERROR, ESP_ERROR_USAGE))
    {
      esp_command_tell ("%s", error->message);
      return 1;
    }
  esp_command_tell ("espalier %s: %s", self->name, error->message);
  esp_command_tell (_ ("Usage: espalier %s %s; --help lists the options."), self->name, self->arguments);
  return 2;
}

GOptionContext *
esp_command_new_context (const EspCommand *self, const GOptionEntry *entries)
{
  g_autofree char *name = g_strconcat ("espalier ", self->name, NULL);
  GOptionContext *context = g_option_context_new (self->arguments);

  g_set_prgname (name);
  g_option_context_set_summary (context, _ (self->summary));
  g_option_context_add_main_entries (context, entries != NULL ? entries : (const GOptionEntry[]){ { NULL } },
                                     textdomain (NULL));
  return context;
}

static void
clear_read_options (gpointer data)
{
  const EspReadOptions *options = data;

  g_free ((char *) options->format);
  g_free ((char *) options->encoding);
  g_free ((char *) options->tree_columns);
  g_free ((char *) options->target_column);
  g_free ((char *) options->node_label);
}

void
esp_command_add_read_options (GOptionContext *context, EspReadOptions *options)
{
  const GOptionEntry entries[] = {
    { "format", 0, 0, G_OPTION_ARG_FILENAME, &options->format,
      N_ ("The format of the trees, if it is not recognised correctly"), N_ ("NAME") },
    { "encoding", 0, 0, G_OPTION_ARG_FILENAME, &options->encoding,
      N_ ("The file’s encoding, such as windows-1252"), N_ ("NAME") },
    { "tree-column", 0, 0, G_OPTION_ARG_FILENAME, &options->tree_columns,
      N_ ("The column of trees, by name or number; separate several with commas"), N_ ("COLUMN") },
    { "target-column", 0, 0, G_OPTION_ARG_FILENAME, &options->target_column,
      N_ ("The column of targets, by name or number; several, such as 2,5 or 1-12; or none"), N_ ("COLUMN") },
    { "node-label", 0, 0, G_OPTION_ARG_FILENAME, &options->node_label,
      N_ ("The attribute, member or column that names the nodes"), N_ ("NAME") },
    { "skip-bad-rows", 0, 0, G_OPTION_ARG_NONE, &options->skip_bad_rows,
      N_ ("Leave out the rows that cannot be read, and list them") },
    { "window", 0, 0, G_OPTION_ARG_INT, &options->window,
      N_ ("How many past values of a time series make one tree"), N_ ("N") },
    { NULL },
  };
  GOptionGroup *group = g_option_group_new (
      "reading", _ ("Reading data:"), _ ("Show the options for reading data"), options, clear_read_options);

  g_option_group_set_translation_domain (group, textdomain (NULL));
  g_option_group_add_entries (group, entries);
  g_option_context_add_group (context, group);
}

char **
esp_command_parse (GOptionContext *context, char **args, guint n_operands, GError **error)
{
  g_auto (GStrv) rest = g_strdupv (args);

  if (!g_option_context_parse_strv (context, &rest, error))
    return NULL;

  char **operands = rest + 1 + (g_strcmp0 (rest[1], "--") == 0);
  if (g_strv_length (operands) == n_operands)
    return g_strdupv (operands);
  if (g_strv_length (operands) < n_operands)
    esp_fail (error, ESP_ERROR_USAGE, _ ("an argument is missing"));
  else
    esp_fail (error, ESP_ERROR_USAGE, _ ("“%s” is one argument too many"), operands[n_operands]);
  return NULL;
}

EspDataset *
esp_command_read (const char *path, const EspReadOptions *options, GError **error)
{
  g_autoptr (EspReadReport) report = esp_read_report_new ();
  EspDataset *dataset = esp_read_file (path, options, report, NULL, error);

  for (guint i = 0; i < report->bad_rows->len; i++)
    {
      const EspBadRow *row = &g_array_index (report->bad_rows, EspBadRow, i);

      esp_command_tell (_ ("%s:%u: this row is left out: %s"), row->file, row->line, row->cause);
    }
  for (guint i = 0; dataset != NULL && i < report->notes->len; i++)
    esp_command_tell ("%s: %s", path, (const char *) g_ptr_array_index (report->notes, i));
  return dataset;
}

void
esp_command_print (const char *line)
{
  puts (line);
}

void
esp_command_tell (const char *format, ...)
{
  va_list args;

  va_start (args, format);
  g_autofree char *line = g_strdup_vprintf (format, args);
  va_end (args);
  fprintf (stderr, "%s\n", line);
}

gboolean
esp_command_read_choice (const char *option, const char *text, const char *const *names, guint *choice,
                         GError **error)
{
  g_autofree char *list = g_strjoinv (", ", (char **) names);

  for (guint i = 0; text != NULL && names[i] != NULL; i++)
    if (g_str_equal (names[i], text))
      {
        *choice = i;
        return TRUE;
      }
  return text == NULL
         || esp_fail (error, ESP_ERROR_USAGE, _ ("--%s takes one of %s, not “%s”"), option, list, text);
}
