/* Decodes a code step by step within a budget, and compares the result with the wanted tree. */
#include "net/decoding.h"

#include "tree/builder.h"

#define MAX_KEPT_FLOATS (ESP_MAX_MODEL_BYTES / sizeof (float) / 2)

EspBudget
esp_decoder_get_budget (const EspDecoder *decoder)
{
  return (EspBudget){ MIN (4 * decoder->alphabet->max_size + 500, ESP_MAX_NODES),
                      MIN (2 * decoder->alphabet->max_height + 20, ESP_MAX_HEIGHT) };
}

static gsize
keep (GArray *floats, const float *values, gsize count)
{
  const gsize offset = floats->len;

  g_array_append_vals (floats, values, (guint) count);
  return offset;
}

static void
rank_candidates (EspDecodingStep *step, const EspSplit *split)
{
  for (guint symbol = 0; symbol < split->n_scores; symbol++)
    {
      guint place = step->n_candidates;

      for (; place > 0 && split->scores[symbol] > step->scores[place - 1]; place--)
        if (place < ESP_N_CANDIDATES)
          {
            step->scores[place] = step->scores[place - 1];
            step->candidates[place] = step->candidates[place - 1];
          }
      if (place == ESP_N_CANDIDATES)
        continue;
      step->scores[place] = split->scores[symbol];
      step->candidates[place] = symbol;
      step->n_candidates = MIN (step->n_candidates + 1, ESP_N_CANDIDATES);
    }
}

static void
take_step (EspDecoding *self, EspPass *pass, guint index, EspBudget budget)
{
  const EspDecoder *decoder = self->decoder;
  EspDecodingStep *step = &g_array_index (self->steps, EspDecodingStep, index);
  const guint depth = step->depth + 1;
  EspSplit split;

  decoder->split (decoder->data, pass, esp_decoding_get_floats (self, step->code), step->width, &split);
  rank_candidates (step, &split);
  step->values = keep (self->floats, split.values, decoder->alphabet->n_values);
  step->evidence = keep (self->floats, split.evidence, decoder->alphabet->fan_out);

  for (guint slot = 0; slot < decoder->alphabet->fan_out; slot++)
    {
      if (!(split.evidence[slot] > decoder->threshold))
        continue;
      if (self->steps->len == budget.nodes || depth == budget.height
          || self->floats->len + split.child_width > MAX_KEPT_FLOATS)
        {
          self->stopped = FALSE;
          return;
        }

      const EspDecodingStep child = {
        index, slot, depth, .code = keep (self->floats, esp_row (split.children, slot), split.child_width),
        .width = split.child_width
      };
      g_array_append_val (self->steps, child);
    }
}

static void
open_step (const EspDecoding *self, EspBuilder *builder, const EspDecodingStep *step)
{
  const EspAlphabet *alphabet = self->decoder->alphabet;
  EspLabel label = esp_builder_label (builder, esp_alphabet_get_symbol (alphabet, step->candidates[0]));

  while (step->parent != ESP_NONE && esp_builder_get_open_arity (builder) < step->slot)
    esp_builder_push_nil (builder, NULL);
  for (guint v = 0; v < alphabet->value_counts[step->candidates[0]]; v++)
    {
      const EspScaling *scaling = &alphabet->scalings[v];
      const double value = scaling->mean + scaling->scale * esp_decoding_get_floats (self, step->values)[v];

      /* Digits beyond a float's would only be noise. */
      const double unit = pow (10, 5 - floor (log10 (scaling->scale)));
      esp_builder_add_value (builder, &label, isfinite (value * unit) ? round (value * unit) / unit + 0.0 : 0,
                             NULL);
    }
  esp_builder_open (builder, label, NULL);
}

/* Siblings are consecutive steps, so the walk needs only each step's first child. Building cannot fail, since
 * a budget never passes the builder's limits. */
static void
build_tree (EspDecoding *self)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  EspDecodingStep *steps = (EspDecodingStep *) self->steps->data;
  const guint n_steps = self->steps->len;
  g_autofree guint *next_child = g_new0 (guint, n_steps);
  guint n_nodes = 0;

  for (guint i = n_steps; i-- > 1;)
    next_child[steps[i].parent] = i;
  self->step_of = g_new (guint, n_steps);
  open_step (self, builder, &steps[0]);
  for (guint at = 0; at != ESP_NONE;)
    {
      const guint child = next_child[at]++;

      if (child < n_steps && steps[child].parent == at)
        {
          open_step (self, builder, &steps[child]);
          at = child;
        }
      else
        {
          esp_builder_close (builder, NULL);
          steps[at].node = n_nodes;
          self->step_of[n_nodes++] = at;
          at = steps[at].parent;
        }
    }
  esp_builder_end_tree (builder, NULL, NULL);
  self->tree = esp_builder_finish (builder);
}

