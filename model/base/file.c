/* Reads whole files within a limit, and replaces them so that no crash can damage the old one. */
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <glib/gi18n.h>
#include <glib/gstdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

/* Another program may lock a folder for good, so a save waits at most ten seconds for it. */
#define LOCK_ATTEMPTS 1000
#define LOCK_PAUSE (G_USEC_PER_SEC / 100)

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

/* rename() checks only the folder's permissions, and would even replace a device, so check the target first.
 */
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

static gboolean
write_all (int file, const GString *contents)
{
  for (gsize done = 0; done < contents->len;)
    {
      const gssize n = write (file, contents->str + done, contents->len - done);

      if (n < 0 && errno != EINTR)
        return FALSE;
      done += MAX (n, 0);
    }
  return fsync (file) == 0;
}

/* Writes a new file @name in @folder. Where the file system can, the file gets its name only once it is
 * complete, so a kill leaves nothing behind. Returns: 0, or an errno. */
static int
write_new (int folder, const char *name, int mode, const GString *contents)
{
  const int unnamed = g_access ("/proc/self/fd", X_OK) == 0
                          ? openat (folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                          : -1;
  const int file =
      unnamed >= 0 ? unnamed : openat (folder, name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);

  if (file < 0)
    return errno;

  g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", file);
  const gboolean written =
      write_all (file, contents)
      && (unnamed < 0 || linkat (AT_FDCWD, handle, folder, name, AT_SYMLINK_FOLLOW) == 0);
  const int trouble = written ? 0 : errno;
  (void) close (file);
  return trouble;
}

/* The new file is written beside the old one and then renamed, so there is always one whole file. It always
 * has the same hidden name, so the next save removes what a kill has left. A lock on the folder keeps two
 * saves from using that name at once. Returns: 0, or an errno. */
static int
write_and_rename (const char *path, int mode, const GString *contents)
{
  g_autofree char *folder_path = g_path_get_dirname (path), *name = g_path_get_basename (path);
  g_autofree char *waiting = g_strdup_printf (".espalier-saving-%08x", g_str_hash (name));
  const int folder = open (folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (folder < 0)
    return errno;
  for (guint attempt = 0;
       attempt < LOCK_ATTEMPTS && flock (folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; attempt++)
    g_usleep (LOCK_PAUSE);
  (void) unlinkat (folder, waiting, 0);

  int trouble = write_new (folder, waiting, mode, contents);
  if (trouble == 0 && renameat (folder, waiting, folder, name) != 0)
    trouble = errno;
  if (trouble != 0)
    (void) unlinkat (folder, waiting, 0);
  (void) fsync (folder);
  (void) close (folder);
  return trouble;
}

gboolean
esp_file_replace (const char *path, const GString *contents, GError **error)
{
  g_autofree char *name = g_filename_display_name (path);
  g_autofree char *resolved = realpath (path, NULL);
  const char *target = resolved != NULL ? resolved : path;
  int mode = 0666;
  const char *obstacle = find_obstacle (target, &mode);
  const int trouble = obstacle == NULL ? write_and_rename (target, mode, contents) : 0;

  return (obstacle == NULL && trouble == 0)
         || esp_fail (error, ESP_ERROR_INPUT, _ ("%s could not be saved: %s"), name,
                      obstacle != NULL ? obstacle : g_strerror (trouble));
}
