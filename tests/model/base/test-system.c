/* What system.h and file.h promise, on whichever system this runs. */
#include <glib/gstdio.h>
#include <string.h>

#include "base/file.h"
#include "base/system.h"
#include "support.h"

static guint
count_files_beside (const char *path)
{
  g_autofree char *folder = g_path_get_dirname (path);
  g_autoptr (GDir) files = g_dir_open (folder, 0, NULL);
  guint count = 0;

  while (g_dir_read_name (files) != NULL)
    count++;
  return count;
}

/* Text mode on Windows would change the line ends, and stop reading at the byte 26. */
static void
test_bytes_and_names (void)
{
  static const char bytes[] = "one\ntwo\r\n\032\0end";
  g_autofree char *path = esp_test_file ("Bäume und 木.espalier", "an older and longer version");
  g_autoptr (GString) contents = g_string_new_len (bytes, sizeof bytes);
  g_autoptr (GError) error = NULL;

  esp_file_replace (path, contents, &error);
  g_assert_no_error (error);

  g_autoptr (GBytes) read = esp_file_read (path, 1 << 30, &error);
  g_assert_no_error (error);
  g_assert_cmpmem (g_bytes_get_data (read, NULL), g_bytes_get_size (read), bytes, sizeof bytes);
  g_assert_cmpuint (count_files_beside (path), ==, 1);
}

static gboolean
write_two_pieces (EspSink *sink, gconstpointer succeeds)
{
  return esp_sink_write (sink, "first ", 6) && esp_sink_write (sink, "second", 6)
         && *(const gboolean *) succeeds;
}

static void
test_in_pieces (void)
{
  g_autofree char *path = esp_test_file ("pieces", "old");

  for (gboolean succeeds = FALSE; succeeds <= TRUE; succeeds++)
    {
      g_autoptr (GError) error = NULL;
      g_autofree char *text = NULL;

      g_assert_cmpint (esp_file_replace_with (path, write_two_pieces, &succeeds, &error), ==, succeeds);
      g_assert_true ((error == NULL) == succeeds);
      g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
      g_assert_cmpstr (text, ==, succeeds ? "first second" : "old");
      g_assert_cmpuint (count_files_beside (path), ==, 1);
    }
}

static gpointer
save_often (gpointer path)
{
  g_autoptr (GString) contents = g_string_new (NULL);
  const char letter = (char) g_random_int_range ('a', 'z');

  for (guint i = 0; i < 50000; i++)
    g_string_append_c (contents, letter);
  for (guint i = 0; i < 5; i++)
    g_assert_true (esp_file_replace (path, contents, NULL));
  return NULL;
}

static void
test_saves_at_once (void)
{
  g_autofree char *path = esp_test_file ("contested", NULL), *text = NULL;
  GThread *other = g_thread_new ("saver", save_often, path);

  save_often (path);
  g_thread_join (other);
  g_assert_true (g_file_get_contents (path, &text, NULL, NULL));
  g_assert_cmpuint (strspn (text, (const char[]){ text[0], 0 }), ==, 50000);
  g_assert_cmpuint (count_files_beside (path), ==, 1);
}

static void
test_lock (void)
{
  g_autofree char *folder = esp_test_file ("für später", NULL);

  g_assert_cmpint (esp_system_lock_folder (folder), <, 0);
  g_assert_cmpint (g_mkdir (folder, 0700), ==, 0);
  for (guint round = 0; round < 2; round++)
    {
      const int lock = esp_system_lock_folder (folder);

      g_assert_cmpint (lock, >=, 0);
      g_assert_cmpint (esp_system_lock_folder (folder), <, 0);
      g_assert_true (g_close (lock, NULL));
    }
  g_assert_cmpuint (count_files_beside (folder), ==, 1);
}

static void
test_program_folder (void)
{
  g_autofree char *folder = esp_system_get_program_folder ();
  g_autofree char *plain = g_build_filename (folder, "test-system", NULL);
  g_autofree char *with_extension = g_strconcat (plain, ".exe", NULL);

  g_assert_true (g_path_is_absolute (folder));
  g_assert_true (g_file_test (plain, G_FILE_TEST_EXISTS) || g_file_test (with_extension, G_FILE_TEST_EXISTS));
}

int
main (int argc, char **argv)
{
  esp_test_init (&argc, &argv);
  g_test_add_func ("/system/bytes-and-names", test_bytes_and_names);
  g_test_add_func ("/system/in-pieces", test_in_pieces);
  g_test_add_func ("/system/saves-at-once", test_saves_at_once);
  g_test_add_func ("/system/lock", test_lock);
  g_test_add_func ("/system/program-folder", test_program_folder);
  return g_test_run ();
}
