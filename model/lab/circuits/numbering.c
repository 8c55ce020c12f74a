/* Turns labels into whole numbers, with step neurons for real values. */
#include "lab/circuits/numbering.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/error.h"
#include "base/text.h"

#define MAX_DECIMALS 2
#define MAX_WRITTEN_NUMBER 1e6
#define MAX_NUMBER 1e15
#define MAX_STEPS 4096

/* The power of ten that makes every label a small positive whole number, or 0. */
static double
find_scale (const EspDataset *dataset)
{
  for (guint decimals = 0; dataset->n_values == 0 && decimals <= MAX_DECIMALS; decimals++)
    {
      const double scale = pow (10, decimals);
      gboolean fits = TRUE;
      double value;

      for (guint i = 0; fits && i < esp_names_count (dataset->symbols); i++)
        fits = esp_parse_number (esp_names_get (dataset->symbols, i), &value) && value > 0
               && value * scale < MAX_WRITTEN_NUMBER && round (value * scale) / scale == value;
      if (fits)
        return scale;
    }
  return 0;
}

static gboolean
has_fractions (const EspDataset *dataset)
{
  double value;

  for (guint i = 0; i < esp_names_count (dataset->symbols); i++)
    if (esp_parse_number (esp_names_get (dataset->symbols, i), &value) && value != floor (value))
      return TRUE;
  return FALSE;
}

/* Returns: the label's symbol. Sets its values, of which it has @n_values. */
static const char *
split_label (const EspNumbering *self, const EspTree *tree, guint node, double *number, const double **values,
             guint *n_values)
{
  const char *symbol = esp_tree_get_symbol (tree, node);

  *values = esp_tree_get_values (tree, node);
  *n_values = tree->nodes[node].n_values;
  if (self->rule != ESP_LABELS_INTERVALS || *n_values > 0 || !esp_parse_number (symbol, number))
    return symbol;
  *values = number;
  *n_values = 1;
  return "";
}

static int
compare_texts (gconstpointer a, gconstpointer b)
{
  return strcmp (*(const char *const *) a, *(const char *const *) b);
}

static int
compare_numbers (gconstpointer a, gconstpointer b)
{
  return (*(const double *) a > *(const double *) b) - (*(const double *) a < *(const double *) b);
}

/* Names the symbols. Returns: (transfer full): for each place of a value, the numbers that stand there. */
static GPtrArray *
collect_labels (EspNumbering *self, const EspDataset *dataset)
{
  GPtrArray *columns = g_ptr_array_new_with_free_func ((GDestroyNotify) g_array_unref);
  g_autoptr (GHashTable) seen = g_hash_table_new (g_str_hash, g_str_equal);
  g_autoptr (GPtrArray) symbols = g_ptr_array_new ();

  for (guint t = 0; t < dataset->n_trees; t++)
    for (guint node = 0, n_values; node < esp_dataset_get_tree (dataset, t).n_nodes; node++)
      {
        const EspTree tree = esp_dataset_get_tree (dataset, t);
        const double *values;
        double number;
        gpointer symbol = (gpointer) split_label (self, &tree, node, &number, &values, &n_values);

        if (g_hash_table_add (seen, symbol))
          g_ptr_array_add (symbols, symbol);
        while (columns->len < n_values)
          g_ptr_array_add (columns, g_array_new (FALSE, FALSE, sizeof (double)));
        for (guint v = 0; v < n_values; v++)
          g_array_append_val (g_ptr_array_index (columns, v), values[v]);
      }
  g_ptr_array_sort (symbols, compare_texts);
  for (guint i = 0; i < symbols->len; i++)
    esp_names_add (self->symbols, g_ptr_array_index (symbols, i));
  self->n_values = columns->len;
  return columns;
}

static void
add_step (EspCircuit *steps, guint input, double cut)
{
  esp_circuit_add (steps, ESP_UNIT_STEP, g_strdup_printf ("≥ %s", esp_numeral_rounded (cut, 3).text));
  esp_circuit_link (steps, input, 1);
  esp_circuit_link (steps, ESP_BIAS, -cut);
}

