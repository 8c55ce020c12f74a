/* Holographic reduced representations (Plate 1995), with * for circular convolution:
 *
 *   code = role[0] * label + the sum over children of role[place] * permute (child's code)
 *
 * Convolution commutes, so without the permutation, as the survey prints it, left-then-right and
 * right-then-left get the same role. Decoding correlates with a role and cleans the result up against the
 * symbols. With chunking, a stored subtree enters its parent as a random pointer, and clean-up swaps
 * that pointer for the stored code, which is free of noise. */
#include <complex.h>

#include <fftw3.h>
#include <glib/gi18n.h>
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "coders/diagrams.h"
#include "net/family.h"
#include "net/trace-values.h"

#define MAX_HRR_DIM 65536

/* A vector that was bound into a code comes out with a similarity near 1, and any other near 0. */
#define THRESHOLD 0.5f

typedef struct
{
  gsize dim, n_bins, fan_out;
  gboolean unitary, permutes;
  guint chunk_height;
  GArray *chunk_keys; /* guint64, sorted: the fingerprints of the stored subtrees */
  fftwf_plan forward, inverse;

  /* Weights. The order of the permutation is stored as whole numbers. */
  EspMatrix symbols, values, pointers;
  gsize roles, order, chunks;

  /* Buffers: first those with a row for each node, then those with a single row. */
  guint labels, codes, spectra, keys, bound;
  guint wave, spectrum, unbinding, role_spectra, scores, children;
  guint label_bank;
} Hrr;

