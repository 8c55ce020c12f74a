/* The Why view: the tree, shaded by what each subtree adds to the answer, and a table of those that matter
 * most. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/core/marks.h"
#include "scene/insight/insight-figures.h"
#include "scene/plot/curves.h"
#include "scene/tree/tree-figure.h"
#include "scene/tree/words.h"

#define MAX_ROWS 14
#define ROWS_BELOW 6
#define HEADER 46.0
#define FOOTER 22.0
#define ROW 22.0
#define TEXT_SIZE 12.0
#define SPACE 10.0
#define NUMBER 46.0
#define TABLE_WIDTH 400.0

/* The most of that width that the subtrees and the answers take. */
#define NAME_SHARE 0.42
#define ANSWER_SHARE 0.27

/* In a narrower room the table stands below the tree. */
#define WIDE_ROOM 620.0

typedef struct
{
  EspFigure figure;
  EspTrace *trace;
  GArray *ranking; /* EspInfluence */
  char *names[MAX_ROWS], *answers[MAX_ROWS];
  EspFigure *tree;
  EspBox table;
  guint n_rows;
} Ranking;

/* The left and right edge of each column. */
typedef struct
{
  double names, bars, answers, end;
  double zero, scale; /* of the bars */
} Columns;

static const EspInfluence *
influence_at (const Ranking *self, guint rank)
{
  return &g_array_index (self->ranking, EspInfluence, rank);
}

static gboolean
picks_class (const Ranking *self)
{
  return self->trace->net->schema.target->has_classes;
}

static char *
format_support (const Ranking *self, double support)
{
  const EspNumeral numeral =
      picks_class (self)
          ? esp_numeral_fixed (100 * support, fabs (influence_at (self, 0)->support) < 0.1 ? 2 : 0)
          : esp_numeral_rounded (support, 2);

  return g_strconcat (support > 0 ? "+" : "", numeral.text, picks_class (self) ? "%" : "", NULL);
}

static Columns
lay_out (const Ranking *self, EspBox room, guint n_rows)
{
  double names = 50, answers = esp_type_measure (_ ("Without it"), ESP_SMALL_TYPE_SIZE, ESP_FACE_PLAIN),
         low = 0, high = 0;

  for (guint rank = 0; rank < n_rows; rank++)
    {
      names = MAX (names, esp_type_measure (self->names[rank], TEXT_SIZE, ESP_FACE_PLAIN));
      answers = MAX (answers, esp_type_measure (self->answers[rank], TEXT_SIZE, ESP_FACE_BOLD));
      low = fmin (low, influence_at (self, rank)->support);
      high = fmax (high, influence_at (self, rank)->support);
    }

  Columns columns = { room.x + 6, room.x + 6 + MIN (names, NAME_SHARE * room.width) + SPACE,
                      room.x + room.width - 6 - MIN (answers, ANSWER_SHARE * room.width),
                      room.x + room.width - 6 };
  const double length = MAX (columns.answers - columns.bars - SPACE - NUMBER, 1);
  columns.scale = isnormal (high - low) ? length / (high - low) : 0;
  columns.zero = columns.bars + NUMBER - low * columns.scale;
  return columns;
}

static void
draw_row (const Ranking *self, EspScene *scene, const EspView *view, const Columns *columns, guint rank,
          EspBox row)
{
  const EspPalette *palette = view->palette;
  const EspInfluence *influence = influence_at (self, rank);
  const double y = row.y + row.height / 2,
               length = isfinite (influence->support) ? influence->support * columns->scale : 0;
  const gboolean flips =
      picks_class (self)
      && influence->without.best_class
             != esp_trace_get_answer (self->trace, esp_tree_root (&self->trace->tree)).best_class;
  const gboolean selected = esp_ref_is_at_node (view->selected, influence->node);
  g_autofree char *support = format_support (self, influence->support);

  if (selected || esp_ref_is_at_node (view->hovered, influence->node))
    esp_scene_add_box (
        scene, esp_box_grow (row, -1), 5,
        (EspInk){ esp_color_fade (palette->accent, 0.16), selected ? palette->accent : 0, 1.4 });
  esp_scene_add_text_within (scene, self->names[rank], (EspPoint){ columns->names, y },
                             (EspType){ TEXT_SIZE, palette->ink }, columns->bars - columns->names - SPACE);
  esp_scene_add_text_within (scene, support, (EspPoint){ columns->bars + NUMBER - 6, y },
                             (EspType){ ESP_SMALL_TYPE_SIZE, palette->muted, 1 }, NUMBER + SPACE - 8);
  esp_scene_add_box (scene, (EspBox){ columns->zero + MIN (length, 0), y - 6, fabs (length), 12 }, 0,
                     (EspInk){ length < 0 ? palette->negative : palette->positive });
  esp_scene_add_text_within (scene, self->answers[rank], (EspPoint){ columns->answers, y },
                             (EspType){ TEXT_SIZE, flips ? palette->ink : palette->muted, 0,
                                        flips ? ESP_FACE_BOLD : ESP_FACE_PLAIN },
                             columns->end - columns->answers);
  esp_scene_add_hit (scene, row, (EspRef){ ESP_REF_NODE, influence->node });
}

