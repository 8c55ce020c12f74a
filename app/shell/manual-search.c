/* Turns a query into regular expressions, with the synonyms from the glossary's tables. */
#include "shell/manual-search.h"

#include <string.h>

/* A match of the typed word counts as this many matches of a synonym. */
#define TYPED_WEIGHT 10

/* Any white space in @words also matches the end of a line, where the Markdown source is wrapped. */
static char *
make_pattern (const char *words)
{
  g_autofree char *escaped = g_regex_escape_string (words, -1);
  g_auto (GStrv) parts = g_regex_split_simple ("\\s+", escaped, 0, 0);

  return g_strjoinv ("\\s+", parts);
}

static GRegex *
compile (const char *pattern)
{
  g_autofree char *at_word_start = g_strdup_printf ("(?<!\\w)(?:%s)", pattern);

  return g_regex_new (at_word_start, G_REGEX_CASELESS, 0, NULL);
}

/* Returns: (transfer full) (nullable): the words in the first two cells of a table's row. */
static char **
read_row (const char *line)
{
  g_auto (GStrv) cells = g_strsplit (line, "|", -1);

  if (*line != '|' || g_strv_length (cells) < 4 || g_str_has_prefix (line, "| Here |") || line[1] == '-')
    return NULL;

  g_autofree char *both = g_strconcat (cells[1], ",", cells[2], NULL);
  char **words = g_strsplit (both, ",", -1);
  for (char **word = words; *word != NULL; word++)
    g_strstrip (*word);
  return words;
}

/* Ignores case, and a plural's s. */
static gboolean
is_same_word (const char *a, const char *b)
{
  const gsize first = strlen (a) - g_str_has_suffix (a, "s"), second = strlen (b) - g_str_has_suffix (b, "s");

  return first == second && g_ascii_strncasecmp (a, b, first) == 0;
}

static gboolean
row_has (char **row, const char *query)
{
  for (char **word = row; word != NULL && *word != NULL; word++)
    if (is_same_word (*word, query))
      return TRUE;
  return FALSE;
}

EspManualSearch *
esp_manual_search_new (const char *query, const char *glossary)
{
  g_autofree char *trimmed = g_strstrip (g_strdup (query));

  if (*trimmed == '\0')
    return NULL;

  g_autofree char *typed = make_pattern (trimmed);
  g_auto (GStrv) lines = g_strsplit (glossary, "\n", -1);
  g_autoptr (GString) any = g_string_new (typed);
  GString *synonyms = g_string_new (NULL);
  for (char **line = lines; *line != NULL; line++)
    {
      g_auto (GStrv) row = read_row (*line);

      for (char **word = row; row_has (row, trimmed) && *word != NULL; word++)
        if (!is_same_word (*word, trimmed))
          {
            g_autofree char *pattern = make_pattern (*word);

            g_string_append_printf (any, "|%ss?\\b", pattern);
            g_string_append_printf (synonyms, "%s%s", synonyms->len > 0 ? ", " : "", *word);
          }
    }

  EspManualSearch *self = g_new (EspManualSearch, 1);
  *self = (EspManualSearch){ compile (typed), compile (any->str), g_string_free (synonyms, FALSE) };
  return self;
}

void
esp_manual_search_free (EspManualSearch *self)
{
  g_clear_pointer (&self->typed, g_regex_unref);
  g_clear_pointer (&self->any, g_regex_unref);
  g_free (self->synonyms);
  g_free (self);
}

/* @regex: (nullable): it is NULL if the query was too long to compile. */
static guint
count_matches (const GRegex *regex, const char *text)
{
  g_autoptr (GMatchInfo) match = NULL;
  guint count = 0;

  for (gboolean found = regex != NULL && g_regex_match (regex, text, 0, &match); found;
       found = g_match_info_next (match, NULL))
    count++;
  return count;
}

guint
esp_manual_search_rate (const EspManualSearch *self, const char *text)
{
  return (TYPED_WEIGHT - 1) * count_matches (self->typed, text) + count_matches (self->any, text);
}
