/* What the commands share: their table, their options, and printing to standard output and error. */
#pragma once

#include "datafile/reader.h"

typedef struct
{
  const char *name;
  const char *arguments; /* as the usage line shows them */
  const char *summary;   /* untranslated */

  /* @args begins with the command's name. An error of usage exits with 2, and any other with 1. */
  gboolean (*run) (char **args, GError **error);
} EspCommand;

/* Returns: (nullable) */
const EspCommand *esp_command_find (const char *name);

/* Runs it, prints its error, and returns the exit status. */
int esp_command_run (const EspCommand *self, char **args);

/* Returns: (transfer full): a line for each command. */
char *esp_command_describe_all (void);

/* Options that take a text must be G_OPTION_ARG_FILENAME, which keeps the bytes in any locale. */
GOptionContext *esp_command_new_context (const EspCommand *self, const GOptionEntry *entries);

/* Adds --format, --encoding and the other options of reading. The context owns the texts in @options. */
void esp_command_add_read_options (GOptionContext *context, EspReadOptions *options);

/* For a table of GOptionEntry. */
#define ESP_TEXT_OPTION(name, place, help, placeholder)                                                      \
  {                                                                                                          \
    name, 0, 0, G_OPTION_ARG_FILENAME, place, help, placeholder                                              \
  }
#define ESP_FLAG_OPTION(name, place, help)                                                                   \
  {                                                                                                          \
    name, 0, 0, G_OPTION_ARG_NONE, place, help                                                               \
  }

/* Finds @text among @names, which end with NULL. Leaves @choice alone if @text is NULL. */
gboolean esp_command_read_choice (const char *option, const char *text, const char *const *names,
                                  guint *choice, GError **error);

/* Returns: (transfer full): the @n_operands arguments that are not options, or NULL with a usage error. */
char **esp_command_parse (GOptionContext *context, char **args, guint n_operands, GError **error);

/* Reads a data file, and reports on standard error what was skipped. */
EspDataset *esp_command_read (const char *path, const EspReadOptions *options, GError **error);

/* A line of results on standard output, and a line for people on standard error. */
void esp_command_print (const char *line);
void esp_command_tell (const char *format, ...) G_GNUC_PRINTF (1, 2);
