/* Reads whole files within a limit, and replaces them so that no crash can damage the old one. */
#include "base/file.h"

#include <errno.h>
#include <gio/gio.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <string.h>

/* @size: the expected size, or 0 for a pipe. */
static GBytes *
read_all (FILE *file, const char *name, gsize size, gsize limit, GError **error)
{
  gboolean too_large = size > limit;
  g_autoptr (GString) bytes = g_string_sized_new (too_large ? 0 : size);
  char block[1 << 16];

  for (gsize n; !too_large && (n = fread (block, 1, sizeof block, file)) > 0;)
    {
      too_large = bytes->len + n > limit;
      g_string_append_len (bytes, block, too_large ? 0 : (gssize) n);
    }
  if (too_large)
    esp_fail (error, ESP_ERROR_LIMIT, _ ("%s: the file is larger than %zu GiB, which is the limit"), name,
              limit >> 30);
  else if (ferror (file))
    esp_fail (error, ESP_ERROR_INPUT, "%s: %s", name, g_strerror (errno));
  else
    return g_string_free_to_bytes (g_steal_pointer (&bytes));
  return NULL;
}

GBytes *
esp_file_read (const char *path, gsize limit, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  FILE *file = strcmp (path, "-") == 0 ? stdin : g_fopen (path, "rb");

  if (file == NULL)
    {
      const int cause = errno;

      /* For a folder, Windows would only say that permission is denied. */
      esp_fail (error, ESP_ERROR_INPUT, "%s: %s", name,
                g_strerror (g_file_test (path, G_FILE_TEST_IS_DIR) ? EISDIR : cause));
      return NULL;
    }

  GBytes *bytes = read_all (file, name, esp_system_get_size (file), limit, error);
  if (file != stdin)
    (void) fclose (file);
  return bytes;
}

/* rename() checks only the folder's permissions, and would even replace a device, so check the target first.
 * Returns: (nullable): why @path cannot be replaced. @mode gets the permissions of an existing file. */
static const char *
find_obstacle (const char *path, int *mode)
{
  g_autofree char *folder = g_path_get_dirname (path);
  GStatBuf status;

  if (g_stat (path, &status) == 0)
    {
      *mode = (int) (status.st_mode & 0777);
      if (!S_ISREG (status.st_mode))
        return _ ("it is not a regular file");
      if (g_access (path, W_OK) != 0)
        return g_strerror (errno);
    }
  return g_access (folder, W_OK) != 0 ? g_strerror (errno) : NULL;
}

gboolean
esp_file_replace_with (const char *path, EspFillFunc fill, gconstpointer data, GError **error)
{
  g_autofree char *name = g_filename_display_name (path), *target = esp_system_follow_links (path);
  g_autofree char *base = g_path_get_basename (target);

  /* A file's draft always has the same name, so the next save removes a draft that a crash has left. */
  g_autofree char *draft = g_strdup_printf (".espalier-saving-%08x", g_str_hash (base));
  int mode = 0666;
  const char *obstacle = find_obstacle (target, &mode);
  g_autofree char *reason =
      obstacle != NULL ? g_strdup (obstacle) : esp_system_replace_file (target, draft, mode, fill, data);

  return reason == NULL || esp_fail (error, ESP_ERROR_INPUT, _ ("%s could not be saved: %s"), name, reason);
}

static gboolean
write_string (EspSink *sink, gconstpointer data)
{
  const GString *contents = data;

  return esp_sink_write (sink, contents->str, contents->len);
}

gboolean
esp_file_replace (const char *path, const GString *contents, GError **error)
{
  return esp_file_replace_with (path, write_string, contents, error);
}

/* Returns: (transfer full) (nullable) */
static char *
identify (const char *path)
{
  g_autoptr (GFile) file = path != NULL ? g_file_new_for_path (path) : NULL;
  g_autoptr (GFileInfo) info =
      file != NULL ? g_file_query_info (file, G_FILE_ATTRIBUTE_ID_FILE, G_FILE_QUERY_INFO_NONE, NULL, NULL)
                   : NULL;

  return info != NULL ? g_strdup (g_file_info_get_attribute_string (info, G_FILE_ATTRIBUTE_ID_FILE)) : NULL;
}

gboolean
esp_file_is_same (const char *a, const char *b)
{
  g_autofree char *first = identify (a), *second = identify (b);

  return first != NULL && g_strcmp0 (first, second) == 0;
}
