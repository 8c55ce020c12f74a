#include "datafile/targets.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "notation/term.h"

/* @mark is the decimal mark; the other of "." and ",", a space or an apostrophe may group thousands. */
static gboolean
parse_with_mark (const char *text, char mark, double *value)
{
  g_autofree char *plain =
      g_str_is_ascii (text) ? g_strdup (text) : g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
  g_autoptr (GString) digits = g_string_new (NULL);
  gboolean behind_mark = FALSE;
  const char *c = plain;

  /* Accountants write (1.5) and 1.5- for -1.5. */
  char *last = plain + MAX (strlen (plain), 1) - 1;
  if (g_ascii_isdigit (c[*c == '(']) && *last == (*c == '(' ? ')' : '-'))
    {
      g_string_append_c (digits, '-');
      c += *c == '(';
      *last = '\0';
    }
  else if (g_str_has_prefix (c, "−") || g_str_has_prefix (c, "–"))
    {
      g_string_append_c (digits, '-');
      c = g_utf8_next_char (c);
    }
  for (; *c != '\0'; c++)
    {
      if (*c == mark)
        {
          g_string_append_c (digits, '.');
          behind_mark = TRUE;
        }
      else if (strcmp (c, "%") == 0 || strcmp (c, " %") == 0)
        return esp_parse_number (g_string_append (digits, "e-2")->str, value);
      else if (strchr (".,' ", *c) == NULL)
        g_string_append_c (digits, *c);
      else if (behind_mark || strspn (c + 1, "0123456789") != 3 || strpbrk (digits->str, "123456789") == NULL)
        return FALSE;
    }
  return esp_parse_number (digits->str, value);
}

gboolean
esp_target_is_number (const char *text)
{
  double value;

  return strlen (text) < 64
         && (esp_parse_number (text, &value) || parse_with_mark (text, '.', &value)
             || parse_with_mark (text, ',', &value));
}

gboolean
esp_target_is_missing (const char *text)
{
  static const char *const marks[] = { "na", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);

  return g_strv_contains (marks, lower);
}

static gboolean
refuse (const EspReading *reading, const GPtrArray *places, guint target, GError **error)
{
  return esp_source_locate (reading->source, g_ptr_array_index (places, target), error);
}

/* Returns: the column's decimal mark, or 0 if 1,234 could be read either way. */
static char
choose_mark (const EspReading *reading, char separator, guint *doubtful)
{
  const EspNames *targets = esp_builder_peek (reading->builder)->targets;
  const char *with_point = NULL;
  guint only_point = 0, only_comma = 0;

  *doubtful = ESP_NONE;
  for (guint i = 0; i < esp_names_count (targets); i++)
    {
      const char *text = esp_names_get (targets, i);
      double value;

      if (strpbrk (text, ".,") == NULL)
        continue;

      const gboolean point = parse_with_mark (text, '.', &value), comma = parse_with_mark (text, ',', &value);
      only_point += point && !comma;
      only_comma += comma && !point;
      if (point && comma && strchr (text, ',') != NULL)
        *doubtful = MIN (*doubtful, i);
      else if (point && comma)
        with_point = text;
    }
  if (only_comma > only_point)
    return ',';
  if (separator == ';' && only_point == 0 && *doubtful == ESP_NONE && with_point != NULL)
    esp_read_report_note (reading->report,
                          _ ("The point in “%s” is read as a decimal point, not as grouping thousands."),
                          with_point);
  if (only_point > 0 || *doubtful == ESP_NONE)
    return '.';
  return (char) (separator == ';' ? ',' : '\0');
}

static gboolean
tidy_numbers (const EspReading *reading, const GPtrArray *places, char separator, GPtrArray *names,
              GError **error)
{
  const EspNames *targets = esp_builder_peek (reading->builder)->targets;
  guint doubtful;
  const char mark = choose_mark (reading, separator, &doubtful);

  if (mark == '\0')
    {
      esp_fail (error, ESP_ERROR_INPUT,
                _ ("the comma in “%s” may be a decimal mark or group thousands; write a decimal point, or no "
                   "comma"),
                esp_names_get (targets, doubtful));
      return refuse (reading, places, doubtful, error);
    }
  for (guint i = 0; i < esp_names_count (targets); i++)
    {
      const char *text = esp_names_get (targets, i);
      double value;

      if (!esp_progress_report (reading->progress, 1, error))
        return FALSE;
      if ((mark == '.' && esp_parse_number (text, &value)) || parse_with_mark (text, mark, &value))
        g_ptr_array_add (names, g_strdup (esp_numeral_exact (value).text));
      else if (esp_target_is_missing (text))
        {
          g_ptr_array_add (names, NULL);
          esp_read_report_note (reading->report, _ ("“%s” is read as a missing target."), text);
        }
      else
        {
          g_autofree char *shown = esp_shorten (text, 40);

          esp_fail (error, ESP_ERROR_INPUT,
                    _ ("the target “%s” is not a number like the others in its column"), shown);
          return refuse (reading, places, i, error);
        }
    }
  return TRUE;
}