static const EspSetting dim_setting = {
  "dim",
  N_ ("Code size"),
  N_ ("How many numbers stand for a tree; more of them mean less noise"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_WHOLE,
  "1024",
  2,
  MAX_HRR_DIM
};

static const EspSetting roles_setting = {
  "roles",
  N_ ("Roles"),
  N_ ("Unitary roles can be undone exactly; Gaussian ones add noise of their own"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "unitary",
  .choices = (const EspChoice[]){ { "unitary", N_ ("Unitary") }, { "gaussian", N_ ("Gaussian") }, { NULL } }
};

static const EspSetting binding_setting = {
  "binding",
  N_ ("Binding"),
  N_ ("With the binding as printed in the survey, the paths left-right and right-left are confused. A "
      "permutation prevents that"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "permuted",
  .choices =
      (const EspChoice[]){ { "permuted", N_ ("Permuted") }, { "printed", N_ ("As printed") }, { NULL } }
};

static const EspSetting chunk_setting = { "chunk",
                                          N_ ("Chunk height"),
                                          N_ ("Training subtrees whose height is a multiple of this are "
                                              "stored in the clean-up memory; 0 stores none"),
                                          ESP_GROUP_MODEL,
                                          0,
                                          ESP_SETTING_WHOLE,
                                          "0",
                                          0,
                                          ESP_MAX_HEIGHT };

/* FFTW's planner is not thread-safe. */
static EspMonitor planner;

static float *
scratch (const EspPass *pass, guint buffer)
{
  return esp_pass_outputs (pass, buffer).data;
}

static fftwf_complex *
as_bins (float *floats)
{
  return (fftwf_complex *) floats;
}

/* The permutation is stored among the weights, where a damaged file could hold any number, so it is checked.
 */
static gsize
permuted (const Hrr *self, const float *weights, gsize index)
{
  const float place = weights[self->order + index];

  return place >= 0 && place < (float) self->dim ? (gsize) place : index;
}

/* Transforms @vector, permuted if @permute, into the buffer "spectrum". FFTW needs aligned arrays, hence the
 * copy. */
static const fftwf_complex *
transform (const Hrr *self, const EspPass *pass, const float *vector, gboolean permute)
{
  float *wave = scratch (pass, self->wave);

  for (gsize i = 0; i < self->dim; i++)
    wave[i] = vector[permute && self->permutes ? permuted (self, pass->weights, i) : i];
  fftwf_execute_dft_r2c (self->forward, wave, as_bins (scratch (pass, self->spectrum)));
  return as_bins (scratch (pass, self->spectrum));
}

/* Transforms the buffer "spectrum" back, and undoes the permutation if @permute. */
static void
transform_back (const Hrr *self, const EspPass *pass, float *vector, gboolean permute)
{
  float *wave = scratch (pass, self->wave);

  fftwf_execute_dft_c2r (self->inverse, as_bins (scratch (pass, self->spectrum)), wave);
  for (gsize i = 0; i < self->dim; i++)
    vector[permute && self->permutes ? permuted (self, pass->weights, i) : i] = wave[i] / (float) self->dim;
}

static void
transform_roles (const Hrr *self, const EspPass *pass)
{
  for (gsize role = 0; role <= self->fan_out; role++)
    memcpy (as_bins (scratch (pass, self->role_spectra)) + role * self->n_bins,
            transform (self, pass, pass->weights + self->roles + role * self->dim, FALSE),
            self->n_bins * sizeof (fftwf_complex));
}

/* spectrum = @bins times the role's: convolution; or with @sign -1 times its conjugate: correlation. */
static void
multiply (const Hrr *self, const EspPass *pass, const float *bins, gsize role, float sign)
{
  const float *by = scratch (pass, self->role_spectra) + 2 * role * self->n_bins;
  float *product = scratch (pass, self->spectrum);

  for (gsize i = 0; i < 2 * self->n_bins; i += 2)
    {
      const float real = bins[i], imaginary = bins[i + 1];

      product[i] = real * by[i] - sign * imaginary * by[i + 1];
      product[i + 1] = imaginary * by[i] + sign * real * by[i + 1];
    }
}

/* Adds role * @filler to the code of the node in @row. Sums are kept as spectra, and transformed back once.
 */
static void
bind (const Hrr *self, const EspPass *pass, guint row, gsize role, const float *filler)
{
  multiply (self, pass, (const float *) transform (self, pass, filler, role > 0), role, 1);
  esp_add (esp_pass_get_row (pass, self->spectra, row), scratch (pass, self->spectrum), 1, 2 * self->n_bins);
  if (pass->kind == ESP_PASS_TRACE)
    transform_back (self, pass, esp_pass_get_row (pass, self->bound, row) + role * self->dim, FALSE);
}

static guint64
mix (guint64 key, guint64 more)
{
  key = (key ^ more) * G_GUINT64_CONSTANT (0x9E3779B97F4A7C15) + 1;
  key = (key ^ (key >> 29)) * G_GUINT64_CONSTANT (0xBF58476D1CE4E5B9);
  return key ^ (key >> 32);
}

/* A fingerprint of each row's subtree: its label's, plus one for each child in its place. */
static void
fingerprint (const EspPlan *plan, gsize n_values, guint64 *keys)
{
  for (guint row = 0; row < plan->n_rows; row++)
    {
      keys[row] = mix (0, esp_plan_get_symbol (plan, row));
      for (gsize v = 0; v < n_values; v++)
        keys[row] = mix (keys[row], (guint64) lrintf (plan->values[row * n_values + v] * 65536));
    }
  for (guint row = 0; row < plan->n_rows; row++)
    if (plan->parents[row] != ESP_NONE)
      keys[plan->parents[row]] += mix (mix (keys[row], 1), plan->slots[row]);
}

static int
compare_keys (gconstpointer a, gconstpointer b)
{
  return (*(const guint64 *) a > *(const guint64 *) b) - (*(const guint64 *) a < *(const guint64 *) b);
}

/* The number of the chunk that the subtree in @row is, or ESP_NONE. */
static guint
find_chunk (const Hrr *self, const EspPass *pass, guint row)
{
  guint chunk;

  if (self->chunk_keys->len == 0
      || !g_array_binary_search (self->chunk_keys, (const guint64 *) scratch (pass, self->keys) + row,
                                 compare_keys, &chunk))
    return ESP_NONE;
  return chunk;
}

/* What the subtree in @row hands to its parent. */
static const float *
filler_of (const Hrr *self, const EspPass *pass, guint row)
{
  const guint chunk = find_chunk (self, pass, row);

  return chunk != ESP_NONE ? pass->weights + self->pointers.offset + chunk * self->dim
                           : esp_pass_get_row (pass, self->codes, row);
}

static void
encode (gconstpointer coder, EspPass *pass)
{
  const Hrr *self = coder;
  const EspPlan *plan = &pass->plan;
  const EspRows labels = esp_pass_outputs (pass, self->labels);

  transform_roles (self, pass);
  esp_rows_zero (esp_pass_outputs (pass, self->spectra), plan->n_rows);
  if (pass->kind == ESP_PASS_TRACE)
    esp_rows_zero (esp_pass_outputs (pass, self->bound), plan->n_rows);
  if (self->chunk_keys->len > 0)
    fingerprint (plan, self->values.n_out, (guint64 *) scratch (pass, self->keys));

  for (guint row = 0; row < plan->n_rows; row++)
    {
      memcpy (esp_row (labels, row),
              pass->weights + self->symbols.offset + esp_plan_get_symbol (plan, row) * self->dim,
              self->dim * sizeof (float));
      for (gsize v = 0; v < self->values.n_out; v++)
        esp_add (esp_row (labels, row), pass->weights + self->values.offset + v * self->dim,
                 plan->values[(gsize) row * self->values.n_out + v], self->dim);
      bind (self, pass, row, 0, esp_row (labels, row));

      memcpy (scratch (pass, self->spectrum), esp_pass_get_row (pass, self->spectra, row),
              self->n_bins * sizeof (fftwf_complex));
      transform_back (self, pass, esp_pass_get_row (pass, self->codes, row), FALSE);
      if (plan->parents[row] != ESP_NONE)
        bind (self, pass, plan->parents[row], 1 + plan->slots[row], filler_of (self, pass, row));
    }
}

/* Clean-up: sets the similarity of @noisy to each vector of @memory, and returns the best. */
static float *
compare_with (const EspMatrix *memory, const EspPass *pass, const float *noisy, float *similarities)
{
  const EspRows rows = esp_rows_zero ((EspRows){ similarities, memory->n_out }, 1);

  esp_matrix_forward (memory, pass->weights, (EspRows){ (float *) noisy, memory->n_in }, rows, 1);
  return similarities + esp_argmax (similarities, memory->n_out);
}

static void
unbind_label (const Hrr *self, const EspPass *pass, const float *code, float *label)
{
  multiply (self, pass, (const float *) transform (self, pass, code, FALSE), 0, -1);
  transform_back (self, pass, label, FALSE);
}

/* A child is there if a stored pointer, or else a symbol in its label's role, stands out of the noise. */
static float
clean_up_child (const Hrr *self, const EspPass *pass, float *child)
{
  float *similarities = scratch (pass, self->scores), *label = scratch (pass, self->labels);

  if (self->pointers.n_out > 0)
    {
      const float *best = compare_with (&self->pointers, pass, child, similarities);

      if (*best > THRESHOLD)
        {
          memcpy (child, pass->weights + self->chunks + (gsize) (best - similarities) * self->dim,
                  self->dim * sizeof (float));
          return *best;
        }
    }
  unbind_label (self, pass, child, label);
  return *compare_with (&self->symbols, pass, label, similarities);
}

static void
split (gconstpointer data, EspPass *pass, const float *code, gsize width, EspSplit *result)
{
  const Hrr *self = data;
  float *scores = scratch (pass, self->scores), *label = scratch (pass, self->labels),
        *bins = scratch (pass, self->unbinding);

  *result = (EspSplit){ scores,
                        self->symbols.n_out,
                        scores + self->symbols.n_out,
                        { scratch (pass, self->children), self->dim },
                        self->dim };
  transform_roles (self, pass);
  memcpy (bins, transform (self, pass, code, FALSE), self->n_bins * sizeof (fftwf_complex));
  for (gsize slot = 0; slot < self->fan_out; slot++)
    {
      multiply (self, pass, bins, 1 + slot, -1);
      transform_back (self, pass, esp_row (result->children, slot), TRUE);
      result->evidence[slot] = clean_up_child (self, pass, esp_row (result->children, slot));
    }
  unbind_label (self, pass, code, label);
  compare_with (&self->symbols, pass, label, scores);
  if (self->values.n_out > 0)
    compare_with (&self->values, pass, label, scores + self->symbols.n_out);
}

static void
list_chunks (Hrr *self, const EspExamples *train)
{
  const EspAlphabet *alphabet = train->input.alphabet;
  g_autofree guint64 *keys = g_new (guint64, alphabet->max_size);
  GArray *all = self->chunk_keys;
  EspPlan plan;
  guint n_distinct = 0;

  esp_plan_init (&plan, alphabet, alphabet->max_size);
  for (guint t = 0; t < train->count; t++)
    {
      esp_plan_fill (&plan, &train->input, &train->indices[t], 1);
      fingerprint (&plan, alphabet->n_values, keys);
      for (guint row = 0; row < plan.n_rows; row++)
        if (plan.parents[row] != ESP_NONE && plan.heights[row] % self->chunk_height == 0)
          g_array_append_val (all, keys[row]);
    }
  esp_plan_clear (&plan);

  g_array_sort (all, compare_keys);
  for (guint i = 0; i < all->len; i++)
    if (i == 0 || g_array_index (all, guint64, i) != g_array_index (all, guint64, n_distinct - 1))
      g_array_index (all, guint64, n_distinct++) = g_array_index (all, guint64, i);
  g_array_set_size (all, n_distinct);
}

static EspMatrix
add_memory (EspNet *net, const char *name, guint n_vectors)
{
  return (EspMatrix){ esp_net_add_tensor (net, name, n_vectors, net->dim, ESP_OWNER_NOBODY, 0), n_vectors,
                      (guint) net->dim };
}

static void
add_banks (Hrr *self, EspNet *net)
{
  EspBank label = { .tier = 1, .buffer = self->labels, .width = self->dim, .activation = ESP_IDENTITY };

  esp_bank_add_wire (&label, (EspWire){ ESP_FROM_SYMBOL, 0, self->symbols.offset, 1, self->dim });
  if (self->values.n_out > 0)
    esp_bank_add_wire (&label, (EspWire){ ESP_FROM_VALUES, 0, self->values.offset, 1, self->dim });
  self->label_bank = esp_net_add_bank (net, _ ("label vector"), label);
  for (guint role = 0; role <= self->fan_out; role++)
    {
      g_autofree char *name =
          role == 0 ? g_strdup (_ ("r0 ⊛ label")) : g_strdup_printf (_ ("r%u ⊛ child %u"), role, role);

      esp_net_add_bank (
          net, name,
          (EspBank){ .tier = 2,
                     .buffer = self->bound,
                     .column = role * self->dim,
                     .operation = { "⊛",
                                    { role > 0 ? (EspOperand){ ESP_FROM_CHILD, role - 1, 1 }
                                               : (EspOperand){ ESP_FROM_BANK, self->label_bank, 1 } },
                                    self->roles + role * self->dim,
                                    self->dim },
                     .width = self->dim,
                     .activation = ESP_IDENTITY });
    }
  net->code_bank = esp_net_add_bank (
      net, _ ("their sum, the code"),
      (EspBank){ .tier = 3,
                 .operation = { "+", { { ESP_FROM_BANK, self->label_bank + 1, self->fan_out + 1 } } },
                 .buffer = self->codes,
                 .width = self->dim,
                 .activation = ESP_IDENTITY });
}

static void
make_plans (Hrr *self)
{
  float *wave = fftwf_alloc_real (self->dim);
  fftwf_complex *bins = fftwf_alloc_complex (self->n_bins);

  /* With FFTW_ESTIMATE, FFTW picks the same method each time, so the rounding errors are the same too. */
  esp_monitor_enter (&planner);
  self->forward = fftwf_plan_dft_r2c_1d ((int) self->dim, wave, bins, FFTW_ESTIMATE);
  self->inverse = fftwf_plan_dft_c2r_1d ((int) self->dim, bins, wave, FFTW_ESTIMATE);
  esp_monitor_leave (&planner);
  fftwf_free (wave);
  fftwf_free (bins);
}

static gboolean
build (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error)
{
  Hrr *self = net->coder;
  const EspAlphabet *alphabet = &net->schema.input;
  const gsize dim = esp_settings_get_whole (settings, "dim"), bin_floats = 2 * (dim / 2 + 1);

  *self = (Hrr){ .dim = dim,
                 .n_bins = bin_floats / 2,
                 .fan_out = alphabet->fan_out,
                 .unitary = esp_settings_is (settings, "roles", "unitary"),
                 .permutes = esp_settings_is (settings, "binding", "permuted"),
                 .chunk_height = esp_settings_get_whole (settings, "chunk"),
                 .chunk_keys = g_array_new (FALSE, FALSE, sizeof (guint64)) };
  net->dim = dim;
  make_plans (self);
  if (self->chunk_height > 0)
    list_chunks (self, train);

  self->symbols = add_memory (net, "f/symbols", alphabet->n_rows);
  self->values = add_memory (net, "f/values", alphabet->n_values);
  self->roles = add_memory (net, "f/roles", alphabet->fan_out + 1).offset;
  self->order = add_memory (net, "f/permutation", self->permutes).offset;
  self->pointers = add_memory (net, "f/pointers", self->chunk_keys->len);
  self->chunks = add_memory (net, "f/chunks", self->chunk_keys->len).offset;
  esp_net_show_tensor (net, "f/roles", ESP_TENSOR_VECTORS, _ ("roles"));
  esp_net_show_tensor (net, "f/pointers", ESP_TENSOR_VECTORS, _ ("pointers to stored subtrees"));
  esp_net_show_tensor (net, "f/chunks", ESP_TENSOR_VECTORS, _ ("stored subtrees"));
  esp_net_show_tensor (net, "f/permutation", ESP_TENSOR_HIDDEN, NULL);

  self->labels = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->codes = esp_net_add_buffer (net, (EspBuffer){ dim });
  self->spectra = esp_net_add_buffer (net, (EspBuffer){ bin_floats });
  self->keys = esp_net_add_buffer (net, (EspBuffer){ sizeof (guint64) / sizeof (float) });
  self->bound = esp_net_add_buffer (net, (EspBuffer){ (self->fan_out + 1) * dim, .traced_only = TRUE });
  self->wave = esp_net_add_buffer (net, (EspBuffer){ dim, ESP_PER_PASS });
  self->spectrum = esp_net_add_buffer (net, (EspBuffer){ bin_floats, ESP_PER_PASS });
  self->unbinding = esp_net_add_buffer (net, (EspBuffer){ bin_floats, ESP_PER_PASS });
  self->role_spectra =
      esp_net_add_buffer (net, (EspBuffer){ (self->fan_out + 1) * bin_floats, ESP_PER_PASS });
  self->scores = esp_net_add_buffer (
      net, (EspBuffer){ MAX (alphabet->n_rows + alphabet->n_values, self->chunk_keys->len), ESP_PER_PASS });
  self->children = esp_net_add_buffer (net, (EspBuffer){ self->fan_out * dim, ESP_PER_PASS });
  add_banks (self, net);

  net->decoder =
      (EspDecoder){ alphabet,
                    split,
                    self,
                    _ ("similarity"),
                    _ ("similarity"),
                    THRESHOLD,
                    (double) ((self->fan_out + 1) * dim * (alphabet->n_rows + self->chunk_keys->len + 200)) };
  return TRUE;
}

static void
clear (gpointer coder)
{
  Hrr *self = coder;

  esp_monitor_enter (&planner);
  fftwf_destroy_plan (self->forward);
  fftwf_destroy_plan (self->inverse);
  esp_monitor_leave (&planner);
  g_array_unref (self->chunk_keys);
}

/* Gaussian entries by the method of Box and Muller, scaled to length 1. */
static void
draw_vectors (const Hrr *self, GRand *random, float *vectors, gsize count)
{
  for (float *vector = vectors; vector < vectors + count * self->dim; vector += self->dim)
    {
      for (gsize i = 0; i < self->dim; i++)
        {
          const double radius = sqrt (-2 * log (1 - g_rand_double (random)));

          vector[i] = (float) (radius * cos (2 * G_PI * g_rand_double (random)));
        }

      const float length = sqrtf (esp_dot (vector, vector, self->dim));
      for (gsize i = 0; i < self->dim; i++)
        vector[i] /= length;
    }
}

/* A unitary vector has the magnitude 1 at every frequency. Correlation then undoes convolution exactly. */
static void
make_unitary (const Hrr *self, const EspPass *pass, float *role)
{
  fftwf_complex *bins = as_bins (scratch (pass, self->spectrum));

  transform (self, pass, role, FALSE);
  for (gsize i = 0; i < self->n_bins; i++)
    bins[i] = cabsf (bins[i]) > 0 ? bins[i] / cabsf (bins[i]) : 1;
  transform_back (self, pass, role, FALSE);
}

static void
store_chunks (const Hrr *self, EspPass *pass, float *weights, const EspExamples *train)
{
  for (guint done = 0; done < train->count;)
    {
      done += esp_pass_load (pass, train, train->indices + done, train->count - done);
      encode (self, pass);
      for (guint row = 0; row < pass->plan.n_rows; row++)
        {
          const guint chunk = find_chunk (self, pass, row);

          if (chunk != ESP_NONE)
            memcpy (weights + self->chunks + chunk * self->dim, esp_pass_get_row (pass, self->codes, row),
                    self->dim * sizeof (float));
        }
    }
}

static void
initialise (const EspNet *net, float *weights, GRand *random, const EspExamples *train)
{
  const Hrr *self = net->coder;
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, net->schema.input.max_size, 1);
  g_autofree guint *order = g_new (guint, self->dim);

  pass->weights = weights;
  draw_vectors (self, random, weights + self->symbols.offset, self->symbols.n_out);
  draw_vectors (self, random, weights + self->values.offset, self->values.n_out);
  draw_vectors (self, random, weights + self->roles, self->fan_out + 1);
  for (gsize role = 0; self->unitary && role <= self->fan_out; role++)
    make_unitary (self, pass, weights + self->roles + role * self->dim);

  for (guint i = 0; i < self->dim; i++)
    order[i] = i;
  esp_random_shuffle (random, order, (guint) self->dim);
  for (gsize i = 0; self->permutes && i < self->dim; i++)
    weights[self->order + i] = (float) order[i];

  draw_vectors (self, random, weights + self->pointers.offset, self->pointers.n_out);
  if (self->pointers.n_out > 0)
    store_chunks (self, pass, weights, train);
}

/* Explains an entry by the definition of convolution: entry j of r * x is the sum over i of r[j - i] x[i]. */
static void
explain_binding (const Hrr *self, const EspTrace *trace, guint node, guint role, gsize unit, GArray *addends)
{
  const guint child = role > 0 ? esp_tree_get_child (&trace->tree, node, role - 1) : node;

  if (child == ESP_NONE)
    return;

  const guint row = esp_trace_get_row (trace, child);
  const float *weights = trace->weights->values;
  const float *filler =
      role > 0 ? filler_of (self, trace->pass, row) : esp_pass_get_row (trace->pass, self->labels, row);
  for (gsize i = 0; i < self->dim; i++)
    {
      const gsize from = role > 0 && self->permutes ? permuted (self, weights, i) : i;
      const gsize parameter = self->roles + role * self->dim + (unit + self->dim - i) % self->dim;
      const EspAddend addend = { weights[parameter],
                                 filler[from],
                                 parameter,
                                 role > 0 ? ESP_FROM_CHILD : ESP_FROM_BANK,
                                 role > 0 ? role - 1 : self->label_bank,
                                 from,
                                 role > 0 && find_chunk (self, trace->pass, row) != ESP_NONE
                                     ? _ ("chunk’s pointer")
                                     : NULL };

      g_array_append_val (addends, addend);
    }
}

static void
explain (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit, GArray *addends)
{
  const Hrr *self = coder;

  if (bank != trace->net->code_bank)
    explain_binding (self, trace, node, bank - self->label_bank - 1, unit, addends);
  else
    for (guint bound = self->label_bank + 1; bound < bank; bound++)
      {
        const EspAddend addend = {
          1, esp_trace_get_bank (trace, node, bound).values[unit], ESP_NO_WEIGHT, ESP_FROM_BANK, bound, unit
        };

        g_array_append_val (addends, addend);
      }
}

static void
suggest (EspSettings *settings, const EspDataset *data)
{
  esp_settings_suggest (settings, "dim", dim_setting.fallback);
  esp_settings_suggest (settings, "head-hidden", data->tree_targets ? "none" : "32");
  esp_settings_suggest (settings, "epochs", data->nodes->len > 100000 ? "5" : "50");
}

const EspFamily esp_family_hrr = {
  .name = "hrr",
  .title = N_ ("HRR"),
  .summary = N_ (
      "Circular convolution binds each subtree to its place. The code keeps its size, but gathers noise."),
  .cell_name = "⊛",
  .python_encoder = "hrr",
  .python_decoder = "split_hrr",
  .step_words = N_ ("the label and each child are bound to their roles, and the bindings are added"),
  .learning = ESP_LEARNS_HEAD_ONLY,
  .decodes = TRUE,
  .settings =
      (const EspSetting *const[]){ &dim_setting, &roles_setting, &binding_setting, &chunk_setting, NULL },
  .size = sizeof (Hrr),
  .build = build,
  .encode = encode,
  .diagram = esp_diagram_of_hrr,
  .suggest = suggest,
  .initialise = initialise,
  .explain = explain,
  .clear = clear,
};
