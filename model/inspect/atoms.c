/* Divides an answer among the atoms by integrated gradients (Sundararajan et al. 2017). h reads the sum of
 * the atoms' codes. Let that sum grow from zero in small steps: an atom's part is how much its own code moves
 * the answer, added up over the steps. */
#include "inspect/atoms.h"

#include "inspect/probe.h"
#include "molecule/atom-trees.h"

#define N_STEPS 32

/* The slope along an atom's code is measured over this share of a step, to each side of the step's middle. */
#define REACH 0.5f

float *
esp_atoms_encode (const EspNet *net, const EspWeights *weights, const EspExamples *molecule, guint *n_atoms)
{
  const EspTree tree = esp_examples_get_tree (molecule, 0);
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, tree.n_nodes, 1);
  const guint root = esp_tree_root (&tree);

  *n_atoms = esp_tree_get_arity (&tree, root);
  pass->weights = weights->values;
  esp_pass_load (pass, molecule, molecule->indices, 1);
  esp_pass_encode (pass);

  float *codes = g_new (float, *n_atoms * net->dim);
  for (guint top = esp_tree_last_child (&tree, root); top != ESP_NONE;
       top = esp_tree_previous_sibling (&tree, top))
    {
      gsize width;

      esp_row_copy (codes + tree.nodes[top].slot * net->dim,
                    esp_pass_get_code (pass, pass->plan.rows[top], &width), net->dim);
    }
  return codes;
}

/* Adds to @parts what each atom does to the answer in the step whose middle is at @middle times @sum. */
static void
add_step (const EspNet *net, const EspWeights *weights, const float *codes, const float *sum, float middle,
          guint favoured, GArray *parts)
{
  const gsize dim = net->dim, width = esp_net_get_bank (net, net->answer_bank)->width;
  const gsize n_probes = 2 * (gsize) parts->len;
  g_autofree float *inputs = g_new0 (float, n_probes *dim), *outputs = g_new (float, n_probes *width);

  for (gsize probe = 0; probe < n_probes; probe++)
    {
      esp_add (inputs + probe * dim, sum, middle, dim);
      esp_add (inputs + probe * dim, codes + probe / 2 * dim,
               (probe % 2 == 0 ? REACH : -REACH) * ESP_ATOM_WEIGHT / N_STEPS, dim);
    }
  g_free (esp_probe_read (net, weights, inputs, (guint) n_probes, outputs));
  for (gsize atom = 0; atom < parts->len; atom++)
    g_array_index (parts, double, atom) +=
        net->schema.scaling.scale
        * (outputs[2 * atom * width + favoured] - outputs[(2 * atom + 1) * width + favoured]) / (2 * REACH);
}

GArray *
esp_atoms_attribute (const EspProblem *problem, const EspWeights *weights, const EspDataset *tree,
                     guint favoured, GError **error)
{
  const EspNet *net = problem->net;
  g_autoptr (EspExamples) molecule = esp_problem_bind (problem, tree, error);
  guint n_atoms;

  if (molecule == NULL)
    return NULL;

  g_autofree float *codes = esp_atoms_encode (net, weights, molecule, &n_atoms),
                   *sum = g_new0 (float, net->dim);
  GArray *parts = g_array_set_size (g_array_new (FALSE, TRUE, sizeof (double)), n_atoms);
  for (guint atom = 0; atom < n_atoms; atom++)
    esp_add (sum, codes + atom * net->dim, ESP_ATOM_WEIGHT, net->dim);
  for (guint step = 0; step < N_STEPS; step++)
    add_step (net, weights, codes, sum, ((float) step + 0.5f) / N_STEPS, favoured, parts);
  return parts;
}

static GArray *
list_neighbourhoods (const EspTree *tree)
{
  g_autoptr (EspMolecule) molecule = esp_molecule_from_tree (tree, FALSE, NULL);

  return molecule != NULL ? esp_molecule_list_neighbourhoods (molecule) : NULL;
}

GArray *
esp_atoms_find_similar (const EspProblem *problem, const EspTree *tree, guint count)
{
  const EspExamples *train = problem->sets[ESP_TRAIN];
  g_autoptr (GArray) own = list_neighbourhoods (tree);
  GArray *best = g_array_new (FALSE, FALSE, sizeof (EspSimilarMolecule));

  for (guint t = 0; own != NULL && t < train->count; t++)
    {
      const EspTree other = esp_dataset_get_tree (problem->data.sets[ESP_TRAIN], train->indices[t]);
      g_autoptr (GArray) theirs = list_neighbourhoods (&other);
      const EspSimilarMolecule found = { train->indices[t],
                                         theirs != NULL ? esp_neighbourhoods_compare (own, theirs) : 0 };
      guint place = best->len;

      while (place > 0 && g_array_index (best, EspSimilarMolecule, place - 1).similarity < found.similarity)
        place--;
      if (place < count && found.similarity > 0)
        g_array_insert_val (best, place, found);
      g_array_set_size (best, MIN (best->len, count));
    }
  return best;
}
