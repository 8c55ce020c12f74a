/* The diagram of a tensor product representation: each child's outer product with its role, as a grid. */
#include <glib/gi18n.h>

#include "coders/diagrams.h"

#define MAX_CHILDREN 2

/* A grid shows only this many entries of a child's code, so that each can be seen. */
#define MAX_COLUMNS 16

/* The heights of the rows. */
#define CHILDREN 1.0
#define PRODUCTS 0.82
#define PLUS 0.57
#define SUM 0.39
#define JOIN 0.18
#define CODE 0.0
#define GRID_HEIGHT 0.15

/* The banks, in the order in which tensor.c declares them. */
enum
{
  LABEL_BANK,
  PRODUCT_BANK
};

/* The role stands upright beside the grid and the child's code lies below it, so that each cell is the
 * product of the two numbers that line up with it. */
static void
add_product (EspDiagram *diagram, guint slot, guint n_children, guint plus)
{
  const EspTrace *trace = diagram->trace;
  const EspBank *bank = esp_net_get_bank (trace->net, PRODUCT_BANK);
  const gsize k = bank->grid_rows;
  const float *role = trace->weights->values + bank->operation.role + slot * k;
  const EspSpan child = esp_trace_get_child_code (trace, diagram->node, slot);
  const gsize n_columns = child.width > 0 ? MIN (child.width, MAX_COLUMNS) : 1;
  const double x = (slot + 0.5) / n_children + 0.06, width = 0.32;
  float *product = esp_diagram_new_numbers (diagram, k * n_columns);

  for (gsize i = 0; child.values != NULL && i < k * n_columns; i++)
    product[i] = role[i % k] * child.values[i / k];

  const guint code = esp_diagram_add_child (
      diagram, (EspSpot){ x, CHILDREN, width, .side = ESP_CAPTION_BELOW, .caption_width = 0.36 }, "c", slot);
  g_array_index (diagram->parts, EspDiagramPart, code).columns = n_columns;

  const guint grid = esp_diagram_add (diagram, (EspDiagramPart){ ESP_PART_NUMBERS,
                                                                 { x, PRODUCTS, width, GRID_HEIGHT },
                                                                 .values = product,
                                                                 .rows = k,
                                                                 .columns = n_columns,
                                                                 .row_stride = 1,
                                                                 .column_stride = k,
                                                                 .range = 1 });
  const guint upright = esp_diagram_add (
      diagram,
      (EspDiagramPart){ ESP_PART_NUMBERS,
                        { x - width / 2 - 0.06, PRODUCTS, 0.035, GRID_HEIGHT, ESP_CAPTION_ABOVE, 0.12 },
                        esp_diagram_format (diagram, "r_%u", slot + 1),
                        _ ("role"),
                        .values = role,
                        .rows = k,
                        .columns = 1,
                        .row_stride = 1,
                        .range = 1 });

  esp_diagram_connect (diagram, code, grid, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, upright, grid, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, grid, plus, ESP_FLOW_UP_FIRST);
}

void
esp_diagram_of_tensor (EspDiagram *diagram)
{
  const EspTrace *trace = diagram->trace;
  const guint n_children = esp_diagram_count_children (diagram, MAX_CHILDREN);
  const gsize k = esp_net_get_bank (trace->net, PRODUCT_BANK)->grid_rows;
  const EspSpan products = esp_trace_get_bank (trace, diagram->node, PRODUCT_BANK);
  const EspSpan labels = esp_trace_get_bank (trace, diagram->node, LABEL_BANK);
  const double middle = 0.56;
  const guint plus = esp_diagram_add_sign (diagram, middle, PLUS, "+");

  for (guint slot = 0; slot < n_children; slot++)
    add_product (diagram, slot, n_children, plus);

  const guint sum =
      esp_diagram_add (diagram, (EspDiagramPart){ ESP_PART_NUMBERS,
                                                  { middle, SUM, 0.32, GRID_HEIGHT, ESP_CAPTION_RIGHT, 0.26 },
                                                  "T",
                                                  _ ("all children"),
                                                  .values = products.values,
                                                  .rows = k,
                                                  .columns = MIN (products.width / k, MAX_COLUMNS),
                                                  .row_stride = 1,
                                                  .column_stride = k,
                                                  .range = 1,
                                                  .source = ESP_NUMBERS_OF_BANK,
                                                  .node = diagram->node,
                                                  .bank = PRODUCT_BANK });
  const guint join = esp_diagram_add_sign (diagram, middle, JOIN, "⊕");
  const guint label = esp_diagram_add_bank (diagram, (EspSpot){ 0.17, JOIN, 0.3, .side = ESP_CAPTION_BELOW },
                                            "x", _ ("label"), diagram->node, LABEL_BANK);
  const guint code = esp_diagram_add_bank (
      diagram, (EspSpot){ middle, CODE, 0.56, .side = ESP_CAPTION_LEFT, .caption_width = 0.25 }, "c",
      _ ("code"), diagram->node, trace->net->code_bank);

  esp_diagram_connect (diagram, plus, sum, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, sum, join, ESP_FLOW_STRAIGHT);
  esp_diagram_connect (diagram, label, join, ESP_FLOW_STRAIGHT);
  esp_diagram_connect_strongly (diagram, join, code, ESP_FLOW_STRAIGHT);
  esp_diagram_add_equation (
      diagram,
      esp_diagram_format (diagram, "<T> = %s",
                          esp_diagram_list_children (diagram, "<r_#> ⊗ <c_#>", " + ", n_children)),
      _ ("⊗ multiplies each entry with each entry"));
  esp_diagram_add_equation (diagram, "<c> = <x> ⊕ <T>",
                            esp_diagram_format (diagram, _ ("⊕ joins them: %zu + %zu = %zu numbers"),
                                                labels.width, products.width, labels.width + products.width));
}
