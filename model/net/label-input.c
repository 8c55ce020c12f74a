/* Looks up the symbols of a batch in the table, and sends their deltas back to it. */
#include "net/label-input.h"

#include <glib/gi18n.h>
#include <string.h>

guint
esp_label_input_declare (EspLabelInput *self, EspNet *net, const EspSettings *settings, guint width)
{
  const EspAlphabet *alphabet = &net->schema.input;
  const guint embed = esp_settings_get_whole (settings, "embed");

  self->width = self->leaf_width = width;
  net->table = net->tensors->len;

  /* In a large vocabulary, vectors start near zero, since a rare word is trained too little to lose its
   * random start. With only a few symbols, they must start far apart. */
  const double spread = alphabet->n_rows > ESP_MANY_SYMBOLS ? 0.02 : 0.5 / sqrt (alphabet->n_parts);
  self->table = esp_net_add_tensor (net, "f/symbols", alphabet->n_rows, embed > 0 ? embed : width,
                                    ESP_OWNER_CODER, spread);
  self->projection = esp_net_add_matrix (net, "f/1/projection", width, embed, ESP_OWNER_CODER);
  self->values = (EspMatrix){ esp_net_add_tensor (net, "f/1/values", width, alphabet->n_values,
                                                  ESP_OWNER_CODER, 0.5 / sqrt (alphabet->n_values)),
                              width, alphabet->n_values };
  self->bias = esp_net_add_tensor (net, "f/1/bias", 1, width, ESP_OWNER_CODER, 0);
  self->sums = esp_net_add_buffer (net, (EspBuffer){ width, ESP_PER_SYMBOL });
  if (embed == 0)
    return 1;

  self->vectors = esp_net_add_buffer (net, (EspBuffer){ embed, ESP_PER_SYMBOL });

  EspBank bank = { .tier = 1, .buffer = self->vectors, .width = embed, .activation = ESP_IDENTITY };
  esp_bank_add_wire (&bank, (EspWire){ ESP_FROM_SYMBOL, 0, self->table, 1, embed });
  self->vector_bank = esp_net_add_bank (net, _ ("symbol vector"), bank);
  return 2;
}

void
esp_label_input_wire (const EspLabelInput *self, EspBank *bank, gsize column)
{
  const gsize embed = self->projection.n_in, n_values = self->values.n_in;

  esp_bank_add_wire (bank, (EspWire){ ESP_FROM_NOTHING, 0, self->bias + column, 1 });
  if (embed > 0)
    esp_bank_add_wire (bank, (EspWire){ ESP_FROM_BANK, self->vector_bank,
                                        self->projection.offset + column * embed, embed, 1 });
  else
    esp_bank_add_wire (bank, (EspWire){ ESP_FROM_SYMBOL, 0, self->table + column, 1, self->width });
  if (n_values > 0)
    esp_bank_add_wire (bank,
                       (EspWire){ ESP_FROM_VALUES, 0, self->values.offset + column * n_values, n_values, 1 });
}

/* to[r] = from[places[r]] + addend, where @addend may be NULL */
ESP_VECTORISED static void
spread (EspRows to, EspRows from, const guint *places, const float *addend, gsize count, gsize width)
{
  for (gsize r = 0; r < count; r++)
    if (addend != NULL)
      esp_row_sum (esp_row (to, r), esp_row (from, places[r]), addend, width);
    else
      esp_row_copy (esp_row (to, r), esp_row (from, places[r]), width);
}

/* to[places[r]] += from[r] */
ESP_VECTORISED static void
collect (EspRows to, EspRows from, const guint *places, gsize count, gsize width)
{
  for (gsize r = 0; r < count; r++)
    esp_row_sum (esp_row (to, places[r]), esp_row (to, places[r]), esp_row (from, r), width);
}

/* Some of the plan's symbols, and the first @width of their sums or deltas, from the first row on. */
typedef struct
{
  guint first, count, width;
  EspRows rows;
} Run;

static EspRows
table_in (const EspLabelInput *self, const float *block)
{
  return (EspRows){ (float *) block + self->table,
                    self->projection.n_in > 0 ? self->projection.n_in : self->width };
}

static EspMatrix
cut_projection (const EspLabelInput *self, guint width)
{
  return (EspMatrix){ self->projection.offset, width, self->projection.n_in };
}

/* Adds the table's rows for the second and later symbols of each label to @rows; or, for the gradient, the
 * reverse. */
ESP_VECTORISED static void
add_other_parts (const EspPass *pass, Run run, EspRows table, gboolean backward)
{
  const EspBound *bound = pass->plan.bound;

  for (guint part = 1; part < bound->alphabet->n_parts; part++)
    {
      const guint *rows = bound->rows + (gsize) part * esp_names_count (bound->dataset->symbols);

      for (guint s = 0; s < run.count; s++)
        {
          const guint symbol = rows[pass->plan.sources[run.first + s]];
          float *to = backward ? esp_row (table, symbol) : esp_row (run.rows, s);

          esp_row_sum (to, esp_row (table, symbol), esp_row (run.rows, s), run.width);
          if (backward)
            esp_gradient_touch (pass->gradient, symbol);
        }
    }
}

/* Dropout takes entries from the vectors of the leaves' symbols. Inner nodes share theirs with many others.
 */
static void
drop_from_leaves (const EspPass *pass, Run run)
{
  if (run.first == 0)
    esp_pass_drop_out (pass, run.rows.data, run.count * run.rows.stride, 1);
}

