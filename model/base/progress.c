/* Passes the progress of a job, and the wish to cancel it, between threads. */
#include "base/progress.h"

#include <glib/gi18n.h>

gboolean
esp_progress_report (EspProgress *self, double fraction, GError **error)
{
  if (self != NULL)
    g_atomic_int_set (&self->thousandths, (int) (1000 * fraction));
  if (!esp_progress_is_cancelled (self))
    return TRUE;
  g_set_error_literal (error, G_IO_ERROR, G_IO_ERROR_CANCELLED, _ ("cancelled"));
  return FALSE;
}

double
esp_progress_get_fraction (const EspProgress *self)
{
  return g_atomic_int_get (&self->thousandths) / 1000.0;
}

void
esp_progress_cancel (EspProgress *self)
{
  g_atomic_int_set (&self->cancelled, TRUE);
}

gboolean
esp_progress_is_cancelled (const EspProgress *self)
{
  return self != NULL && g_atomic_int_get (&self->cancelled);
}
