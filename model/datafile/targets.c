/* Reads numbers in the spellings of several countries, and merges classes that differ only in case. */
#include "datafile/targets.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "datafile/reader.h"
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
  static const char *const marks[] = { "na", "n/a", "#n/a", "nan",  "null", "none", "?",
                                       "-",  "–",   "—",    "<na>", "#nv",  NULL };
  g_autofree char *lower = g_ascii_strdown (text, -1);

  return g_strv_contains (marks, lower);
}

static void
free_fault (gpointer fault)
{
  if (fault != NULL)
    g_error_free (fault);
}

EspSpellings *
esp_spellings_new (void)
{
  EspSpellings *self = g_new (EspSpellings, 1);

  *self =
      (EspSpellings){ esp_names_new (), g_array_new (FALSE, TRUE, sizeof (guint)), FALSE,
                      g_ptr_array_new_with_free_func (g_free), g_ptr_array_new_with_free_func (free_fault) };
  return self;
}

void
esp_spellings_free (EspSpellings *self)
{
  esp_names_free (self->texts);
  g_array_unref (self->counts);
  g_ptr_array_unref (self->meanings);
  g_ptr_array_unref (self->faults);
  g_free (self);
}

guint
esp_spellings_count (EspSpellings *self, const char *text)
{
  const guint number = esp_names_add (self->texts, text);

  g_array_set_size (self->counts, esp_names_count (self->texts));
  g_array_index (self->counts, guint, number)++;
  return number;
}

void
esp_spellings_explain (EspSpellings *self, char *meaning, GError *fault)
{
  g_ptr_array_add (self->meanings, meaning);
  g_ptr_array_add (self->faults, fault);
}

/* Returns: the column's decimal mark, or 0 if 1,234 could be read either way. */
static char
choose_mark (const EspNames *targets, char separator, EspReadReport *report, guint *doubtful)
{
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
    esp_read_report_note (
        report, _ ("The point in “%s” is read as a decimal point, not as grouping thousands."), with_point);
  if (only_point > 0 || *doubtful == ESP_NONE)
    return '.';
  return (char) (separator == ';' ? ',' : '\0');
}

static void
tidy_numbers (EspSpellings *self, char mark, EspReadReport *report)
{
  for (guint i = 0; i < esp_names_count (self->texts); i++)
    {
      const char *text = esp_names_get (self->texts, i);
      GError *fault = NULL;
      char *meaning = NULL;
      double value;

      if ((mark == '.' && esp_parse_number (text, &value)) || parse_with_mark (text, mark, &value))
        meaning = esp_check_range (value, &fault) ? g_strdup (esp_numeral_exact (value).text) : NULL;
      else if (esp_target_is_missing (text))
        esp_read_report_detail (report, _ ("“%s” is read as a missing target."), text);
      else
        {
          g_autofree char *shown = esp_shorten (text, 40);

          esp_fail (&fault, ESP_ERROR_INPUT,
                    _ ("the target “%s” is not a number like the others in its column"), shown);
        }
      esp_spellings_explain (self, meaning, fault);
    }
}

/* “98.4 °C” and “$5” are classes, which is seldom what is meant. */
static void
warn_of_units (const EspNames *targets, EspReadReport *report)
{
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
        report, _ ("Targets such as “%s” are read as classes; without their unit they would be numbers."),
        esp_names_get (targets, example));
}

/* Single letters keep their case: a and A may well be two classes. */
static void
tidy_words (EspSpellings *self, EspReadReport *report)
{
  const EspNames *targets = self->texts;
  g_autoptr (GHashTable) spellings = g_hash_table_new_full (g_str_hash, g_str_equal, g_free, NULL);

  warn_of_units (targets, report);
  for (guint i = 0; i < esp_names_count (targets); i++)
    {
      const char *text = esp_names_get (targets, i);
      g_autofree char *composed = g_utf8_normalize (text, -1, G_NORMALIZE_NFKC);
      char *key = g_utf8_strlen (composed, -1) > 1 ? g_utf8_casefold (composed, -1) : g_strdup (composed);
      const char *first = g_hash_table_lookup (spellings, key);

      if (first != NULL)
        esp_read_report_detail (report, _ ("The target “%s” is read as “%s”."), text, first);
      else
        first = text;
      g_hash_table_insert (spellings, key, (gpointer) first);
      esp_spellings_explain (self, g_strdup (first), NULL);
    }
}

