/* Finds the outlines of the regions in a grid. */
#include "scene/plot/contour.h"

typedef struct
{
  int x, y;
} Spot;

typedef struct
{
  const float *field;
  int side;
  EspBox box;
} Grid;

static gboolean
is_on_grid (const Grid *self, Spot spot)
{
  return spot.x >= 0 && spot.y >= 0 && spot.x < self->side && spot.y < self->side;
}

static gboolean
is_inside (const Grid *self, Spot spot)
{
  return is_on_grid (self, spot) && self->field[spot.y * self->side + spot.x] > 0;
}

/* Where the function passes zero, between a sample inside and its neighbour outside. */
static EspPoint
crossing (const Grid *self, Spot in, Spot out)
{
  const double high = self->field[in.y * self->side + in.x];
  const double share =
      is_on_grid (self, out) ? fmax (high / (high - self->field[out.y * self->side + out.x]), 0) : 0;

  return esp_box_at (self->box, (in.x + share * (out.x - in.x)) / (self->side - 1),
                     (in.y + share * (out.y - in.y)) / (self->side - 1));
}

/* Walks clockwise with one foot inside and one outside, from where the outside is on the left of @start. The
 * area of a hole comes out below zero. */
static EspContour
follow (const Grid *self, Spot start, guint8 *visited)
{
  EspContour contour = { g_array_new (FALSE, FALSE, sizeof (EspPoint)) };
  Spot in = start, out = { start.x - 1, start.y };

  for (gboolean leftward = TRUE; !leftward || !visited[in.y * self->side + in.x]; leftward = out.x < in.x)
    {
      const Spot ahead = { in.y - out.y, out.x - in.x };
      const Spot next_in = { in.x + ahead.x, in.y + ahead.y },
                 next_out = { out.x + ahead.x, out.y + ahead.y };
      const EspPoint from = crossing (self, in, out);

      visited[in.y * self->side + in.x] |= leftward;
      g_array_append_val (contour.corners, from);
      if (!is_inside (self, next_in))
        out = next_in;
      else if (is_inside (self, next_out))
        in = next_out;
      else
        {
          in = next_in;
          out = next_out;
        }

      const EspPoint to = crossing (self, in, out);
      contour.area += (from.x * to.y - to.x * from.y) / 2;
    }
  if (self->box.width * self->box.height < 0)
    contour.area = -contour.area;
  return contour;
}

static void
clear_contour (gpointer contour)
{
  g_array_unref (((EspContour *) contour)->corners);
}

GArray *
esp_contours_new (void)
{
  GArray *contours = g_array_new (FALSE, FALSE, sizeof (EspContour));

  g_array_set_clear_func (contours, clear_contour);
  return contours;
}

void
esp_contours_trace (GArray *contours, const float *field, guint side, EspBox box, guint tag)
{
  const Grid grid = { field, (int) side, box };
  g_autofree guint8 *visited = g_new0 (guint8, (gsize) side * side);

  for (int i = 0; i < grid.side * grid.side; i++)
    {
      const Spot spot = { i % grid.side, i / grid.side };

      if (visited[i] || !is_inside (&grid, spot) || is_inside (&grid, (Spot){ spot.x - 1, spot.y }))
        continue;

      EspContour contour = follow (&grid, spot, visited);
      contour.tag = tag;
      if (contour.area > 0)
        g_array_append_val (contours, contour);
      else
        clear_contour (&contour);
    }
}

static int
larger_first (gconstpointer a, gconstpointer b)
{
  const double x = ((const EspContour *) a)->area, y = ((const EspContour *) b)->area;

  return (x < y) - (x > y);
}

void
esp_contours_sort (GArray *contours)
{
  g_array_sort (contours, larger_first);
}
