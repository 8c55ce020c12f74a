/* Joins those files of parts/ that a network needs, and appends its description and its weights. Each part is
 * a module of its own, so that linters can check it. Its imports are left out when it is joined. */
#include "numpy/module.h"

#include <glib/gi18n.h>
#include <jansson.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "compare/selection.h"
#include "net/decoding.h"
#include "net/family.h"
#include "net/target.h"
#include "notation/term.h"
#include "numpy/numpy-parts.h"
#include "project/project-parts.h"
#include "train/predict.h"
#include "tree/builder.h"

#define LINE_BYTES 96

/* A line of base64 stands for this many floats. */
#define FLOATS_PER_LINE 18

/* The first part keeps its opening comment and its imports, which serve the whole file. */
static void
append_parts (GString *out, const char *names)
{
  g_auto (GStrv) parts = g_strsplit (names, " ", -1);

  for (char **part = parts; *part != NULL; part++)
    {
      g_autofree char *path = g_strdup_printf ("/numpy/parts/%s.py", *part);
      g_autoptr (GBytes) bytes = g_resource_lookup_data (esp_numpy_parts_get_resource (), path, 0, NULL);
      const char *text = g_bytes_get_data (bytes, NULL);

      if (part > parts)
        {
          text = strchr (g_strrstr (text, "\nfrom ") + 1, '\n');
          text += strspn (text, "\n");
          g_string_append (out, "\n\n");
        }
      g_string_append (out, text);
    }
}

/* A string in JSON is also a string in Python. */
static void
append_text (GString *out, const char *text)
{
  g_autoptr (json_t) string = esp_manifest_from_text (text);
  char *quoted = json_dumps (string, JSON_ENCODE_ANY);

  g_string_append (out, quoted);
  free (quoted);
}

/* Goes before each item of a list, and breaks long lines. */
static void
begin_item (GString *out)
{
  gsize column = 0;

  while (out->str[out->len - 1 - column] != '\n')
    column++;
  if (strchr ("[{", out->str[out->len - 1]) == NULL)
    g_string_append (out, column > LINE_BYTES ? ",\n            " : ", ");
}

static void
append_names (GString *out, const EspNames *names)
{
  g_string_append_c (out, '[');
  for (guint i = 0; i < esp_names_count (names); i++)
    {
      begin_item (out);
      append_text (out, esp_names_get (names, i));
    }
  g_string_append_c (out, ']');
}

static const char *
spell_truth (gboolean truth)
{
  return truth ? "True" : "False";
}

static void
append_alphabet (GString *out, const EspAlphabet *alphabet)
{
  g_string_append_printf (out, "        \"fan_out\": %u,\n        \"scalings\": [", alphabet->fan_out);
  for (guint v = 0; v < alphabet->n_values; v++)
    {
      begin_item (out);
      g_string_append_printf (out, "(%s, %s)", esp_numeral_exact (alphabet->scalings[v].mean).text,
                              esp_numeral_exact (alphabet->scalings[v].scale).text);
    }
  g_string_append (out, "],\n        \"symbols\": ");
  append_names (out, alphabet->symbols);
  g_string_append (out, ",\n");
}

/* Returns: (transfer full): how a term writes @symbol, at a leaf or at an inner node. */
static char *
spell_symbol (const char *symbol, gboolean has_child)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  if (has_child)
    esp_builder_push (builder, esp_builder_label (builder, "x"), 0, NULL);
  esp_builder_push (builder, esp_builder_label (builder, symbol), has_child, NULL);
  esp_builder_end_tree (builder, NULL, NULL);

  const EspTree tree = esp_dataset_get_tree (esp_builder_peek (builder), 0);
  g_autofree char *term = esp_term_to_string (&tree);
  return g_strndup (term, strlen (term) - (has_child ? strlen ("(x)") : 0));
}

static void
append_quoted_symbols (GString *out, const EspAlphabet *alphabet)
{
  g_string_append (out, "        \"quoted\": {");
  for (guint row = 0; row < alphabet->n_rows; row++)
    {
      const char *symbol = esp_alphabet_get_symbol (alphabet, row);
      g_autofree char *leaf = spell_symbol (symbol, FALSE), *inner = spell_symbol (symbol, TRUE);

      if (g_str_equal (leaf, symbol) && g_str_equal (inner, symbol))
        continue;
      begin_item (out);
      append_text (out, symbol);
      append_text (g_string_append (out, ": ("), leaf);
      append_text (g_string_append (out, ", "), inner);
      g_string_append_c (out, ')');
    }
  g_string_append (out, "},\n");
}

static void
append_decoder (GString *out, const EspProblem *problem)
{
  const EspNet *net = problem->net;
  const EspDecoder *decoder = esp_net_get_decoder (net);
  const EspBudget budget = esp_decoder_get_budget (decoder);
  const gboolean is_own = net->output == NULL;

  g_string_append_printf (
      out,
      "    \"output\": {\n        \"layers\": \"%s\",\n        \"threshold\": %s,\n"
      "        \"stops_by_distance\": %s,\n        \"raises_labels\": %s,\n"
      "        \"max_nodes\": %u,\n        \"max_height\": %u,\n        \"value_counts\": {",
      is_own ? "g" : "output", esp_numeral_float (decoder->threshold).text,
      spell_truth (is_own && esp_settings_is (problem->settings, "stop", "distance")),
      spell_truth (is_own && net->schema.reshapes[1] == ESP_RESHAPE_LOWER), budget.nodes, budget.height);
  for (guint row = 0; row < decoder->alphabet->n_rows; row++)
    if (decoder->alphabet->value_counts[row] > 0)
      {
        begin_item (out);
        g_string_append_printf (out, "%u: %u", row, decoder->alphabet->value_counts[row]);
      }
  g_string_append (out, "},\n");
  append_quoted_symbols (out, decoder->alphabet);
  append_alphabet (out, decoder->alphabet);
  g_string_append (out, "    },\n");
}

