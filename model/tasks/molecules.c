/* Small organic molecules, with a solubility from a made-up rule that gives each atom a score. Since the rule
 * is known, one can check what the network says that each atom adds. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "molecule/molecule.h"
#include "notation/smiles.h"
#include "tasks/task.h"

#define MAX_HEIGHT 40
#define TRIES_FOR_A_NEW_MOLECULE 30

/* In tenths. An OH or NH2 on an aromatic ring counts only half. */
static int
score_atom (const EspAtom *atom, gboolean is_on_ring)
{
  if (g_str_equal (atom->element, "C"))
    return atom->aromatic ? -3 : -5;
  if (g_str_equal (atom->element, "O") || g_str_equal (atom->element, "N"))
    return atom->hydrogens == 0 ? 8 : is_on_ring ? 7 : 14;
  return -8;
}

static char *
solve (const EspTree *tree, guint size)
{
  g_autoptr (EspMolecule) molecule = esp_molecule_from_tree (tree, FALSE, NULL);
  int tenths = 0;

  if (molecule == NULL)
    return NULL;

  g_autofree gboolean *is_on_ring = g_new0 (gboolean, molecule->n_atoms);
  for (const EspBond *bond = molecule->bonds; bond < molecule->bonds + molecule->n_bonds; bond++)
    for (guint end = 0; end < 2; end++)
      is_on_ring[bond->atoms[end]] |= molecule->atoms[bond->atoms[1 - end]].aromatic;
  for (guint i = 0; i < molecule->n_atoms; i++)
    tenths += score_atom (&molecule->atoms[i], is_on_ring[i]);
  return g_strdup (esp_numeral_exact (tenths / 10.0).text);
}

static const char *
pick (GRand *random, const char *const *choices, gsize count)
{
  return choices[g_rand_int_range (random, 0, (int) count)];
}

static EspDataset *
parse (const char *smiles)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  EspCursor cursor = { smiles, smiles + strlen (smiles), builder };

  esp_cursor_read_all (&cursor, esp_smiles_read, NULL);
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}

/* Adds links to a chain until its written tree has the @height, and starts again if it has become higher. */
static char *
draw_molecule (GRand *random, guint height)
{
  static const char *const ends[] = { "C", "C", "C", "O", "N", "Cl" };
  static const char *const links[] = { "C",     "C",     "C",   "C(C)",       "C(O)",          "C(N)",
                                       "C(Cl)", "C(=O)", "COC", "c1ccc(cc1)", "c1cc(O)c(cc1)", "C1CCC(CC1)" };
  g_autoptr (GString) chain = g_string_new (NULL);

  for (;;)
    {
      g_string_append (chain, chain->len == 0 ? pick (random, ends, G_N_ELEMENTS (ends)) : "");
      g_string_append (chain, pick (random, links, G_N_ELEMENTS (links)));

      g_autofree char *smiles = g_strconcat (chain->str, pick (random, ends, G_N_ELEMENTS (ends)), NULL);
      g_autoptr (EspDataset) written = parse (smiles);
      if (written->max_height == height)
        return g_steal_pointer (&smiles);
      if (written->max_height > height)
        g_string_truncate (chain, 0);
    }
}

static gboolean
make_molecules (EspBuilder *builder, GRand *random, const EspRequest *request, GError **error)
{
  g_autoptr (EspNames) seen = esp_names_new ();

  /* A molecule has about two nodes for each level of its written tree. */
  if (2.0 * request->count * request->max_height * sizeof (EspNode) > ESP_MAX_FILE_BYTES)
    return esp_task_refuse_size (error);
  esp_builder_set_notation (builder, "smiles");
  for (guint made = 0, tries = 0; made < request->count;)
    {
      g_autofree char *smiles =
          draw_molecule (random, esp_random_between (random, request->min_height, request->max_height));

      if (esp_names_find (seen, smiles) != ESP_NONE && ++tries < TRIES_FOR_A_NEW_MOLECULE)
        continue;

      g_autoptr (EspDataset) written = parse (smiles);
      const EspTree tree = esp_dataset_get_tree (written, 0);
      g_autofree char *target = solve (&tree, 0);
      esp_names_add (seen, smiles);
      if (!esp_builder_push_subtree (builder, &tree, esp_tree_root (&tree), error)
          || !esp_builder_end_tree (builder, target, error))
        return FALSE;
      made++;
      tries = 0;
    }
  return TRUE;
}

const EspTask esp_task_molecules = {
  .name = "molecules",
  .title = N_ ("Molecules"),
  .summary = N_ ("How soluble is a molecule, by a made-up rule that gives each atom a score?"),
  .defaults = { 600, 4, 14, 1 },
  .lowest = 3,
  .highest = MAX_HEIGHT,
  .make_all = make_molecules,
  .solve = solve,
};
