/* The pictures that a project's view shows, made without a window, for a web page or for paper. */
#pragma once

#include "base/progress.h"
#include "project/project.h"
#include "scene/export/options.h"
#include "scene/views.h"

typedef struct
{
  const char *title;       /* translated */
  const EspViewKind *view; /* (nullable): NULL for a picture that does not depend on the weights */
  EspFigure *figure;
  gboolean is_needed; /* FALSE if it only accompanies the others, and may be left out to save room */
} EspExhibitPicture;

typedef struct
{
  EspExhibitPicture pictures[ESP_N_PANES]; /* the first one leads */
  guint n_pictures;
  double time;       /* at which the animation stands; past its end if the view does not say */
  gboolean is_still; /* only the end of the animation is wanted */
  EspRef selected;
  GPtrArray *stages; /* (nullable) EspCheckpoint: earlier moments of training */

  /* What the views are drawn from. */
  EspSubject *subject; /* (nullable) */
  EspViewOptions options;
  EspCodeEdit edit;
  guint atom;
} EspExhibit;

/* What the Lab or the workbench shows of @project; the workbench stands in for the other pages.
 * @shows_training adds the plots of training. */
EspExhibit *esp_exhibit_new (const EspProject *project, gboolean shows_training, EspProgress *progress,
                             GError **error);

/* Just @figure, or just @view of @subject. */
EspExhibit *esp_exhibit_new_for_figure (const EspFigure *figure, const char *title);
EspExhibit *esp_exhibit_new_for_view (const EspViewKind *view, const EspSubject *subject,
                                      const EspViewOptions *options, GError **error);
void esp_exhibit_free (EspExhibit *self);

/* Returns: (transfer full) (nullable): @picture as it was at @stage. */
EspFigure *esp_exhibit_draw_stage (const EspExhibit *self, const EspExhibitPicture *picture,
                                   const EspCheckpoint *stage);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspExhibit, esp_exhibit_free)