static void
cut_column (EspCircuit *steps, guint input, GArray *column, guint n_intervals)
{
  g_array_sort (column, compare_numbers);

  const double *values = &g_array_index (column, double, 0), low = values[0], high = values[column->len - 1];
  for (guint i = 1; i < n_intervals && low < high; i++)
    add_step (steps, input, low / n_intervals * (n_intervals - i) + high / n_intervals * i);
  for (guint i = 1; n_intervals == 0 && i < column->len && esp_circuit_count_neurons (steps) <= MAX_STEPS;
       i++)
    if (values[i - 1] < values[i])
      add_step (steps, input, MAX (values[i - 1] / 2 + values[i] / 2, nextafter (values[i - 1], INFINITY)));
}

/* A label's number counts through all combinations of a symbol with an interval for each value, as the digits
 * of a clock do. Returns: the largest such number. */
static double
build_steps (EspNumbering *self, const GPtrArray *columns, guint n_intervals, guint n_symbols)
{
  g_autofree guint *ends = g_new (guint, columns->len);
  double radix = 1;

  self->steps = esp_circuit_new (1, 0);
  esp_circuit_add (self->steps, ESP_UNIT_INPUT, g_strdup (_ ("symbol")));
  for (guint v = 0; v < columns->len; v++)
    esp_circuit_add (self->steps, ESP_UNIT_INPUT, g_strdup_printf (_ ("value %u"), v + 1));
  for (guint v = 0; v < columns->len; v++)
    {
      cut_column (self->steps, 1 + v, g_ptr_array_index (columns, v), n_intervals);
      ends[v] = self->steps->units->len;
    }

  esp_circuit_add (self->steps, ESP_UNIT_LINEAR, g_strdup ("a"));
  esp_circuit_link (self->steps, ESP_BIAS, 1);
  for (guint v = 0, first = self->steps->n_inputs; v < columns->len; first = ends[v++])
    {
      for (guint step = first; step < ends[v]; step++)
        esp_circuit_link (self->steps, step, radix);
      radix *= ends[v] - first + 1;
    }
  esp_circuit_link (self->steps, 0, radix);
  return radix * n_symbols;
}

EspNumbering *
esp_numbering_new (const EspDataset *dataset, EspLabelRule rule, guint n_intervals, GError **error)
{
  g_autoptr (EspNumbering) self = g_new0 (EspNumbering, 1);

  self->symbols = esp_names_new ();
  self->scale = find_scale (dataset);
  self->rule = rule != ESP_LABELS_AUTO                            ? rule
               : self->scale > 0                                  ? ESP_LABELS_NUMBERS
               : dataset->n_values > 0 || has_fractions (dataset) ? ESP_LABELS_INTERVALS
                                                                  : ESP_LABELS_SYMBOLS;
  if (self->rule == ESP_LABELS_NUMBERS && self->scale == 0)
    {
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("only positive numbers of up to six digits, two of them decimals, can be used as they "
                   "are; treat these labels as symbols, or use intervals"));
      return NULL;
    }

  g_autoptr (GPtrArray) columns = collect_labels (self, dataset);
  double largest = esp_names_count (self->symbols);
  if (self->rule == ESP_LABELS_NUMBERS)
    {
      largest = 1;
      for (guint i = 0; i < esp_names_count (self->symbols); i++)
        largest =
            MAX (largest, round (self->scale * g_ascii_strtod (esp_names_get (self->symbols, i), NULL)));
    }
  else if (columns->len > 0)
    largest = build_steps (self, columns, n_intervals, esp_names_count (self->symbols));

  if (largest >= MAX_NUMBER || (self->steps != NULL && esp_circuit_count_neurons (self->steps) > MAX_STEPS))
    {
      esp_fail (error, ESP_ERROR_LIMIT,
                _ ("telling these values apart takes more than %u step neurons or 15 digits a label, which "
                   "are the limits"),
                MAX_STEPS);
      return NULL;
    }
  self->n_digits = (guint) strlen (esp_numeral_exact (largest).text);
  return g_steal_pointer (&self);
}

