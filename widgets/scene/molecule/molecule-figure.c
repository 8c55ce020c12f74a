/* Lays out and draws the view Molecule. It fills the room that it is given, so its type keeps its size. */
#include "scene/molecule/molecule-figure.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "inspect/atoms.h"
#include "molecule/atom-label.h"
#include "scene/core/marks.h"
#include "scene/molecule/structure.h"
#include "scene/tree/words.h"

#define N_SIMILAR 3
#define LINE_HEIGHT 17.0
#define MAX_BOND_LENGTH 54.0
#define PADDING 6.0

/* The similar molecules stand in a row that takes this share of the height. */
#define SIMILAR_SHARE 0.36
#define LEAST_SIMILAR_HEIGHT (3 * LINE_HEIGHT + 44)
#define MOST_SIMILAR_HEIGHT 190.0
#define LEAST_SIMILAR_WIDTH 116.0
#define SIMILAR_LINE 15.0

/* Where that is too little, or the room is wide, they stand in a column that takes this share of the width.
 * In a room too small for either, they are left out. */
#define COLUMN_SHARE 0.42
#define WIDE_ROOM 1.6 /* its width by its height */
#define LEAST_COLUMN_WIDTH 140.0
#define MOST_COLUMN_WIDTH 220.0
#define LEAST_CARD_HEIGHT 56.0
#define SIMILAR_TEXT_WIDTH 92.0

typedef struct
{
  EspSimilarMolecule found;
  EspMolecule *molecule; /* (nullable): NULL if it is too large to lay out */
} Similar;

typedef struct
{
  EspFigure figure;
  EspSubject *subject;
  EspMolecule *molecule; /* (nullable): then @trouble says why */
  char *trouble;
  char *headline; /* (nullable) */

  GArray *parts; /* (nullable) double: what each atom adds to the answer */
  double range;  /* the part at which the colour is full */
  char *meaning; /* of the colours */

  Similar similar[N_SIMILAR];
  guint n_similar;
} MoleculeFigure;

static EspRef
ref_to (EspMoleculePart part, guint number)
{
  return (EspRef){ ESP_REF_ITEM, .bank = part, .unit = number };
}

static const EspProblem *
problem_of (const MoleculeFigure *self)
{
  return self->subject->snapshot->problem;
}

static gboolean
sees_atoms (const MoleculeFigure *self)
{
  return self->subject->trace != NULL && problem_of (self)->net->schema.atom_depth > 0;
}

static EspTree
get_training_tree (const MoleculeFigure *self, gsize index)
{
  return esp_dataset_get_tree (problem_of (self)->data.sets[ESP_TRAIN], (guint) index);
}

/* Returns: (transfer full) (nullable): the target of @tree, with a number rounded. */
static char *
word_target (const MoleculeFigure *self, const EspTree *tree)
{
  const char *target = esp_tree_get_target (tree, esp_tree_root (tree));

  return target != NULL ? esp_words_for_target (self->subject->trace, target, 24) : NULL;
}

/* @part: -1 to 1. The colours stay pale enough for the bonds on top. What takes away also has a dashed rim.
 */
static EspInk
get_halo_ink (const EspPalette *palette, double part)
{
  const EspColor full = esp_palette_signed (palette, part < 0 ? -1 : 1);

  return (EspInk){ esp_color_mix (palette->paper, full, 0.62 * fmin (fabs (part), 1)),
                   part < -0.15 ? esp_color_mix (palette->paper, full, 0.7) : 0, 0.9, .dashed = TRUE };
}

