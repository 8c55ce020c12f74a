/* Places the atoms of a molecule in a box, and draws its bonds and symbols. */
#include "scene/molecule/structure.h"

#include <stdlib.h>

/* In bond lengths. */
#define MARGIN 0.7
#define LINE_GAP 0.17
#define LINE_WIDTH 0.042
#define SYMBOL_SIZE 0.44

/* Symbols are left out where they would be larger than this many bond lengths. */
#define LARGEST_SYMBOL 0.8

/* Turning by multiples of 30 degrees keeps chains and six-rings in the positions that chemists know. */
#define N_TURNS 6

#define SMALL_BOND_LENGTH 20

static double
measure_bond (const EspMolecule *molecule)
{
  double sum = 0;

  for (const EspBond *bond = molecule->bonds; bond < molecule->bonds + molecule->n_bonds; bond++)
    {
      const EspAtom *from = &molecule->atoms[bond->atoms[0]], *to = &molecule->atoms[bond->atoms[1]];

      sum += hypot (to->x - from->x, to->y - from->y);
    }
  return sum > 0 ? sum / molecule->n_bonds : 1;
}

/* Sets @places in bond lengths. Returns: the box around them, with room for the symbols. */
static EspBox
turn (const EspMolecule *molecule, guint turns, EspPoint *places)
{
  const double unit = measure_bond (molecule), angle = G_PI * turns / N_TURNS;
  const double cosine = cos (angle) / unit, sine = sin (angle) / unit;
  EspBox bounds = { 0 };

  for (guint i = 0; i < molecule->n_atoms; i++)
    {
      const EspAtom *atom = &molecule->atoms[i];

      places[i] = (EspPoint){ atom->x * cosine + atom->y * sine, atom->x * sine - atom->y * cosine };

      const EspBox around = esp_box_around (places[i], 3 * MARGIN, 2 * MARGIN);
      bounds = i > 0 ? esp_box_union (bounds, around) : around;
    }
  return bounds;
}

EspStructure
esp_structure_fit (const EspMolecule *molecule, EspBox room, double max_bond_length)
{
  EspPoint *places = g_new0 (EspPoint, molecule->n_atoms);
  double best_scale = 0;
  guint best = 0;

  /* The toolkit's own direction stays unless another is clearly better. */
  for (guint turns = 0; turns < N_TURNS; turns++)
    {
      const double scale = esp_transform_fit (turn (molecule, turns, places), room, max_bond_length).scale;

      if (scale > 1.25 * best_scale)
        {
          best_scale = scale;
          best = turns;
        }
    }

  const EspTransform fit = esp_transform_fit (turn (molecule, best, places), room, max_bond_length);
  for (guint i = 0; i < molecule->n_atoms; i++)
    places[i] = esp_transform_point (fit, places[i]);
  return (EspStructure){ molecule, places, fit.scale };
}

void
esp_structure_clear (EspStructure *self)
{
  g_clear_pointer (&self->places, g_free);
}

/* What an atom's bonds look like from the atom. */
typedef struct
{
  guint degree;
  EspPoint pull;      /* the sum of the ways to its neighbours */
  EspPoint ring_pull; /* the same along the bonds of rings only */
} Surroundings;

static Surroundings *
survey_atoms (const EspStructure *self)
{
  const EspMolecule *molecule = self->molecule;
  Surroundings *all = g_new0 (Surroundings, molecule->n_atoms);

  for (const EspBond *bond = molecule->bonds; bond < molecule->bonds + molecule->n_bonds; bond++)
    for (guint end = 0; end < 2; end++)
      {
        Surroundings *own = &all[bond->atoms[end]];
        const EspPoint from = self->places[bond->atoms[end]], to = self->places[bond->atoms[1 - end]];
        const double in_ring = bond->in_ring ? (bond->kind == ESP_BOND_AROMATIC ? 1 : 0.5) : 0;

        own->degree++;
        own->pull = (EspPoint){ own->pull.x + to.x - from.x, own->pull.y + to.y - from.y };
        own->ring_pull = (EspPoint){ own->ring_pull.x + in_ring * (to.x - from.x),
                                     own->ring_pull.y + in_ring * (to.y - from.y) };
      }
  return all;
}

static gboolean
has_symbol (const EspAtom *atom, const Surroundings *around)
{
  return !g_str_equal (atom->element, "C") || atom->charge != 0 || around->degree == 0;
}

/* A line beside the one from @from to @to, @offset to its left, and shorter by the shares @trims. */
static void
add_parallel (EspScene *scene, EspPoint from, EspPoint to, double offset, const double trims[2], EspInk ink)
{
  const double length = fmax (hypot (to.x - from.x, to.y - from.y), 1e-9);
  const EspPoint shift = { (to.y - from.y) * offset / length, (from.x - to.x) * offset / length };
  const EspPoint start = esp_point_mix (from, to, trims[0]), end = esp_point_mix (to, from, trims[1]);

  esp_scene_add_line (scene, (EspPoint){ start.x + shift.x, start.y + shift.y },
                      (EspPoint){ end.x + shift.x, end.y + shift.y }, ink);
}