static void
symbols_forward (const EspLabelInput *self, const EspPass *pass, Run run)
{
  const guint *symbols = pass->plan.symbols + run.first;
  const EspRows table = table_in (self, pass->weights);
  const EspMatrix projection = cut_projection (self, run.width);

  if (projection.n_in == 0)
    {
      spread (run.rows, table, symbols, pass->weights + self->bias, run.count, run.width);
      add_other_parts (pass, run, table, FALSE);
      return;
    }

  const EspRows vectors = esp_rows_from (esp_pass_outputs (pass, self->vectors), run.first, 0);
  spread (vectors, table, symbols, NULL, run.count, table.stride);
  add_other_parts (pass, (Run){ run.first, run.count, projection.n_in, vectors }, table, FALSE);
  drop_from_leaves (pass, (Run){ run.first, run.count, projection.n_in, vectors });
  esp_fill_rows (run.rows.data, pass->weights + self->bias, run.count, self->width);
  esp_matrix_forward (&projection, pass->weights, vectors, run.rows, run.count);
}

static void
symbols_backward (const EspLabelInput *self, const EspPass *pass, Run run)
{
  const guint *symbols = pass->plan.symbols + run.first;
  const EspMatrix projection = cut_projection (self, run.width);
  float *gradient = pass->gradient->values;

  esp_add_rows (gradient + self->bias, run.rows, run.count, run.width);
  if (projection.n_in > 0)
    {
      const EspRows deltas = esp_rows_zero (esp_pass_deltas (pass, self->vectors), run.count);

      esp_matrix_gradient (&projection, gradient, run.rows,
                           esp_rows_from (esp_pass_outputs (pass, self->vectors), run.first, 0), run.count);
      esp_matrix_backward (&projection, pass->weights, run.rows, deltas, run.count);
      run = (Run){ run.first, run.count, projection.n_in, deltas };
      drop_from_leaves (pass, run);
    }
  collect (table_in (self, gradient), run.rows, symbols, run.count, run.width);
  add_other_parts (pass, run, table_in (self, gradient), TRUE);
  for (guint s = 0; s < run.count; s++)
    esp_gradient_touch (pass->gradient, symbols[s]);
}

/* Each leaf's row has an entry of its own in the plan's symbols, at the same place. */
static Run
leaves_in (const EspLabelInput *self, const EspPass *pass, EspRows rows)
{
  const gboolean whole = pass->kind == ESP_PASS_TRACE || self->values.n_in > 0;

  return (Run){ 0, pass->plan.levels[1], whole ? self->width : self->leaf_width, rows };
}

static Run
inner_symbols_in (const EspLabelInput *self, const EspPlan *plan, EspRows by_symbol)
{
  const guint n_leaves = plan->levels[1];

  return (Run){ n_leaves, plan->n_symbols - n_leaves, self->width, esp_rows_from (by_symbol, n_leaves, 0) };
}

void
esp_label_input_forward (const EspLabelInput *self, const EspPass *pass, EspRows sums)
{
  const EspPlan *plan = &pass->plan;
  const EspRows by_symbol = esp_pass_outputs (pass, self->sums);
  const Run inner = inner_symbols_in (self, plan, by_symbol);

  /* The rows of rare symbols have left the cache. The inner nodes' work is done while those are fetched. */
  esp_fetch_rows (table_in (self, pass->weights), plan->symbols, plan->n_symbols);
  symbols_forward (self, pass, inner);
  if (inner.count == 1)
    esp_fill_rows (esp_row (sums, inner.first), inner.rows.data, plan->n_rows - inner.first, self->width);
  else
    spread (esp_rows_from (sums, inner.first, 0), by_symbol, plan->labels + inner.first, NULL,
            plan->n_rows - inner.first, self->width);
  symbols_forward (self, pass, leaves_in (self, pass, sums));
  if (pass->gradient != NULL)
    esp_fetch_rows (table_in (self, pass->gradient->values), plan->symbols, plan->n_symbols);
  esp_matrix_forward (&self->values, pass->weights, (EspRows){ plan->values, self->values.n_in }, sums,
                      plan->n_rows);
}

void
esp_label_input_backward (const EspLabelInput *self, const EspPass *pass, EspRows deltas)
{
  const EspPlan *plan = &pass->plan;
  const EspRows by_symbol = esp_pass_deltas (pass, self->sums);
  const Run inner = inner_symbols_in (self, plan, by_symbol), leaves = leaves_in (self, pass, deltas);

  for (guint row = 0; leaves.width > self->leaf_width && row < leaves.count; row++)
    memset (esp_row (deltas, row) + self->leaf_width, 0, (self->width - self->leaf_width) * sizeof (float));
  esp_matrix_gradient (&self->values, pass->gradient->values, deltas,
                       (EspRows){ plan->values, self->values.n_in }, plan->n_rows);
  esp_rows_zero (inner.rows, inner.count);

  /* The inner nodes of a treebank often have no labels, and adding all rows to one can be done faster. */
  if (inner.count == 1)
    esp_add_rows (inner.rows.data, esp_rows_from (deltas, inner.first, 0), plan->n_rows - inner.first,
                  self->width);
  else
    collect (by_symbol, esp_rows_from (deltas, inner.first, 0), plan->labels + inner.first,
             plan->n_rows - inner.first, self->width);
  symbols_backward (self, pass, leaves);
  symbols_backward (self, pass, inner);
}