/* “98.4 °C” and “$5” are classes, which is seldom what is meant. */
static void
warn_of_units (const EspReading *reading)
{
  const EspNames *targets = esp_builder_peek (reading->builder)->targets;
  g_autoptr (GRegex) amount =
      g_regex_new ("^[-−]?\\p{Sc}\\s*[-−]?\\d|^[-−]?\\d+([.,]\\d+\\s*|\\s+)[^\\d\\s.,]+$", 0, 0, NULL);
  const guint n_sampled = MIN (esp_names_count (targets), 100);
  guint n_amounts = 0, example = 0;

  for (guint i = n_sampled; i-- > 0;)
    if (g_regex_match (amount, esp_names_get (targets, i), 0, NULL))
      {
        n_amounts++;
        example = i;
      }
  if (2 * n_amounts > n_sampled)
    esp_read_report_note (
        reading->report,
        _ ("Targets such as “%s” are read as classes; without their unit they would be numbers."),
        esp_names_get (targets, example));
}

/* Single letters keep their case: a and A may well be two classes. */
static void
tidy_words (const EspReading *reading, GPtrArray *names)
{
  const EspNames *targets = esp_builder_peek (reading->builder)->targets;
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  warn_of_units (reading);
  for (guint i = 0; i < esp_names_count (targets); i++)
    {
      const char *text = esp_names_get (targets, i);
      g_autofree char *composed = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
      char *key = g_utf8_strlen (composed, -1) > 1 ? g_utf8_casefold (composed, -1) : g_strdup (composed);
      const char *first = g_hash_table_lookup (spellings, key);

      if (first != NULL)
        esp_read_report_note (reading->report, _ ("The target “%s” is read as “%s”."), text, first);
      else
        first = text;
      g_hash_table_insert (spellings, key, (gpointer) first);
      g_ptr_array_add (names, g_strdup (first));
    }
}

/* The vote is by node and not by spelling, so that one stray word does not turn 0 and 1 into classes of text.
 */
static gboolean
mostly_numbers (const EspDataset *dataset)
{
  const guint n_targets = esp_names_count (dataset->targets);
  g_autofree int *votes = g_new (int, n_targets);
  guint n_words = 0;
  gint64 for_numbers = 0, for_words = 0;

  for (guint i = 0; i < n_targets; i++)
    {
      const char *text = esp_names_get (dataset->targets, i);

      votes[i] = esp_target_is_number (text) ? 1 : -!esp_target_is_missing (text);
      n_words += votes[i] < 0;
    }
  for (guint i = 0; i < dataset->nodes->len; i++)
    {
      const guint target = g_array_index (dataset->nodes, EspNode, i).target;

      for_numbers += target != ESP_NONE && votes[target] > 0;
      for_words += target != ESP_NONE && votes[target] < 0;
    }

  /* A word that recurs among a few numbers is a class like them, as in 1, 2, many. */
  return for_numbers > for_words && (for_words == n_words || n_targets > 20);
}

gboolean
esp_targets_tidy (const EspReading *reading, const GPtrArray *places, char separator, GError **error)
{
  const EspDataset *dataset = esp_builder_peek (reading->builder);
  g_autoptr (GPtrArray) names = g_ptr_array_new_with_free_func (g_free);

  if (dataset->tree_targets || esp_names_count (dataset->targets) == 0)
    return TRUE;
  if (!mostly_numbers (dataset))
    tidy_words (reading, names);
  else if (!tidy_numbers (reading, places, separator, names, error))
    return FALSE;
  esp_builder_rename_targets (reading->builder, (const char *const *) names->pdata);
  return TRUE;
}

char *
esp_target_read_typed (const char *text, const EspDataset *dataset, gboolean as_number, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  double with_point = NAN, with_comma = NAN;
  gsize mistake;

  if (*bare == '\0' || esp_names_find (dataset->targets, bare) != ESP_NONE)
    return g_steal_pointer (&bare);
  if (dataset->tree_targets)
    {
      g_autoptr (EspDataset) typed =
          esp_read_typed (bare, &esp_notations[ESP_NOTATION_TERM], &mistake, error);
      const EspTree tree = typed != NULL ? esp_dataset_get_tree (typed, 0) : (EspTree){ 0 };

      return typed != NULL ? esp_term_to_string (&tree) : NULL;
    }

  const gboolean point = parse_with_mark (bare, '.', &with_point),
                 comma = parse_with_mark (bare, ',', &with_comma);
  if (point && comma && strchr (bare, ',') != NULL)
    esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("the comma in “%s” may be a decimal mark or group thousands; write a decimal point, or no comma"),
        bare);
  else if (point || comma)
    return g_strdup (esp_numeral_exact (point ? with_point : with_comma).text);
  else if (as_number)
    esp_fail (error, ESP_ERROR_INPUT, _ ("the other targets are numbers, and “%s” is none"), bare);
  else
    return g_steal_pointer (&bare);
  return NULL;
}
