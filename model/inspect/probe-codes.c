/* Samples the codes of a network, and finds the plane in which they spread most. */
#include "inspect/probe-codes.h"

#include <cblas.h>
#include <lapacke.h>
#include <string.h>

#include "math/blas.h"

#define SAMPLE_NODES 3000
#define MAX_POINTS 1200

/* Most subtrees of molecules are shared, so a sample can have about this many times the nodes. */
#define NODES_PER_ROW 12

/* Finding the axes takes n^3 steps, where n is the smaller of the number of points and a code's size. So long
 * codes get fewer points. */
#define MAX_ORDER 300

static guint64
stir (guint64 hash, guint64 value)
{
  hash = (hash ^ value) * 0x9e3779b97f4a7c15U;
  return hash ^ hash >> 29;
}

/* Equal subtrees get equal @hashes, which are zero on entry. */
static void
hash_subtrees (const EspTree *tree, guint64 *hashes)
{
  for (guint i = 0; i < tree->n_nodes; i++)
    {
      const EspNode *node = &tree->nodes[i];

      hashes[i] = stir (hashes[i], node->symbol + 1);
      for (guint v = 0; v < node->n_values; v++)
        {
          guint64 bits;

          memcpy (&bits, &esp_tree_get_values (tree, i)[v], sizeof bits);
          hashes[i] = stir (stir (hashes[i], bits), 1);
        }
      if (node->parent != ESP_NONE)
        hashes[node->parent] = stir (stir (hashes[node->parent], hashes[i]), node->slot + 1);
    }
}

static const EspNode *
node_of (const EspCodeSpace *self, const EspCodePoint *point)
{
  return &esp_examples_get_tree (self->examples, point->tree).nodes[point->node];
}

static int
in_tree_order (gconstpointer a, gconstpointer b)
{
  const guint x = ((const EspCodePoint *) a)->tree, y = ((const EspCodePoint *) b)->tree;

  return (x > y) - (x < y);
}

static void
choose_points (EspCodeSpace *self)
{
  const EspNet *net = self->problem->net;
  const guint limit = net->dim > MAX_ORDER ? MAX_ORDER : MAX_POINTS;
  g_autoptr (GArray) trees = esp_probe_sample_trees (
      self->examples, (self->examples->input.sums_atoms ? NODES_PER_ROW : 1)
                          * esp_probe_afford_nodes (net, SAMPLE_NODES * limit / MAX_POINTS));
  g_autoptr (GHashTable) seen = g_hash_table_new (g_int64_hash, g_int64_equal);
  g_autoptr (GPtrArray) keys = g_ptr_array_new_with_free_func (g_free);
  GArray *points = self->points = g_array_new (FALSE, FALSE, sizeof (EspCodePoint));

  for (guint t = 0; t < trees->len; t++)
    {
      const EspTree tree = esp_examples_get_tree (self->examples, g_array_index (trees, guint, t));
      guint64 *hashes = g_new0 (guint64, tree.n_nodes);

      g_ptr_array_add (keys, hashes);
      hash_subtrees (&tree, hashes);

      /* h can only read whole molecules, so their atoms get no points. */
      for (guint node = self->examples->input.sums_atoms ? esp_tree_root (&tree) : 0; node < tree.n_nodes;
           node++)
        {
          const EspCodePoint point = { g_array_index (trees, guint, t), node };
          const guint known = GPOINTER_TO_UINT (g_hash_table_lookup (seen, &hashes[node]));

          if (known == 0)
            g_hash_table_insert (seen, &hashes[node],
                                 GUINT_TO_POINTER (g_array_append_val (points, point)->len));
          else if (tree.nodes[node].target != ESP_NONE
                   && node_of (self, esp_code_space_get_point (self, known - 1))->target == ESP_NONE)
            g_array_index (points, EspCodePoint, known - 1) = point;
        }
    }
  for (guint i = 0; points->len > limit && i < limit; i++)
    g_array_index (points, EspCodePoint, i) =
        *esp_code_space_get_point (self, (guint) ((guint64) i * points->len / limit));
  g_array_set_size (points, MIN (points->len, limit));
  g_array_sort (points, in_tree_order);
}

/* Returns: [points, dim] */
static float *
encode_points (const EspCodeSpace *self, const EspWeights *weights)
{
  const EspNet *net = self->problem->net;
  g_autoptr (GArray) trees = g_array_new (FALSE, FALSE, sizeof (guint));
  float *codes = g_new (float, self->points->len * net->dim);
  guint largest = 1, next = 0;

  for (guint i = 0; i < self->points->len; i++)
    {
      const guint tree = esp_code_space_get_point (self, i)->tree;

      largest = MAX (largest, esp_examples_get_tree (self->examples, tree).n_nodes);
      if (i == 0 || tree != esp_code_space_get_point (self, i - 1)->tree)
        g_array_append_val (trees, tree);
    }

  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, largest, 512);
  pass->weights = weights->values;
  for (guint done = 0; done < trees->len; done += pass->plan.n_trees)
    {
      const guint *indices = &g_array_index (trees, guint, done), *rows = pass->plan.rows;

      esp_pass_load (pass, self->examples, indices, trees->len - done);
      esp_pass_encode (pass);
      for (guint t = 0; t < pass->plan.n_trees;
           rows += esp_examples_get_tree (self->examples, indices[t++]).n_nodes)
        for (; next < self->points->len && esp_code_space_get_point (self, next)->tree == indices[t]; next++)
          {
            EspSpan code;

            code.values =
                esp_pass_get_code (pass, rows[esp_code_space_get_point (self, next)->node], &code.width);
            esp_probe_fit_code (net, code, codes + next * net->dim);
          }
    }
  return codes;
}

