/* GTK loads icons in other threads, and those may drop the last reference to any cached icon. The icon stays
 * in the cache until it is finalized. If the main thread looks it up just then, it gets an icon that is being
 * freed. This is most likely when a window opens after another has closed.
 *
 * So an icon that another thread would free is kept for good. It stays in the cache and is used again. */
#include "shell/icon-guard.h"

#include <gtk/gtk.h>

static GThread *main_thread;
static void (*usual_dispose) (GObject *icon);

/* The kept icons need an owner, since a change of theme empties GTK's cache. Each is added only once. */
static GAsyncQueue *kept_icons;

/* GObject does not finalize an object that gets a new reference while it is disposed of. */
static void
dispose_in_main_thread_only (GObject *icon)
{
  if (g_thread_self () == main_thread)
    usual_dispose (icon);
  else
    g_async_queue_push (kept_icons, g_object_ref (icon));
}

void
esp_icon_guard_install (void)
{
  if (main_thread != NULL)
    return;

  GObjectClass *icon_class = g_type_class_ref (GTK_TYPE_ICON_PAINTABLE);

  main_thread = g_thread_self ();
  kept_icons = g_async_queue_new ();
  usual_dispose = icon_class->dispose;
  icon_class->dispose = dispose_in_main_thread_only;
}
