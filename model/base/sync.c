/* Wraps GLib's lock and condition so that ThreadSanitizer understands them. */
#include "base/sync.h"

#ifdef __SANITIZE_THREAD__
#include <sanitizer/tsan_interface.h>
#define NOTE_ACQUIRE(address) __tsan_acquire (address)
#define NOTE_RELEASE(address) __tsan_release (address)
#else
#define NOTE_ACQUIRE(address) ((void) (address))
#define NOTE_RELEASE(address) ((void) (address))
#endif

void
esp_monitor_init (EspMonitor *self)
{
  g_mutex_init (&self->mutex);
  g_cond_init (&self->changed);
}

void
esp_monitor_clear (EspMonitor *self)
{
  g_cond_clear (&self->changed);
  g_mutex_clear (&self->mutex);
}

void
esp_monitor_enter (EspMonitor *self)
{
  g_mutex_lock (&self->mutex);
  NOTE_ACQUIRE (self);
}

void
esp_monitor_leave (EspMonitor *self)
{
  NOTE_RELEASE (self);
  g_mutex_unlock (&self->mutex);
}

void
esp_monitor_wake (EspMonitor *self)
{
  g_cond_broadcast (&self->changed);
}

gboolean
esp_monitor_wait (EspMonitor *self, gint64 deadline)
{
  gboolean in_time = TRUE;

  NOTE_RELEASE (self);
  if (deadline == ESP_FOREVER)
    g_cond_wait (&self->changed, &self->mutex);
  else
    in_time = g_cond_wait_until (&self->changed, &self->mutex, deadline);
  NOTE_ACQUIRE (self);
  return in_time;
}
