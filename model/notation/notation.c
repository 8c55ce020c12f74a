#include "notation/notation.h"

#include <glib/gi18n.h>
#include <string.h>

#include "notation/brackets.h"
#include "notation/json.h"
#include "notation/newick.h"
#include "notation/sequence.h"
#include "notation/smiles.h"
#include "notation/term.h"

/* In a pattern: a space, or a no-break space, within a line. */
#define SPACE "( |\\xC2\\xA0)"

/* clang-format off */
const EspNotation esp_notations[] = {
  [ESP_NOTATION_TERM] = { "term", N_("Terms"), esp_term_read, TRUE },
  [ESP_NOTATION_BRACKETS] = { "brackets", N_("Penn or S-expression brackets"), esp_brackets_read },
  [ESP_NOTATION_SENTIMENT] = { "sentiment", N_("Sentiment brackets"), esp_sentiment_read },
  [ESP_NOTATION_PARSE] = { "parse", N_("Unlabelled parses"), esp_parse_read, TRUE },
  [ESP_NOTATION_NEWICK] = { "newick", N_("Newick"), esp_newick_read },
  [ESP_NOTATION_SMILES] = { "smiles", N_("SMILES"), esp_smiles_read, TRUE },
  [ESP_NOTATION_JSON] = { "jsonl", N_("JSON Lines"), esp_json_read },
  [ESP_NOTATION_SEQUENCE] = { "sequence", N_("Sequences of words"), esp_sequence_read, TRUE },
  [ESP_NOTATION_CHARACTERS] = { "characters", N_("Sequences of characters"), esp_characters_read, TRUE },
};
/* clang-format on */

const EspNotation *
esp_notation_find (const char *name)
{
  for (gsize i = 0; name != NULL && i < ESP_N_NOTATIONS; i++)
    if (g_ascii_strcasecmp (name, esp_notations[i].name) == 0)
      return &esp_notations[i];
  return NULL;
}

EspFit
esp_notation_fit (const EspNotation *self, const char *sample)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const EspDataset *dataset = esp_builder_peek (builder);
  EspCursor rest = { sample, sample + strlen (sample) };
  guint n_lines = 0, n_structured = 0;

  for (esp_cursor_skip_space (&rest); rest.at < rest.end; esp_cursor_skip_space (&rest), n_lines++)
    {
      EspCursor line = { rest.at, esp_cursor_line_end (&rest), builder };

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

static gboolean
matches (const char *pattern, const char *sample)
{
  return g_regex_match_simple (pattern, sample, G_REGEX_RAW, 0);
}

/* The share of opening brackets that are followed by a number and a space. */
static double
numbered_share (const char *sample)
{
  guint n_brackets = 0, n_numbered = 0;

  for (const char *c = strchr (sample, '('); c != NULL; c = strchr (c + 1, '('), n_brackets++)
    {
      const char *number = c + 1 + strspn (c + 1, " ");
      const gsize length = strspn (number, "0123456789.-");

      n_numbered += length > 0 && (g_ascii_isspace (number[length]) || number[length] == '(');
    }
  return (double) n_numbered / MAX (n_brackets, 1);
}

/* Newick ends each tree with a semicolon, or has a length behind a colon; Penn's (: ;) does neither. */
static gboolean
is_newick (const char *sample)
{
  return matches ("^\\s*(\\d[\\d\\s]*|([^(;\\n]*+;\\s*+)+|(\\[[^\\]]*\\]\\s*)*)\\(", sample)
         && !matches ("^\\s*\\[[^\\]]*\\[", sample)
         && (matches ("(?m)\\)[^\\s()]*[ \\t]*;[ \\t]*($|\\(|\\[|//)", sample)
             || matches ("^[^ ]*[^(]:[-.\\d]+,", sample));
}

static gboolean
is_spaced (const char *sample)
{
  return matches ("\\(" SPACE, sample) && !matches ("\\((?!\\s|\\xC2\\xA0)|[^\\s\\xA0]\\)", sample);
}

static EspNotationId
recognise_bracketed (const char *sample)
{
  const EspFit term = esp_notation_fit (&esp_notations[ESP_NOTATION_TERM], sample);

  /* (not p) and (- 1) are terms too, but (and p q) and (- 1 2) are not. */
  if (term.trees >= 0.5 && term.structured > 0 && !matches ("^\\s*\\([^\\s(),]*\\s*\\n\\s*\\(", sample)
      && (term.trees == 1 || !matches ("\\((and|or|[-+*/]) +\\S+ +[\\w(]", sample)))
    return ESP_NOTATION_TERM;

  /* A term may run over lines, and then a comma shows it; in treebanks a comma is a word: (, ,) */
  if (matches ("^\\s*\\(\\s*[^\\s(),]+,", sample) && !matches ("\\w +\\w", sample))
    return ESP_NOTATION_TERM;
  if (numbered_share (sample) >= 0.7
      && !matches ("^\\s*(\\( \\S+ [^()\\s]+ \\)|\\(\\d+ +\\d+ +[\\d(])", sample)
      && !matches ("^[^\\n]*[^\\\\]\\) +[^\\s()#%]", sample))
    return ESP_NOTATION_SENTIMENT;

  /* ( S ( NP a ) ( VP b ) ) is spaced like a parse, but has a label in every bracket. */
  if (is_spaced (sample) && (matches ("\\(" SPACE "+\\(", sample) || !matches ("\\)" SPACE "+\\(", sample)))
    return ESP_NOTATION_PARSE;
  return ESP_NOTATION_BRACKETS;
}

const EspNotation *
esp_notation_recognise (const char *sample, GError **error)
{
  const EspNotation *term = &esp_notations[ESP_NOTATION_TERM];
  const EspNotation *smiles = &esp_notations[ESP_NOTATION_SMILES];

  if (matches ("^\\s*(\\[\\s*)?(\\{\\s*\"|\\[\\s*\"[^\"]*\"\\s*[,\\]])", sample))
    return &esp_notations[ESP_NOTATION_JSON];
  if (is_newick (sample))
    return &esp_notations[ESP_NOTATION_NEWICK];

  /* Lower-case atoms are aromatic and so stand in a ring: s(s(o)) is no molecule. And C(O) reads the
   * same either way, so only two atoms in a row, or a bond, speak for SMILES. */
  if (esp_notation_fit (smiles, sample).trees >= 0.6
      && matches ("[BCNOPSFI][-=#\\dBCNOPSFI]|\\)[A-Z(]|\\([=#]|[cn]\\d|\\[\\w+[-+@]", sample))
    {
      if (esp_notation_fit (term, sample).trees < 1)
        return smiles;
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("this reads both as terms and as SMILES; choose with --format term or --format smiles"));
      return NULL;
    }

  if (matches ("^\\s*[(\\[]", sample) || (matches ("(?m)^\\(", sample) && is_spaced (sample)))
    return &esp_notations[recognise_bracketed (sample)];
  if (strpbrk (sample, "(){}") == NULL && matches ("\\w +\\w+ +\\w", sample)
      && esp_notation_fit (term, sample).structured < 0.2)
    return &esp_notations[ESP_NOTATION_SEQUENCE];
  return term;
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