static void
draw_halos (const MoleculeFigure *self, EspScene *scene, const EspView *view, const EspStructure *structure)
{
  const EspPalette *palette = view->palette;
  const double radius = 0.44 * structure->bond_length;

  esp_scene_set_group (scene, "contributions");
  for (guint atom = 0; atom < self->molecule->n_atoms; atom++)
    {
      const double part = self->parts != NULL ? g_array_index (self->parts, double, atom) / self->range : 0;
      const EspPoint at = structure->places[atom];

      if (self->parts != NULL)
        esp_scene_add_disc (scene, at, radius, get_halo_ink (palette, part));
      if (!sees_atoms (self))
        continue;
      if (atom == self->subject->trace->atom
          || esp_ref_equal (view->hovered, ref_to (ESP_MOLECULE_ATOM, atom)))
        esp_scene_add_disc (scene, at, radius + 1,
                            (EspInk){ 0, palette->accent, atom == self->subject->trace->atom ? 2.2 : 1 });
      esp_scene_add_hit (scene, esp_box_around (at, 2 * radius, 2 * radius),
                         ref_to (ESP_MOLECULE_ATOM, atom));
    }
}

/* A card with the structure above its texts, or with the structure to their left if @beside. */
static void
draw_similar (const MoleculeFigure *self, EspScene *scene, const EspView *view, const Similar *similar,
              EspBox box, gboolean beside)
{
  const EspTree tree = get_training_tree (self, similar->found.index);
  const EspRef ref = ref_to (ESP_MOLECULE_SIMILAR, similar->found.index);
  const EspType type = { ESP_SMALL_TYPE_SIZE, view->palette->ink, beside ? 0 : 0.5 };
  g_autofree char *target = word_target (self, &tree);
  g_autofree char *alike =
      g_strdup_printf (_ ("%s%% alike"), esp_numeral_fixed (100 * similar->found.similarity, 0).text);
  g_autofree char *wanted = g_strdup_printf (_ ("target %s"), target != NULL ? target : "–");
  const char *name = beside || box.height > 5.4 * LINE_HEIGHT ? esp_tree_get_name (&tree) : NULL;
  const double width = beside ? SIMILAR_TEXT_WIDTH : box.width - PADDING,
               height = (name != NULL ? 3 : 2) * SIMILAR_LINE;
  EspPoint at =
      beside ? (EspPoint){ box.x + box.width - width - 2, box.y + (box.height + height - SIMILAR_LINE) / 2 }
             : (EspPoint){ box.x + box.width / 2, box.y + box.height - 0.75 * SIMILAR_LINE };

  esp_scene_set_group (scene, "similar");
  esp_scene_add_box (
      scene, box, 6,
      (EspInk){ view->palette->panel, esp_ref_equal (view->hovered, ref) ? view->palette->accent : 0, 1 });
  esp_scene_add_hit (scene, box, ref);
  esp_scene_add_text_within (scene, alike, at, (EspType){ type.size, view->palette->muted, type.align },
                             width);
  at.y -= SIMILAR_LINE;
  esp_scene_add_text_within (scene, wanted, at, type, width);
  at.y -= SIMILAR_LINE;
  if (name != NULL)
    esp_scene_add_text_within (scene, name, at, (EspType){ type.size, type.color, type.align, ESP_FACE_BOLD },
                               width);
  box.width -= beside ? width + 2 : 0;
  box.height -= beside ? 0 : height + 4;
  if (similar->molecule != NULL)
    {
      g_auto (EspStructure) structure = esp_structure_fit (similar->molecule, box, MAX_BOND_LENGTH / 2);

      esp_structure_draw (&structure, scene, view->palette, ESP_SMALL_TYPE_SIZE);
    }
}

static void
title_similar (EspScene *scene, const EspView *view, EspPoint corner, double width)
{
  esp_scene_add_text_within (scene, _ ("Most similar in training"),
                             (EspPoint){ corner.x, corner.y + LINE_HEIGHT / 2 },
                             (EspType){ ESP_SMALL_TYPE_SIZE, view->palette->muted }, width);
}

