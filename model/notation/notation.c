/* The table of notations, and the choice among them. */
#include "notation/notation.h"

#include <glib/gi18n.h>

#include "base/sync.h"
#include "notation/brackets.h"
#include "notation/clauses.h"
#include "notation/dumps.h"
#include "notation/json.h"
#include "notation/judges.h"
#include "notation/latex.h"
#include "notation/lisp.h"
#include "notation/newick.h"
#include "notation/outline.h"
#include "notation/sequence.h"
#include "notation/smiles.h"
#include "notation/term.h"
#include "notation/xml.h"

#define START_BYTES 16384

/* clang-format off */
const EspNotation esp_notations[] = {
  [ESP_NOTATION_TERM] = { "term", N_("Terms"), "", esp_judge_term, esp_term_read, .one_a_line = TRUE },
  [ESP_NOTATION_BRACKETS] = { "brackets", N_("Penn brackets"), "", esp_judge_brackets, esp_brackets_read },
  [ESP_NOTATION_SENTIMENT] = { "sentiment", N_("Sentiment brackets"), "", esp_judge_sentiment,
    esp_sentiment_read },
  [ESP_NOTATION_PARSE] = { "parse", N_("Unlabelled parses"), "", esp_judge_parse, esp_parse_read,
    .one_a_line = TRUE },
  [ESP_NOTATION_LISP] = { "lisp", N_("S-expressions"), " lisp lsp scm ss rkt el sexp smt2 pddl kif ",
    esp_judge_lisp, esp_lisp_read, esp_lisp_skip, .own_separators = TRUE },
  [ESP_NOTATION_CONLL] = { "conll", N_("CoNLL dependencies"), " conllu conll conllx conllup conll09 dp ", esp_judge_conll },
  [ESP_NOTATION_QTREE] = { "qtree", N_("LaTeX qtree"), " tex ", esp_judge_qtree, esp_qtree_read,
    esp_latex_skip, .own_separators = TRUE },
  [ESP_NOTATION_FOREST] = { "forest", N_("LaTeX forest"), " tex ", esp_judge_forest, esp_forest_read,
    esp_latex_skip, .own_separators = TRUE },
  [ESP_NOTATION_NEWICK] = { "newick", N_("Newick"), " nwk newick nhx treefile ", esp_judge_newick,
    esp_newick_read, esp_newick_skip_between, ";" },
  [ESP_NOTATION_NEXUS] = { "nexus", N_("NEXUS"), " nex nxs ", esp_judge_nexus },
  [ESP_NOTATION_PHYLOXML] = { "phyloxml", N_("phyloXML"), "", esp_judge_phyloxml },
  [ESP_NOTATION_SMILES] = { "smiles", N_("SMILES"), " smi smiles ism cxsmiles ", esp_judge_smiles,
    esp_smiles_read, .one_a_line = TRUE },
  [ESP_NOTATION_SDF] = { "sdf", N_("MOL and SDF"), " sdf sd mol ", esp_judge_sdf },
  [ESP_NOTATION_JSON] = { "jsonl", N_("JSON and JSON Lines"), " json jsonl ndjson ", esp_judge_json,
    esp_json_read, .own_separators = TRUE },
  [ESP_NOTATION_LISTS] = { "lists", N_("Nested lists without labels"), "", esp_judge_lists,
    esp_json_read_lists, .own_separators = TRUE },
  [ESP_NOTATION_DUMP] = { "dump", N_("Dumps of Python, tree-sitter and AMR"), "", esp_judge_dump, esp_dump_read,
    .own_separators = TRUE },
  [ESP_NOTATION_XML] = { "xml", N_("XML"), " xml xhtml ", esp_judge_xml, esp_xml_read,
    .own_separators = TRUE },
  [ESP_NOTATION_OUTLINE] = { "outline", N_("Outlines"), "", esp_judge_outline, esp_outline_read,
    esp_outline_skip, .own_separators = TRUE },
  [ESP_NOTATION_EDGES] = { "edges", N_("Edge lists"), " edges edgelist ", esp_judge_edges },
  [ESP_NOTATION_PROLOG] = { "prolog", N_("Prolog clauses"), " pl pro prolog ", esp_judge_prolog,
    esp_prolog_read, esp_prolog_skip, ".\n", .own_separators = TRUE },
  [ESP_NOTATION_TPTP] = { "tptp", N_("TPTP"), " p ax ", esp_judge_tptp, esp_tptp_read, esp_tptp_skip, ".\n",
    .own_separators = TRUE },
  [ESP_NOTATION_SEQUENCE] = { "sequence", N_("Sequences of words"), "", esp_judge_sequence,
    esp_sequence_read, .one_a_line = TRUE },
  [ESP_NOTATION_CHARACTERS] = { "characters", N_("Sequences of characters"), "", NULL, esp_characters_read,
    .one_a_line = TRUE },
};
/* clang-format on */

