/* A display list with hit regions. One scene feeds the screen and every export. */
#pragma once

#include "scene/core/geometry.h"
#include "scene/core/type.h"
#include "scene/core/wording.h"

typedef enum
{
  ESP_REF_NONE,
  ESP_REF_NODE,
  ESP_REF_NIL,     /* place @unit below @node */
  ESP_REF_NEURON,  /* @unit of @bank, in the copy at @node */
  ESP_REF_INPUT,   /* input @unit of the label at @node; values are in @bank 1 */
  ESP_REF_WEIGHT,  /* @parameter, on its way into that neuron */
  ESP_REF_DECODED, /* @node of a decoded tree */
  ESP_REF_POINT,   /* point @unit of the series @bank of a plot */
  ESP_REF_ITEM,    /* whatever one figure means by it */
} EspRefKind;

/* What a part of a picture stands for. Views are linked by these. */
typedef struct
{
  EspRefKind kind;
  guint node, bank;
  gsize unit, parameter;
} EspRef;

gboolean esp_ref_equal (EspRef a, EspRef b);

/* TRUE for a node of the tree, and for all that lies in the network's copy there. */
gboolean esp_ref_is_at_node (EspRef self, guint node);

typedef struct
{
  EspColor fill, stroke;
  double width;
  gboolean dashed;
} EspInk;

/* Dashes and the gaps between them, in line widths. */
#define ESP_DASH 3.5
#define ESP_DASH_GAP 2.5

typedef enum
{
  ESP_ITEM_BOX,      /* with rounded corners; so also a disc */
  ESP_ITEM_LINES,    /* through all points */
  ESP_ITEM_POLYGON,  /* the same, closed */
  ESP_ITEM_SEGMENTS, /* each two points are a line */
  ESP_ITEM_CURVE,    /* a start, and three points for each cubic piece */
  ESP_ITEM_TEXT,
  ESP_ITEM_CELLS, /* a grid of colours, row by row */
} EspItemKind;

typedef struct
{
  EspItemKind kind;
  const char *group;
  EspBox box; /* around it, line widths aside */
  EspInk ink;
  guint first, count; /* its points, or its colours */
  union
  {
    double radius;
    guint columns;
    struct
    {
      const char *text;
      EspPoint at;
      EspType type;
    };
  };
} EspItem;

typedef struct
{
  GArray *items;  /* EspItem, from back to front */
  GArray *points; /* EspPoint */
  GArray *colors; /* EspColor */
  GArray *hits;
  GStringChunk *texts;
  const char *group;
  EspWording wording; /* for whoever draws into it */
} EspScene;

EspScene *esp_scene_new (void);
void esp_scene_free (EspScene *self);

/* Names the items that follow, for the formats that keep groups. @name is a static ASCII word. */
void esp_scene_set_group (EspScene *self, const char *name);

void esp_scene_add_box (EspScene *self, EspBox box, double radius, EspInk ink);
void esp_scene_add_disc (EspScene *self, EspPoint centre, double radius, EspInk ink);
void esp_scene_add_line (EspScene *self, EspPoint from, EspPoint to, EspInk ink);
void esp_scene_add_path (EspScene *self, EspItemKind kind, const EspPoint *points, guint count, EspInk ink);

/* The head of an arrow that comes from the direction of @from. */
void esp_scene_add_arrowhead (EspScene *self, EspPoint from, EspPoint tip, double length, EspColor color);
void esp_scene_add_arrow (EspScene *self, EspPoint from, EspPoint tip, EspInk ink);

/* One line of plain text, with its middle at the height of @at. Returns its width. */
double esp_scene_add_text (EspScene *self, const char *text, EspPoint at, EspType type);

/* The same, shortened to at most @width. */
double esp_scene_add_text_within (EspScene *self, const char *text, EspPoint at, EspType type, double width);

/* Returns: the colours to fill in, row by row; valid until the next item is added. */
EspColor *esp_scene_add_cells (EspScene *self, EspBox box, guint columns, guint rows);

/* Later regions lie on top. In a grid, the unit of @first grows by @strides across and down. */
void esp_scene_add_hit (EspScene *self, EspBox box, EspRef ref);
void esp_scene_add_hit_grid (EspScene *self, EspBox box, guint columns, guint rows, const gsize strides[2],
                             EspRef first);
/* A column of weights: the unit grows by one a row, and the parameter by @stride. */
void esp_scene_add_hit_weights (EspScene *self, EspBox box, guint rows, gsize stride, EspRef first);
void esp_scene_add_hit_line (EspScene *self, EspPoint from, EspPoint to, EspRef ref);

/* Makes the regions of nodes stand for @kind instead, and those of nils for nothing. */
void esp_scene_rename_nodes (EspScene *self, EspRefKind kind);

/* @slack: how far from a line the point may be. */
EspRef esp_scene_pick (const EspScene *self, EspPoint point, double slack);

/* A hit region, or one cell of a grid of them. A line runs from the box's corner by its width and height. */
typedef struct
{
  EspBox box;
  gboolean is_line;
  EspRef ref;
} EspRegion;

/* Returns: (transfer full): at most @limit EspRegion, from back to front. A grid that does not fit is left
 * out. */
GArray *esp_scene_list_regions (const EspScene *self, guint limit);

/* Adds all of @other, moved and scaled. */
void esp_scene_append (EspScene *self, const EspScene *other, EspTransform transform);

/* Removes the texts that are smaller than @size. */
void esp_scene_drop_small_text (EspScene *self, double size);

/* The same, but a pale bar shows where each text was. */
void esp_scene_sketch_small_text (EspScene *self, double size);

/* Returns: the size of the smallest text, or INFINITY if there is none. */
double esp_scene_get_smallest_text (const EspScene *self);

/* Around all that is drawn, line widths included. */
EspBox esp_scene_get_bounds (const EspScene *self);

static inline const EspItem *
esp_scene_get_item (const EspScene *self, guint index)
{
  return &g_array_index (self->items, EspItem, index);
}
static inline const EspPoint *
esp_scene_get_points (const EspScene *self, const EspItem *item)
{
  return &g_array_index (self->points, EspPoint, item->first);
}
static inline const EspColor *
esp_scene_get_colors (const EspScene *self, const EspItem *item)
{
  return &g_array_index (self->colors, EspColor, item->first);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspScene, esp_scene_free)
