#include "reference.h"

#include <string.h>

#define MAX_WIDTH 400

typedef struct
{
  gsize width;
  Term at[MAX_WIDTH];
} Vector;

typedef struct
{
  const EspProblem *problem;
  const EspNet *net;
  const EspExamples *examples;
  Tape *tape;
  Term zero, loss;
  gboolean truncated;

  EspTree tree;
  Vector *codes, *memories; /* for each of its nodes */
} Context;

static gboolean
is (const Context *self, const char *key, const char *value)
{
  return esp_settings_is (self->problem->settings, key, value);
}

static const EspTensor *
find (const Context *self, const char *name)
{
  for (guint i = 0; i < self->net->tensors->len; i++)
    if (strcmp (esp_net_get_tensor (self->net, i)->name, name) == 0)
      return esp_net_get_tensor (self->net, i);
  return NULL;
}

static void
append (Vector *self, Term term)
{
  g_assert_cmpuint (self->width, <, MAX_WIDTH);
  self->at[self->width++] = term;
}

static Vector
row_of (const EspTensor *tensor, gsize row)
{
  Vector result = { 0 };

  for (gsize i = 0; i < tensor->columns; i++)
    append (&result, (Term) (tensor->offset + row * tensor->columns + i));
  return result;
}

/* Zeros stand for what lies beyond the end. */
static Vector
slice (const Context *self, const Vector *from, gsize start, gsize width)
{
  Vector result = { 0 };

  for (gsize i = start; i < start + width; i++)
    append (&result, i < from->width ? from->at[i] : self->zero);
  return result;
}

static Vector
plus (const Context *self, Vector a, Vector b)
{
  for (gsize i = 0; i < b.width; i++)
    a.at[i] = i < a.width ? tape_add (self->tape, a.at[i], b.at[i]) : b.at[i];
  a.width = MAX (a.width, b.width);
  return a;
}

static Vector
times (const Context *self, Vector a, Vector b)
{
  for (gsize i = 0; i < a.width; i++)
    a.at[i] = tape_multiply (self->tape, a.at[i], b.at[i]);
  return a;
}

static Vector
map (const Context *self, Op op, Vector x)
{
  for (gsize i = 0; op != OP_GIVEN && i < x.width; i++)
    x.at[i] = tape_apply (self->tape, op, x.at[i]);
  return x;
}

/* The same numbers, through which no gradient flows. */
static Vector
frozen (const Context *self, Vector x)
{
  for (gsize i = 0; i < x.width; i++)
    x.at[i] = tape_constant (self->tape, tape_value (self->tape, x.at[i]));
  return x;
}

/* A tensor that the net lacks gives a vector without entries. */
static Vector
product (const Context *self, const char *name, Vector x)
{
  const EspTensor *matrix = find (self, name);
  Vector result = { 0 };

  for (gsize row = 0; matrix != NULL && row < matrix->rows; row++)
    {
      const Vector addends = times (self, row_of (matrix, row), slice (self, &x, 0, matrix->columns));

      append (&result, self->zero);
      for (gsize i = 0; i < addends.width; i++)
        result.at[row] = tape_add (self->tape, result.at[row], addends.at[i]);
    }
  return result;
}

static Op
activation (const Context *self, const char *key)
{
  return is (self, key, "identity")   ? OP_GIVEN
         : is (self, key, "relu")     ? OP_RELU
         : is (self, key, "logistic") ? OP_LOGISTIC
                                      : OP_TANH;
}

/* The layers of @part from @number on; the last one's sums are returned as they are. */
static Vector
layers (const Context *self, const char *part, guint number, Op hidden, Vector x)
{
  for (;; number++)
    {
      g_autofree char *weights = g_strdup_printf ("%s/%u/weights", part, number);
      g_autofree char *bias = g_strdup_printf ("%s/%u/bias", part, number);

      if (find (self, weights) == NULL)
        return x;
      x = plus (self, product (self, weights, number > 1 ? map (self, hidden, x) : x),
                row_of (find (self, bias), 0));
    }
}

static guint
symbol_of (const EspAlphabet *alphabet, const EspTree *tree, guint node)
{
  return esp_names_find (alphabet->symbols, esp_tree_get_symbol (tree, node));
}

static Vector
values_of (const Context *self, const EspAlphabet *alphabet, const EspTree *tree, guint node)
{
  Vector values = { 0 };

  for (guint v = 0; v < tree->nodes[node].n_values; v++)
    append (&values,
            tape_constant (self->tape, (esp_tree_get_values (tree, node)[v] - alphabet->scalings[v].mean)
                                           / alphabet->scalings[v].scale));
  return values;
}