EspDecoding *
esp_decode (const EspDecoder *decoder, EspPass *pass, const float *code, gsize width, EspBudget budget)
{
  EspDecoding *self = g_new0 (EspDecoding, 1);
  const EspDecodingStep root = { .parent = ESP_NONE, .width = width };

  *self = (EspDecoding){ decoder, g_array_new (FALSE, FALSE, sizeof (EspDecodingStep)),
                         g_array_new (FALSE, FALSE, sizeof (float)), TRUE };
  keep (self->floats, code, width);
  g_array_append_val (self->steps, root);
  for (guint i = 0; i < self->steps->len; i++)
    take_step (self, pass, i, budget);
  build_tree (self);
  return self;
}

void
esp_decoding_free (EspDecoding *self)
{
  g_array_unref (self->steps);
  g_array_unref (self->floats);
  esp_dataset_unref (self->tree);
  g_free (self->step_of);
  g_free (self);
}

double
esp_label_distance (const EspBound *bound, const EspTree *tree, guint node, guint symbol, const float *values,
                    gboolean *same)
{
  const EspAlphabet *alphabet = bound->alphabet;

  *same = bound->rows[tree->nodes[node].symbol] == symbol && symbol + 1 < alphabet->n_rows;

  double distance = !*same;
  for (guint v = 0; v < MIN (tree->nodes[node].n_values, alphabet->n_values); v++)
    {
      const double difference = fabs ((esp_tree_get_values (tree, node)[v] - alphabet->scalings[v].mean)
                                          / alphabet->scalings[v].scale
                                      - values[v]);

      *same &= difference <= ESP_VALUE_TOLERANCE;
      distance += difference;
    }
  return distance < 1 ? distance : 1;
}

typedef struct
{
  guint node;
  gsize code, width;
  double weight;
} Waiting;

/* A node at depth d weighs (2k)^-d, so each level weighs at most half of the one above it. */
EspMatch
esp_decode_against (const EspDecoder *decoder, EspPass *pass, const float *code, gsize width,
                    const EspBound *bound, guint index)
{
  g_autoptr (GArray) waiting = g_array_new (FALSE, FALSE, sizeof (Waiting));
  const EspTree tree = esp_dataset_get_tree (bound->dataset, index);
  const guint fan_out = decoder->alphabet->fan_out;
  const Waiting root = { esp_tree_root (&tree), 0, width, 1 };
  EspMatch match = { TRUE, 0 };
  double total_weight = 0;

  g_array_set_size (pass->codes, 0);
  keep (pass->codes, code, width);
  g_array_append_val (waiting, root);
  while (waiting->len > 0)
    {
      const Waiting at = g_array_index (waiting, Waiting, waiting->len - 1);
      guint child = esp_tree_last_child (&tree, at.node);
      EspSplit split;
      gboolean same;

      g_array_set_size (waiting, waiting->len - 1);
      decoder->split (decoder->data, pass, &g_array_index (pass->codes, float, at.code), at.width, &split);
      match.distance +=
          at.weight
          * esp_label_distance (bound, &tree, at.node, (guint) esp_argmax (split.scores, split.n_scores),
                                split.values, &same);
      match.exact &= same;
      total_weight += at.weight;

      g_array_set_size (pass->codes, (guint) at.code);
      for (guint slot = fan_out; slot-- > 0;)
        {
          const gboolean wanted = child != ESP_NONE && tree.nodes[child].slot == slot;

          if (wanted != (split.evidence[slot] > decoder->threshold))
            return (EspMatch){ FALSE, 1 };
          if (!wanted)
            continue;

          const Waiting next = { child, keep (pass->codes, esp_row (split.children, slot), split.child_width),
                                 split.child_width, at.weight / (2 * fan_out) };
          g_array_append_val (waiting, next);
          child = esp_tree_previous_sibling (&tree, child);
        }
    }
  match.distance /= total_weight;
  return match;
}
