/* The diagram of a holographic reduced representation: the bindings and their sum, one entry of a convolution
 * worked out, and the clean-up that finds the label again. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "coders/diagrams.h"

#define MAX_CHILDREN 2
#define N_CANDIDATES 3

/* The heights of the rows. */
#define FILLERS 1.0
#define BINDINGS 0.74
#define BOUND 0.48
#define PLUS 0.24
#define CODE 0.0

/* hrr.c declares the label's vector first, and then one bank for each binding. */
#define FIRST_BOUND_BANK 1

static gboolean
has_permutation (const EspNet *net)
{
  for (guint i = 0; i < net->tensors->len; i++)
    if (g_str_equal (esp_net_get_tensor (net, i)->name, "f/permutation"))
      return esp_net_get_tensor (net, i)->rows > 0;
  return FALSE;
}

static void
add_binding (EspDiagram *diagram, guint role, guint n_columns, guint plus)
{
  const EspTrace *trace = diagram->trace;
  const EspOperation *operation = &esp_net_get_bank (trace->net, FIRST_BOUND_BANK + role)->operation;
  const double column = 1.0 / n_columns, x = (role + 0.68) * column;
  const EspSpot below = { x, FILLERS, 0.6 * column, .side = ESP_CAPTION_BELOW,
                          .caption_width = 0.64 * column };
  const guint filler = role == 0 ? esp_diagram_add_label (diagram, below)
                                 : esp_diagram_add_child (diagram, below, "c", role - 1);
  const guint sign = esp_diagram_add_sign (diagram, x, BINDINGS, "⊛");
  const guint vector = esp_diagram_add_vector (
      diagram, (EspSpot){ (role + 0.24) * column, BINDINGS, 0.42 * column, .caption_width = 0.5 * column },
      esp_diagram_format (diagram, "r_%u", role), _ ("role"),
      (EspSpan){ trace->weights->values + operation->role, operation->role_width }, trace->ranges[0]);
  const guint bound = esp_diagram_add_bank (
      diagram, (EspSpot){ x, BOUND, 0.6 * column, .side = ESP_CAPTION_LEFT, .caption_width = 0.3 * column },
      esp_diagram_format (diagram, "b_%u", role), NULL, diagram->node, FIRST_BOUND_BANK + role);

  esp_diagram_connect (diagram, filler, sign, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, vector, sign, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, sign, bound, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, bound, plus, ESP_FLOW_UP_FIRST);
}

/* One entry of the label's binding: the role, reversed and shifted, times the label, entry by entry. */
static void
add_worked_entry (EspDiagram *diagram)
{
  g_autoptr (GArray) addends =
      esp_trace_explain (diagram->trace, diagram->node, FIRST_BOUND_BANK, diagram->entry);
  const gsize count = addends->len;
  float *numbers = esp_diagram_new_numbers (diagram, 3 * count);
  const char *const symbols[] = { "r_0", "x", NULL };
  const char *const names[] = { _ ("reversed and shifted"), _ ("label"), _ ("their products") };

  for (gsize i = 0; i < count; i++)
    {
      numbers[i] = g_array_index (addends, EspAddend, i).weight;
      numbers[count + i] = g_array_index (addends, EspAddend, i).input;
      numbers[2 * count + i] = numbers[i] * numbers[count + i];
    }
  esp_diagram_begin_panel (diagram,
                           esp_diagram_format (diagram, _ ("Entry %zu: the products add up to %s"),
                                               diagram->entry + 1,
                                               esp_diagram_format_entry (diagram, FIRST_BOUND_BANK)),
                           4);
  for (guint row = 0; row < 3; row++)
    esp_diagram_add_vector (
        diagram, (EspSpot){ 0.2, row / 2.0, 0.4, .side = ESP_CAPTION_RIGHT, .caption_width = 0.58 },
        symbols[row], names[row], (EspSpan){ numbers + row * count, count },
        row < 2 ? diagram->trace->ranges[0] : powf (diagram->trace->ranges[0], 2) / 2);
  diagram->works_entries = TRUE;
}

static void
add_clean_up (EspDiagram *diagram)
{
  const EspNet *net = diagram->trace->net;
  const EspSpan code = esp_trace_get_bank (diagram->trace, diagram->node, net->code_bank);
  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, 1, 1);
  EspSplit split;

  pass->weights = diagram->trace->weights->values;
  net->decoder.split (net->decoder.data, pass, code.values, code.width, &split);

  g_autofree float *scores = g_memdup2 (split.scores, split.n_scores * sizeof (float));
  esp_diagram_begin_panel (diagram, _ ("Clean-up: the most similar labels"), 4);
  for (guint rank = 0; rank < MIN (split.n_scores, N_CANDIDATES); rank++)
    {
      const guint best = (guint) esp_argmax (scores, split.n_scores);
      const char *symbol = esp_alphabet_get_symbol (net->decoder.alphabet, best);
      float *score = esp_diagram_new_numbers (diagram, 1);

      *score = scores[best];
      scores[best] = -INFINITY;
      esp_diagram_add (diagram, (EspDiagramPart){ ESP_PART_BAR,
                                                  { 0.5, rank / (N_CANDIDATES - 1.0), 1 },
                                                  .text = *symbol != 0 ? symbol : "( )",
                                                  .values = score,
                                                  .rows = 1,
                                                  .columns = 1,
                                                  .range = 1.2f });
    }
}

void
esp_diagram_of_hrr (EspDiagram *diagram)
{
  const guint n_children = esp_diagram_count_children (diagram, MAX_CHILDREN), n_columns = 1 + n_children;
  const double middle = 0.5 + 0.18 / n_columns;
  const guint plus = esp_diagram_add_sign (diagram, middle, PLUS, "+");
  const guint code = esp_diagram_add_bank (
      diagram, (EspSpot){ middle, CODE, 0.4, .side = ESP_CAPTION_LEFT, .caption_width = 0.3 }, "c",
      _ ("code"), diagram->node, diagram->trace->net->code_bank);
  const gboolean permutes = has_permutation (diagram->trace->net);

  for (guint role = 0; role < n_columns; role++)
    add_binding (diagram, role, n_columns, plus);
  esp_diagram_connect_strongly (diagram, plus, code, ESP_FLOW_STRAIGHT);
  esp_diagram_add_equation (diagram, "<b_0> = <r_0> ⊛ <x>", _ ("⊛ is circular convolution"));
  esp_diagram_add_equation (
      diagram,
      esp_diagram_list_children (diagram, permutes ? "<b_#> = <r_#> ⊛ P<c_#>" : "<b_#> = <r_#> ⊛ <c_#>",
                                 ",  ", n_children),
      permutes ? _ ("P shuffles the entries, always in the same way") : NULL);
  esp_diagram_add_equation (
      diagram,
      esp_diagram_format (diagram, "<c> = <b_0> + %s",
                          esp_diagram_list_children (diagram, "<b_#>", " + ", n_children)),
      NULL);
  add_worked_entry (diagram);
  add_clean_up (diagram);
}