static Vector
symbol_row (const Context *self, guint node)
{
  return row_of (find (self, "f/symbols"), symbol_of (&self->net->schema.input, &self->tree, node));
}

static Vector
label_sums (const Context *self, guint node)
{
  Vector sums = symbol_row (self, node);

  if (find (self, "f/1/projection") != NULL)
    sums = product (self, "f/1/projection", sums);
  sums = plus (self, sums,
               product (self, "f/1/values", values_of (self, &self->net->schema.input, &self->tree, node)));
  return plus (self, sums, row_of (find (self, "f/1/bias"), 0));
}

static Vector
children_side_by_side (const Context *self, guint node, Vector nil)
{
  Vector all = { 0 };

  for (guint slot = 0; slot < self->net->schema.input.fan_out; slot++)
    {
      const guint child = esp_tree_get_child (&self->tree, node, slot);
      const Vector code = slice (self, child != ESP_NONE ? &self->codes[child] : &nil, 0, self->net->dim);

      for (gsize i = 0; i < code.width; i++)
        append (&all, code.at[i]);
    }
  return self->truncated ? frozen (self, all) : all;
}

static Vector
children_summed (const Context *self, guint node)
{
  Vector sum = { 0 };

  for (guint child = 0; child < node; child++)
    if (self->tree.nodes[child].parent == node)
      sum = plus (self, sum, self->codes[child]);
  return sum;
}

static Vector
pack (const Context *self, guint node)
{
  if (self->tree.nodes[node].size == 1)
    return map (self, OP_TANH, symbol_row (self, node));
  return map (self, OP_TANH,
              plus (self, row_of (find (self, "f/1/bias"), 0),
                    product (self, "f/1/children", children_side_by_side (self, node, (Vector){ 0 }))));
}

/* What h reads at @node. */
static Vector
read_out (const Context *self, guint node)
{
  const guint size = self->tree.nodes[node].size;
  Vector mean = slice (self, &(Vector){ 0 }, 0, self->net->dim);

  if (!is (self, "readout", "mean"))
    return self->codes[node];
  for (guint below = node + 1 - size; below <= node; below++)
    for (gsize i = 0; i < mean.width; i++)
      mean.at[i] = tape_add_times (self->tape, mean.at[i], 1.0 / size, self->codes[below].at[i]);
  return mean;
}

static Vector
fold (const Context *self, guint node)
{
  const Op op = activation (self, "activation");
  const Vector children = is (self, "children", "sum")
                              ? children_summed (self, node)
                              : children_side_by_side (self, node, row_of (find (self, "f/context"), 0));
  const Vector sums = plus (self, label_sums (self, node), product (self, "f/1/children", children));

  return map (self, op, layers (self, "f", 2, op, sums));
}

static Vector
gate (const Context *self, guint node)
{
  const gsize dim = self->net->dim;
  const gboolean summed = is (self, "children", "sum");
  const Vector seen =
      summed ? children_summed (self, node) : children_side_by_side (self, node, (Vector){ 0 });
  const Vector sums = plus (self, label_sums (self, node), product (self, "f/1/children", seen));
  Vector memory = times (self, map (self, OP_LOGISTIC, slice (self, &sums, 0, dim)),
                         map (self, OP_TANH, slice (self, &sums, 2 * dim, dim)));
  for (guint child = 0; child < node; child++)
    {
      if (self->tree.nodes[child].parent != node)
        continue;

      const Vector forget =
          plus (self, slice (self, &sums, (3 + (summed ? 0 : self->tree.nodes[child].slot)) * dim, dim),
                product (self, "f/1/forget", self->codes[child]));
      memory = plus (self, memory, times (self, map (self, OP_LOGISTIC, forget), self->memories[child]));
    }
  self->memories[node] = memory;
  return times (self, map (self, OP_LOGISTIC, slice (self, &sums, dim, dim)), map (self, OP_TANH, memory));
}

/* Circular convolution as the sum that defines it. */
static Vector
convolve (const Context *self, guint role, Vector x)
{
  const Vector r = row_of (find (self, "f/roles"), role);
  Vector result = slice (self, &x, x.width, x.width);

  for (gsize j = 0; j < x.width; j++)
    for (gsize i = 0; i < x.width; i++)
      result.at[j] = tape_add (self->tape, result.at[j],
                               tape_multiply (self->tape, r.at[(j + x.width - i) % x.width], x.at[i]));
  return result;
}

