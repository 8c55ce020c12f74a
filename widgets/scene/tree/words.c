/* Writes the labels, hover texts and captions of the pictures. */
#include "scene/tree/words.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "inspect/probe-weights.h"
#include "notation/term.h"

#define LABEL_CHARACTERS 24
#define NAME_CHARACTERS 36
#define NODE_CHARACTERS 24
#define SHOWN_VALUES 3
#define SUBTREE_BYTES 60

char *
esp_words_for_label (const EspTree *tree, guint node)
{
  g_autofree char *symbol = esp_shorten (esp_tree_get_symbol (tree, node), LABEL_CHARACTERS);
  const guint n_values = tree->nodes[node].n_values;

  if (n_values == 0)
    return g_steal_pointer (&symbol);

  GString *text = g_string_new (symbol);
  for (guint v = 0; v < MIN (n_values, SHOWN_VALUES); v++)
    g_string_append_printf (text, "%s%s",
                            v > 0           ? ", "
                            : text->len > 0 ? " "
                                            : "",
                            esp_numeral_rounded (esp_tree_get_values (tree, node)[v], 3).text);
  if (n_values > SHOWN_VALUES)
    g_string_append (text, "…");
  return g_string_free (text, FALSE);
}

char *
esp_words_for_subtree (const EspTree *tree, guint node)
{
  g_autoptr (GString) term = g_string_new (NULL);

  esp_term_write (term, tree, node, SUBTREE_BYTES);
  return esp_shorten (term->str, SUBTREE_BYTES);
}

char *
esp_words_for_name (const EspTree *tree, guint node)
{
  const char *word = esp_tree_get_position (tree, node) > 0 ? esp_tree_get_text (tree, node) : NULL;

  return esp_shorten (word != NULL ? word : esp_tree_get_symbol (tree, node), NAME_CHARACTERS);
}

gboolean
esp_tree_is_parse (const EspTree *tree)
{
  guint n_words = 0;

  for (guint i = 0; i + 1 < tree->n_nodes; i++)
    if (tree->nodes[i].size == 1)
      {
        if (tree->nodes[tree->nodes[i].parent].size != 2)
          return FALSE;
        n_words++;
      }
  return n_words > 0 && g_strcmp0 (tree->dataset->notation, "brackets") == 0;
}

gboolean
esp_tree_is_phylogeny (const EspTree *tree)
{
  static const char *const notations[] = { "newick", "nexus", "phyloxml", NULL };

  return tree->dataset->notation != NULL && g_strv_contains (notations, tree->dataset->notation);
}

static int
by_position (gconstpointer a, gconstpointer b, gpointer tree)
{
  const guint first = esp_tree_get_position (tree, *(const guint *) a),
              second = esp_tree_get_position (tree, *(const guint *) b);

  return (first > second) - (first < second);
}

/* Returns: (transfer full): the nodes below @node that are words, in their order. Of a long phrase, only
 * @enough at each end are listed, and one more between them. */
static GArray *
list_words (const EspTree *tree, guint node, guint enough)
{
  GArray *words = g_array_new (FALSE, FALSE, sizeof (guint));
  const gboolean is_in_tree_order = esp_tree_get_position (tree, node) == 0;
  guint i = node + 1 - tree->nodes[node].size, last_start = node + 1;

  for (guint n_words = 0; is_in_tree_order && last_start > i && n_words < enough;)
    n_words += tree->nodes[--last_start].size == 1;
  for (; i <= node; i++)
    {
      if (is_in_tree_order && words->len > enough)
        i = MAX (i, last_start);
      if (tree->nodes[i].size == 1 || esp_tree_get_position (tree, i) > 0)
        g_array_append_val (words, i);
    }
  if (!is_in_tree_order)
    g_array_sort_with_data (words, by_position, (gpointer) tree);
  return words;
}

char *
esp_words_for_leaves (const EspTree *tree, guint node, guint max_chars)
{
  g_autoptr (GArray) words = list_words (tree, node, MIN (max_chars, tree->n_nodes) + 1);
  g_autoptr (GString) start = g_string_new (NULL), end = g_string_new (NULL);
  const char *gap = esp_tree_is_phylogeny (tree) ? ", " : " ";
  guint first = 0, n_chars = 0;

  /* Words are taken from the two ends in turn. */
  guint last = words->len;
  for (guint n_taken = 0; first < last; n_taken++)
    {
      const gboolean at_start = n_taken % 2 == 0;
      g_autofree char *word =
          esp_words_for_name (tree, g_array_index (words, guint, at_start ? first : last - 1));

      n_chars += (guint) g_utf8_strlen (word, -1) + 1;
      if (n_taken >= 2 && n_chars > max_chars)
        break;
      if (at_start)
        g_string_append_printf (start, "%s%s", first++ > 0 ? gap : "", word);
      else
        {
          g_string_prepend (g_string_prepend (end, word), gap);
          last--;
        }
    }
  return g_strconcat (start->str, first < last ? gap : "", first < last ? "…" : "", end->str, NULL);
}

