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
  guint page; /* which step of an animation to copy, if the format holds only one */

  GBytes *contents, *png; /* @png is (nullable): it is offered too, for programs that accept only pixels */
  guint n_files;
  GError *error;
} EspDelivery;

EspDelivery *esp_delivery_new (const EspFigure *figure, const EspExportOptions *options, guint page);
void esp_delivery_free (gpointer delivery);

/* Sets the file. If the user typed an extension, that decides the format; otherwise the format's extension is
 * added. Returns: (transfer full) (nullable): the name of an existing file that the export would replace, and
 * that the file chooser has not asked about. */
char *esp_delivery_set_path (EspDelivery *self, const char *chosen);

/* Renders the figure. It runs in a worker's thread. */
void esp_delivery_make (gpointer delivery, EspProgress *progress);

/* Puts the rendered figure on the clipboard. It runs in the main loop. */
void esp_delivery_copy (const EspDelivery *self, GdkClipboard *clipboard);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDelivery, esp_delivery_free)
