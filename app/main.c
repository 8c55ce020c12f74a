#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>

#include "commands/command.h"
#include "config.h"

/* Output is UTF-8 in any locale, like the files. */
static void
print_unconverted (const char *text)
{
  fputs (text, stdout);
}

int
main (int argc, char **argv)
{
  setlocale (LC_ALL, "");
  bindtextdomain (GETTEXT_PACKAGE, ESP_LOCALE_DIR);
  bind_textdomain_codeset (GETTEXT_PACKAGE, "UTF-8");
  textdomain (GETTEXT_PACKAGE);
  g_set_print_handler (print_unconverted);

  const EspCommand *command = esp_command_find (argv[1]);
  return command != NULL ? esp_command_run (command, argv + 1) : 2;
}