char *
esp_words_fit_leaves (const EspTree *tree, guint node, double size, double width)
{
  for (guint length = (guint) (2.4 * width / size);; length -= 1 + length / 8)
    {
      g_autofree char *words = esp_words_for_leaves (tree, node, length);

      if (length < 4 || esp_type_measure (words, size, ESP_FACE_PLAIN) <= width)
        return esp_type_shorten (words, size, ESP_FACE_PLAIN, width);
    }
}

char *
esp_words_for_phrase (const EspTree *tree, guint node)
{
  gboolean only_words = tree->nodes[node].size > 1;

  for (guint i = node + 1 - tree->nodes[node].size; i <= node && only_words; i++)
    only_words =
        tree->nodes[i].n_values == 0 && (tree->nodes[i].size == 1 || *esp_tree_get_symbol (tree, i) == 0);
  if (only_words || esp_tree_get_position (tree, node) > 0 || esp_tree_is_parse (tree))
    return esp_words_for_leaves (tree, node, SUBTREE_BYTES);
  return tree->nodes[node].size == 1 ? esp_words_for_label (tree, node) : esp_words_for_subtree (tree, node);
}

char *
esp_words_for_node (const EspTree *tree, guint node)
{
  g_autofree char *label = esp_words_for_label (tree, node);
  g_autofree char *phrase = *label == 0 ? esp_words_for_leaves (tree, node, NODE_CHARACTERS) : NULL;

  return g_strdup_printf (_ ("“%s”"), phrase != NULL ? phrase : label);
}

char *
esp_words_for_class (const EspTrace *trace, guint index)
{
  return esp_wording_rename (trace->class_names, esp_names_get (trace->net->schema.classes, index), index);
}

char *
esp_words_for_target (const EspTrace *trace, const char *target, guint max_chars)
{
  const EspSchema *schema = &trace->net->schema;
  double number;

  if (schema->target->has_scale && esp_parse_number (target, &number))
    return g_strdup (esp_numeral_rounded (number, 4).text);

  g_autofree char *name = schema->target->has_classes
                              ? esp_wording_rename_class (trace->class_names, schema->classes, target)
                              : g_strdup (target);
  return esp_shorten (name, max_chars);
}

char *
esp_words_for_answer (const EspTrace *trace, EspAnswer answer)
{
  const EspSchema *schema = &trace->net->schema;

  if (!schema->target->has_classes || trace->class_names == NULL)
    return schema->target->word (schema, answer);

  g_autofree char *name = esp_words_for_class (trace, answer.best_class);
  g_autofree char *shortened = esp_shorten (name, NAME_CHARACTERS);
  return g_strdup_printf ("%s (%s%%)", shortened, esp_numeral_fixed (100 * answer.probability, 0).text);
}

char *
esp_words_for_answer_at (const EspTrace *trace, guint node)
{
  return esp_words_for_answer (trace, esp_trace_get_answer (trace, node));
}

char *
esp_words_for_final_answer (const EspTrace *trace)
{
  return esp_words_for_answer_at (trace, esp_tree_root (&trace->tree));
}

EspVerdict
esp_judge_answer (const EspTrace *trace, guint node)
{
  const guint target = trace->tree.nodes[node].target;

  if (!trace->net->schema.target->has_classes || target == ESP_NONE)
    return ESP_VERDICT_NONE;
  return trace->example->targets[target] == (float) esp_trace_get_answer (trace, node).best_class
             ? ESP_VERDICT_RIGHT
             : ESP_VERDICT_WRONG;
}

char *
esp_words_for_neuron (const EspTrace *trace, guint node, guint bank, gsize unit)
{
  const EspNet *net = trace->net;
  const EspBank *described = esp_net_get_bank (net, bank);
  g_autofree char *where = described->in_head ? g_strdup ("h") : esp_words_for_node (&trace->tree, node);

  if (bank == net->answer_bank && net->schema.target->has_classes)
    {
      g_autofree char *name = esp_words_for_class (trace, (guint) unit);

      return g_strdup_printf (_ ("h: probability of “%s”"), name);
    }
  return g_strdup_printf (_ ("%s: %s, neuron %zu"), where, described->name, unit + 1);
}

