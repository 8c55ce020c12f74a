/* Fits the linear model on counts by conjugate gradients. A treebank has far too many words for a dense
 * matrix, and this way each step costs only as much as one walk over the trees. */
#include "compare/count-model.h"

#include <string.h>

#include "base/random.h"

/* The penalties are tried from the largest down, each a quarter of the one before. */
#define LARGEST_PENALTY 256.0
#define N_PENALTIES 8
#define MAX_STEPS 200

/* The solver stops when the squared length of the gradient has fallen to this share of its length at zero. */
#define TOLERANCE 1e-8

/* Feature 0 is the bias. The sums of values come next, and then the symbols. */
struct EspCountModel
{
  const EspSchema *schema;
  EspNames *symbols;
  EspScaling *scalings; /* of the values */
  guint n_values, n_features, n_outputs;
  double *means;   /* [n_outputs] of the training targets */
  double *weights; /* [n_outputs, n_features] */
};

typedef struct
{
  guint feature;
  float amount;
} Term;

/* A row is a node at which the model answers. Its counts are its own terms plus the counts of the rows whose
 * parent it is. Parents come after their children. */
typedef struct
{
  guint end;    /* of its terms, which begin where those of the row before end */
  guint parent; /* ESP_NONE at a root */
  guint tree;   /* its place in the selection */
  double wanted;
} Row;

typedef struct
{
  GArray *rows, *terms;
} Design;

static void
design_clear (Design *self)
{
  g_clear_pointer (&self->rows, g_array_unref);
  g_clear_pointer (&self->terms, g_array_unref);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Design, design_clear)

static Row *
get_row (const Design *self, guint row)
{
  return &g_array_index (self->rows, Row, row);
}

/* Adds to the row that is being made. @places has, for each feature, where its latest term ends. */
static void
add_term (Design *self, guint *places, guint feature, double amount)
{
  const guint row_start = self->rows->len > 0 ? get_row (self, self->rows->len - 1)->end : 0;

  if (places[feature] <= row_start)
    places[feature] = g_array_append_vals (self->terms, &(Term){ feature, 0 }, 1)->len;
  g_array_index (self->terms, Term, places[feature] - 1).amount += (float) amount;
}

static void
add_label (const EspCountModel *self, Design *design, guint *places, const EspTree *tree, guint node,
           guint symbol)
{
  if (symbol != ESP_NONE)
    add_term (design, places, 1 + self->n_values + symbol, 1);
  for (guint v = 0; v < MIN (tree->nodes[node].n_values, self->n_values); v++)
    add_term (design, places, 1 + v,
              (esp_tree_get_values (tree, node)[v] - self->scalings[v].mean) / self->scalings[v].scale);
}

static Design
make_design (const EspCountModel *self, const EspSelection *trees)
{
  const EspNames *symbols = trees->dataset->symbols;
  g_autofree double *wanted = esp_selection_translate_targets (trees, self->schema);
  g_autofree guint *places = g_new0 (guint, self->n_features);
  g_autofree guint *known = g_new (guint, esp_names_count (symbols));
  Design design = { g_array_new (FALSE, FALSE, sizeof (Row)), g_array_new (FALSE, FALSE, sizeof (Term)) };

  for (guint i = 0; i < esp_names_count (symbols); i++)
    known[i] = esp_names_find (self->symbols, esp_names_get (symbols, i));
  for (guint t = 0; t < trees->count; t++)
    {
      const EspTree tree = esp_selection_get_tree (trees, t);
      const guint first_row = design.rows->len;

      for (guint i = 0; i < tree.n_nodes; i++)
        {
          const EspNode *node = &tree.nodes[i];

          add_label (self, &design, places, &tree, i, known[node->symbol]);
          if (self->schema->every_node || node->parent == ESP_NONE)
            g_array_append_vals (design.rows,
                                 &(Row){ design.terms->len,
                                         node->parent != ESP_NONE ? first_row + node->parent : ESP_NONE, t,
                                         node->target != ESP_NONE ? wanted[node->target] : NAN },
                                 1);
        }
    }
  return design;
}

/* outputs [rows] = the counts times @weights */
static void
multiply (const Design *design, const double *weights, double *outputs)
{
  const Term *terms = (const Term *) design->terms->data;

  memset (outputs, 0, design->rows->len * sizeof *outputs);
  for (guint r = 0, t = 0; r < design->rows->len; r++)
    {
      const Row *row = get_row (design, r);
      double sum = outputs[r];

      for (; t < row->end; t++)
        sum += terms[t].amount * weights[terms[t].feature];
      if (row->parent != ESP_NONE)
        outputs[row->parent] += sum;
      outputs[r] = sum + weights[0];
    }
}

/* sums [features] += the transposed counts times @factors, which this overwrites. If @squared, each term's
 * amount is squared first. */
