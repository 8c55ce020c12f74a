/* All data that threads pass to each other goes through this file. ThreadSanitizer cannot see inside GLib's
 * locks and counters, so the locks are annotated here and the counters are inline. */
#pragma once

#include <glib.h>

/* A lock with one condition. */
typedef struct
{
  GMutex mutex;
  GCond changed;
} EspMonitor;

#define ESP_FOREVER G_MAXINT64

void esp_monitor_init (EspMonitor *self);
void esp_monitor_clear (EspMonitor *self);
void esp_monitor_enter (EspMonitor *self);
void esp_monitor_leave (EspMonitor *self);
void esp_monitor_wake (EspMonitor *self);

/* Returns FALSE once the monotonic clock has passed @deadline. */
gboolean esp_monitor_wait (EspMonitor *self, gint64 deadline);

/* The first member of an immutable value that threads share. Zero means one owner. */
typedef struct
{
  int others;
} EspShared;

static inline gpointer
esp_shared_acquire (gconstpointer value)
{
  g_atomic_int_inc (&((EspShared *) value)->others);
  return (gpointer) value;
}

/* Returns TRUE to the last owner, who frees the value. */
static inline gboolean
esp_shared_release (gconstpointer value)
{
  return g_atomic_int_add (&((EspShared *) value)->others, -1) == 0;
}