char *
esp_words_for_addend (const EspTrace *trace, const EspAddend *addend)
{
  if (addend->what != NULL)
    return g_strdup (addend->what);
  switch (addend->origin)
    {
    case ESP_FROM_NOTHING:
      return g_strdup (_ ("bias"));
    case ESP_FROM_SYMBOL:
      return g_strdup_printf (_ ("symbol “%s”"),
                              esp_alphabet_get_symbol (&trace->net->schema.input, (guint) addend->unit));
    case ESP_FROM_VALUES:
      return g_strdup_printf (_ ("value %zu"), addend->unit + 1);
    case ESP_FROM_CHILD:
      return g_strdup_printf (_ ("child %u, neuron %zu"), addend->index + 1, addend->unit + 1);
    default:
      return g_strdup_printf (_ ("%s, neuron %zu"), esp_net_get_bank (trace->net, addend->index)->name,
                              addend->unit + 1);
    }
}

char *
esp_words_for_weight (const EspNet *net, gsize parameter)
{
  const EspTensor *tensor = esp_net_get_tensor (net, 0);

  while (parameter >= tensor->offset + tensor->rows * tensor->columns)
    tensor++;
  return g_strdup_printf (_ ("%s, row %zu, column %zu"), tensor->name,
                          (parameter - tensor->offset) / tensor->columns + 1,
                          (parameter - tensor->offset) % tensor->columns + 1);
}

char *
esp_words_for_synapse (const EspTrace *trace, gsize parameter)
{
  const EspNet *net = trace->net;
  EspSynapse synapse;

  if (!esp_net_find_synapse (net, parameter, &synapse))
    return esp_words_for_weight (net, parameter);

  const EspBank *bank = esp_net_get_bank (net, synapse.bank);
  const gboolean from_child = synapse.wire->origin == ESP_FROM_CHILD;
  const EspAddend addend = { .origin = synapse.wire->origin,
                             .index = from_child ? (guint) (synapse.input / net->dim) : synapse.wire->bank,
                             .unit = from_child ? synapse.input % net->dim : synapse.input };
  g_autofree char *from = esp_words_for_addend (trace, &addend);
  return g_strdup_printf (_ ("%s → %s, neuron %zu"), from, bank->name, synapse.unit + 1);
}

gboolean
esp_trace_has_ref (const EspTrace *trace, EspRef ref)
{
  const EspAlphabet *alphabet = &trace->net->schema.input;

  if (!esp_ref_is_at_node (ref, ref.node) || ref.node >= trace->tree.n_nodes)
    return FALSE;
  if (ref.kind == ESP_REF_INPUT)
    return ref.unit < (ref.bank == 0 ? alphabet->n_rows : alphabet->n_values);
  if (ref.kind == ESP_REF_NODE || ref.kind == ESP_REF_NIL)
    return TRUE;
  return ref.bank < trace->net->banks->len
         && (!esp_net_get_bank (trace->net, ref.bank)->in_head || esp_trace_answers_at (trace, ref.node))
         && ref.unit < esp_trace_get_bank (trace, ref.node, ref.bank).width
         && ref.parameter < trace->net->n_weights;
}

char *
esp_words_for_answered (const EspTrace *trace, const EspTree *tree, guint node, const char *answer)
{
  g_autofree char *subtree = esp_words_for_phrase (tree, node);
  const char *target = esp_tree_get_target (tree, node);
  GString *text = g_string_new (subtree);

  if (answer != NULL)
    g_string_append_printf (g_string_append_c (text, '\n'), _ ("Answer: %s"), answer);
  if (target != NULL)
    {
      g_autofree char *shortened = esp_words_for_target (trace, target, SUBTREE_BYTES);

      g_string_append_printf (g_string_append_c (text, '\n'), _ ("Target: %s"), shortened);
    }
  return g_string_free (text, FALSE);
}

gboolean
esp_trace_is_unknown (const EspTrace *trace, guint node)
{
  return esp_trace_get_symbol (trace, node) + 1 == trace->net->schema.input.n_rows;
}

static char *
describe_node (const EspTrace *trace, guint node)
{
  g_autofree char *answer = esp_trace_answers_at (trace, node) ? esp_words_for_answer_at (trace, node) : NULL;
  g_autofree char *text = esp_words_for_answered (trace, &trace->tree, node, answer);
  const gboolean unknown = esp_trace_is_unknown (trace, node);

  return g_strjoin ("\n", text, unknown ? _ ("The network has not seen this symbol") : NULL, NULL);
}

static char *
describe_input (const EspTrace *trace, EspRef ref)
{
  const EspAddend addend = { .origin = ref.bank == 0 ? ESP_FROM_SYMBOL : ESP_FROM_VALUES, .unit = ref.unit };
  const double value = ref.bank == 0 ? (double) (esp_trace_get_symbol (trace, ref.node) == ref.unit)
                                     : esp_trace_get_values (trace, ref.node).values[ref.unit];
  g_autofree char *name = esp_words_for_addend (trace, &addend);

  return g_strdup_printf (_ ("Input for %s\n%s"), name, esp_numeral_rounded (value, 3).text);
}

