/* Lists the numbers behind a node, a neuron or a weight. */
#include "scene/network/account.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "scene/network/decoding-figures.h"
#include "scene/tree/words.h"

/* Beside these come the rest, and the sum. */
#define MAX_ADDENDS (ESP_ACCOUNT_LINES - 2)

#define MAX_CLASSES 10
#define MAX_ENTRIES_AFTER_ANSWER 8

/* Takes both texts. */
static void
add_line (EspAccount *self, char *numbers, char *source)
{
  self->lines[self->n_lines].numbers = numbers;
  self->lines[self->n_lines++].source = source;
}

static char *
write_signed (double value)
{
  return g_strdup_printf ("%s %s", value < 0 ? "−" : "+", esp_numeral_fixed (fabs (value), 2).text);
}

static int
by_falling_size (gconstpointer a, gconstpointer b)
{
  const float first = *(const float *) a, second = *(const float *) b;

  return (first < second) - (first > second);
}

/* The least size of the MAX_ADDENDS largest addends. */
static float
find_cutoff (const GArray *addends)
{
  g_autoptr (GArray) sizes = g_array_new (FALSE, FALSE, sizeof (float));

  for (guint i = 0; i < addends->len; i++)
    g_array_append_vals (sizes,
                         &(float){ fabsf (g_array_index (addends, EspAddend, i).weight
                                          * g_array_index (addends, EspAddend, i).input) },
                         1);
  g_array_sort (sizes, by_falling_size);
  return sizes->len > MAX_ADDENDS ? g_array_index (sizes, float, MAX_ADDENDS - 1) : 0;
}

/* Returns: the sum. */
static double
list_addends (EspAccount *self, const EspTrace *trace, const GArray *addends)
{
  const float cutoff = find_cutoff (addends);
  double sum = 0, rest = 0;

  for (guint i = 0; i < addends->len; i++)
    {
      const EspAddend *addend = &g_array_index (addends, EspAddend, i);
      const float product = addend->weight * addend->input;

      sum += product;
      if (fabsf (product) < cutoff || self->n_lines == MAX_ADDENDS)
        {
          rest += product;
          continue;
        }

      g_autofree char *weight = write_signed (addend->weight);
      add_line (self,
                g_strdup_printf ("%s × %s%s", weight, addend->input <= -0.005f ? "" : "\u2007",
                                 esp_numeral_fixed (addend->input, 2).text),
                esp_words_for_addend (trace, addend));
    }

  const guint n_left = addends->len - self->n_lines;
  if (n_left > 0)
    add_line (self, write_signed (rest),
              g_strdup_printf (ngettext ("%u smaller term", "%u smaller terms", n_left), n_left));
  add_line (self, g_strdup_printf ("= %s", esp_numeral_fixed (sum, 2).text), g_strdup (_ ("the sum")));
  return sum;
}

static void
account_for_neuron (EspAccount *self, const EspTrace *trace, EspRef ref)
{
  const char *const functions[] = { "tanh", _ ("logistic"), "ReLU", NULL };
  const gboolean is_class = ref.bank == trace->net->answer_bank && trace->net->schema.target->has_classes;
  const char *function =
      is_class ? "softmax" : functions[esp_net_get_bank (trace->net, ref.bank)->activation];
  g_autoptr (GArray) addends = esp_trace_explain (trace, ref.node, ref.bank, ref.unit);
  const EspNumeral sum = esp_numeral_fixed (list_addends (self, trace, addends), 2),
                   output =
                       esp_numeral_fixed (esp_trace_get_bank (trace, ref.node, ref.bank).values[ref.unit], 2);

  self->title = esp_words_for_neuron (trace, ref.node, ref.bank, ref.unit);
  self->result = function != NULL ? g_strdup_printf ("%s(%s) = %s", function, sum.text, output.text)
                                  : g_strdup (output.text);
  self->note = g_strdup (
      is_class ? _ (
          "Each line is a weight times an input. Softmax turns the sums of all classes into probabilities.")
               : _ ("Each line is a weight times an input."));
}

static void
list_code (EspAccount *self, EspSpan code)
{
  const gsize most = self->result != NULL ? MAX_ENTRIES_AFTER_ANSWER : MAX_ADDENDS;

  for (gsize i = 0; i < MIN (code.width, most); i++)
    add_line (self, g_strdup (esp_numeral_fixed (code.values != NULL ? code.values[i] : 0, 3).text),
              g_strdup_printf (_ ("entry %zu of its code"), i + 1));
  if (code.width > most)
    add_line (self, g_strdup ("…"), g_strdup_printf (_ ("%zu in all"), code.width));
}

