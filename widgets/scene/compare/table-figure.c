/* Measures the texts of a table as its rows are added, and draws it. */
#include "scene/compare/table-figure.h"

#include <string.h>

#include "scene/core/marks.h"
#include "train/problem.h"

#define LINE 15.0
#define PADDING 3.5
#define GUTTER 18.0
#define KEY 14.0
#define LEAST_COLUMN 84.0
#define HEAD (LINE + 4 * PADDING)

typedef struct
{
  const char *title;
  EspTableCell *cells; /* NULL in a section's title */
  double y, height;
  gboolean marked;
  gboolean wide; /* its first cell spans all columns */
} Row;

struct EspTableFigure
{
  EspFigure figure;
  GStringChunk *texts;
  GArray *rows; /* the first holds the headings */
  const char *note;
  guint n_columns;
  guint *colors; /* (nullable) */
  gboolean marking;
  double title_width, column_width, least_width, bottom;
};

static const Row *
get_row (const EspTableFigure *self, guint row)
{
  return &g_array_index (self->rows, Row, row);
}

static EspBox
column_box (const EspTableFigure *self, gsize column)
{
  return (EspBox){ self->title_width + (double) column * self->column_width, 0, self->column_width,
                   self->bottom };
}

static gboolean
is_column (const EspTableFigure *self, EspRef ref)
{
  return ref.kind == ESP_REF_ITEM && ref.unit < self->n_columns;
}

static void
draw_rule (const EspTableFigure *self, EspScene *scene, double y, EspColor color, double width)
{
  esp_scene_add_line (scene, (EspPoint){ 0, y }, (EspPoint){ self->figure.bounds.width, y },
                      (EspInk){ 0, color, width });
}

static void
draw_headings (const EspTableFigure *self, EspScene *scene, const EspPalette *palette)
{
  const Row *row = get_row (self, 0);

  esp_scene_add_text (scene, row->title, (EspPoint){ PADDING, HEAD / 2 },
                      (EspType){ ESP_TYPE_SIZE, palette->ink, 0, ESP_FACE_BOLD });
  for (guint c = 0; c < self->n_columns; c++)
    {
      const double x = esp_box_centre (column_box (self, c)).x + (self->colors == NULL ? 0 : KEY / 2);
      const double width = esp_scene_add_text (scene, row->cells[c].text, (EspPoint){ x, HEAD / 2 },
                                               (EspType){ ESP_TYPE_SIZE, palette->ink, 0.5, ESP_FACE_BOLD });

      if (self->colors != NULL)
        esp_mark_class (scene, (EspPoint){ x - width / 2 - KEY + 4.5, HEAD / 2 }, 4, self->colors[c],
                        (EspInk){ esp_palette_class (palette, self->colors[c]) });
    }
}