static Vector
superpose (const Context *self, guint node)
{
  const EspTensor *order = find (self, "f/permutation");
  const Vector values = values_of (self, &self->net->schema.input, &self->tree, node);
  Vector label = symbol_row (self, node);

  for (gsize v = 0; v < values.width; v++)
    for (gsize i = 0; i < label.width; i++)
      label.at[i] = tape_add_times (self->tape, label.at[i], tape_value (self->tape, values.at[v]),
                                    row_of (find (self, "f/values"), v).at[i]);

  Vector code = convolve (self, 0, label);
  for (guint child = 0; child < node; child++)
    {
      Vector filler = self->codes[child];

      if (self->tree.nodes[child].parent != node)
        continue;
      for (gsize i = 0; order != NULL && i < filler.width; i++)
        filler.at[i] = self->codes[child].at[(gsize) tape_value (self->tape, row_of (order, 0).at[i])];
      code = plus (self, code, convolve (self, 1 + self->tree.nodes[child].slot, filler));
    }
  return code;
}

static Vector
multiply_out (const Context *self, guint node)
{
  const EspAlphabet *alphabet = &self->net->schema.input;
  const Vector values = values_of (self, alphabet, &self->tree, node);
  Vector code = { 0 };

  for (guint row = 0; row < alphabet->n_rows; row++)
    append (&code, tape_constant (self->tape, row == symbol_of (alphabet, &self->tree, node)));
  for (guint v = 0; v < alphabet->n_values; v++)
    append (&code, v < values.width ? values.at[v] : self->zero);

  const Vector label = code;
  for (guint child = 0; child < node; child++)
    {
      if (self->tree.nodes[child].parent != node)
        continue;

      const Vector role = row_of (find (self, "f/roles"), self->tree.nodes[child].slot);
      Vector bound = slice (self, &label, label.width, label.width);
      for (gsize j = 0; j < self->codes[child].width; j++)
        for (gsize i = 0; i < role.width; i++)
          append (&bound, tape_multiply (self->tape, role.at[i], self->codes[child].at[j]));
      code = plus (self, code, bound);
    }
  return code;
}

static void
lose (Context *self, double factor, Term term)
{
  self->loss = tape_add_times (self->tape, self->loss, factor, term);
}

/* @first: the quadratic error counts the outputs from this one on. */
static void
lose_choice (Context *self, Vector sums, guint target, guint first)
{
  Term total = self->zero;

  for (gsize i = 0; i < sums.width; i++)
    total = tape_add (self->tape, total, tape_apply (self->tape, OP_EXP, sums.at[i]));

  const Term logarithm = tape_apply (self->tape, OP_LOG, total);
  if (!is (self, "loss", "quadratic"))
    {
      lose (self, 1, tape_add_times (self->tape, logarithm, -1, sums.at[target]));
      return;
    }
  for (gsize i = first; i < sums.width; i++)
    {
      const Term probability =
          tape_apply (self->tape, OP_EXP, tape_add_times (self->tape, sums.at[i], -1, logarithm));
      const Term miss = tape_add (self->tape, probability, tape_constant (self->tape, -(i == target)));

      lose (self, 1, tape_multiply (self->tape, miss, miss));
    }
}

static void
lose_squares (Context *self, double factor, Vector outputs, Vector targets)
{
  for (gsize i = 0; i < targets.width; i++)
    {
      const Term difference = tape_add_times (self->tape, outputs.at[i], -1, targets.at[i]);

      lose (self, factor, tape_multiply (self->tape, difference, difference));
    }
}

/* Half of the amount by which the squared distance falls short of the square of twice the threshold. */
static void
lose_nearness (Context *self, Vector code, Vector nil)
{
  const double reach = 2 * esp_settings_get_real (self->problem->settings, "threshold");
  Term lack = tape_constant (self->tape, (double) code.width * reach * reach);

  for (gsize i = 0; i < code.width; i++)
    {
      const Term difference = tape_add_times (self->tape, code.at[i], -1, nil.at[i]);

      lack = tape_add_times (self->tape, lack, -1, tape_multiply (self->tape, difference, difference));
    }
  lose (self, 0.5, tape_apply (self->tape, OP_RELU, lack));
}

/* Applies the decoder @part at each node of @tree, from the root down. Unless the gradient is truncated,
 * it overwrites the @codes of the children with its own. */