/* Every row has a vote, so that one stray word does not turn 0 and 1 into classes of text. */
static gboolean
mostly_numbers (const EspSpellings *self)
{
  guint64 n_words = 0, for_numbers = 0, for_words = 0;

  for (guint i = 0; i < esp_names_count (self->texts); i++)
    {
      const char *text = esp_names_get (self->texts, i);

      if (esp_target_is_number (text))
        for_numbers += g_array_index (self->counts, guint, i);
      else if (!esp_target_is_missing (text))
        {
          for_words += g_array_index (self->counts, guint, i);
          n_words++;
        }
    }

  /* A word that recurs among a few numbers is a class like them, as in 1, 2, many. */
  return for_numbers > for_words && (for_words == n_words || esp_names_count (self->texts) > 20);
}

/* TRUE if codes such as 01 and 1 both occur, which as numbers would become one class. */
static gboolean
has_clashing_codes (const EspNames *texts)
{
  for (guint i = 0; i < esp_names_count (texts); i++)
    {
      const char *text = esp_names_get (texts, i);

      if (text[strspn (text, "0123456789")] == '\0')
        for (; text[0] == '0' && text[1] != '\0'; text++)
          if (esp_names_find (texts, text + 1) != ESP_NONE)
            return TRUE;
    }
  return FALSE;
}

gboolean
esp_spellings_tidy (EspSpellings *self, char separator, EspReadReport *report, guint *doubtful,
                    GError **error)
{
  const gboolean numbers = mostly_numbers (self);

  self->are_text = numbers && (self->are_text || has_clashing_codes (self->texts));
  if (self->are_text)
    esp_read_report_note (report,
                          _ ("The targets are text, such as “%s”, and so are classes and not numbers."),
                          esp_names_get (self->texts, 0));
  if (!numbers || self->are_text)
    {
      tidy_words (self, report);
      return TRUE;
    }

  const char mark = choose_mark (self->texts, separator, report, doubtful);
  if (mark == '\0')
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("the comma in “%s” may be a decimal mark or group thousands; write a decimal point, or no comma"),
        esp_names_get (self->texts, *doubtful));
  tidy_numbers (self, mark, report);
  return TRUE;
}

/* Returns: (transfer full): the class of @dataset that differs from @text only in case; or else @text. */
static char *
spell_like_others (const char *text, const EspDataset *dataset)
{
  g_autofree char *folded = g_utf8_casefold (text, -1);

  for (guint i = 0; i < esp_names_count (dataset->targets); i++)
    {
      g_autofree char *other = g_utf8_casefold (esp_names_get (dataset->targets, i), -1);

      if (g_str_equal (other, folded))
        return g_strdup (esp_names_get (dataset->targets, i));
    }
  return g_strdup (text);
}

char *
esp_target_read_typed (const char *text, const EspDataset *dataset, gboolean as_number, GError **error)
{
  g_autofree char *bare = g_strstrip (g_strdup (text));
  double with_point = NAN, with_comma = NAN;
  gsize mistake;

  if (*bare == '\0' || esp_names_find (dataset->targets, bare) != ESP_NONE)
    return g_steal_pointer (&bare);
  if (dataset->text_targets)
    return spell_like_others (bare, dataset);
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
    {
      const double value = point ? with_point : with_comma;

      return esp_check_range (value, error) ? g_strdup (esp_numeral_exact (value).text) : NULL;
    }
  else if (as_number)
    esp_fail (error, ESP_ERROR_INPUT, _ ("the other targets are numbers, but “%s” is not"), bare);
  else
    return spell_like_others (bare, dataset);
  return NULL;
}