/* @centred: [count, dim]. With fewer points than entries, the eigenvectors of the points' products with each
 * other give the same axes more cheaply. Leaves zeros where there is no variance to be found. */
static void
find_components (EspCodeSpace *self, const float *centred, int count, int dim)
{
  const int order = MIN (count, dim), wanted = MIN (order, 2);
  g_autofree float *products = g_new0 (float, (gsize) order *order);
  g_autofree float *values = g_new (float, order);
  g_autofree float *vectors = g_new (float, 2 * (gsize) order);
  lapack_int found = 0, support[4];
  double total = 0;

  cblas_ssyrk (CblasColMajor, CblasUpper, order == dim ? CblasNoTrans : CblasTrans, order, MAX (count, dim),
               1, centred, dim, 0, products, order);
  for (gsize i = 0; i < (gsize) order; i++)
    total += products[i * order + i];
  if (!isnormal ((float) total)
      || LAPACKE_ssyevr (LAPACK_COL_MAJOR, 'V', 'I', 'U', order, products, order, 0, 0, order - wanted + 1,
                         order, 0, &found, values, vectors, order, support)
             != 0)
    return;
  for (int axis = 0; axis < found && values[found - 1 - axis] > 1e-6 * total; axis++)
    {
      const float value = values[found - 1 - axis], *vector = vectors + (gsize) (found - 1 - axis) * order;

      self->explained[axis] = value / total;
      if (order == dim)
        memcpy (self->axes + (gsize) axis * dim, vector, dim * sizeof (float));
      else
        cblas_sgemv (CblasColMajor, CblasNoTrans, dim, count, 1 / sqrtf (value), centred, dim, vector, 1, 0,
                     self->axes + (gsize) axis * dim, 1);
    }
}

static void
orient (EspCodeSpace *self, guint axis, const EspCodeSpace *before)
{
  const gsize dim = self->problem->net->dim;
  double agreement = 0;

  for (guint i = 0; i < self->points->len; i++)
    {
      const EspCodePoint *point = esp_code_space_get_point (self, i);

      agreement += (double) point->at[axis]
                   * (before != NULL ? esp_code_space_get_point (before, i)->at[axis]
                                     : (float) node_of (self, point)->height);
    }
  for (guint i = 0; agreement < 0 && i < self->points->len; i++)
    g_array_index (self->points, EspCodePoint, i).at[axis] *= -1;
  if (agreement < 0)
    cblas_sscal ((int) dim, -1, self->axes + axis * dim, 1);
}

EspCodeSpace *
esp_code_space_new (const EspProblem *problem, const EspWeights *weights, const EspCodeSpace *before)
{
  EspCodeSpace *self = g_new0 (EspCodeSpace, 1);
  const gsize dim = problem->net->dim;
  const guint mode = esp_kernels_enter ();

  *self = (EspCodeSpace){ esp_problem_ref (problem), problem->sets[ESP_TRAIN], .direct = dim <= 2,
                          .centre = g_new0 (float, dim), .axes = g_new0 (float, 2 * dim) };
  choose_points (self);

  const guint count = self->points->len;
  g_autofree float *codes = encode_points (self, weights);
  g_autofree EspAnswer *answers = esp_probe_can_read (problem->net)
                                      ? esp_probe_read (problem->net, weights, codes, count, NULL)
                                      : g_new0 (EspAnswer, count);

  for (gsize axis = 0; self->direct && axis < dim; axis++)
    self->axes[axis * dim + axis] = 1;
  if (!self->direct)
    {
      for (guint i = 0; i < count; i++)
        esp_add (self->centre, codes + i * dim, 1 / (float) count, dim);
      for (guint i = 0; i < count; i++)
        esp_add (codes + i * dim, self->centre, -1, dim);
      esp_blas_enter ();
      find_components (self, codes, (int) count, (int) dim);
      esp_blas_leave ();
    }
  for (guint i = 0; i < count; i++)
    {
      EspCodePoint *point = &g_array_index (self->points, EspCodePoint, i);

      point->answer = answers[i];
      for (guint axis = 0; axis < 2; axis++)
        point->at[axis] = esp_dot (codes + i * dim, self->axes + axis * dim, dim);
    }
  for (guint axis = 0; axis < 2 && !self->direct; axis++)
    orient (self, axis, before != NULL && before->problem == problem ? before : NULL);
  esp_kernels_leave (mode);
  return self;
}

void
esp_code_space_free (EspCodeSpace *self)
{
  g_array_unref (self->points);
  esp_problem_unref (self->problem);
  g_free (self->centre);
  g_free (self->axes);
  g_free (self);
}

void
esp_code_space_project (const EspCodeSpace *self, EspSpan code, float at[2])
{
  const gsize dim = self->problem->net->dim;

  for (guint axis = 0; axis < 2; axis++)
    at[axis] = esp_dot (code.values, self->axes + axis * dim, MIN (code.width, dim))
               - esp_dot (self->centre, self->axes + axis * dim, dim);
}