/* Returns: the height that the row has taken at the bottom of @room. */
static double
draw_similar_row (const MoleculeFigure *self, EspScene *scene, const EspView *view, EspBox room)
{
  const double height = fmin (SIMILAR_SHARE * room.height, MOST_SIMILAR_HEIGHT);
  const guint count = (guint) fmin (self->n_similar, room.width / LEAST_SIMILAR_WIDTH);
  const double top = room.y + room.height - height;

  if (count == 0)
    return 0;

  const double width = fmin ((room.width + PADDING) / count, 2.2 * height);
  const double left = room.x + (room.width + PADDING - count * width) / 2;
  title_similar (scene, view, (EspPoint){ left, top }, count * width - PADDING);
  for (guint i = 0; i < count; i++)
    draw_similar (self, scene, view, &self->similar[i],
                  (EspBox){ left + i * width, top + LINE_HEIGHT, width - PADDING, height - LINE_HEIGHT },
                  FALSE);
  return height;
}

/* Returns: the width that the column has taken on the right of @room. */
static double
draw_similar_column (const MoleculeFigure *self, EspScene *scene, const EspView *view, EspBox room)
{
  const double width = fmin (COLUMN_SHARE * room.width, MOST_COLUMN_WIDTH),
               left = room.x + room.width - width;
  const guint count = (guint) CLAMP ((room.height - LINE_HEIGHT) / LEAST_CARD_HEIGHT, 0, self->n_similar);

  if (count == 0 || width < LEAST_COLUMN_WIDTH)
    return 0;

  const double height = (room.height - LINE_HEIGHT + PADDING) / count;
  title_similar (scene, view, (EspPoint){ left, room.y }, width);
  for (guint i = 0; i < count; i++)
    draw_similar (self, scene, view, &self->similar[i],
                  (EspBox){ left, room.y + LINE_HEIGHT + i * height, width, height - PADDING }, TRUE);
  return width + PADDING;
}

static void
draw (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const MoleculeFigure *self = (const MoleculeFigure *) figure;
  const EspType type = { ESP_TYPE_SIZE, view->palette->ink, 0.5 };
  EspBox room = esp_box_grow (view->visible, -PADDING);
  const gboolean has_row = SIMILAR_SHARE * (room.height - LINE_HEIGHT) >= LEAST_SIMILAR_HEIGHT
                           && room.width < WIDE_ROOM * room.height;

  /* A gallery card draws it below its natural size, and has room only for the structure. */
  const gboolean is_small = view->scale < 1;

  if (!has_row && !is_small)
    room.width -= draw_similar_column (self, scene, view, room);
  if (self->headline != NULL && !is_small)
    {
      esp_scene_add_text_within (scene, self->headline,
                                 (EspPoint){ room.x + room.width / 2, room.y + LINE_HEIGHT / 2 }, type,
                                 room.width);
      room.y += LINE_HEIGHT;
      room.height -= LINE_HEIGHT;
    }
  if (has_row && !is_small)
    room.height -= draw_similar_row (self, scene, view, room);
  if (self->molecule == NULL)
    {
      esp_scene_add_text_within (scene, self->trouble, esp_box_centre (room), type, room.width);
      return;
    }

  g_auto (EspStructure) structure = esp_structure_fit (self->molecule, room, MAX_BOND_LENGTH);
  structure.has_discs = sees_atoms (self);
  draw_halos (self, scene, view, &structure);
  esp_structure_draw (&structure, scene, view->palette, ESP_SMALL_TYPE_SIZE / MIN (view->scale, 1));
}

static void
draw_legend (const EspFigure *figure, EspScene *scene, const EspView *view)
{
  const MoleculeFigure *self = (const MoleculeFigure *) figure;
  static const double parts[] = { -1, -0.6, -0.25, 0.25, 0.6, 1 };
  g_autofree char *top = g_strconcat ("+", esp_numeral_rounded (self->range, 2).text, NULL);
  double x = 0;

  if (self->parts == NULL)
    return;
  esp_legend_add_text (scene, view->palette, &x, self->meaning);
  esp_legend_add_text (scene, view->palette, &x, esp_numeral_rounded (-self->range, 2).text);
  for (guint i = 0; i < G_N_ELEMENTS (parts); i++)
    {
      esp_scene_add_disc (scene, (EspPoint){ x - 2, 0 }, 6, get_halo_ink (view->palette, parts[i]));
      x += 15;
    }
  x -= 4;
  esp_legend_add_text (scene, view->palette, &x, top);
  esp_scene_add_disc (scene, (EspPoint){ x + 6, 0 }, 5.5, (EspInk){ 0, view->palette->accent, 1.8 });
  x += 17;
  esp_legend_add_text (scene, view->palette, &x, _ ("the chosen atom"));
}

