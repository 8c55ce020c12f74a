/* Recognises each notation by its marks. Where two are equally sure, the order in notation.c decides. */
#include "notation/judges.h"

#include <glib/gi18n.h>

#include "notation/clauses.h"
#include "notation/json.h"
#include "notation/outline.h"

/* In a pattern: a space or a no-break space. */
#define SPACE "( |\\xC2\\xA0)"

/* In a pattern: the start of a CoNLL line, with its number, five more columns, its head and its relation. */
#define CONLL_WORD(gap, field) "^\\d+" gap "(" field gap "){5}\\d+" gap "[^\\d\\s]"

static EspSureness
guess (EspSample *sample, const char *doubt)
{
  sample->doubt = doubt;
  return ESP_GUESS;
}

static EspFit
fit_terms (EspSample *sample)
{
  if (!sample->has_term_fit)
    sample->term_fit = esp_notation_fit (&esp_notations[ESP_NOTATION_TERM], sample->lines);
  sample->has_term_fit = TRUE;
  return sample->term_fit;
}

static gboolean
begins_with_one_of (const EspSample *sample, const char *bytes)
{
  const char first = sample->start[strspn (sample->start, " \t\n")];

  return first != '\0' && strchr (bytes, first) != NULL;
}

/* TRUE if every bracket has a space on its inner side, as in ( ( a b ) c ). */
static gboolean
is_spaced (const char *text)
{
  return (strstr (text, "( ") != NULL || strstr (text, "(\u00A0") != NULL)
         && !esp_matches ("\\((?!\\s|\\xC2\\xA0|$)|[^\\s\\xA0]\\)", text);
}

/* An unlabelled parse may also be a lone word. */
static gboolean
is_bracketed (const EspSample *sample)
{
  return begins_with_one_of (sample, "([")
         || (strstr (sample->start, "\n(") != NULL && is_spaced (sample->start));
}

/* For a sample that begins with a bracket. (not p) and (- 1) are terms too, but (and p q) and (- 1 2) are
 * not. */
static gboolean
is_bracketed_term (EspSample *sample)
{
  const char *text = sample->start;
  const EspFit fit = fit_terms (sample);

  if (fit.trees >= 0.5 && fit.structured > 0 && !esp_matches ("^\\s*\\([^\\s(),]*\\s*\\n\\s*\\(", text)
      && (fit.trees == 1 || !esp_matches ("\\((and|or|[-+*/]) +\\S+ +[\\w(]", sample->lines)))
    return TRUE;

  /* A term may run over several lines, and then a comma shows it. In treebanks a comma is a word: (, ,) */
  return esp_matches ("^\\s*\\(\\s*[^\\s(),]+,", text) && !esp_matches ("\\w +\\w", text);
}

static gboolean
has_words_in_brackets (EspSample *sample)
{
  return is_bracketed (sample) && !is_bracketed_term (sample);
}

EspSureness
esp_judge_term (EspSample *sample)
{
  if (is_bracketed (sample))
    return is_bracketed_term (sample) ? ESP_LIKELY : ESP_FAINT;

  const EspFit fit = fit_terms (sample);
  if (fit.trees < 0.5 || (*sample->head != '\0' && esp_outline_judge (sample->head) >= ESP_GUESS))
    return ESP_FAINT;
  if (fit.structured == 0)
    return guess (sample,
                  N_ ("Each tree is read as a single leaf; if its characters are a sequence, use --format "
                      "characters, and if it is meant as a leaf, --format term."));

  if (*sample->head != '\0' && !esp_matches ("(?m)^(?!\\s*\\w+ *-> *\\w+\\s*$).", sample->lines))
    return guess (sample, N_ ("Each line is read as an implication; --format edges reads the arrows as the "
                              "edges of one tree."));

  /* Dates, paths, hyphenated names, bullets and settings all read as formulas. */
  if (!esp_matches ("[({&|~!<>+*^\\x80-\\xFF]| (and|or|xor|iff|implies) |\\bnot |\\S - |=.*[-/=]",
                    sample->lines)
      || !esp_matches ("(?m)^(?!- )[^\\n]", sample->lines))
    return guess (sample,
                  N_ ("Signs such as - / and = are read as the operators of terms; --format term confirms "
                      "that, and --format chooses another format."));
  return ESP_LIKELY;
}

