/* Unrolls the neighbourhoods of atoms. A node of such a tree is a step along a bond. Children are sorted by a
 * hash of their subtrees, so equal neighbourhoods give equal trees, and a plan can share their work. */
#include "molecule/atom-trees.h"

#include <glib/gi18n.h>

#include "molecule/atom-label.h"
#include "tree/builder.h"

#define SIMILARITY_DEPTH 2

/* Steps 2b and 2b + 1 go along bond b, one each way. After those comes a step for each atom, which starts
 * there. */
typedef struct
{
  const EspMolecule *molecule;
  guint count, n_along_bonds;
  guint *arrivals;   /* [count]: the atom at which each step arrives */
  guint *first_exit; /* [n_atoms + 1]: where the steps that leave each atom begin in @exits */
  guint *exits;
  char (*labels)[ESP_ATOM_LABEL_BYTES]; /* [count] */
  guint64 *hashes;                      /* [depth + 1, count]: of each step's tree, when it is so deep */
} Steps;

static void
steps_clear (Steps *self)
{
  g_free (self->arrivals);
  g_free (self->first_exit);
  g_free (self->exits);
  g_free (self->labels);
  g_free (self->hashes);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Steps, steps_clear)

static guint64
stir (guint64 hash)
{
  hash = (hash ^ hash >> 31) * 0x9e3779b97f4a7c15U;
  return (hash ^ hash >> 29) * 0xbf58476d1ce4e5b9U;
}

static gboolean
turns_back (const Steps *self, guint step, guint next)
{
  return step < self->n_along_bonds && next == (step ^ 1);
}

static void
list_exits (Steps *self)
{
  const guint n_atoms = self->molecule->n_atoms;

  self->first_exit = g_new0 (guint, n_atoms + 2);
  self->exits = g_new (guint, self->n_along_bonds + 1);
  for (guint step = 0; step < self->n_along_bonds; step++)
    self->first_exit[self->arrivals[step ^ 1] + 2]++;
  for (guint atom = 0; atom < n_atoms; atom++)
    self->first_exit[atom + 2] += self->first_exit[atom + 1];
  for (guint step = 0; step < self->n_along_bonds; step++)
    self->exits[self->first_exit[self->arrivals[step ^ 1] + 1]++] = step;
}

static void
hash_trees (Steps *self, guint depth)
{
  self->hashes = g_new0 (guint64, (gsize) (depth + 1) * self->count);
  for (guint step = 0; step < self->count; step++)
    for (const char *c = self->labels[step]; *c != 0; c++)
      self->hashes[step] = stir (self->hashes[step] + (guchar) *c);
  for (gsize level = 1; level <= depth; level++)
    for (guint step = 0; step < self->count; step++)
      {
        const guint atom = self->arrivals[step];
        guint64 hash = self->hashes[step];

        for (guint i = self->first_exit[atom]; i < self->first_exit[atom + 1]; i++)
          if (!turns_back (self, step, self->exits[i]))
            hash += stir (self->hashes[(level - 1) * self->count + self->exits[i]]);
        self->hashes[level * self->count + step] = hash;
      }
}

static Steps
steps_of (const EspMolecule *molecule, guint depth)
{
  Steps self = { molecule, 2 * molecule->n_bonds + molecule->n_atoms, 2 * molecule->n_bonds };

  self.arrivals = g_new0 (guint, self.count);
  self.labels = g_malloc0_n (self.count, ESP_ATOM_LABEL_BYTES);
  for (guint step = 0; step < self.count; step++)
    {
      const EspBond *bond = step < self.n_along_bonds ? &molecule->bonds[step / 2] : NULL;

      self.arrivals[step] = bond != NULL ? bond->atoms[step % 2] : step - self.n_along_bonds;
      esp_atom_label_write (self.labels[step], &molecule->atoms[self.arrivals[step]],
                            bond != NULL ? bond->kind : ESP_BOND_NONE);
    }
  list_exits (&self);
  hash_trees (&self, depth);
  return self;
}