static char *
describe_atom (const MoleculeFigure *self, guint atom)
{
  GString *text = g_string_new (NULL);
  char label[ESP_ATOM_LABEL_BYTES];

  esp_atom_label_write (label, &self->molecule->atoms[atom], ESP_BOND_NONE);
  g_string_printf (text, _ ("Atom %u, %s"), atom + 1, label);
  if (self->parts != NULL)
    g_string_append_printf (text, "\n%s: %s", self->meaning,
                            esp_numeral_rounded (g_array_index (self->parts, double, atom), 2).text);
  g_string_append_printf (text, "\n%s", _ ("Click to unfold the network along this atom’s tree."));
  return g_string_free (text, FALSE);
}

static char *
describe (const EspFigure *figure, EspRef ref)
{
  const MoleculeFigure *self = (const MoleculeFigure *) figure;

  if (ref.kind != ESP_REF_ITEM)
    return NULL;
  if (ref.bank == ESP_MOLECULE_ATOM && self->molecule != NULL && ref.unit < self->molecule->n_atoms)
    return describe_atom (self, (guint) ref.unit);
  if (ref.bank != ESP_MOLECULE_SIMILAR || ref.unit >= problem_of (self)->data.sets[ESP_TRAIN]->n_trees)
    return NULL;

  const EspTree tree = get_training_tree (self, ref.unit);
  g_autofree char *hint =
      g_strdup_printf (_ ("Molecule %zu of the training file. Click to show it."), ref.unit + 1);
  return esp_tree_get_name (&tree) != NULL ? g_strjoin ("\n", esp_tree_get_name (&tree), hint, NULL)
                                           : g_steal_pointer (&hint);
}

/* The arrow keys go through the atoms in the order in which the SMILES has them. */
static EspRef
move (const EspFigure *figure, EspRef from, EspMove direction)
{
  const MoleculeFigure *self = (const MoleculeFigure *) figure;

  if (self->molecule == NULL || !sees_atoms (self))
    return (EspRef){ 0 };

  const guint count = self->molecule->n_atoms;
  const guint atom = from.kind == ESP_REF_ITEM && from.bank == ESP_MOLECULE_ATOM ? (guint) from.unit
                                                                                 : self->subject->trace->atom;
  const gboolean back = direction == ESP_MOVE_LEFT || direction == ESP_MOVE_UP || direction == ESP_MOVE_OUT;
  return ref_to (ESP_MOLECULE_ATOM, (atom + (back ? count - 1 : 1)) % count);
}

static void
clear (EspFigure *figure)
{
  MoleculeFigure *self = (MoleculeFigure *) figure;

  for (guint i = 0; i < self->n_similar; i++)
    g_clear_pointer (&self->similar[i].molecule, esp_molecule_unref);
  g_clear_pointer (&self->molecule, esp_molecule_unref);
  g_clear_pointer (&self->parts, g_array_unref);
  esp_subject_unref (self->subject);
  g_free (self->trouble);
  g_free (self->headline);
  g_free (self->meaning);
}

static const EspFigureKind kind = {
  .draw = draw, .draw_legend = draw_legend, .describe = describe, .move = move, .clear = clear
};

gboolean
esp_figure_is_molecule (const EspFigure *figure)
{
  return figure != NULL && figure->kind == &kind;
}