static void
lose_decoding (Context *self, const char *part, const EspAlphabet *alphabet, const EspTree *tree,
               Vector *codes)
{
  const gsize n_symbols = alphabet->n_rows - 1, flags = n_symbols + alphabet->n_values;
  const gsize dim = codes[esp_tree_root (tree)].width;

  for (guint node = tree->n_nodes; node-- > 0;)
    {
      const Vector sums = layers (self, part, 1, OP_TANH, codes[node]);

      lose_choice (self, slice (self, &sums, 0, n_symbols), symbol_of (alphabet, tree, node), 0);
      lose_squares (self, 1, slice (self, &sums, n_symbols, alphabet->n_values),
                    values_of (self, alphabet, tree, node));
      for (guint slot = 0; slot < alphabet->fan_out; slot++)
        {
          const guint child = esp_tree_get_child (tree, node, slot);
          const Vector code =
              map (self, OP_TANH, slice (self, &sums, flags + alphabet->fan_out + slot * dim, dim));

          if (!is (self, "stop", "distance") || *part != 'g')
            lose_choice (self, (Vector){ 2, { self->zero, sums.at[flags + slot] } }, child != ESP_NONE, 1);
          else if (child == ESP_NONE)
            lose_squares (self, 0.5, code, row_of (find (self, "f/context"), 0));
          else if (!self->truncated)
            lose_nearness (self, code, row_of (find (self, "f/context"), 0));
          if (child != ESP_NONE && self->truncated)
            lose_squares (self, 0.5, code, frozen (self, codes[child]));
          else if (child != ESP_NONE)
            codes[child] = code;
        }
    }
}

static void
lose_answer (Context *self, guint node)
{
  const EspSchema *schema = &self->net->schema;
  const char *target = esp_tree_get_target (&self->tree, node);
  const Vector sums = layers (self, "h", 1, activation (self, "head-activation"), read_out (self, node));

  if (schema->target->has_classes)
    lose_choice (self, sums, esp_names_find (schema->classes, target), 0);
  else if (schema->target->has_scale)
    {
      const double scaled = (g_ascii_strtod (target, NULL) - schema->scaling.mean) / schema->scaling.scale;

      lose_squares (self, 1, sums, (Vector){ 1, { tape_constant (self->tape, scaled) } });
    }
  else
    {
      const EspTree wanted =
          esp_dataset_get_tree (self->examples->output.dataset, self->tree.nodes[node].target);
      g_autofree Vector *codes = g_new0 (Vector, wanted.n_nodes);

      codes[esp_tree_root (&wanted)] = map (self, OP_TANH, sums);
      lose_decoding (self, "output", &schema->output, &wanted, codes);
    }
}

static void
run_tree (Context *self, EspPhase phase, GArray *root_codes)
{
  const guint root = esp_tree_root (&self->tree);
  g_autofree Vector *codes = self->codes = g_new0 (Vector, self->tree.n_nodes);
  g_autofree Vector *memories = self->memories = g_new0 (Vector, self->tree.n_nodes);
  Vector (*f) (const Context *, guint) = is (self, "model", "tree-lstm") ? gate
                                         : is (self, "model", "hrr")     ? superpose
                                         : is (self, "model", "tensor")  ? multiply_out
                                         : is (self, "model", "pollack") ? pack
                                                                         : fold;

  for (guint node = 0; node <= root; node++)
    codes[node] = f (self, node);

  const Vector code = read_out (self, root);
  g_array_append_vals (root_codes, code.at, (guint) code.width);

  if (phase == ESP_PHASE_CODER && f == pack)
    {
      for (guint node = 0; node <= root; node++)
        if (self->tree.nodes[node].size > 1)
          lose_squares (self, 0.5, map (self, OP_TANH, layers (self, "g", 1, OP_TANH, codes[node])),
                        children_side_by_side (self, node, (Vector){ 0 }));
    }
  else if (phase == ESP_PHASE_CODER)
    lose_decoding (self, "g", &self->net->schema.input, &self->tree, codes);
  else
    for (guint node = is (self, "targets", "nodes") ? 0 : root; node <= root; node++)
      if (self->tree.nodes[node].target != ESP_NONE)
        lose_answer (self, node);
}

Reference
reference_run (const EspProblem *problem, const EspWeights *weights, EspPhase phase)
{
  Context self = { problem, problem->net, problem->sets[ESP_TRAIN],
                   tape_new (weights->values, weights->count) };
  GArray *root_codes = g_array_new (FALSE, FALSE, sizeof (Term));

  self.loss = self.zero = tape_constant (self.tape, 0);
  self.truncated = phase == ESP_PHASE_CODER && !is (&self, "gradient", "full");
  for (guint t = 0; t < self.examples->count; t++)
    {
      self.tree = esp_examples_get_tree (self.examples, self.examples->indices[t]);
      run_tree (&self, phase, root_codes);
    }
  return (Reference){ self.tape, self.loss, root_codes };
}

void
reference_clear (Reference *self)
{
  g_array_unref (self->tape);
  g_array_unref (self->code);
}
