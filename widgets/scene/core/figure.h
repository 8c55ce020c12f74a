/* A picture that is laid out, and can draw itself into a scene at any step and zoom. It is immutable, so a
 * worker may make it and the window draw it. The canvas and the exports know nothing else. */
#pragma once

#include "base/sync.h"
#include "scene/core/scene.h"

/* How a figure is looked at. */
typedef struct
{
  const EspPalette *palette;
  double time;    /* steps done, from 0 to n_steps; fractional while one is under way */
  double scale;   /* pixels to a unit, which decides the level of detail */
  EspBox visible; /* what lies outside may be left out; an elastic figure fills it */
  EspRef selected, hovered;
  double magnification; /* the least scale at which small type may be shown; 0 means 1 */
  EspWording wording;
} EspView;

typedef enum
{
  ESP_ORIENT_BEST,
  ESP_ORIENT_DOWN,
  ESP_ORIENT_ACROSS
} EspOrientation;

/* The room for a figure, in its own units at the least scale: that at which ESP_SMALL_TYPE_SIZE is the
 * smallest type allowed. A figure whose bounds are no larger can be read, and may be enlarged. */
typedef struct
{
  double width, height;       /* 0 is open */
  gboolean must_fit;          /* no camera can move over it, so a tree that is too large collapses */
  gboolean full_detail;       /* it keeps all its detail, whatever the room */
  EspOrientation orientation; /* how a tree lies, unless the user has chosen */
} EspRoom;

typedef enum
{
  ESP_MOVE_UP,
  ESP_MOVE_DOWN,
  ESP_MOVE_LEFT,
  ESP_MOVE_RIGHT,
  ESP_MOVE_IN,
  ESP_MOVE_OUT
} EspMove;

typedef struct EspFigure EspFigure;

/* All but draw may be NULL. Texts that are returned belong to the caller. */
typedef struct
{
  void (*draw) (const EspFigure *self, EspScene *scene, const EspView *view);

  /* Draws one row that begins at x = 0 and is centred on y = 0. */
  void (*draw_legend) (const EspFigure *self, EspScene *scene, const EspView *view);

  /* Says what happens in @step, counted from 1. Step 0 is the start. */
  char *(*caption) (const EspFigure *self, guint step);

  /* A tooltip, and what a screen reader says. May return NULL. */
  char *(*describe) (const EspFigure *self, EspRef ref);

  /* What @step works on, and where a part lies: the canvas keeps them in sight. */
  EspRef (*focus) (const EspFigure *self, guint step);
  gboolean (*locate) (const EspFigure *self, EspRef ref, EspBox *box);

  /* Where an arrow key leads. If nothing is selected, it leads to the first part. */
  EspRef (*move) (const EspFigure *self, EspRef from, EspMove move);

  void (*clear) (EspFigure *self);

  /* Lays the same picture out anew, with as much detail as @room allows. A figure that has this is never
   * shown below the least scale unless the user zooms out, and texts that would be too small are left out. */
  EspFigure *(*fit) (const EspFigure *self, const EspRoom *room);
} EspFigureKind;

/* The first member of each kind's own struct. */
struct EspFigure
{
  EspShared shared;
  const EspFigureKind *kind;
  EspBox bounds;    /* for an elastic figure, the size that it likes in an export */
  gboolean elastic; /* it fills the room that it is given, like a plot, and is not zoomed */
  guint n_steps;
  EspOrientation orientation; /* how its tree lies; ESP_ORIENT_BEST if it shows none */
  guint n_collapsed;          /* nodes that it hides in order to fit its room */
};

/* Returns: a zeroed struct of @size, with one reference. */
gpointer esp_figure_new (const EspFigureKind *kind, gsize size);
EspFigure *esp_figure_ref (const EspFigure *self);
void esp_figure_unref (EspFigure *self);

/* Returns: (transfer full): the figure as it is laid out for @room; perhaps @self. */
EspFigure *esp_figure_fit (const EspFigure *self, const EspRoom *room);

/* Where the step that is under way at @time works; FALSE if the figure does not say. */
gboolean esp_figure_locate_step (const EspFigure *self, double time, EspBox *box);

/* All of it, at its end and natural size, with nothing selected. */
EspView esp_figure_get_whole_view (const EspFigure *self, const EspPalette *palette);

EspScene *esp_figure_draw (const EspFigure *self, const EspView *view);

/* Empty if it has none. */
EspScene *esp_figure_draw_legend (const EspFigure *self, const EspView *view);

/* Returns: (transfer full) (nullable) */
char *esp_figure_caption (const EspFigure *self, guint step);
char *esp_figure_describe (const EspFigure *self, EspRef ref);

/* The smallest size of type, in the figure's units, that can be read in this view. */
static inline double
esp_view_get_least_type (const EspView *self)
{
  return 0.999 * ESP_SMALL_TYPE_SIZE * (self->magnification > 0 ? self->magnification : 1) / self->scale;
}

/* How far @step, counted from 0, has come: 0 to 1. */
static inline double
esp_view_get_progress (const EspView *self, guint step)
{
  return CLAMP (self->time - step, 0, 1);
}

/* TRUE for the step that is under way or has just ended, unless all are over. */
static inline gboolean
esp_view_is_at (const EspView *self, guint step, guint n_steps)
{
  return self->time > step && self->time <= step + 1 && self->time < n_steps;
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFigure, esp_figure_unref)