/* Of two notations that are equally sure, the earlier wins. Those with more distinctive marks come first. */
static const EspNotationId precedence[] = {
  ESP_NOTATION_NEXUS,    ESP_NOTATION_PHYLOXML,  ESP_NOTATION_XML,    ESP_NOTATION_SDF,
  ESP_NOTATION_CONLL,    ESP_NOTATION_TPTP,      ESP_NOTATION_QTREE,  ESP_NOTATION_FOREST,
  ESP_NOTATION_DUMP,     ESP_NOTATION_LISTS,     ESP_NOTATION_JSON,   ESP_NOTATION_PROLOG,
  ESP_NOTATION_OUTLINE,  ESP_NOTATION_NEWICK,    ESP_NOTATION_SMILES, ESP_NOTATION_LISP,
  ESP_NOTATION_EDGES,    ESP_NOTATION_SENTIMENT, ESP_NOTATION_PARSE,  ESP_NOTATION_BRACKETS,
  ESP_NOTATION_SEQUENCE, ESP_NOTATION_TERM,
};

/* Compiling a pattern takes longer than matching it, which counts in a folder of many small files. */
gboolean
esp_matches (const char *pattern, const char *text)
{
  static EspMonitor monitor;
  static GHashTable *compiled;

  esp_monitor_enter (&monitor);
  if (compiled == NULL)
    compiled = g_hash_table_new (g_str_hash, g_str_equal);

  GRegex *regex = g_hash_table_lookup (compiled, pattern);
  if (regex == NULL && (regex = g_regex_new (pattern, G_REGEX_RAW, 0, NULL)) != NULL)
    g_hash_table_insert (compiled, (gpointer) g_regex_get_pattern (regex), regex);
  esp_monitor_leave (&monitor);
  g_return_val_if_fail (regex != NULL, FALSE);
  return g_regex_match (regex, text, 0, NULL);
}

gboolean
esp_is_listed (const char *word, const char *words)
{
  const gsize length = word != NULL ? strlen (word) : 0;

  for (const char *c = strchr (words, ' '); length > 0 && c != NULL; c = strchr (c + 1, ' '))
    if (g_ascii_strncasecmp (c + 1, word, length) == 0 && c[1 + length] == ' ')
      return strchr (word, ' ') == NULL;
  return FALSE;
}

const EspNotation *
esp_notation_find (const char *name)
{
  for (gsize i = 0; name != NULL && i < ESP_N_NOTATIONS; i++)
    if (g_ascii_strcasecmp (name, esp_notations[i].name) == 0
        || esp_is_listed (name, esp_notations[i].extensions))
      return &esp_notations[i];
  return NULL;
}

EspFit
esp_notation_fit (const EspNotation *self, const char *lines)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspDataset *dataset = esp_builder_peek (builder);
  EspCursor rest = { lines, lines + strlen (lines) };
  guint n_lines = 0, n_structured = 0;

  if (self->read == NULL)
    return (EspFit){ 0 };
  for (esp_cursor_skip_space (&rest); rest.at < rest.end; esp_cursor_skip_space (&rest), n_lines++)
    {
      EspCursor line = { rest.at, esp_cursor_line_end (&rest), builder, .only_syntax = TRUE };

      rest.at = line.end;
      if (esp_cursor_read_all (&line, self->read, NULL) && esp_builder_end_tree (builder, NULL, NULL))
        {
          const EspTree tree = esp_dataset_get_tree (dataset, dataset->n_trees - 1);

          n_structured += tree.n_nodes > 1 || tree.nodes[0].n_values > 0;
        }
      esp_builder_abandon_tree (builder);
    }
  return (EspFit){ (double) dataset->n_trees / MAX (n_lines, 1), (double) n_structured / MAX (n_lines, 1) };
}

static EspRecognition
ask_judges (const char *lines, const char *head, const char *extension)
{
  g_autofree char *start = g_utf8_make_valid (lines, (gssize) strnlen (lines, START_BYTES));
  EspSample sample = { lines, start, head != NULL ? head : "" };
  EspRecognition best = { &esp_notations[ESP_NOTATION_TERM], ESP_FAINT };

  for (gsize i = 0; i < G_N_ELEMENTS (precedence) && best.sureness < ESP_CERTAIN; i++)
    {
      const EspNotation *notation = &esp_notations[precedence[i]];

      sample.doubt = NULL;
      sample.ambiguous = FALSE;

      const EspSureness sureness = notation->judge (&sample);
      const gboolean is_named = sureness > ESP_NEVER && esp_is_listed (extension, notation->extensions);
      const EspRecognition found =
          is_named ? (EspRecognition){ notation, MAX (sureness, ESP_NAMED) }
                   : (EspRecognition){ notation, sureness, sample.doubt, sample.ambiguous };
      if (found.sureness > best.sureness)
        best = found;
    }
  return best;
}

/* Judges rely on how a sample begins, so they are asked again in case only the first line is broken. */
EspRecognition
esp_recognise (const char *lines, const char *head, const char *extension)
{
  const EspRecognition all = ask_judges (lines, head, extension);
  const char *second = strchr (lines, '\n');

  if (all.sureness > ESP_FAINT || second == NULL || second[1] == '\0' || g_ascii_isspace (second[1]))
    return all;

  const EspRecognition rest = ask_judges (second + 1, NULL, NULL);
  return rest.sureness >= ESP_LIKELY && esp_notation_fit (rest.notation, lines).trees >= 0.5 ? rest : all;
}

gboolean
esp_recognition_check (const EspRecognition *self, GError **error)
{
  return !self->ambiguous
         || esp_fail (
             error, ESP_ERROR_INPUT,
             _ ("this reads both as terms and as SMILES; choose with --format term or --format smiles"));
}
