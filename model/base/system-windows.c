/* system.h for Windows, whose calls take their paths in UTF-16. */
#include <fcntl.h>
#include <io.h>
#include <libintl.h>
#include <signal.h>
#include <windows.h>

#include "base/system.h"

/* Another save or a virus scanner may hold a file for a moment, so we try for up to two seconds. */
#define BUSY_ATTEMPTS 200
#define BUSY_PAUSE (G_USEC_PER_SEC / 100)

#define LARGEST_WRITE (1u << 24)
#define LONGEST_PATH 32768

static UINT code_page_before;
static void (*signal_handler) (int number);

static wchar_t *
to_wide (const char *path)
{
  return g_utf8_to_utf16 (path, -1, NULL, NULL, NULL);
}

static void
restore_code_page (void)
{
  (void) fflush (NULL);
  SetConsoleOutputCP (code_page_before);
}

char **
esp_system_start (char **argv)
{
  FILE *const streams[] = { stdin, stdout, stderr };

  /* A console's input stays in text mode, where Ctrl+Z ends it. */
  for (gsize i = 0; i < G_N_ELEMENTS (streams); i++)
    if (_fileno (streams[i]) >= 0 && !(streams[i] == stdin && esp_system_is_terminal (stdin)))
      _setmode (_fileno (streams[i]), _O_BINARY);
  code_page_before = GetConsoleOutputCP ();
  if (SetConsoleOutputCP (CP_UTF8))
    (void) atexit (restore_code_page);

  /* Fontconfig finds the fonts that come with Espalier, and lays text out as it does on Linux. */
  g_setenv ("PANGOCAIRO_BACKEND", "fontconfig", FALSE);

  /* The pictures are drawn with Cairo in any case, and this renderer needs no graphics driver. */
  g_setenv ("GSK_RENDERER", "cairo", FALSE);
  return g_win32_get_command_line ();
}

char *
esp_system_get_program_folder (void)
{
  g_autofree wchar_t *wide = g_new0 (wchar_t, LONGEST_PATH);
  const DWORD length = GetModuleFileNameW (NULL, wide, LONGEST_PATH);
  g_autofree char *program = length > 0 ? g_utf16_to_utf8 (wide, (glong) length, NULL, NULL, NULL) : NULL;

  return program != NULL ? g_path_get_dirname (program) : NULL;
}

void
esp_system_bind_translations (const char *domain, const char *folder)
{
  g_autofree wchar_t *wide = to_wide (folder);

  wbindtextdomain (domain, wide);
}

