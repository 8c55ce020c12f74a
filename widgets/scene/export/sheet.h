/* A figure set on a page, with its legend and captions. Every writer and the preview draw from this, so they
 * agree. Immutable. */
#pragma once

#include "scene/core/figure.h"
#include "scene/export/options.h"

#define ESP_MAX_ANIMATED_STEPS 500u

typedef struct
{
  EspFigure *figure;        /* as it is laid out for this page */
  EspExportOptions options; /* with a palette, a resolution and a pace; animated only if there are steps */
  double width, height;     /* in points */
  EspTransform transform;   /* from its scenes to points */
  gboolean shrunk;          /* the type is smaller than was asked for, so that the figure fits */
  double smallest_type;     /* on the page, in points; INFINITY if there is no text */
  guint n_pages;

  /*< private >*/
  EspView view;
  double enlargement; /* of the figure, against its legend and margins */
  double least_size;  /* above 0, the figure's texts below this size are left out */
  EspScene *legend;
  EspPoint legend_at;
  EspBox caption_box, title_box, note_box;
  EspBox
      window; /* if it has a size, an animation shows only this much of the figure, around the active part */
} EspSheet;

EspSheet *esp_sheet_new (const EspFigure *figure, const EspExportOptions *options, GError **error);
void esp_sheet_free (EspSheet *self);

/* The size of labels on the page, in points. */
double esp_sheet_get_type_size (const EspSheet *self);

/* The page in whole pixels, at its resolution. */
EspPoint esp_sheet_get_pixels (const EspSheet *self);

/* All but the background. @page may be fractional, for a moment between two steps. */
EspScene *esp_sheet_draw (const EspSheet *self, double page);

/* Returns: (transfer full) (nullable): a sentence, if type is below the least size, or subtrees had to
 * collapse.
 */
char *esp_sheet_get_warning (const EspSheet *self);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSheet, esp_sheet_free)