EspSureness
esp_judge_brackets (EspSample *sample)
{
  return has_words_in_brackets (sample) ? ESP_LIKELY : ESP_NEVER;
}

/* The share of opening brackets that a number and a space follow. */
static double
numbered_share (const char *text)
{
  guint n_brackets = 0, n_numbered = 0;

  for (const char *c = strchr (text, '('); c != NULL; c = strchr (c + 1, '('), n_brackets++)
    {
      const char *number = c + 1 + strspn (c + 1, " ");
      const gsize length = strspn (number, "0123456789.-");

      n_numbered += length > 0 && (g_ascii_isspace (number[length]) || number[length] == '(');
    }
  return (double) n_numbered / MAX (n_brackets, 1);
}

EspSureness
esp_judge_sentiment (EspSample *sample)
{
  const char *text = sample->start;

  if (!is_bracketed (sample) || numbered_share (text) < 0.7 || is_bracketed_term (sample)
      || esp_matches ("^\\s*(\\( \\S+ [^()\\s]+ \\)|\\(\\d+ +\\d+ +[\\d(])", text)
      || esp_matches ("^[^\\n]*[^\\\\]\\) +[^\\s()#%]", text))
    return ESP_NEVER;

  /* With numbers alone, the text may just as well be a search tree. */
  if (!esp_matches ("[^-\\d\\s().]", text))
    sample->doubt =
        N_ ("This is read as sentiment brackets, in which the number after each bracket is a target; "
            "--format brackets reads those numbers as labels.");
  return ESP_LIKELY;
}

/* ( S ( NP a ) ( VP b ) ) is spaced like a parse, but has a label in every bracket. */
EspSureness
esp_judge_parse (EspSample *sample)
{
  const char *text = sample->start;

  if (!is_spaced (text) || !has_words_in_brackets (sample))
    return ESP_NEVER;
  if (esp_matches ("\\(" SPACE "+\\(", text))
    return ESP_LIKELY;
  if (esp_matches ("\\)" SPACE "+\\(", text))
    return ESP_NEVER;
  sample->doubt =
      N_ ("This is read as unlabelled parses, in which every word is a leaf; --format brackets reads "
          "the first word in each bracket as its label.");
  return ESP_LIKELY;
}

/* In treebanks, semicolons and quotation marks are words. In a table, one short cell follows the semicolon.
 */
EspSureness
esp_judge_lisp (EspSample *sample)
{
  const char *text = sample->start;

  if (!begins_with_one_of (sample, "(;'") && strstr (sample->head, "#|") == NULL)
    return ESP_FAINT;
  if (!esp_matches ("^(\\s*;.*\\n)*\\s*'?\\(", text) && !esp_matches ("^\\s*#\\|", sample->head))
    return ESP_FAINT;
  if (esp_matches ("\\(\\S+ ([;\"]|``|'')\\)", text))
    return ESP_FAINT;

  const gboolean is_treebank = esp_matches ("\\((NP|VP|ROOT|\\d)[- ]", text);
  const gboolean has_comment_line =
      esp_matches ("(?m)^\\s*;.*\\w", text) || strstr (sample->head, "#|") != NULL;
  const gboolean has_comment =
      esp_matches ("\\s;+[^()\\n]", text) && esp_matches ("(?m)^[^;\\n]+$|; *\\w+ \\w", text);
  const gboolean has_string = esp_matches ("[ (]\"([^\"\\\\]|\\\\.)*\"[\\s)]|^\\s*'\\(| '\\(", text);
  const gboolean has_marks = has_comment_line || (!is_treebank && (has_comment || has_string));
  return has_marks && (*text != '(' || !is_bracketed_term (sample)) ? ESP_LIKELY : ESP_FAINT;
}