static void
add_similar (MoleculeFigure *self, EspSimilarMolecule found)
{
  const EspTree tree = get_training_tree (self, found.index);

  self->similar[self->n_similar++] = (Similar){ found, esp_molecule_from_tree (&tree, TRUE, NULL) };
}

/* The search reads all training molecules, so its result is taken over from @before while only the weights
 * change. */
static void
find_similar (MoleculeFigure *self, const EspTree *tree, const MoleculeFigure *before)
{
  if (before != NULL && before->subject->tree == self->subject->tree
      && problem_of (before) == problem_of (self))
    {
      for (guint i = 0; i < before->n_similar; i++)
        add_similar (self, before->similar[i].found);
      return;
    }

  g_autoptr (GArray) found = esp_atoms_find_similar (problem_of (self), tree, N_SIMILAR + 1);
  for (guint i = 0; i < found->len && self->n_similar < N_SIMILAR; i++)
    {
      const EspTree other = get_training_tree (self, g_array_index (found, EspSimilarMolecule, i).index);

      if (!esp_tree_equal (tree, &other))
        add_similar (self, g_array_index (found, EspSimilarMolecule, i));
    }
}

/* Of two classes, the colours are always for the second, so that they mean the same for every molecule. */
static void
attribute (MoleculeFigure *self)
{
  const EspTrace *trace = self->subject->trace;
  const EspSchema *schema = &trace->net->schema;
  const EspAnswer answer = esp_trace_get_answer (trace, esp_tree_root (&trace->tree));
  const guint favoured = answer.width == 2 ? 1 : answer.best_class;
  double largest = 0;

  self->parts = esp_atoms_attribute (trace->problem, trace->weights, self->subject->tree, favoured, NULL);
  for (guint atom = 0; self->parts != NULL && atom < self->parts->len; atom++)
    largest = fmax (largest, fabs (g_array_index (self->parts, double, atom)));
  self->range = esp_round_up (0.8 * largest);

  g_autofree char *name = schema->target->has_classes
                              ? esp_words_for_target (trace, esp_names_get (schema->classes, favoured), 16)
                              : NULL;
  self->meaning =
      name != NULL ? g_strdup_printf (_ ("Adds to P(%s)"), name) : g_strdup (_ ("Adds to the answer"));
}

static char *
make_headline (const MoleculeFigure *self, const EspTree *tree)
{
  const EspTrace *trace = self->subject->trace;
  g_autofree char *answer = esp_words_for_answer_at (trace, esp_tree_root (&trace->tree));
  g_autofree char *target = word_target (self, tree);

  return target != NULL ? g_strdup_printf (_ ("Answer %s, target %s"), answer, target)
                        : g_strdup_printf (_ ("Answer %s"), answer);
}

EspFigure *
esp_molecule_figure_new (const EspSubject *subject, const EspViewOptions *options)
{
  MoleculeFigure *self = esp_figure_new (&kind, sizeof *self);
  const EspTree tree = esp_dataset_get_tree (subject->tree, 0);
  const gboolean is_trained = subject->snapshot->steps > 0 || subject->snapshot->epoch > 0;
  g_autoptr (GError) error = NULL;

  self->figure.elastic = TRUE;
  self->figure.bounds = (EspBox){ 0, 0, 420, 380 };
  self->subject = esp_subject_ref (subject);
  self->molecule = esp_molecule_from_tree (&tree, TRUE, &error);
  if (self->molecule == NULL)
    self->trouble = g_strdup (error->message);
  if (!is_trained || subject->trace == NULL || !esp_probe_can_read (subject->trace->net))
    return &self->figure;

  self->headline = make_headline (self, &tree);
  if (self->molecule != NULL && sees_atoms (self))
    attribute (self);
  find_similar (self, &tree,
                esp_figure_is_molecule (options->before)
                        && ((const MoleculeFigure *) options->before)->headline != NULL
                    ? (const MoleculeFigure *) options->before
                    : NULL);
  return &self->figure;
}