/* _isatty() would also say yes to the device NUL. */
gboolean
esp_system_is_terminal (FILE *stream)
{
  const HANDLE handle = (HANDLE) _get_osfhandle (_fileno (stream));
  DWORD mode;

  if (!GetConsoleMode (handle, &mode))
    return FALSE;
  if (stream != stdin)
    SetConsoleMode (handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  return TRUE;
}

gsize
esp_system_get_size (FILE *file)
{
  const HANDLE handle = (HANDLE) _get_osfhandle (_fileno (file));
  LARGE_INTEGER size;

  return GetFileType (handle) == FILE_TYPE_DISK && GetFileSizeEx (handle, &size) ? (gsize) size.QuadPart : 0;
}

void
esp_system_prefer_large_pages (void *block, gsize size)
{
}

char *
esp_system_follow_links (const char *path)
{
  g_autofree wchar_t *wide = to_wide (path), *target = g_new0 (wchar_t, LONGEST_PATH);
  const HANDLE file = CreateFileW (wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                   OPEN_EXISTING, 0, NULL);
  char *found = NULL;

  if (file != INVALID_HANDLE_VALUE)
    {
      if (GetFinalPathNameByHandleW (file, target, LONGEST_PATH, 0) > 0)
        found = g_utf16_to_utf8 (target, -1, NULL, NULL, NULL);
      CloseHandle (file);
    }
  return found != NULL ? found : g_strdup (path);
}

/* The lock is a file that we share with nobody. It lies beside the folder, so that the holder of the lock can
 * delete the folder. */
int
esp_system_lock_folder (const char *path)
{
  g_autofree char *lock = g_strconcat (path, ".lock", NULL);
  g_autofree wchar_t *wide = to_wide (lock);

  if (!g_file_test (path, G_FILE_TEST_IS_DIR))
    return -1;

  const HANDLE file =
      CreateFileW (wide, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS, FILE_FLAG_DELETE_ON_CLOSE, NULL);
  return file != INVALID_HANDLE_VALUE ? _open_osfhandle ((intptr_t) file, 0) : -1;
}

/* Call this after a failure. If the file was only busy, it waits a moment and returns TRUE. */
static gboolean
should_try_again (guint *attempts)
{
  const DWORD cause = GetLastError ();

  if ((cause != ERROR_SHARING_VIOLATION && cause != ERROR_ACCESS_DENIED) || ++*attempts == BUSY_ATTEMPTS)
    return FALSE;
  g_usleep (BUSY_PAUSE);
  return TRUE;
}

struct EspSink
{
  HANDLE file;
  DWORD cause; /* 0, or the error of the first write that failed */
};

gboolean
esp_sink_write (EspSink *self, gconstpointer bytes, gsize size)
{
  DWORD written = 0;

  for (gsize done = 0; done < size && self->cause == 0; done += written)
    if (!WriteFile (self->file, (const char *) bytes + done, (DWORD) MIN (size - done, LARGEST_WRITE),
                    &written, NULL))
      self->cause = GetLastError ();
  return self->cause == 0;
}

/* Returns: 0, or the number of the error. */
static DWORD
fill_and_flush (HANDLE file, EspFillFunc fill, gconstpointer data)
{
  EspSink sink = { file };

  if (!fill (&sink, data) || sink.cause != 0)
    return sink.cause != 0 ? sink.cause : ERROR_WRITE_FAULT;
  return FlushFileBuffers (file) ? 0 : GetLastError ();
}

/* Returns: 0, or the number of the error. */
static DWORD
rename_open_file (HANDLE file, const wchar_t *path)
{
  const DWORD length = GetFullPathNameW (path, 0, NULL, NULL);
  const DWORD size = sizeof (FILE_RENAME_INFO) + length * sizeof (wchar_t);
  g_autofree FILE_RENAME_INFO *request = g_malloc0 (size);
  guint attempts = 0;

  request->ReplaceIfExists = TRUE;
  request->FileNameLength = GetFullPathNameW (path, length, request->FileName, NULL) * sizeof (wchar_t);
  while (!SetFileInformationByHandle (file, FileRenameInfo, request, size))
    if (!should_try_again (&attempts))
      return GetLastError ();
  return 0;
}

/* The draft stays open and unshared until it has been renamed, so no other save can use it meanwhile. */
char *
esp_system_replace_file (const char *path, const char *draft, int mode, EspFillFunc fill, gconstpointer data)
{
  g_autofree char *folder = g_path_get_dirname (path), *draft_path = g_build_filename (folder, draft, NULL);
  g_autofree wchar_t *wide_draft = to_wide (draft_path), *wide_path = to_wide (path);
  guint attempts = 0;
  HANDLE file;

  while ((file = CreateFileW (wide_draft, GENERIC_WRITE | DELETE, 0, NULL, CREATE_ALWAYS, 0, NULL))
         == INVALID_HANDLE_VALUE)
    if (!should_try_again (&attempts))
      return g_win32_error_message ((int) GetLastError ());

  DWORD cause = fill_and_flush (file, fill, data);
  if (cause == 0)
    cause = rename_open_file (file, wide_path);
  if (cause != 0)
    SetFileInformationByHandle (file, FileDispositionInfo, &(FILE_DISPOSITION_INFO){ TRUE },
                                sizeof (FILE_DISPOSITION_INFO));
  CloseHandle (file);
  return cause != 0 ? g_win32_error_message ((int) cause) : NULL;
}

/* Runs in a thread of its own. When the console is being closed, Windows ends the program as soon as this
 * returns, so it waits for the main thread to save and exit. */
static BOOL WINAPI
on_console_event (DWORD event)
{
  const gboolean is_key = event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;

  signal_handler (is_key ? SIGINT : SIGTERM);
  if (!is_key)
    Sleep (INFINITE);
  return TRUE;
}

void
esp_system_catch_signals (void (*handler) (int number))
{
  signal_handler = handler;
  SetConsoleCtrlHandler (on_console_event, TRUE);
}