static void
draw_table (const Ranking *self, EspScene *scene, const EspView *view)
{
  const EspBox room = self->table;
  const EspType small = { ESP_SMALL_TYPE_SIZE, view->palette->muted };
  const guint n_rows = self->n_rows;
  const Columns columns = lay_out (self, room, n_rows);
  const double top = room.y + HEADER, bottom = top + n_rows * ROW;
  g_autofree char *answer = esp_words_for_final_answer (self->trace);
  g_autofree char *title = g_strdup_printf (_ ("Why the answer is %s"), answer);
  g_autofree char *note = g_strdup_printf (_ ("%u of %u subtrees, each in turn replaced by nil"), n_rows,
                                           self->trace->tree.n_nodes - 1);

  esp_scene_set_group (scene, "titles");
  esp_scene_add_text_within (scene, title, (EspPoint){ columns.names, room.y + 11 },
                             (EspType){ ESP_TYPE_SIZE, view->palette->ink, 0, ESP_FACE_BOLD },
                             room.width - 12);
  esp_scene_add_text_within (scene, _ ("Subtree"), (EspPoint){ columns.names, top - 11 }, small,
                             columns.bars - columns.names - 4);
  esp_scene_add_text_within (scene, _ ("It adds"), (EspPoint){ columns.bars + 8, top - 11 }, small,
                             columns.answers - columns.bars - 12);
  esp_scene_add_text_within (scene, _ ("Without it"), (EspPoint){ columns.answers, top - 11 }, small,
                             columns.end - columns.answers);
  esp_scene_add_text_within (scene, note, (EspPoint){ columns.names, bottom + 13 }, small, room.width - 12);
  for (guint i = 0; i < 2; i++)
    esp_scene_add_line (scene, (EspPoint){ columns.names, i == 0 ? top : bottom },
                        (EspPoint){ columns.end, i == 0 ? top : bottom },
                        (EspInk){ 0, view->palette->line, 0.8 });
  esp_scene_add_line (scene, (EspPoint){ columns.zero, top }, (EspPoint){ columns.zero, bottom },
                      (EspInk){ 0, view->palette->line, 0.8 });
  esp_scene_set_group (scene, "data");
  for (guint rank = 0; rank < n_rows; rank++)
    draw_row (self, scene, view, &columns, rank, (EspBox){ room.x, top + rank * ROW, room.width, ROW });
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Ranking *self = (const Ranking *) figure;

  self->tree->kind->draw (self->tree, scene, view);
  draw_table (self, scene, view);
}

static double
get_range (const GArray *ranking)
{
  return esp_round_up (0.8 * fabs (g_array_index (ranking, EspInfluence, 0).support));
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const Ranking *self = (const Ranking *) figure;
  double x = 0;

  esp_legend_add_named_scale (scene, view->palette, &x,
                              picks_class (self) ? _ ("adds to the answer’s probability")
                                                 : _ ("adds to the answer"),
                              get_range (self->ranking));
}

static gboolean
locate (const EspFigure *figure, EspRef ref, EspBox *box)
{
  const EspFigure *tree = ((const Ranking *) figure)->tree;

  return tree->kind->locate (tree, ref, box);
}

static guint
rank_of (const Ranking *self, EspRef ref)
{
  for (guint rank = 0; rank < self->ranking->len; rank++)
    if (esp_ref_is_at_node (ref, influence_at (self, rank)->node))
      return rank;
  return ESP_NONE;
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const Ranking *self = (const Ranking *) figure;
  const guint rank = rank_of (self, ref);

  if (rank == ESP_NONE)
    return esp_words_for_ref (self->trace, ref);

  g_autofree char *subtree = esp_words_for_phrase (&self->trace->tree, ref.node);
  g_autofree char *without = esp_words_for_answer (self->trace, influence_at (self, rank)->without);
  return g_strdup_printf (_ ("%s\nRank %u. With nil in its place, the answer is %s"), subtree, rank + 1,
                          without);
}