static void
draw_cell (const EspTableFigure *self, EspScene *scene, const EspPalette *palette, const Row *row,
           guint column)
{
  const EspTableCell *cell = &row->cells[column];
  EspBox box = column_box (self, column);
  g_auto (GStrv) lines = g_strsplit (cell->text, "\n", 2);
  const guint n_lines = g_strv_length (lines);

  if (row->wide)
    box.width *= self->n_columns;
  if (cell->share > 0)
    {
      const EspBox track = { box.x + 4, row->y + 2, box.width - 8, row->height - 4 };
      const EspColor color = esp_palette_class (palette, self->colors != NULL ? self->colors[column] : 0);

      esp_scene_add_box (scene, track, 2, (EspInk){ esp_color_fade (color, 0.06) });
      esp_scene_add_box (scene, (EspBox){ track.x, track.y, track.width * cell->share, track.height },
                         MIN (2, track.width * cell->share / 2), (EspInk){ esp_color_fade (color, 0.22) });
    }
  for (guint i = 0; i < n_lines; i++)
    esp_scene_add_text (
        scene, lines[i],
        (EspPoint){ esp_box_centre (box).x, row->y + row->height / 2 + LINE * (i - (n_lines - 1) / 2.0) },
        (EspType){ ESP_TYPE_SIZE, palette->ink, 0.5, cell->strong ? ESP_FACE_BOLD : ESP_FACE_PLAIN });
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const EspTableFigure *self = (const EspTableFigure *) figure;
  const EspPalette *palette = view->palette;

  esp_scene_set_group (scene, "table");
  for (guint c = 0; c < self->n_columns; c++)
    {
      const EspRef ref = { ESP_REF_ITEM, .unit = c };

      if (esp_ref_equal (view->selected, ref) || esp_ref_equal (view->hovered, ref))
        esp_scene_add_box (
            scene, column_box (self, c), 0,
            (EspInk){ esp_color_fade (palette->accent, esp_ref_equal (view->selected, ref) ? 0.1 : 0.05) });
      esp_scene_add_hit (scene, column_box (self, c), ref);
    }
  draw_headings (self, scene, palette);
  for (guint r = 1; r < self->rows->len; r++)
    {
      const Row *row = get_row (self, r);

      if (row->marked)
        esp_scene_add_box (scene, (EspBox){ 0, row->y + 2, figure->bounds.width, row->height }, 0,
                           (EspInk){ esp_color_fade (esp_palette_class (palette, ESP_TEST), 0.1) });
      if (row->cells == NULL && r > 1)
        draw_rule (self, scene, row->y + 2, palette->line, 0.6);
      esp_scene_add_text (
          scene, row->title, (EspPoint){ PADDING, row->y + row->height / 2 + (row->cells == NULL ? 3 : 0) },
          row->cells != NULL ? (EspType){ ESP_TYPE_SIZE, palette->ink }
                             : (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 0, ESP_FACE_ITALIC });
      for (guint c = 0; row->cells != NULL && c < (row->wide ? 1 : self->n_columns); c++)
        draw_cell (self, scene, palette, row, c);
    }
  draw_rule (self, scene, 0, palette->ink, 1.3);
  draw_rule (self, scene, HEAD, palette->ink, 0.7);
  draw_rule (self, scene, self->bottom, palette->ink, 1.3);
  if (self->note != NULL)
    esp_scene_add_text (scene, self->note, (EspPoint){ PADDING, self->bottom + PADDING + LINE / 2 },
                        (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted });
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const EspTableFigure *self = (const EspTableFigure *) figure;

  if (!is_column (self, ref))
    return NULL;

  GString *text = g_string_new (get_row (self, 0)->cells[ref.unit].text);
  for (const Row *row = get_row (self, 0) + 1; row < get_row (self, 0) + self->rows->len; row++)
    {
      g_autofree char *cell =
          row->cells != NULL ? g_strdelimit (g_strdup (row->cells[ref.unit].text), "\n", ' ') : NULL;

      if (cell != NULL)
        g_string_append_printf (text, "\n%s: %s", row->title, cell);
    }
  return g_string_free (text, FALSE);
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  *box = column_box ((const EspTableFigure *) figure, ref.unit);
  return is_column ((const EspTableFigure *) figure, ref);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const EspTableFigure *self = (const EspTableFigure *) figure;
  const EspRef to = { ESP_REF_ITEM, .unit = is_column (self, from) ? from.unit + (step == ESP_MOVE_RIGHT)
                                                                         - (step == ESP_MOVE_LEFT)
                                                                   : 0 };

  return is_column (self, to) ? to : from;
}

static void
clear (EspFigure *figure)
{
  const EspTableFigure *self = (const EspTableFigure *) figure;

  for (guint r = 0; r < self->rows->len; r++)
    g_free (get_row (self, r)->cells);
  g_array_unref (self->rows);
  g_string_chunk_free (self->texts);
  g_free (self->colors);
}

static const EspFigureKind kind = { draw, .describe = describe, .locate = locate, .move = move,
                                    .clear = clear };

static void
append (EspTableFigure *self, const char *title, EspTableCell *cells, double height)
{
  const Row row = { g_string_chunk_insert (self->texts, title), cells, self->bottom, height, self->marking };

  /* The title of a section may run on under the columns. */
  if (cells != NULL)
    self->title_width =
        MAX (self->title_width,
             esp_type_measure (title, ESP_TYPE_SIZE, self->rows->len == 0 ? ESP_FACE_BOLD : ESP_FACE_PLAIN)
                 + GUTTER);
  else
    self->least_width =
        MAX (self->least_width, esp_type_measure (title, ESP_SMALL_TYPE_SIZE, ESP_FACE_ITALIC) + 2 * PADDING);
  self->bottom += height;
  g_array_append_val (self->rows, row);
}

