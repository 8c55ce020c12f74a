/* The diagram of the RAAMs: f packs a label and the children's codes into one code, and g unpacks it. What
 * comes back stands right below what went in. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "coders/diagrams.h"

#define MAX_CHILDREN 3

/* The heights of the rows. */
#define INPUTS 1.0
#define ENCODER 0.8
#define CODE 0.59
#define DECODER 0.38
#define CAME_BACK 0.14
#define WENT_IN 0.0
#define BLOCK_HEIGHT 0.17

#define COLUMNS_START 0.2 /* to the left of this stand the names of the rows */

static EspSpot
in_column (guint column, guint n_columns, double y, EspCaptionSide side)
{
  const double width = (1 - COLUMNS_START) / n_columns;

  return (EspSpot){ COLUMNS_START + (column + 0.5) * width, y, 0.8 * width, .side = side,
                    .caption_width = 0.98 * width };
}

static double
root_mean_square_difference (const float *a, EspSpan b)
{
  double squares = 0;

  for (gsize i = 0; i < b.width; i++)
    squares += pow (a[i] - (b.values != NULL ? b.values[i] : 0), 2);
  return sqrt (squares / (double) b.width);
}

static void
name_row (EspDiagram *diagram, double y, const char *name)
{
  esp_diagram_add (diagram, (EspDiagramPart){ ESP_PART_JOINT,
                                              { COLUMNS_START, y, .side = ESP_CAPTION_LEFT,
                                                .caption_width = COLUMNS_START },
                                              .name = name });
}

static void
add_label_back (EspDiagram *diagram, guint g, const EspSplit *split, guint n_columns)
{
  const EspDecoder *decoder = &diagram->trace->net->decoder;
  const guint best = (guint) esp_argmax (split->scores, split->n_scores);
  const char *symbol = esp_alphabet_get_symbol (decoder->alphabet, best);
  const guint back = esp_diagram_add (
      diagram, (EspDiagramPart){ ESP_PART_LABEL, in_column (0, n_columns, CAME_BACK, ESP_CAPTION_ABOVE), "x′",
                                 .text = *symbol != 0 ? symbol : "( )" });

  esp_diagram_connect (diagram, g, back, ESP_FLOW_STRAIGHT);
  esp_diagram_add (diagram,
                   (EspDiagramPart){ ESP_PART_LABEL, in_column (0, n_columns, WENT_IN, ESP_CAPTION_ABOVE),
                                     "x", .node = diagram->node });
  esp_diagram_add_equation (diagram, "<x′> ≈ <x>",
                            esp_diagram_format (diagram, _ ("the best label has the %s %s"),
                                                decoder->score_name,
                                                esp_numeral_fixed (split->scores[best], 2).text));
}

static void
add_child_back (EspDiagram *diagram, guint g, const EspSplit *split, guint slot, guint n_columns)
{
  const EspTrace *trace = diagram->trace;
  const EspSpan went_in = esp_trace_get_child_code (trace, diagram->node, slot);
  const float range = trace->ranges[trace->net->child_bank];
  const char *symbol = esp_diagram_format (diagram, "c′_%u", slot + 1);
  const gboolean goes_on = split->evidence[slot] > trace->net->decoder.threshold;
  float *values = esp_diagram_new_numbers (diagram, went_in.width);

  /* Where g finds nil it need not give back any code, so that code is left blank. */
  if (goes_on)
    memcpy (values, esp_row (split->children, slot), went_in.width * sizeof (float));

  const guint back =
      esp_diagram_add_vector (diagram, in_column (1 + slot, n_columns, CAME_BACK, ESP_CAPTION_ABOVE), symbol,
                              goes_on ? NULL : "nil", (EspSpan){ values, went_in.width }, range);
  esp_diagram_connect (diagram, g, back, ESP_FLOW_STRAIGHT);
  esp_diagram_add_child (diagram, in_column (1 + slot, n_columns, WENT_IN, ESP_CAPTION_ABOVE), "c", slot);
  esp_diagram_add_equation (
      diagram, esp_diagram_format (diagram, "<%s> ≈ <c_%u>", symbol, slot + 1),
      goes_on ? esp_diagram_format (diagram, _ ("they differ by %s (root mean square)"),
                                    esp_numeral_fixed (root_mean_square_difference (values, went_in), 2).text)
              : _ ("the stop test says that this is nil"));
}

void
esp_diagram_of_hourglass (EspDiagram *diagram)
{
  const EspTrace *trace = diagram->trace;
  const EspNet *net = trace->net;
  const guint n_children = esp_diagram_count_children (diagram, MAX_CHILDREN), n_columns = 1 + n_children;
  const double middle = (1 + COLUMNS_START) / 2, width = 0.97 - COLUMNS_START;
  const guint f = esp_diagram_add (
      diagram,
      (EspDiagramPart){ ESP_PART_NARROWING, { middle, ENCODER, width, BLOCK_HEIGHT }, "f", _ ("packs") });
  const guint g = esp_diagram_add (
      diagram,
      (EspDiagramPart){ ESP_PART_WIDENING, { middle, DECODER, width, BLOCK_HEIGHT }, "g", _ ("unpacks") });
  const guint code = esp_diagram_add_bank (
      diagram, (EspSpot){ middle, CODE, 0.26, .side = ESP_CAPTION_RIGHT, .caption_width = 0.25 }, "c",
      _ ("code"), diagram->node, net->code_bank);

  esp_diagram_connect (diagram,
                       esp_diagram_add_label (diagram, in_column (0, n_columns, INPUTS, ESP_CAPTION_BELOW)),
                       f, ESP_FLOW_STRAIGHT);
  for (guint slot = 0; slot < n_children; slot++)
    esp_diagram_connect (diagram,
                         esp_diagram_add_child (
                             diagram, in_column (1 + slot, n_columns, INPUTS, ESP_CAPTION_BELOW), "c", slot),
                         f, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (diagram, f, code, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (diagram, code, g, ESP_FLOW_STRAIGHT);
  name_row (diagram, INPUTS, _ ("goes in"));
  name_row (diagram, CAME_BACK, _ ("comes back"));
  name_row (diagram, WENT_IN, _ ("went in"));
  esp_diagram_add_equation (
      diagram,
      esp_diagram_format (diagram, "<c> = <f>(<x>, %s)",
                          esp_diagram_list_children (diagram, "<c_#>", ", ", n_children)),
      NULL);
  esp_diagram_add_equation (
      diagram,
      esp_diagram_format (diagram, "(<x′>, %s) = <g>(<c>)",
                          esp_diagram_list_children (diagram, "<c′_#>", ", ", n_children)),
      _ ("training makes g undo f"));

  g_autoptr (EspPass) pass = esp_pass_new (net, ESP_PASS_PREDICT, 1, 1);
  const EspSpan own = esp_trace_get_bank (trace, diagram->node, net->code_bank);
  EspSplit split;

  pass->weights = trace->weights->values;
  net->decoder.split (net->decoder.data, pass, own.values, own.width, &split);
  add_label_back (diagram, g, &split, n_columns);
  for (guint slot = 0; slot < n_children; slot++)
    add_child_back (diagram, g, &split, slot, n_columns);
}