EspSureness
esp_judge_conll (EspSample *sample)
{
  if (*sample->head == '\0')
    return ESP_NEVER;
  if (esp_matches ("(?m)^# (sent_id|text|global.columns) =", sample->head)
      && esp_matches ("(?m)^1[\\t ]", sample->start))
    return ESP_CERTAIN;

  /* Malt-TAB has a word, its tag and its head. CoreNLP and CoNLL-2009 have the head in column 6 and 9. */
  if (!esp_matches ("(?m)^(?![^\\t\\n]+\\t[^\\s\\d]+\\t\\d+(\\t[^\\s\\d]+)? *$).", sample->lines)
      && esp_matches ("\\t[A-Z]+\\t0\\b(?s:.*)\\n\\n\\S|\\t0\\t(?i)root", sample->head))
    return ESP_LIKELY;
  if (esp_matches (
          "(?im)\\A(?=1\\t)(?s:.*?)^\\d+\\t(([^\\t\\n]+\\t){4}0|([^\\t\\n]+\\t){7}0\\t[\\d_]+)\\troot\\b",
          sample->start))
    return ESP_CERTAIN;

  const gboolean has_words =
      esp_matches ("(?m)\\A(1-\\d.*\\n)?(?=1\\t)" CONLL_WORD ("\\t", "[^\\t\\n]+"), sample->start)
      || esp_matches ("(?m)\\A(?=1 )" CONLL_WORD (" +", "\\S+"), sample->start);
  return has_words && esp_matches ("(?i)[\\t ]_[\\t \\n]|[\\t ]0[\\t ]+root", sample->start) ? ESP_CERTAIN
                                                                                             : ESP_FAINT;
}

EspSureness
esp_judge_qtree (EspSample *sample)
{
  if (esp_matches ("(?m)^[^\\t,;\\n]*\\\\Tree\\s*\\[", sample->lines)
      || strstr (sample->head, "qtree}") != NULL)
    return ESP_CERTAIN;
  return esp_matches ("^\\s*\\[\\.[^\\s\\]]", sample->start) ? ESP_LIKELY : ESP_NEVER;
}

EspSureness
esp_judge_forest (EspSample *sample)
{
  return esp_matches ("(?m)^[^\\t,;\\n]*\\\\(begin\\{forest\\}|Forest\\*?\\{|usepackage.*forest)",
                      sample->lines)
             ? ESP_CERTAIN
             : ESP_FAINT;
}

/* Newick ends each tree with a semicolon, or has a length after a colon. Penn's (: ;) does neither. */
EspSureness
esp_judge_newick (EspSample *sample)
{
  const char *text = sample->lines;

  if (strpbrk (text, ";:") == NULL)
    return ESP_FAINT;

  const gboolean begins_so =
      esp_matches ("^\\s*(\\d[\\d\\s]*|([^(;\\n]*+;\\s*+)+|(\\[[^\\]]*\\]\\s*)*)\\(", text)
      && !esp_matches ("^\\s*\\[[^\\]]*\\[", text);
  return begins_so
                 && (esp_matches ("(?m)\\)[^\\s()]*[ \\t]*;[ \\t]*($|\\(|\\[|//)", text)
                     || esp_matches ("^[^ ]*[^(]:[-.\\d]+,", text))
             ? ESP_LIKELY
             : ESP_FAINT;
}

EspSureness
esp_judge_nexus (EspSample *sample)
{
  return *sample->head != '\0' && esp_matches ("(?i)^\\s*(#NEXUS|begin\\s+trees\\s*;)", sample->head)
             ? ESP_CERTAIN
             : ESP_NEVER;
}

EspSureness
esp_judge_phyloxml (EspSample *sample)
{
  return begins_with_one_of (sample, "<") && esp_matches ("<(\\w+:)?(phyloxml|phylogeny)[\\s>]", sample->head)
             ? ESP_CERTAIN
             : ESP_NEVER;
}

