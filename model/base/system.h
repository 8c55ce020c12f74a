/* Everything that differs between operating systems and that GLib does not cover.
 *
 * system-posix.c and system-windows.c implement it. No other source may use a header or a call that only some
 * systems have; tests/lint/portable.py checks that. Paths are in GLib's encoding, which is UTF-8 on Windows.
 */
#pragma once

#include <glib.h>
#include <stdio.h>

/* The modifier key of shortcuts, as GTK writes it and as a mask: Command on macOS, and Control elsewhere. */
#ifdef __APPLE__
#define ESP_PRIMARY "<Meta>"
#define ESP_PRIMARY_MASK GDK_META_MASK
#else
#define ESP_PRIMARY "<Control>"
#define ESP_PRIMARY_MASK GDK_CONTROL_MASK
#endif

/* The characters that a file's name cannot contain. */
#ifdef G_OS_WIN32
#define ESP_NOT_IN_FILE_NAMES "/\\:*?\"<>|"
#else
#define ESP_NOT_IN_FILE_NAMES "/"
#endif

/* Call this first in main(). From then on the standard streams pass bytes unchanged.
 * Returns: (transfer full): the program's arguments, in the encoding of paths. */
char **esp_system_start (char **argv);

/* Returns: (transfer full) (nullable): the folder that holds the running program. */
char *esp_system_get_program_folder (void);

/* bindtextdomain(), for a @folder in the encoding of paths. */
void esp_system_bind_translations (const char *domain, const char *folder);

/* Whether @stream goes to a terminal, where a line of progress can be overwritten. */
gboolean esp_system_is_terminal (FILE *stream);

/* The size of an open file in bytes, or 0 if it has none, like a pipe. */
gsize esp_system_get_size (FILE *file);

/* Asks for large pages for a block of @size bytes that is about to be filled. Linux otherwise spends longer
 * on handing out small ones than a reader does on filling them. Elsewhere this does nothing. */
void esp_system_prefer_large_pages (void *block, gsize size);

/* Returns: (transfer full): the file that @path leads to, or a copy of @path if there is none. */
char *esp_system_follow_links (const char *path);

/* Takes a lock that lasts until g_close(), or until this process ends in any way.
 * Returns: a file descriptor, or -1 if the folder is missing or already locked. */
int esp_system_lock_folder (const char *path);

/* A file that is being written. */
typedef struct EspSink EspSink;

/* Returns: FALSE if this or an earlier write has failed. */
gboolean esp_sink_write (EspSink *self, gconstpointer bytes, gsize size);

/* Writes all that a file holds. Returns: FALSE if it could not. */
typedef gboolean (*EspFillFunc) (EspSink *sink, gconstpointer data);

/* Lets @fill write a file named @draft in the folder of @path, flushes it to the disk, and renames it to
 * @path. So @path is always a whole file. @mode gives the permissions on Unix.
 *
 * Returns: (transfer full) (nullable): the reason, if it failed. */
char *esp_system_replace_file (const char *path, const char *draft, int mode, EspFillFunc fill,
                               gconstpointer data);

/* From now on Ctrl+C, a request to terminate and the closing of the terminal call @handler with the number of
 * the signal, and do not end the program. Writing to a closed pipe then only fails. */
void esp_system_catch_signals (void (*handler) (int number));
