/* system.h for Linux, macOS and other systems of the Unix family. */
#include <errno.h>
#include <fcntl.h>
#include <glib/gstdio.h>
#include <libintl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include "base/system.h"

/* Another program may never unlock a folder, so a save waits at most ten seconds for it. */
#define LOCK_ATTEMPTS 1000
#define LOCK_PAUSE (G_USEC_PER_SEC / 100)

char **
esp_system_start (char **argv)
{
  return g_strdupv (argv);
}

char *
esp_system_get_program_folder (void)
{
#ifdef __APPLE__
  char path[PATH_MAX] = "";

  _NSGetExecutablePath (path, &(uint32_t){ sizeof path });
#else
  const char *path = "/proc/self/exe";
#endif
  g_autofree char *program = realpath (path, NULL);

  return program != NULL ? g_path_get_dirname (program) : NULL;
}

void
esp_system_bind_translations (const char *domain, const char *folder)
{
  bindtextdomain (domain, folder);
}

gboolean
esp_system_is_terminal (FILE *stream)
{
  return isatty (fileno (stream));
}

gsize
esp_system_get_size (FILE *file)
{
  struct stat status;

  return fstat (fileno (file), &status) == 0 ? (gsize) status.st_size : 0;
}

void
esp_system_prefer_large_pages (void *block, gsize size)
{
#ifdef MADV_HUGEPAGE
  if (size < (4 << 20))
    return;

  const gsize offset = GPOINTER_TO_SIZE (block) % (gsize) sysconf (_SC_PAGESIZE);
  (void) madvise ((char *) block - offset, size + offset, MADV_HUGEPAGE);
#endif
}

char *
esp_system_follow_links (const char *path)
{
  char *target = realpath (path, NULL);

  return target != NULL ? target : g_strdup (path);
}

int
esp_system_lock_folder (const char *path)
{
  const int folder = open (path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (folder < 0 || flock (folder, LOCK_EX | LOCK_NB) == 0)
    return folder;
  (void) close (folder);
  return -1;
}

struct EspSink
{
  int file;
  int cause; /* 0, or the errno of the first write that failed */
};

gboolean
esp_sink_write (EspSink *self, gconstpointer bytes, gsize size)
{
  for (gsize done = 0; done < size && self->cause == 0;)
    {
      const gssize n = write (self->file, (const char *) bytes + done, size - done);

      if (n < 0 && errno != EINTR)
        self->cause = errno;
      done += MAX (n, 0);
    }
  return self->cause == 0;
}

/* Returns: 0, or an errno. */
static int
fill_and_flush (int file, EspFillFunc fill, gconstpointer data)
{
  EspSink sink = { file };

  if (!fill (&sink, data) || sink.cause != 0)
    return sink.cause != 0 ? sink.cause : EIO;
  return fsync (file) == 0 ? 0 : errno;
}

/* Writes a new file @name in @folder. Where the file system can, the file gets its name only once it is
 * complete, so a kill leaves nothing behind. Returns: 0, or an errno. */
static int
write_new (int folder, const char *name, int mode, EspFillFunc fill, gconstpointer data)
{
#ifdef O_TMPFILE
  const int unnamed = g_access ("/proc/self/fd", X_OK) == 0
                          ? openat (folder, ".", O_TMPFILE | O_WRONLY | O_CLOEXEC, mode)
                          : -1;
#else
  const int unnamed = -1;
#endif
  const int file =
      unnamed >= 0 ? unnamed : openat (folder, name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode);

  if (file < 0)
    return errno;

  g_autofree char *handle = g_strdup_printf ("/proc/self/fd/%d", file);
  int cause = fill_and_flush (file, fill, data);
  if (cause == 0 && unnamed >= 0 && linkat (AT_FDCWD, handle, folder, name, AT_SYMLINK_FOLLOW) != 0)
    cause = errno;
  (void) close (file);
  return cause;
}

/* A lock on the folder keeps two saves from using the draft at once. */
char *
esp_system_replace_file (const char *path, const char *draft, int mode, EspFillFunc fill, gconstpointer data)
{
  g_autofree char *folder_path = g_path_get_dirname (path), *name = g_path_get_basename (path);
  const int folder = open (folder_path, O_RDONLY | O_DIRECTORY | O_CLOEXEC);

  if (folder < 0)
    return g_strdup (g_strerror (errno));
  for (guint attempt = 0;
       attempt < LOCK_ATTEMPTS && flock (folder, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK; attempt++)
    g_usleep (LOCK_PAUSE);
  (void) unlinkat (folder, draft, 0);

  int cause = write_new (folder, draft, mode, fill, data);
  if (cause == 0 && renameat (folder, draft, folder, name) != 0)
    cause = errno;
  if (cause != 0)
    (void) unlinkat (folder, draft, 0);
  (void) fsync (folder);
  (void) close (folder);
  return cause != 0 ? g_strdup (g_strerror (cause)) : NULL;
}

void
esp_system_catch_signals (void (*handler) (int number))
{
  static const int numbers[] = { SIGINT, SIGTERM, SIGHUP };
  const struct sigaction action = { .sa_handler = handler, .sa_flags = SA_RESTART };

  for (gsize i = 0; i < G_N_ELEMENTS (numbers); i++)
    {
      struct sigaction before;

      /* A signal that the user chose to ignore, as with nohup, stays ignored. SIGINT is caught in any case,
       * because a shell ignores it by itself for every job that a script starts with &. */
      if (sigaction (numbers[i], NULL, &before) == 0
          && (before.sa_handler != SIG_IGN || numbers[i] == SIGINT))
        sigaction (numbers[i], &action, NULL);
    }
  (void) signal (SIGPIPE, SIG_IGN);
}
