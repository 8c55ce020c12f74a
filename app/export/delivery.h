/* The work of an export from the window: into files, or for the clipboard. */
#pragma once

#include <gtk/gtk.h>

#include "base/progress.h"
#include "scene/export/sheet.h"

typedef struct
{
  EspFigure *figure;
  EspExportOptions options;
  char *path; /* (nullable): without one, it is for the clipboard */
  guint page; /* of an animation, for a clipboard that cannot hold all */

  GBytes *contents, *png; /* the second is (nullable), for programs that take only pixels */
  guint n_files;
  GError *error;
} EspDelivery;

EspDelivery *esp_delivery_new (const EspFigure *figure, const EspExportOptions *options, guint page);
void esp_delivery_free (gpointer delivery);

/* An extension that the user typed decides the format; if there is none, the format's is added. Returns:
 * (transfer full) (nullable): a file that would be replaced, and that the file chooser has not asked about.
 */
char *esp_delivery_set_path (EspDelivery *self, const char *chosen);

/* In a worker's thread. */
void esp_delivery_make (gpointer delivery, EspProgress *progress);

/* Afterwards, in the main loop. */
void esp_delivery_copy (const EspDelivery *self, GdkClipboard *clipboard);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDelivery, esp_delivery_free)
