/* The program's entry point: runs a command, or opens the window. */
#include <glib/gi18n.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/system.h"
#include "commands/command.h"
#include "config.h"
#include "session/installation.h"
#include "shell/application.h"
#include "worker.h"

/* Output is UTF-8 in every locale, as the files are. */
static void
print_unconverted (const char *text)
{
  fputs (text, stdout);
}

static char *
describe_usage (void)
{
  g_autofree char *commands = esp_command_describe_all ();

  return g_strdup_printf (
      _ ("Usage: espalier [FILE]       the window, on a data file or a project\n"
         "       espalier COMMAND …    without a window; --help lists a command’s options\n\nCommands:\n%s"),
      commands);
}

/* An argument that is not an existing file, and does not look like a file name, was meant as a command. */
static gboolean
is_misspelt (const char *word)
{
  return word[0] == '-' || (strpbrk (word, "./") == NULL && !g_file_test (word, G_FILE_TEST_EXISTS));
}

static int
run_window (char **argv)
{
  if (!gtk_init_check ())
    {
      esp_command_tell (
          _ ("espalier: there is no display for the window; the commands need none, see espalier --help"));
      return 1;
    }

  g_autoptr (GtkApplication) application = esp_application_new ();
  const int status = g_application_run (G_APPLICATION (application), (int) g_strv_length (argv), argv);

  /* All files are saved by now. Do not wait for cancelled jobs, and do not let exit() unload the libraries
   * that they are still using. */
  if (esp_workers_have_abandoned_jobs ())
    _Exit (status);
  return status;
}

int
main (int argc, char **system_argv)
{
  g_auto (GStrv) argv = esp_system_start (system_argv);

  setlocale (LC_ALL, "");
  esp_installation_bind_translations ();
  g_set_print_handler (print_unconverted);

  const EspCommand *command = esp_command_find (argv[1]);
  g_autofree char *usage = describe_usage ();

  if (command != NULL)
    return esp_command_run (command, argv + 1);
  if (argv[1] == NULL || !is_misspelt (argv[1]))
    return run_window (argv);
  if (g_str_equal (argv[1], "--version"))
    esp_command_print ("espalier " ESP_VERSION);
  else if (g_strv_contains ((const char *const[]){ "--help", "-h", "help", NULL }, argv[1]))
    g_print ("%s", usage);
  else
    {
      esp_command_tell (_ ("espalier: “%s” is not a command, an option or a file"), argv[1]);
      esp_command_tell ("%s", usage);
      return 2;
    }
  return 0;
}