/* Returns: (nullable) */
static const char *
explain_letter (gsize letter)
{
  switch (letter)
    {
    case 'f':
      return _ ("f is the encoder. It turns a node’s label and its children’s codes into the node’s own "
                "code, a short list of numbers. Every node uses the same weights.");
    case 'g':
      return _ ("g is the decoder. It splits a code into a label and the codes of the children, and is "
                "applied to those in turn.");
    case 'h':
      return _ ("h is an ordinary network that turns the root’s code into the answer.");
    case 'y':
      return _ ("y is the code of an empty place, also called the initial context. A leaf has y in place of "
                "every child.");
    default:
      return NULL;
    }
}

char *
esp_words_for_ref (const EspTrace *trace, EspRef ref)
{
  if (ref.kind == ESP_REF_ITEM)
    return g_strdup (explain_letter (ref.unit));
  if (ref.kind == ESP_REF_WEIGHT && ref.parameter < trace->net->n_weights)
    {
      g_autofree char *name = esp_words_for_synapse (trace, ref.parameter);

      return g_strdup_printf (_ ("Weight %s\n%s"),
                              esp_numeral_fixed (trace->weights->values[ref.parameter], 3).text, name);
    }
  if (!esp_trace_has_ref (trace, ref))
    return NULL;
  if (ref.kind == ESP_REF_NODE)
    return describe_node (trace, ref.node);
  if (ref.kind == ESP_REF_INPUT)
    return describe_input (trace, ref);
  if (ref.kind == ESP_REF_NIL)
    return g_strdup (trace->net->context != ESP_NO_WEIGHT ? explain_letter ('y')
                                                          : _ ("nil: its code is zero"));

  g_autofree char *name = esp_words_for_neuron (trace, ref.node, ref.bank, ref.unit);
  return g_strdup_printf (
      "%s\n%s", name,
      esp_numeral_fixed (esp_trace_get_bank (trace, ref.node, ref.bank).values[ref.unit], 3).text);
}

static char *
caption_answer (const EspTrace *trace)
{
  const guint root = esp_tree_root (&trace->tree);
  g_autofree char *answer = esp_words_for_answer_at (trace, root);
  const char *target = esp_tree_get_target (&trace->tree, root);

  if (trace->net->schema.target->has_trees)
    return g_strdup (_ ("h turns the root’s code into a code for the decoder g"));
  if (trace->net->sum_bank != ESP_NONE)
    return g_strdup_printf (_ ("h adds this atom’s code to those of the other atoms, and answers %s"),
                            answer);
  if (target == NULL)
    return g_strdup_printf (_ ("h reads the root’s code and answers %s"), answer);
  if (esp_judge_answer (trace, root) == ESP_VERDICT_RIGHT)
    return g_strdup_printf (_ ("h reads the root’s code and answers %s, which is right"), answer);

  g_autofree char *wanted = esp_words_for_target (trace, target, SUBTREE_BYTES);
  return g_strdup_printf (_ ("h reads the root’s code and answers %s; the target is %s"), answer, wanted);
}

char *
esp_words_for_step (const EspTrace *trace, guint step)
{
  if (step == 0)
    return g_strdup (_ ("Nothing is encoded yet: the leaves come first"));
  if (step > trace->tree.n_nodes)
    return caption_answer (trace);

  const guint node = trace->nodes[step - 1];
  g_autofree char *name = esp_words_for_node (&trace->tree, node);
  g_autofree char *label = esp_words_for_label (&trace->tree, node);
  guint n_children = 0;

  for (guint child = esp_tree_last_child (&trace->tree, node); child != ESP_NONE;
       child = esp_tree_previous_sibling (&trace->tree, child))
    n_children++;
  if (n_children == 0)
    return g_strdup_printf (trace->net->context != ESP_NO_WEIGHT
                                ? _ ("The leaf %s gets its code from its label and the initial context y")
                                : _ ("The leaf %s gets its code from its label alone"),
                            name);
  if (trace->net->family->step_words != NULL)
    return g_strdup_printf (_ ("At %s, %s"), name, _ (trace->net->family->step_words));
  if (*label == 0)
    return g_strdup_printf (
        ngettext ("%u code becomes the code of %s", "%u codes join into the code of %s", n_children),
        n_children, name);
  return g_strdup_printf (ngettext ("%s joins its label with the code of %u child",
                                    "%s joins its label with the codes of %u children", n_children),
                          name, n_children);
}
