#include "support.h"

#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/system.h"

static char home[4096];

static void
remove_home (void)
{
  g_autoptr (GPtrArray) paths = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (paths, g_strdup (home));
  for (guint i = 0; i < paths->len; i++)
    {
      const char *path = paths->pdata[i];
      g_autoptr (GDir) folder =
          g_file_test (path, G_FILE_TEST_IS_SYMLINK) ? NULL : g_dir_open (path, 0, NULL);

      for (const char *name; folder != NULL && (name = g_dir_read_name (folder)) != NULL;)
        g_ptr_array_add (paths, g_build_filename (path, name, NULL));
    }

  /* Backwards, so that each folder is empty when its turn comes. */
  for (guint i = paths->len; i-- > 0;)
    (void) g_remove (paths->pdata[i]);
}

/* GTest can isolate the folders itself, but then leaks their names, which would hide our own leaks. */
void
esp_test_init (int *argc, char ***argv)
{
  const char *const folders[] = { "XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_CACHE_HOME", "XDG_STATE_HOME" };

  g_strfreev (esp_system_start (*argv));
  g_snprintf (home, sizeof home, "%s/espalier-XXXXXX", g_get_tmp_dir ());
  g_assert_nonnull (g_mkdtemp (home));
  g_setenv ("HOME", home, TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (folders); i++)
    g_unsetenv (folders[i]);
  atexit (remove_home);
  g_test_init (argc, argv, NULL);
}

EspDataset *
esp_test_read (const char *text)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (GBytes) bytes = g_bytes_new (text, strlen (text));
  g_autoptr (EspSource) source = esp_source_new ("text", bytes, NULL, &error);

  g_assert_no_error (error);

  EspDataset *dataset = esp_read_source (source, &(EspReadOptions){ 0 }, NULL, NULL, &error);
  g_assert_no_error (error);
  return dataset;
}

EspSettings *
esp_test_settings (const char *pairs)
{
  g_auto (GStrv) words = g_strsplit (pairs, " ", -1);
  EspSettings *settings = esp_settings_new ();

  for (char **word = words; *word != NULL; word++)
    {
      g_auto (GStrv) pair = g_strsplit (*word, "=", 2);

      if (pair[0] != NULL)
        esp_settings_set (settings, pair[0], pair[1]);
    }
  return settings;
}

EspProblem *
esp_test_problem (const EspDataset *train, const char *pairs)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspSettings) settings = esp_test_settings (pairs);
  EspProblem *problem = esp_problem_new (&(EspData){ .sets = { (EspDataset *) train } }, settings, &error);

  g_assert_no_error (error);
  return problem;
}

char *
esp_test_file (const char *name, const char *contents)
{
  g_autofree char *folder = g_build_filename (home, g_test_get_path (), NULL);
  char *path = g_build_filename (folder, name, NULL);

  g_assert_cmpint (g_mkdir_with_parents (folder, 0700), ==, 0);
  if (contents != NULL)
    g_assert_true (g_file_set_contents (path, contents, -1, NULL));
  return path;
}

char *
esp_test_shared (const char *name)
{
  g_autofree char *path = g_test_build_filename (G_TEST_DIST, "..", "..", "shared", name, NULL);

  if (g_file_test (path, G_FILE_TEST_EXISTS))
    return g_steal_pointer (&path);
  g_test_skip ("the public data is not beside the project");
  return NULL;
}

EspTestOutput
esp_test_run (const char *input, const char *line, ...)
{
  g_autoptr (GError) error = NULL;
  g_auto (GStrv) argv = NULL;
  EspTestOutput output = { 0 };
  va_list args;

  va_start (args, line);
  g_autofree char *arguments = g_strdup_vprintf (line, args);
  va_end (args);

  g_autofree char *program = g_shell_quote (g_getenv ("ESPALIER"));
  g_autofree char *command = g_strconcat (program, " ", arguments, NULL);
  g_autofree char *folder = esp_test_file (".", NULL);
  g_autoptr (GSubprocessLauncher) launcher = g_subprocess_launcher_new (
      G_SUBPROCESS_FLAGS_STDIN_PIPE | G_SUBPROCESS_FLAGS_STDOUT_PIPE | G_SUBPROCESS_FLAGS_STDERR_PIPE);

  g_assert_true (g_shell_parse_argv (command, NULL, &argv, NULL));
  g_subprocess_launcher_set_cwd (launcher, folder);
  g_subprocess_launcher_unsetenv (launcher, "DISPLAY");

  g_autoptr (GSubprocess) process =
      g_subprocess_launcher_spawnv (launcher, (const char *const *) argv, &error);
  g_assert_no_error (error);
  g_subprocess_communicate_utf8 (process, input != NULL ? input : "", NULL, &output.out, &output.err, &error);
  g_assert_no_error (error);
  g_assert_true (g_subprocess_get_if_exited (process));
  output.status = g_subprocess_get_exit_status (process);
  return output;
}

void
esp_test_output_clear (EspTestOutput *self)
{
  g_clear_pointer (&self->out, g_free);
  g_clear_pointer (&self->err, g_free);
}

char *
esp_test_shell (const char *format, ...)
{
  g_autofree char *folder = esp_test_file (".", NULL), *complaint = NULL;
  char *output = NULL;
  int status;
  va_list args;

  va_start (args, format);
  g_autofree char *line = g_strdup_vprintf (format, args);
  va_end (args);
  g_assert_true (g_spawn_sync (folder, (char **) (const char *[]){ "/bin/sh", "-ec", line, NULL }, NULL,
                               G_SPAWN_DEFAULT, NULL, NULL, &output, &complaint, &status, NULL));
  if (status != 0)
    g_error ("%s failed: %s%s", line, output, complaint);
  return g_strchomp (output);
}

void
esp_test_assert_prints (const char *line, const char *expected)
{
  g_autofree char *output = esp_test_shell ("%s", line);

  g_assert_cmpstr (output, ==, expected);
}