/* The likeliest classes first. */
static void
list_probabilities (EspAccount *self, const EspTrace *trace, guint node)
{
  const EspSpan outputs = esp_trace_get_bank (trace, node, trace->net->answer_bank);
  const EspNames *classes = trace->net->schema.classes;
  g_autofree float *left = g_memdup2 (outputs.values, outputs.width * sizeof (float));

  for (gsize rank = 0; rank < MIN (MIN (outputs.width, esp_names_count (classes)), MAX_CLASSES); rank++)
    {
      const guint best = (guint) esp_argmax (left, outputs.width);
      g_autofree char *whole = esp_words_for_class (trace, best), *name = esp_shorten (whole, 30);

      add_line (self, g_strconcat (esp_numeral_fixed (100 * left[best], 1).text, "%", NULL),
                g_strdup_printf (_ ("class “%s”"), name));
      left[best] = -1;
    }
}

static void
account_for_node (EspAccount *self, const EspTree *tree, const EspTrace *trace, guint node)
{
  const EspNode *described = &tree->nodes[node];
  const char *target = esp_tree_get_target (tree, node);
  g_autofree char *wanted = target == NULL  ? NULL
                            : trace != NULL ? esp_words_for_target (trace, target, 80)
                                            : esp_shorten (target, 80);
  g_autoptr (GString) facts = g_string_new (NULL);

  self->title = esp_words_for_phrase (tree, node);
  g_string_printf (facts, ngettext ("%u node, height %u", "%u nodes, height %u", described->size),
                   described->size, described->height);
  if (wanted != NULL)
    g_string_append_printf (g_string_append_c (facts, '\n'), _ ("Target: %s"), wanted);
  self->lead = g_strdup (facts->str);
  if (trace == NULL)
    return;
  if (!trace->net->schema.target->has_trees && esp_trace_answers_at (trace, node))
    {
      g_autofree char *answer = esp_words_for_answer_at (trace, node);

      self->result = g_strdup_printf (_ ("Answer: %s"), answer);
    }
  if (self->result != NULL && trace->net->schema.target->has_classes)
    list_probabilities (self, trace, node);
  list_code (self, esp_trace_get_bank (trace, node, trace->net->code_bank));
  self->note = g_strdup (_ ("Click a neuron in the network to see its formula."));
}

/* The first line of @text is the title. */
static void
take_words (EspAccount *self, char *text)
{
  char *end = strchr (text, '\n');

  self->title = text;
  if (end == NULL)
    return;
  self->lead = g_strdup (end + 1);
  *end = '\0';
}

EspAccount
esp_account_for (const EspSubject *subject, EspRef ref)
{
  const EspTrace *trace = subject->trace;
  const EspTree tree = trace != NULL ? trace->tree : esp_dataset_get_tree (subject->tree, 0);
  const gboolean known = trace != NULL && esp_trace_has_ref (trace, ref);
  EspAccount self = { 0 };
  char *words = NULL;

  if (known && ref.kind == ESP_REF_NEURON)
    account_for_neuron (&self, trace, ref);
  else if (known ? ref.kind != ESP_REF_NODE : trace != NULL && ref.kind == ESP_REF_WEIGHT)
    words = esp_words_for_ref (trace, ref);
  else if (ref.kind == ESP_REF_DECODED && subject->decoding != NULL)
    words = esp_words_for_decoded (subject, ref);
  if (words != NULL)
    take_words (&self, words);
  if (known && ref.kind == ESP_REF_NIL)
    list_code (&self, esp_trace_get_nil_code (trace));
  if (self.title == NULL)
    account_for_node (&self, &tree, trace,
                      ref.kind == ESP_REF_NODE && ref.node < tree.n_nodes ? ref.node : esp_tree_root (&tree));
  return self;
}

void
esp_account_clear (EspAccount *self)
{
  for (guint i = 0; i < self->n_lines; i++)
    {
      g_free (self->lines[i].numbers);
      g_free (self->lines[i].source);
    }
  g_free (self->title);
  g_free (self->result);
  g_free (self->lead);
  g_free (self->note);
}