static void
multiply_back (const Design *design, double *factors, gboolean squared, double *sums)
{
  const Term *terms = (const Term *) design->terms->data;

  for (guint r = design->rows->len; r-- > 0;)
    {
      const Row *row = get_row (design, r);

      sums[0] += factors[r];
      if (row->parent != ESP_NONE)
        factors[r] += factors[row->parent];
      for (guint t = r > 0 ? row[-1].end : 0; t < row->end; t++)
        sums[terms[t].feature] += factors[r] * terms[t].amount * (squared ? terms[t].amount : 1);
    }
}

/* What output @output should be. Two classes need only one output, which stands for the second. */
static double
get_goal (const EspCountModel *self, double wanted, guint output)
{
  if (!self->schema->target->has_classes)
    return wanted;
  return wanted == (self->n_outputs == 1 ? 1 : output);
}

typedef struct
{
  EspCountModel *model;
  Design design;
  gboolean *learns; /* for each row */
  double *by_row;   /* scratch */
  const EspProgress *halt;
} Fitting;

static double
dot (const double *a, const double *b, guint count)
{
  double sum = 0;

  for (guint i = 0; i < count; i++)
    sum += a[i] * b[i];
  return sum;
}

/* result = (XᵀX + penalty) vector, where X has the rows that are learned from. The bias is not penalised. */
static void
apply_normal_matrix (const Fitting *self, double penalty, const double *vector, double *result)
{
  multiply (&self->design, vector, self->by_row);
  for (guint r = 0; r < self->design.rows->len; r++)
    self->by_row[r] *= self->learns[r];
  for (guint i = 0; i < self->model->n_features; i++)
    result[i] = i > 0 ? penalty * vector[i] : 0;
  multiply_back (&self->design, self->by_row, FALSE, result);
}

/* Goes on from the weights that @output has. Dividing by the diagonal puts rare and common symbols on one
 * scale, which saves most of the steps. */
static void
solve (const Fitting *self, double penalty, guint output)
{
  const EspCountModel *model = self->model;
  const guint n = model->n_features;
  g_autofree double *block = g_new0 (double, 5 * (gsize) n);
  double *residual = block, *scaled = residual + n, *direction = scaled + n, *change = direction + n,
         *diagonal = change + n, *weights = model->weights + (gsize) output * n;

  for (guint r = 0; r < self->design.rows->len; r++)
    self->by_row[r] = self->learns[r];
  multiply_back (&self->design, self->by_row, TRUE, diagonal);
  for (guint r = 0; r < self->design.rows->len; r++)
    self->by_row[r] =
        self->learns[r] ? get_goal (model, get_row (&self->design, r)->wanted, output) - model->means[output]
                        : 0;
  multiply_back (&self->design, self->by_row, FALSE, residual);

  double enough = 0, last_size = INFINITY;
  apply_normal_matrix (self, penalty, weights, change);
  for (guint i = 0; i < n; i++)
    {
      diagonal[i] += penalty;
      enough += TOLERANCE * residual[i] * residual[i] / diagonal[i];
      residual[i] -= change[i];
    }
  for (guint step = 0; step < MAX_STEPS && !esp_progress_is_cancelled (self->halt); step++)
    {
      for (guint i = 0; i < n; i++)
        scaled[i] = residual[i] / diagonal[i];

      const double size = dot (residual, scaled, n);
      if (!(size > enough))
        return;
      for (guint i = 0; i < n; i++)
        direction[i] = scaled[i] + size / last_size * direction[i];
      apply_normal_matrix (self, penalty, direction, change);

      const double length = size / dot (direction, change, n);
      for (guint i = 0; isfinite (length) && i < n; i++)
        {
          weights[i] += length * direction[i];
          residual[i] -= length * change[i];
        }
      last_size = size;
    }
}

/* Fits every output. Returns: the squared error on the rows that have a target and were not learned from. */
static double
fit (const Fitting *self, double penalty)
{
  const EspCountModel *model = self->model;
  double squares = 0;

  for (guint output = 0; output < model->n_outputs; output++)
    {
      solve (self, penalty, output);
      multiply (&self->design, model->weights + (gsize) output * model->n_features, self->by_row);
      for (guint r = 0; r < self->design.rows->len; r++)
        {
          const double wanted = get_row (&self->design, r)->wanted;

          if (!self->learns[r] && !isnan (wanted))
            squares += pow (model->means[output] + self->by_row[r] - get_goal (model, wanted, output), 2);
        }
    }
  return squares;
}