/* A node that waits to be opened; or, with the step ESP_NONE, to be closed. */
typedef struct
{
  guint step, depth;
  guint64 hash;
} Task;

/* Inserts @task among the tasks from @first on, which are sorted by their hashes. */
static void
insert_sorted (GArray *tasks, guint first, Task task)
{
  while (first < tasks->len && g_array_index (tasks, Task, first).hash < task.hash)
    first++;
  g_array_insert_val (tasks, first, task);
}

static gboolean
add_molecule (EspBuilder *builder, const EspMolecule *molecule, guint depth, GError **error)
{
  g_auto (Steps) steps = steps_of (molecule, depth);
  g_autofree EspLabel *labels = g_new (EspLabel, steps.count);
  g_autoptr (GArray) tasks = g_array_new (FALSE, FALSE, sizeof (Task));

  for (guint step = 0; step < steps.count; step++)
    labels[step] = esp_builder_label (builder, steps.labels[step]);
  for (guint step = steps.count; step-- > steps.n_along_bonds;)
    g_array_append_vals (tasks, &(Task){ step, depth }, 1);
  while (tasks->len > 0)
    {
      Task *last = &g_array_index (tasks, Task, tasks->len - 1);
      const Task task = *last;

      if (task.step == ESP_NONE || task.depth == 0)
        {
          g_array_set_size (tasks, tasks->len - 1);
          if (!(task.step == ESP_NONE ? esp_builder_close (builder, error)
                                      : esp_builder_push (builder, labels[task.step], 0, error)))
            return FALSE;
          continue;
        }
      last->step = ESP_NONE;
      if (!esp_builder_open (builder, labels[task.step], error))
        return FALSE;

      const guint atom = steps.arrivals[task.step], first_child = tasks->len;
      const guint64 *hashes = steps.hashes + (gsize) (task.depth - 1) * steps.count;
      for (guint i = steps.first_exit[atom]; i < steps.first_exit[atom + 1]; i++)
        if (!turns_back (&steps, task.step, steps.exits[i]))
          insert_sorted (tasks, first_child,
                         (Task){ steps.exits[i], task.depth - 1, hashes[steps.exits[i]] });
    }
  return esp_builder_push (builder, esp_builder_label (builder, ""), molecule->n_atoms, error);
}

EspDataset *
esp_atom_trees_new (const EspDataset *written, guint depth, GError **error)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_inherit_targets (builder, written);
  for (guint t = 0; t < written->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (written, t);
      g_autoptr (EspMolecule) molecule = esp_molecule_from_tree (&tree, FALSE, error);

      if (molecule == NULL || !add_molecule (builder, molecule, depth, error)
          || !esp_builder_end_tree (builder, esp_tree_get_target (&tree, esp_tree_root (&tree)), error))
        {
          if (written->n_trees > 1)
            g_prefix_error (error, _ ("tree %u: "), t + 1);
          return NULL;
        }
    }
  return esp_builder_finish (builder);
}

static int
compare_hashes (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) - (*(const guint64 *) a < *(const guint64 *) b);
}

GArray *
esp_molecule_list_neighbourhoods (const EspMolecule *self)
{
  g_auto (Steps) steps = steps_of (self, SIMILARITY_DEPTH);
  GArray *list = g_array_new (FALSE, FALSE, sizeof (guint64));

  for (gsize level = 0; level <= SIMILARITY_DEPTH; level++)
    g_array_append_vals (list, steps.hashes + level * steps.count + steps.n_along_bonds, self->n_atoms);
  g_array_sort (list, compare_hashes);
  return list;
}

double
esp_neighbourhoods_compare (const GArray *first, const GArray *second)
{
  guint n_common = 0;

  for (guint i = 0, j = 0; i < first->len && j < second->len;)
    {
      const int order =
          compare_hashes (&g_array_index (first, guint64, i), &g_array_index (second, guint64, j));

      n_common += order == 0;
      i += order <= 0;
      j += order >= 0;
    }
  return (double) n_common / (first->len + second->len - n_common);
}