/* Lower-case atoms are aromatic and so stand in a ring: s(s(o)) is no molecule. And C(O) gives the same tree
 * as a term. So only two atoms in a row, or a bond, speak for SMILES. */
static gboolean
are_molecules (const char *lines, double least_share)
{
  return esp_notation_fit (&esp_notations[ESP_NOTATION_SMILES], lines).trees >= least_share
         && esp_matches ("[BCNOPSFI][-=#\\dBCNOPSFI]|\\)[A-Z(]|\\([=#]|[cn]\\d|\\[\\w+[-+@]", lines);
}

EspSureness
esp_judge_smiles (EspSample *sample)
{
  if (are_molecules (sample->lines, 0.6))
    {
      sample->ambiguous = fit_terms (sample).trees == 1;
      return ESP_LIKELY;
    }
  if (*sample->head == '\0' || !begins_with_one_of (sample, "BCNOPSFIbcnops*["))
    return ESP_FAINT;

  /* A name or a value may follow each molecule. */
  g_autoptr (GRegex) after_first_word = g_regex_new (" .*", G_REGEX_RAW, 0, NULL);
  g_autofree char *first_words =
      g_regex_replace_literal (after_first_word, sample->start, -1, 0, "", 0, NULL);
  if (esp_matches ("^(?i)smiles ", sample->start)
      || (are_molecules (first_words, 0.9) && fit_terms (sample).trees < 0.5))
    return guess (
        sample,
        N_ ("The first word of each line is read as a molecule in SMILES; --format chooses another format."));
  return ESP_FAINT;
}

EspSureness
esp_judge_sdf (EspSample *sample)
{
  if (*sample->head == '\0')
    return ESP_NEVER;
  return esp_matches ("(?m)^[ \\d]{6,}.* [Vv][23]000 *$|^M  END *$", sample->head) ? ESP_CERTAIN : ESP_FAINT;
}

/* TRUE for lists with commas, of JSON or Python. [T a b] and [S [NP a]] are brackets. */
static gboolean
begins_with_list (const EspSample *sample)
{
  return begins_with_one_of (sample, "[")
         && esp_matches ("^[\\s\\[]*((\"[^\"]*\"|'[^']*'|[-+.\\d]+)\\s*\\]|(\"[^\"]*\"|'[^']*'|[^\\s,\\[\\]&]"
                         "+)\\s*,\\s*[^\\s\\]])",
                         sample->start)
         && !esp_matches ("^[\\s\\[]*\\w+, *\\w+( \\[|=)|^\\s*\\[[^\\]\\n]*\\]\\s*\\(|^\\s*\\[[^\\]\\n]*\\)",
                          sample->start);
}

EspSureness
esp_judge_json (EspSample *sample)
{
  if (!begins_with_one_of (sample, "[{"))
    return ESP_FAINT;
  return esp_matches ("^[\\s\\[]*\\{\\s*[\"']", sample->start) || begins_with_list (sample) ? ESP_LIKELY
                                                                                            : ESP_FAINT;
}

EspSureness
esp_judge_lists (EspSample *sample)
{
  EspCursor cursor = { sample->lines, sample->lines + strlen (sample->lines) };

  /* In a file, the reader of JSON makes this choice, from more than the sample. */
  if (*sample->head != '\0' || !begins_with_list (sample))
    return ESP_NEVER;
  for (esp_cursor_skip_space (&cursor); cursor.at < cursor.end; esp_cursor_skip_space (&cursor))
    {
      g_autoptr (json_t) json = esp_json_load (&cursor, NULL);

      if (json == NULL)
        break;
      if (esp_json_is_plain_list (json))
        return ESP_LIKELY;
    }
  return ESP_NEVER;
}

