/* Points and boxes, in doubles, with y downward. */
#pragma once

#include <glib.h>
#include <math.h>

typedef struct
{
  double x, y;
} EspPoint;
typedef struct
{
  double x, y, width, height;
} EspBox;

static inline EspPoint
esp_point_mix (EspPoint from, EspPoint to, double share)
{
  return (EspPoint){ from.x + share * (to.x - from.x), from.y + share * (to.y - from.y) };
}

static inline EspBox
esp_box_around (EspPoint centre, double width, double height)
{
  return (EspBox){ centre.x - width / 2, centre.y - height / 2, width, height };
}

/* (0, 0) is the top left corner, and (1, 1) the bottom right. */
static inline EspPoint
esp_box_at (EspBox box, double across, double down)
{
  return (EspPoint){ box.x + across * box.width, box.y + down * box.height };
}

static inline EspPoint
esp_box_centre (EspBox box)
{
  return esp_box_at (box, 0.5, 0.5);
}

static inline EspBox
esp_box_grow (EspBox box, double by)
{
  return (EspBox){ box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by };
}

static inline EspBox
esp_box_union (EspBox a, EspBox b)
{
  const double x = MIN (a.x, b.x), y = MIN (a.y, b.y);

  return (EspBox){ x, y, MAX (a.x + a.width, b.x + b.width) - x, MAX (a.y + a.height, b.y + b.height) - y };
}

static inline gboolean
esp_box_meets (EspBox a, EspBox b)
{
  return a.x <= b.x + b.width && b.x <= a.x + a.width && a.y <= b.y + b.height && b.y <= a.y + a.height;
}

static inline gboolean
esp_box_holds (EspBox box, EspPoint point)
{
  return esp_box_meets (box, (EspBox){ point.x, point.y });
}

/* Narrows @range, shares of the way from @from to @to, to the part between @low and @high. */
static inline void
esp_range_cut (double from, double to, double low, double high, double range[2])
{
  if (from == to)
    {
      range[1] = from < low || from > high ? -1 : range[1];
      return;
    }

  const double a = (low - from) / (to - from), b = (high - from) / (to - from);
  range[0] = MAX (range[0], MIN (a, b));
  range[1] = MIN (range[1], MAX (a, b));
}

/* Shortens a line to its part within @box; FALSE if it has none. */
static inline gboolean
esp_box_cut_line (EspBox box, EspPoint *from, EspPoint *to)
{
  const EspPoint start = *from;
  double range[] = { 0, 1 };

  esp_range_cut (from->x, to->x, box.x, box.x + box.width, range);
  esp_range_cut (from->y, to->y, box.y, box.y + box.height, range);
  *from = esp_point_mix (start, *to, range[0]);
  *to = esp_point_mix (start, *to, range[1]);
  return range[0] <= range[1];
}

/* A point p of a scene lands at p * scale + offset. */
typedef struct
{
  double scale;
  EspPoint offset;
} EspTransform;

static inline EspPoint
esp_transform_point (EspTransform self, EspPoint point)
{
  return (EspPoint){ point.x * self.scale + self.offset.x, point.y * self.scale + self.offset.y };
}

static inline EspBox
esp_transform_box (EspTransform self, EspBox box)
{
  return (EspBox){ box.x * self.scale + self.offset.x, box.y * self.scale + self.offset.y,
                   box.width * self.scale, box.height * self.scale };
}

static inline EspTransform
esp_transform_invert (EspTransform self)
{
  return (EspTransform){ 1 / self.scale, { -self.offset.x / self.scale, -self.offset.y / self.scale } };
}

/* Centres @content in @room, as large as fits but no larger than @max_scale. The scale is never zero. */
static inline EspTransform
esp_transform_fit (EspBox content, EspBox room, double max_scale)
{
  const double scale = MIN (max_scale, MIN (MAX (room.width, 1) / MAX (content.width, 1),
                                            MAX (room.height, 1) / MAX (content.height, 1)));
  const EspPoint from = esp_box_centre (content), to = esp_box_centre (room);

  return (EspTransform){ scale, { to.x - from.x * scale, to.y - from.y * scale } };
}

/* The cubic Bézier curve through four control points. */
static inline EspPoint
esp_curve_at (const EspPoint curve[4], double t)
{
  const EspPoint middle = esp_point_mix (curve[1], curve[2], t);

  return esp_point_mix (esp_point_mix (esp_point_mix (curve[0], curve[1], t), middle, t),
                        esp_point_mix (middle, esp_point_mix (curve[2], curve[3], t), t), t);
}

/* Room for a route of up to seven corners. */
#define ESP_ROUTE_POINTS 34

/* The cubic pieces of a line through @corners that are rounded off. Returns how many @points they have. */
static inline guint
esp_round_corners (const EspPoint *corners, guint count, double radius, EspPoint points[ESP_ROUTE_POINTS])
{
  guint n_points = 1;

  points[0] = corners[0];
  for (guint i = 1; i < count; i++)
    {
      const EspPoint at = corners[i], before = corners[i - 1], after = corners[MIN (i + 1, count - 1)],
                     start = points[n_points - 1];
      const EspPoint enter =
          i + 1 < count
              ? esp_point_mix (at, before, fmin (radius / hypot (at.x - before.x, at.y - before.y), 0.5))
              : at;
      const EspPoint leave =
          esp_point_mix (at, after, fmin (radius / hypot (at.x - after.x, at.y - after.y), 0.5));

      for (guint third = 1; third <= 3; third++)
        points[n_points++] = esp_point_mix (start, enter, third / 3.0);
      if (i + 1 == count)
        break;
      points[n_points++] = esp_point_mix (enter, at, 0.6);
      points[n_points++] = esp_point_mix (leave, at, 0.6);
      points[n_points++] = leave;
    }
  return n_points;
}

/* Rightward from @from to @to; if that lies on the next line, back to it along the height @between. */
static inline guint
esp_route_onward (EspPoint from, EspPoint to, double between, EspPoint points[ESP_ROUTE_POINTS])
{
  const double middle = (from.x + to.x) / 2;
  const EspPoint back[] = {
    from, { from.x + 12, from.y }, { from.x + 12, between }, { to.x - 12, between }, { to.x - 12, to.y }, to
  };
  const EspPoint ahead[] = { from, { middle, from.y }, { middle, to.y }, to };

  return to.x < from.x ? esp_round_corners (back, 6, 9, points) : esp_round_corners (ahead, 4, 9, points);
}

/* The point at @share of the way along cubic pieces, by the lengths of their chords. */
static inline EspPoint
esp_curve_along (const EspPoint *points, guint count, double share)
{
  double left = 0;

  for (guint i = 0; i + 3 < count; i += 3)
    left += share * hypot (points[i + 3].x - points[i].x, points[i + 3].y - points[i].y);
  for (;; points += 3, count -= 3)
    {
      const double length = hypot (points[3].x - points[0].x, points[3].y - points[0].y);

      if (count <= 4 || left <= length)
        return esp_curve_at (points, fmin (left / length, 1));
      left -= length;
    }
}

/* 0 until @t reaches @from and 1 once it is past @to; in between it eases in and out. */
static inline double
esp_ease (double t, double from, double to)
{
  const double share = CLAMP ((t - from) / (to - from), 0, 1);

  return share * share * (3 - 2 * share);
}