static double
choose_penalty (const Fitting *self, guint n_trees)
{
  g_autoptr (GRand) random = esp_random_new (1, ESP_STREAM_SPLIT, 1);
  g_autofree guint *ranks = g_new (guint, n_trees);
  double best = LARGEST_PENALTY, least_error = INFINITY;

  for (guint t = 0; t < n_trees; t++)
    ranks[t] = t;
  esp_random_shuffle (random, ranks, n_trees);
  for (guint r = 0; r < self->design.rows->len; r++)
    self->learns[r] =
        !isnan (get_row (&self->design, r)->wanted) && ranks[get_row (&self->design, r)->tree] % 5 != 4;
  for (guint i = 0; i < N_PENALTIES; i++)
    {
      const double penalty = LARGEST_PENALTY / pow (4, i), error = fit (self, penalty);

      if (error > least_error)
        break;
      least_error = error;
      best = penalty;
    }
  return best;
}

static void
find_means (EspCountModel *self, const Design *design)
{
  for (guint output = 0; output < self->n_outputs; output++)
    {
      EspSpreadSums sums = { 0 };

      for (guint r = 0; r < design->rows->len; r++)
        if (!isnan (get_row (design, r)->wanted))
          esp_spread_sums_add (&sums, get_goal (self, get_row (design, r)->wanted, output));
      self->means[output] = sums.mean;
    }
}

/* Collects the symbols, and the scale of the values. */
static void
survey (EspCountModel *self, const EspSelection *train)
{
  g_autofree EspSpreadSums *sums = g_new0 (EspSpreadSums, self->n_values + 1);

  for (guint t = 0; t < train->count; t++)
    {
      const EspTree tree = esp_selection_get_tree (train, t);

      for (guint i = 0; i < tree.n_nodes; i++)
        {
          esp_names_add (self->symbols, esp_tree_get_symbol (&tree, i));
          for (guint v = 0; v < tree.nodes[i].n_values; v++)
            esp_spread_sums_add (&sums[v], esp_tree_get_values (&tree, i)[v]);
        }
    }
  for (guint v = 0; v < self->n_values; v++)
    self->scalings[v] = esp_spread_sums_get_scaling (&sums[v]);
  self->n_features = 1 + self->n_values + esp_names_count (self->symbols);
}

EspCountModel *
esp_count_model_new (const EspSchema *schema, const EspSelection *train, const EspProgress *halt)
{
  const guint n_classes = esp_names_count (schema->classes), n_values = train->dataset->n_values;
  g_autoptr (EspCountModel) self = g_new (EspCountModel, 1);

  *self = (EspCountModel){ schema, esp_names_new (), g_new0 (EspScaling, n_values + 1), n_values,
                           .n_outputs = n_classes > 2 ? n_classes : 1 };
  survey (self, train);
  self->means = g_new0 (double, self->n_outputs);
  self->weights = g_new0 (double, (gsize) self->n_outputs * self->n_features);

  g_auto (Design) design = make_design (self, train);
  g_autofree gboolean *learns = g_new0 (gboolean, design.rows->len);
  g_autofree double *by_row = g_new0 (double, design.rows->len);
  const Fitting fitting = { self, design, learns, by_row, halt };

  find_means (self, &design);

  const double penalty = choose_penalty (&fitting, train->count);
  for (guint r = 0; r < design.rows->len; r++)
    learns[r] = !isnan (get_row (&design, r)->wanted);
  fit (&fitting, penalty);
  return !esp_progress_is_cancelled (halt) ? g_steal_pointer (&self) : NULL;
}

void
esp_count_model_free (EspCountModel *self)
{
  esp_names_free (self->symbols);
  g_free (self->scalings);
  g_free (self->means);
  g_free (self->weights);
  g_free (self);
}

void
esp_count_model_answer (const EspCountModel *self, const EspSelection *trees, EspAnswerSheet *sheet)
{
  g_auto (Design) design = make_design (self, trees);
  const gsize n_rows = design.rows->len;
  g_autofree double *outputs = g_new0 (double, n_rows * self->n_outputs);
  g_autofree float *scores = g_new0 (float, self->n_outputs + 1);

  for (gsize output = 0; output < self->n_outputs; output++)
    multiply (&design, self->weights + output * self->n_features, outputs + output * n_rows);
  for (guint r = 0; r < n_rows; r++)
    {
      const Row *row = get_row (&design, r);
      const double first = self->means[0] + outputs[r];

      for (gsize output = 0; output < self->n_outputs; output++)
        scores[output] = (float) (self->means[output] + outputs[output * n_rows + r]);
      if (self->n_outputs == 1)
        {
          scores[0] = (float) (1 - first);
          scores[1] = (float) first;
        }
      if (row->parent == ESP_NONE)
        esp_answer_sheet_add (sheet, ESP_AT_ROOTS, row->wanted, first, scores);
      esp_answer_sheet_add (sheet, ESP_AT_ALL_NODES, row->wanted, first, scores);
    }
}