/* Each has a mark that terms and brackets lack: a named field, a list, a range in the source, or a role. */
EspSureness
esp_judge_dump (EspSample *sample)
{
  if (begins_with_one_of (sample, "("))
    return esp_matches ("^\\s*\\((\\w+ \\[\\d+, \\d+\\] - \\[|\\w+ / [^\\s()]+\\s+:\\w"
                        "|[a-z_]{2,}\\s[a-z_()\\s]*?(?<=\\s)[a-z_]{2,}: \\([a-z_]{2,}[\\s)])",
                        sample->start)
               ? ESP_LIKELY
               : ESP_NEVER;
  if (!esp_matches ("^\\s*[A-Z]\\w+\\((\\s*[a-z_]{2,}=(\\[|[A-Z]\\w+\\()|u?'[^'\\n]*', \\[)", sample->start))
    return ESP_NEVER;
  if (fit_terms (sample).trees == 1)
    sample->doubt = N_ ("This is read as a dump from Python, and the names before “=” are left out; --format "
                        "term reads “=” as an operator.");
  return ESP_LIKELY;
}

/* <s> and <bos> mark the start of a sequence. */
EspSureness
esp_judge_xml (EspSample *sample)
{
  if (!begins_with_one_of (sample, "<"))
    return ESP_FAINT;
  if (esp_matches ("^\\s*<(\\?xml|!DOCTYPE|!--)", sample->start))
    return ESP_CERTAIN;
  return esp_matches ("^\\s*<(?!s> [^<]*</s>|bos>)[A-Za-z_\\x80-\\xFF]", sample->start)
                 && esp_matches ("</|/>|>\\s*<", sample->start)
             ? ESP_LIKELY
             : ESP_FAINT;
}

EspSureness
esp_judge_outline (EspSample *sample)
{
  const EspSureness sureness = *sample->head != '\0' ? esp_outline_judge (sample->head) : ESP_NEVER;

  if (sureness != ESP_GUESS)
    return sureness;
  return guess (sample,
                N_ ("This is read as an outline, in which an indented line is a child of the line above; "
                    "--format chooses another format."));
}

/* An edge list is a table, and so is recognised by its columns. */
EspSureness
esp_judge_edges (EspSample *sample)
{
  return ESP_FAINT;
}

/* Plain facts are terms too, and give the same trees either way. */
EspSureness
esp_judge_prolog (EspSample *sample)
{
  if (!esp_matches ("(?m)\\.[ \\t]*(%.*)?$", sample->start))
    return ESP_NEVER;
  if (!esp_matches (":-|-->|\\?-|[(,] ?\\[|/\\*", sample->start))
    return ESP_FAINT;

  g_autoptr (EspBuilder) builder = esp_builder_new ();
  const char *text = *sample->head != '\0' ? sample->head : sample->start;
  EspCursor cursor = { text, text + strlen (text), builder };
  return esp_prolog_read (&cursor, NULL) && cursor.at[-1] == '.' && !esp_matches ("^\\s*\\w+,", sample->start)
             ? ESP_LIKELY
             : ESP_FAINT;
}

EspSureness
esp_judge_tptp (EspSample *sample)
{
  EspCursor cursor = { sample->start, sample->start + strlen (sample->start) };

  esp_prolog_skip (&cursor);
  return esp_matches ("^(include\\('|(cnf|fof|tff|thf|tcf)\\(\\s*[^\\s,(]+\\s*,\\s*[a-z_]+\\s*,)", cursor.at)
                 && esp_matches ("\\)\\s*\\.", sample->lines)
             ? ESP_CERTAIN
             : ESP_NEVER;
}

EspSureness
esp_judge_sequence (EspSample *sample)
{
  if (strpbrk (sample->lines, "(){}") != NULL || is_bracketed (sample)
      || !esp_matches ("\\w +\\w+ +\\w", sample->lines) || fit_terms (sample).structured >= 0.2)
    return ESP_NEVER;
  return guess (sample, N_ ("Each text is read as a sequence of words, which is a chain and has no branches; "
                            "--format sequence confirms that."));
}
