#include "base/file.h"

#include <errno.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>

static GBytes *
read_all (FILE *file, const char *name, gsize limit, GError **error)
{
  struct stat status;
  const gsize size = fstat (fileno (file), &status) == 0 ? (gsize) status.st_size : 0;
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
  FILE *file = strcmp (path, "-") == 0 ? stdin : fopen (path, "rbe");

  if (file == NULL)
    {
      esp_fail (error, ESP_ERROR_INPUT, "%s: %s", name, g_strerror (errno));
      return NULL;
    }

  GBytes *bytes = read_all (file, name, limit, error);
  if (file != stdin)
    (void) fclose (file);
  return bytes;
}

/* A rename asks only the folder for leave, and would as gladly replace a device. */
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
esp_file_replace (const char *path, const GString *contents, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *resolved = realpath (path, NULL);
  g_autoptr (GError) failure = NULL;
  const char *target = resolved != NULL ? resolved : path;
  int mode = 0666;
  const char *obstacle = find_obstacle (target, &mode);

  if (obstacle == NULL
      && g_file_set_contents_full (target, contents->str, (gssize) contents->len,
                                   G_FILE_SET_CONTENTS_CONSISTENT | G_FILE_SET_CONTENTS_DURABLE, mode,
                                   &failure))
    return TRUE;
  return esp_fail (error, ESP_ERROR_INPUT, _ ("%s could not be saved: %s"), name,
                   obstacle != NULL ? obstacle : failure->message);
}