void
esp_numbering_free (EspNumbering *self)
{
  esp_names_free (self->symbols);
  g_clear_pointer (&self->steps, esp_circuit_free);
  g_free (self);
}

double *
esp_numbering_apply (const EspNumbering *self, const EspTree *tree)
{
  double *numbers = g_new (double, tree->n_nodes);
  g_autofree double *activity = self->steps != NULL ? g_new (double, self->steps->units->len) : NULL;

  for (guint node = 0, n_values; node < tree->n_nodes; node++)
    {
      const double *values;
      double number;
      const char *symbol = split_label (self, tree, node, &number, &values, &n_values);
      const guint found = esp_names_find (self->symbols, symbol);
      const guint place = found != ESP_NONE ? found : esp_names_count (self->symbols);

      numbers[node] =
          self->rule == ESP_LABELS_NUMBERS ? round (self->scale * g_ascii_strtod (symbol, NULL)) : place + 1;
      if (activity == NULL)
        continue;
      activity[0] = place;
      for (guint v = 0; v < self->n_values; v++)
        activity[1 + v] = v < n_values ? values[v] : 0;
      esp_circuit_run (self->steps, activity);
      numbers[node] = activity[esp_circuit_first_output (self->steps)];
    }
  return numbers;
}

/* 0.5 and 0.50 are the same label wherever they count as numbers. */
static gboolean
have_same_label (const EspNumbering *self, const EspTree *tree, guint first, guint second)
{
  const double *values[2];
  double numbers[2];
  guint counts[2];
  const char *symbol = split_label (self, tree, first, &numbers[0], &values[0], &counts[0]);
  gboolean same = g_str_equal (symbol, split_label (self, tree, second, &numbers[1], &values[1], &counts[1]))
                  && counts[0] == counts[1];

  for (guint v = 0; same && v < counts[0]; v++)
    same = values[0][v] == values[1][v];
  return same;
}

gboolean *
esp_numbering_find_clashes (const EspNumbering *self, const EspTree *tree, const double *numbers)
{
  gboolean *clashes = g_new0 (gboolean, tree->n_nodes);

  for (guint node = 0; self->steps != NULL && node < tree->n_nodes; node++)
    for (guint other = 0; other < tree->n_nodes && !clashes[node]; other++)
      clashes[node] = numbers[node] == numbers[other] && !have_same_label (self, tree, node, other);
  return clashes;
}

/* The one linear neuron that adds them up could be folded into the next layer's weights. */
guint
esp_numbering_count_steps (const EspNumbering *self)
{
  return self->steps != NULL ? esp_circuit_count_neurons (self->steps) - 1 : 0;
}

double *
esp_number_labels_as_met (const EspTree *tree, EspNames *names)
{
  double *numbers = g_new (double, tree->n_nodes);

  for (guint node = 0; node < tree->n_nodes; node++)
    {
      g_autofree char *label = esp_label_to_text (tree, node);

      numbers[node] = esp_names_add (names, label) + 1;
    }
  return numbers;
}

double
esp_numbering_get_value (const EspNumbering *self, const EspTree *tree, guint node)
{
  const double *values;
  double number;
  guint n_values;

  split_label (self, tree, node, &number, &values, &n_values);
  return n_values > 0 ? values[0] : NAN;
}

char *
esp_label_to_text (const EspTree *tree, guint node)
{
  GString *text = g_string_new (esp_tree_get_symbol (tree, node));
  const guint n_values = tree->nodes[node].n_values;

  for (guint v = 0; v < n_values; v++)
    g_string_append_printf (text, "%s%s%s", v == 0 ? "{" : ", ",
                            esp_numeral_exact (esp_tree_get_values (tree, node)[v]).text,
                            v + 1 == n_values ? "}" : "");
  return g_string_free (text, FALSE);
}