/* @clearance: the share of a bond that is left free next to a symbol. */
static void
draw_bond (const EspStructure *self, EspScene *scene, const EspBond *bond, const Surroundings *all,
           double clearance, EspInk ink)
{
  const EspPoint from = self->places[bond->atoms[0]], to = self->places[bond->atoms[1]];
  const double gap = LINE_GAP * self->bond_length;
  double trims[2], inner_trims[2], leftward = 0;
  gboolean has_open_end = FALSE;

  for (guint end = 0; end < 2; end++)
    {
      const Surroundings *around = &all[bond->atoms[end]];
      const EspPoint pull = bond->in_ring ? around->ring_pull : around->pull;

      trims[end] = has_symbol (&self->molecule->atoms[bond->atoms[end]], around) ? clearance : 0;
      inner_trims[end] = fmax (trims[end], 0.13);
      leftward += pull.x * (to.y - from.y) + pull.y * (from.x - to.x);
      has_open_end |= around->degree == 1;
    }

  /* The second line of a double bond lies inside its ring; at the end of a chain, both lines move apart. */
  if (bond->drawn == ESP_BOND_DOUBLE && has_open_end)
    {
      add_parallel (scene, from, to, gap / 2, trims, ink);
      add_parallel (scene, from, to, -gap / 2, trims, ink);
      return;
    }
  add_parallel (scene, from, to, 0, trims, ink);
  ink.dashed = bond->drawn == ESP_BOND_AROMATIC;
  if (bond->drawn != ESP_BOND_SINGLE)
    add_parallel (scene, from, to, leftward >= 0 ? gap : -gap, inner_trims, ink);
  if (bond->drawn == ESP_BOND_TRIPLE)
    add_parallel (scene, from, to, leftward >= 0 ? -gap : gap, inner_trims, ink);
}

static void
append_digits (GString *text, int number, const char *const digits[10])
{
  g_autofree char *plain = g_strdup_printf ("%d", number);

  for (const char *digit = plain; number > 1 && *digit != 0; digit++)
    g_string_append (text, digits[*digit - '0']);
}

/* A text beside an atom reaches past the disc that may lie under it, so it gets a slip of paper that hides
 * the disc's rim. */
static void
add_beside (EspScene *scene, const char *text, EspPoint at, EspType type, EspColor paper)
{
  const double width = esp_type_measure (text, type.size, type.face);

  if (paper != 0)
    esp_scene_add_box (scene, (EspBox){ at.x - type.align * width, at.y - type.size / 2, width, type.size },
                       type.size / 4, (EspInk){ paper });
  esp_scene_add_text (scene, text, at, type);
}

/* The element stands on the atom's place, and its hydrogens on the side that is free of bonds. */
static void
draw_symbol (EspScene *scene, const EspAtom *atom, const Surroundings *around, EspPoint at, EspType type,
             EspColor paper)
{
  static const char *const lowered[] = { "₀", "₁", "₂", "₃", "₄", "₅", "₆", "₇", "₈", "₉" };
  static const char *const raised[] = { "⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹" };
  const double half = esp_scene_add_text (scene, atom->element, at, type) / 2;
  g_autoptr (GString) hydrogens = g_string_new (atom->hydrogens > 0 ? "H" : "");
  g_autoptr (GString) right = g_string_new (NULL);

  append_digits (hydrogens, atom->hydrogens, lowered);
  if (atom->hydrogens > 0 && around->degree > 1 && fabs (around->pull.y) > 2 * fabs (around->pull.x))
    add_beside (scene, hydrogens->str, (EspPoint){ at.x, at.y - copysign (type.size, around->pull.y) }, type,
                paper);
  else if (atom->hydrogens > 0 && around->pull.x > 1e-3 * type.size)
    add_beside (scene, hydrogens->str, (EspPoint){ at.x - half, at.y }, (EspType){ type.size, type.color, 1 },
                paper);
  else
    g_string_append (right, hydrogens->str);

  append_digits (right, abs (atom->charge), raised);
  if (atom->charge != 0)
    g_string_append (right, atom->charge > 0 ? "⁺" : "⁻");
  if (right->len > 0)
    add_beside (scene, right->str, (EspPoint){ at.x + half, at.y }, (EspType){ type.size, type.color, 0 },
                paper);
}

void
esp_structure_draw (const EspStructure *self, EspScene *scene, const EspPalette *palette, double least_type)
{
  const EspMolecule *molecule = self->molecule;
  const EspType type = { fmax (least_type, SYMBOL_SIZE * self->bond_length), palette->ink, 0.5 };
  const gboolean writes_symbols = type.size <= LARGEST_SYMBOL * self->bond_length;
  const EspInk ink = { .stroke = palette->ink, .width = fmax (0.9, LINE_WIDTH * self->bond_length) };
  g_autofree Surroundings *all = survey_atoms (self);

  esp_scene_set_group (scene, "bonds");
  for (guint i = 0; i < molecule->n_bonds; i++)
    draw_bond (self, scene, &molecule->bonds[i], all,
               writes_symbols ? 0.6 * type.size / self->bond_length : 0, ink);
  esp_scene_set_group (scene, "atoms");
  for (guint i = 0; i < molecule->n_atoms; i++)
    {
      if (!has_symbol (&molecule->atoms[i], &all[i]))
        continue;
      if (writes_symbols)
        draw_symbol (scene, &molecule->atoms[i], &all[i], self->places[i], type,
                     self->has_discs ? esp_color_fade (palette->paper, 0.85) : 0);
      else
        esp_scene_add_disc (scene, self->places[i], 0.24 * self->bond_length, (EspInk){ palette->ink });
    }
}

gboolean
esp_structure_draw_small (const EspTree *tree, EspScene *scene, const EspPalette *palette, EspBox room,
                          double least_type)
{
  g_autoptr (EspMolecule) molecule = esp_molecule_from_tree (tree, TRUE, NULL);

  if (molecule == NULL)
    return FALSE;

  g_auto (EspStructure) self = esp_structure_fit (molecule, room, SMALL_BOND_LENGTH);
  esp_structure_draw (&self, scene, palette, least_type);
  return TRUE;
}