EspTableFigure *
esp_table_figure_new (const char *corner, const char *const *headings, const guint *colors, guint n_columns)
{
  EspTableFigure *self = esp_figure_new (&kind, sizeof (EspTableFigure));
  EspTableCell *cells = g_new0 (EspTableCell, n_columns);

  self->texts = g_string_chunk_new (1024);
  self->rows = g_array_new (FALSE, FALSE, sizeof (Row));
  self->n_columns = n_columns;
  self->colors = colors != NULL ? g_memdup2 (colors, n_columns * sizeof *colors) : NULL;
  self->column_width = colors != NULL ? LEAST_COLUMN : 0;
  for (guint c = 0; c < n_columns; c++)
    {
      cells[c].text = g_string_chunk_insert (self->texts, headings[c]);
      self->column_width =
          MAX (self->column_width, esp_type_measure (headings[c], ESP_TYPE_SIZE, ESP_FACE_BOLD)
                                       + (colors != NULL ? KEY + GUTTER / 2 : GUTTER));
    }
  append (self, corner, cells, HEAD);
  return self;
}

void
esp_table_figure_add_marked_section (EspTableFigure *self, const char *title)
{
  self->marking = TRUE;
  append (self, title, NULL, LINE + 2 * PADDING);
}

void
esp_table_figure_add_section (EspTableFigure *self, const char *title)
{
  self->marking = FALSE;
  append (self, title, NULL, LINE + 2 * PADDING);
}

void
esp_table_figure_add_row (EspTableFigure *self, const char *title, const EspTableCell *cells)
{
  EspTableCell *copies = g_memdup2 (cells, self->n_columns * sizeof *cells);
  guint n_lines = 1;

  for (guint c = 0; c < self->n_columns; c++)
    {
      g_auto (GStrv) lines = g_strsplit (cells[c].text, "\n", 2);

      copies[c].text = g_string_chunk_insert (self->texts, cells[c].text);
      n_lines = MAX (n_lines, g_strv_length (lines));
      for (char **line = lines; *line != NULL; line++)
        self->column_width =
            MAX (self->column_width,
                 esp_type_measure (*line, ESP_TYPE_SIZE, cells[c].strong ? ESP_FACE_BOLD : ESP_FACE_PLAIN)
                     + GUTTER);
    }
  append (self, title, copies, n_lines * LINE + 2 * PADDING);
}

void
esp_table_figure_add_wide_row (EspTableFigure *self, const char *title, const char *text)
{
  g_autofree EspTableCell *cells = g_new (EspTableCell, self->n_columns);
  const double before = self->column_width;

  for (guint c = 0; c < self->n_columns; c++)
    cells[c] = (EspTableCell){ text };
  esp_table_figure_add_row (self, title, cells);
  self->column_width =
      MAX (before, (esp_type_measure (text, ESP_TYPE_SIZE, ESP_FACE_PLAIN) + GUTTER) / self->n_columns);
  g_array_index (self->rows, Row, self->rows->len - 1).wide = TRUE;
}

void
esp_table_figure_set_note (EspTableFigure *self, const char *note)
{
  self->note = g_string_chunk_insert (self->texts, note);
}

EspFigure *
esp_table_figure_finish (EspTableFigure *self)
{
  const double note = self->note != NULL
                          ? esp_type_measure (self->note, ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN) + 2 * PADDING
                          : 0;

  self->column_width =
      MAX (self->column_width, (MAX (note, self->least_width) - self->title_width) / self->n_columns);
  self->bottom += PADDING;
  self->figure.bounds = (EspBox){ 0, -1, self->title_width + self->n_columns * self->column_width,
                                  self->bottom + 2 + (self->note != NULL ? LINE + PADDING : 0) };
  return &self->figure;
}