static void
append_target (GString *out, const EspSchema *schema)
{
  g_string_append (out, "        {");
  if (schema->column_name != NULL)
    {
      append_text (g_string_append (out, "\"name\": "), schema->column_name);
      g_string_append (out, ", ");
    }
  g_string_append_printf (out, "\"first\": %u, ", schema->first_output);
  if (schema->target->has_classes)
    append_names (g_string_append (out, "\"classes\": "), schema->classes);
  else
    g_string_append_printf (out, "\"mean\": %s, \"scale\": %s", esp_numeral_exact (schema->scaling.mean).text,
                            esp_numeral_exact (schema->scaling.scale).text);
  g_string_append (out, "},\n");
}

static void
append_targets (GString *out, const EspProblem *problem)
{
  g_string_append (out, "    \"targets\": [\n");
  for (guint target = 0; target < esp_schema_count_targets (&problem->net->schema); target++)
    append_target (out, esp_schema_get_target (&problem->net->schema, target));
  g_string_append (out, "    ],\n");
}

static void
append_reshapes (GString *out, const EspSchema *schema)
{
  g_string_append (out, "    \"reshapes\": [");
  for (gsize i = 0; i < G_N_ELEMENTS (schema->reshapes); i++)
    if (schema->reshapes[i] != ESP_RESHAPE_NONE
        && !(schema->reshapes[i] == ESP_RESHAPE_CHAIN && schema->knows_only_chains))
      {
        begin_item (out);
        append_text (out, esp_project_reshape_names[schema->reshapes[i]]);
      }
  g_string_append (out, "],\n");
}

static void
append_description (GString *out, const EspProblem *problem)
{
  const EspNet *net = problem->net;
  const EspSettings *settings = problem->settings;
  const char *activation = esp_settings_get (settings, "activation");

  g_string_append_printf (
      out,
      "\n\nDESCRIPTION = {\n    \"model\": \"%s\",\n    \"dim\": %zu,\n    \"activation\": \"%s\",\n"
      "    \"head_activation\": \"%s\",\n    \"sums_children\": %s,\n    \"reads_mean\": %s,\n"
      "    \"decodes\": %s,\n    \"lower_case\": %s,\n",
      net->family->name, net->dim, activation != NULL ? activation : "tanh",
      esp_settings_get (settings, "head-activation"),
      spell_truth (esp_settings_is (settings, "children", "sum")),
      spell_truth (esp_settings_is (settings, "readout", "mean")), spell_truth (net->family->decodes),
      spell_truth (net->schema.input.reading == ESP_LABELS_IN_LOWER_CASE));
  if (net->schema.atom_depth > 0)
    g_string_append_printf (out, "    \"atom_depth\": %u,\n    \"atom_weight\": %s,\n",
                            net->schema.atom_depth, esp_numeral_float (ESP_ATOM_WEIGHT).text);
  else
    append_reshapes (out, &net->schema);
  (esp_target_is_direct (net->schema.target) ? append_targets : append_decoder) (out, problem);
  append_alphabet (g_string_append (out, "    \"input\": {\n"), &net->schema.input);
  g_string_append (out, "    },\n}\n");
}

static void
append_tensor (GString *out, const EspTensor *tensor, const float *values)
{
  const gsize count = tensor->rows * tensor->columns;

  g_string_append_printf (out, "    \"%s\": (%zu, %zu, \"\"\"\n", tensor->name, tensor->rows,
                          tensor->columns);
  for (gsize first = 0; first < count; first += FLOATS_PER_LINE)
    {
      const gsize length = MIN (count - first, FLOATS_PER_LINE);
      guint32 words[FLOATS_PER_LINE];

      memcpy (words, values + first, length * sizeof (float));
      for (gsize i = 0; i < length; i++)
        words[i] = GUINT32_TO_LE (words[i]);

      g_autofree char *line = g_base64_encode ((const guchar *) words, length * sizeof (float));
      g_string_append_printf (out, "        %s\n", line);
    }
  g_string_append (out, "    \"\"\"),\n");
}

gboolean
esp_numpy_write (GString *out, const EspSnapshot *run, GError **error)
{
  const EspNet *net = run->problem->net;
  const EspTarget *target = net->schema.target;

  if (!target->has_head && !esp_predict_check_decoder (run->problem, error))
    return FALSE;

  g_autofree char *decoder = target->has_head ? g_strdup ("split_neural decoding")
                                              : g_strconcat (net->family->python_decoder, " decoding", NULL);
  g_autofree char *names =
      g_strjoin (" ", "base", net->family->python_encoder, net->schema.atom_depth > 0 ? "molecule" : "shapes",
                 esp_target_is_direct (target) ? "answers" : decoder, "program", NULL);

  append_parts (out, names);
  append_description (out, run->problem);
  g_string_append (out,
                   "\n# Each tensor has its rows, its columns, and its entries as little-endian float32 in "
                   "base64.\nTENSORS = {\n");
  for (guint i = 0; i < net->tensors->len; i++)
    {
      const EspTensor *tensor = esp_net_get_tensor (net, i);

      if (tensor->rows * tensor->columns > 0)
        append_tensor (out, tensor, esp_snapshot_get_final_weights (run)->values + tensor->offset);
    }
  g_string_append (out, "}\n\nload(DESCRIPTION, TENSORS)\n\nif __name__ == \"__main__\":\n    main()\n");
  return TRUE;
}
