/* A long job's progress. The job reports; another thread watches, and may cancel. */
#pragma once

#include <gio/gio.h>

typedef struct
{
  int thousandths;
  int cancelled;
} EspProgress;

/* @self: (nullable). Returns FALSE, with G_IO_ERROR_CANCELLED, if the job should end. */
gboolean esp_progress_report (EspProgress *self, double fraction, GError **error);

double esp_progress_get_fraction (const EspProgress *self);
void esp_progress_cancel (EspProgress *self);
gboolean esp_progress_is_cancelled (const EspProgress *self);
