/* Quotes cells with libcsv, and guards those that a spreadsheet would take for formulas. */
#include "datafile/csv-writer.h"

#include <csv.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "datafile/table.h"
#include "notation/term.h"

static void
add_cell (EspCsv *self, const char *text)
{
  const char special[] = { self->separator, self->separator == ',' ? ';' : '"', '\t', '"', '\n', '\r', '\0' };
  const gsize length = strlen (text);

  if (self->in_row)
    g_string_append_c (self->out, self->separator);
  self->in_row = TRUE;
  if (strpbrk (text, special) == NULL)
    {
      g_string_append (self->out, text);
      return;
    }

  const gsize start = self->out->len, size = csv_write (NULL, 0, text, length);
  g_string_set_size (self->out, start + size);
  csv_write (self->out->str + start, size, text, length);
}

static gboolean
is_formula (const char *text)
{
  double number;

  return *text != '\0' && strchr ("=+-@\t\r", *text) != NULL && !esp_parse_number (text, &number);
}

void
esp_csv_add_text (EspCsv *self, const char *text)
{
  g_autofree char *guarded = g_strconcat (is_formula (text + strspn (text, "'")) ? "'" : "", text, NULL);

  add_cell (self, guarded);
}

const char *
esp_csv_unguard (const char *cell)
{
  return cell + (*cell == '\'' && is_formula (cell + strspn (cell, "'")));
}

void
esp_csv_add_number (EspCsv *self, double number)
{
  add_cell (self, isnan (number) ? "" : esp_numeral_exact (number).text);
}

void
esp_csv_add_float (EspCsv *self, float number)
{
  add_cell (self, isnan (number) ? "" : esp_numeral_float (number).text);
}

void
esp_csv_add_tree (EspCsv *self, const EspTree *tree)
{
  g_autoptr (GString) term = g_string_new (NULL);

  esp_term_write (term, tree, esp_tree_root (tree), G_MAXSIZE);
  if (is_formula (term->str) || esp_table_is_summary (term->str))
    {
      /* A symbol that is written bare needs no escapes. */
      g_string_insert_c (term, (gssize) strlen (esp_tree_get_symbol (tree, esp_tree_root (tree))), '\'');
      g_string_prepend_c (term, '\'');
    }
  add_cell (self, term->str);
}

void
esp_csv_add_target (EspCsv *self, const char *target, gboolean is_term)
{
  g_autoptr (EspDataset) parsed = target != NULL && is_term ? esp_term_parse (target, NULL) : NULL;

  if (parsed != NULL)
    {
      const EspTree tree = esp_dataset_get_tree (parsed, 0);

      esp_csv_add_tree (self, &tree);
    }
  else
    esp_csv_add_text (self, target != NULL ? target : "");
}

void
esp_csv_end_row (EspCsv *self)
{
  g_string_append_c (self->out, '\n');
  self->in_row = FALSE;
}
