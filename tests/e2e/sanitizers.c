/* Tells the sanitizers what to ignore in GTK and the libraries below it. */
#include "driver.h"

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>

/* GLib drops its first table of quarks on purpose, once it has outgrown it. So what the libraries allocate
 * as they are loaded does not count. */
__attribute__ ((section (".preinit_array"), used)) static void (*before_libraries) (void) = __lsan_disable;

__attribute__ ((constructor)) static void
after_libraries (void)
{
  __lsan_enable ();
}

static GObject *(*construct_chooser) (GType type, guint n_properties, GObjectConstructParam *properties);

static void
resume_leak_checks (gpointer unused)
{
  __lsan_enable ();
}

static void
on_chooser_response (GObject *chooser)
{
  g_object_set_data (chooser, "leak-checks-paused", NULL);
}

static GObject *
construct_chooser_unchecked (GType type, guint n_properties, GObjectConstructParam *properties)
{
  __lsan_disable ();

  GObject *chooser = construct_chooser (type, n_properties, properties);
  g_object_set_data_full (chooser, "leak-checks-paused", chooser, resume_leak_checks);
  g_signal_connect (chooser, "response", G_CALLBACK (on_chooser_response), NULL);
  return chooser;
}

static GFileInfo *(*query_info) (GFile *file, const char *attributes, GFileQueryInfoFlags flags,
                                 GCancellable *cancellable, GError **error);

static GFileInfo *
query_info_unchecked (GFile *file, const char *attributes, GFileQueryInfoFlags flags,
                      GCancellable *cancellable, GError **error)
{
  __lsan_disable ();

  GFileInfo *info = query_info (file, attributes, flags, cancellable, error);
  __lsan_enable ();
  return info;
}

/* The chooser asks about files in other threads, and loses some of the answers. */
static void
overlook_file_infos (void)
{
  g_autoptr (GFile) any = g_file_new_for_path ("any");

  query_info = G_FILE_GET_IFACE (any)->query_info;
  G_FILE_GET_IFACE (any)->query_info = query_info_unchecked;
}

/* The file chooser of GTK 4.8 leaks, and so does its list of recent files. So what is allocated while a
 * chooser is open does not count. The checks are on again before the program hears the user's answer. */
void
esp_drive_overlook_file_choosers (void)
{
  GObjectClass *chooser_class = g_type_class_ref (GTK_TYPE_FILE_CHOOSER_DIALOG);

  construct_chooser = chooser_class->constructor;
  chooser_class->constructor = construct_chooser_unchecked;
  g_object_set (gtk_settings_get_default (), "gtk-recent-files-enabled", FALSE, NULL);
  overlook_file_infos ();
}
#else
void
esp_drive_overlook_file_choosers (void)
{
}
#endif

#ifdef __SANITIZE_THREAD__
/* ThreadSanitizer sees GTK and the libraries below it call malloc and memcpy, but not GLib's locks. So here
 * it checks the reads and writes of our own code alone. The tests without a window check those calls too. */
const char *__tsan_default_options (void);
const char *
__tsan_default_options (void)
{
  return "ignore_interceptors_accesses=1";
}

/* GObject takes its own two locks in both orders while it registers types. */
const char *__tsan_default_suppressions (void);
const char *
__tsan_default_suppressions (void)
{
  return "deadlock:g_type_add_interface_static";
}
#endif