static EspRef
move (const EspFigure *figure, EspRef from, EspMove step)
{
  const Ranking *self = (const Ranking *) figure;
  const guint at = rank_of (self, from),
              rank = at != ESP_NONE ? at + (step == ESP_MOVE_DOWN) - (step == ESP_MOVE_UP) : 0;

  if (step == ESP_MOVE_OUT)
    return (EspRef){ 0 };
  return rank < self->n_rows ? (EspRef){ ESP_REF_NODE, influence_at (self, rank)->node } : from;
}

static void
clear (EspFigure *figure)
{
  Ranking *self = (Ranking *) figure;

  for (guint rank = 0; rank < MAX_ROWS; rank++)
    {
      g_free (self->names[rank]);
      g_free (self->answers[rank]);
    }
  esp_figure_unref (self->tree);
  g_array_unref (self->ranking);
  esp_trace_unref (self->trace);
}

static EspFigure *fit (const EspFigure *figure, const EspRoom *room);

static const EspFigureKind kind = {
  draw, draw_legend, .describe = describe, .locate = locate, .move = move, .clear = clear, .fit = fit
};

/* A long phrase loses words in its middle, so that both its ends can be found in the tree. */
static char *
name_subtree (const EspTree *tree, guint node, double width)
{
  char *name = esp_words_for_phrase (tree, node);
  g_autofree char *words = esp_words_for_leaves (tree, node, 60);
  const gboolean is_phrase = g_str_equal (name, words);

  for (guint length = 44;
       is_phrase && length >= 8 && esp_type_measure (name, TEXT_SIZE, ESP_FACE_PLAIN) > width; length -= 4)
    {
      g_free (name);
      name = esp_words_for_leaves (tree, node, length);
    }
  return name;
}

static EspFigure *
lay_out_all (const EspTrace *trace, GArray *ranking, const EspFigure *tree, const EspRoom *room)
{
  Ranking *self = esp_figure_new (&kind, sizeof (Ranking));
  const gboolean beside = room->width == 0 || room->width >= WIDE_ROOM;
  const double width = beside ? TABLE_WIDTH - (room->width > 0 && room->width < 700 ? 50 : 0)
                              : CLAMP (room->width, 0.75 * TABLE_WIDTH, 1.1 * TABLE_WIDTH);
  const double height = room->height > 0 ? room->height / (beside ? 1 : 2) : INFINITY;
  EspRoom left = *room;

  self->trace = esp_trace_ref (trace);
  self->ranking = g_array_ref (ranking);
  self->n_rows =
      (guint) CLAMP ((height - HEADER - FOOTER) / ROW, 1, MIN (ranking->len, beside ? MAX_ROWS : ROWS_BELOW));
  self->table = (EspBox){ 0, 0, width, HEADER + self->n_rows * ROW + FOOTER };
  left.width -= beside && room->width > 0 ? width + SPACE : 0;
  left.height = !beside && room->height > 0 ? MAX (room->height - self->table.height, 1) : room->height;
  self->tree = esp_figure_fit (tree, &left);

  const EspBox shaded = self->tree->bounds;
  self->table.x = beside ? shaded.x + shaded.width + SPACE : shaded.x + (shaded.width - width) / 2;
  self->table.y = beside ? shaded.y : shaded.y + shaded.height;
  self->figure.bounds = esp_box_union (shaded, self->table);
  self->figure.orientation = self->tree->orientation;
  self->figure.n_collapsed = self->tree->n_collapsed;
  for (guint rank = 0; rank < self->n_rows; rank++)
    {
      self->names[rank] = name_subtree (&trace->tree, influence_at (self, rank)->node, NAME_SHARE * width);
      self->answers[rank] = esp_words_for_answer (trace, influence_at (self, rank)->without);
    }
  return &self->figure;
}

static EspFigure *
fit (const EspFigure *figure, const EspRoom *room)
{
  const Ranking *self = (const Ranking *) figure;

  return lay_out_all (self->trace, self->ranking, self->tree, room);
}

EspFigure *
esp_ranking_figure_new (const EspSubject *subject, const EspViewOptions *options)
{
  const EspTrace *trace = subject->trace;

  if (trace->tree.n_nodes == 1)
    return esp_message_figure_new (_ ("A single leaf has no subtrees to rank"));

  g_autoptr (GArray) ranking = esp_probe_rank_subtrees (trace);
  g_autofree EspNodeMark *marks = g_new0 (EspNodeMark, trace->tree.n_nodes);
  for (guint rank = 0; rank < ranking->len; rank++)
    {
      const EspInfluence *influence = &g_array_index (ranking, EspInfluence, rank);

      marks[influence->node] =
          (EspNodeMark){ .shaded = TRUE, .shade = influence->support / get_range (ranking) };
    }

  g_autoptr (EspFigure) tree = esp_tree_figure_new_marked (trace, marks, &options->tree);
  return lay_out_all (trace, ranking, tree, &(EspRoom){ 0 });
}
