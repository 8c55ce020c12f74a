/* Collects a bench's facts and table, and writes them as text, CSV and JSON. */
#include "lab/outcome.h"

#include <glib/gi18n.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "lab/bench.h"

#define MAX_CELL_CHARS 48

static void
clear_fact (gpointer fact)
{
  json_decref (((EspFact *) fact)->value);
}

EspOutcome *
esp_outcome_new (const EspBench *bench, const EspSettings *settings)
{
  EspOutcome *self = g_malloc0 (bench->size);

  self->bench = bench;
  self->settings = esp_settings_ref (settings);
  self->facts = g_array_new (FALSE, FALSE, sizeof (EspFact));
  g_array_set_clear_func (self->facts, clear_fact);
  self->rows = json_array ();
  self->kept = json_object ();
  return self;
}

EspOutcome *
esp_outcome_ref (const EspOutcome *self)
{
  return esp_shared_acquire (self);
}

void
esp_outcome_unref (EspOutcome *self)
{
  if (!esp_shared_release (self))
    return;
  if (self->bench->clear != NULL)
    self->bench->clear (self);
  esp_settings_unref (self->settings);
  g_array_unref (self->facts);
  json_decref (self->rows);
  json_decref (self->kept);
  g_free (self);
}

json_t *
esp_number_value (double number)
{
  return isfinite (number) ? json_real (number) : json_null ();
}

json_t *
esp_names_value (const EspNames *names)
{
  json_t *array = json_array ();

  for (guint i = 0; i < esp_names_count (names); i++)
    json_array_append_new (array, json_string (esp_names_get (names, i)));
  return array;
}

void
esp_outcome_add_fact (EspOutcome *self, const char *key, const char *title, json_t *value)
{
  const EspFact fact = { key, title, value != NULL ? value : json_null () };

  g_array_append_val (self->facts, fact);
}

void
esp_outcome_add_row (EspOutcome *self, const char *format, ...)
{
  va_list args;

  va_start (args, format);
  json_t *row = json_vpack_ex (NULL, 0, format, args);
  va_end (args);

  g_return_if_fail (json_is_array (row));
  json_array_append_new (self->rows, row);
}

const json_t *
esp_outcome_get_fact (const EspOutcome *self, const char *key)
{
  for (guint i = 0; i < self->facts->len; i++)
    if (strcmp (g_array_index (self->facts, EspFact, i).key, key) == 0)
      return g_array_index (self->facts, EspFact, i).value;
  return NULL;
}

const json_t *
esp_outcome_get_cell (const EspOutcome *self, gsize row, const char *key)
{
  for (gsize column = 0; self->columns[column].key != NULL; column++)
    if (strcmp (self->columns[column].key, key) == 0)
      return json_array_get (json_array_get (self->rows, row), column);
  return NULL;
}

static double
to_number (const json_t *value)
{
  if (json_is_boolean (value))
    return json_is_true (value);
  return json_is_number (value) ? json_number_value (value) : NAN;
}

double
esp_outcome_get_fact_number (const EspOutcome *self, const char *key)
{
  return to_number (esp_outcome_get_fact (self, key));
}

double
esp_outcome_get_cell_number (const EspOutcome *self, gsize row, const char *key)
{
  return to_number (esp_outcome_get_cell (self, row, key));
}

char *
esp_value_to_text (const json_t *value)
{
  if (json_is_string (value))
    return g_strdup (json_string_value (value));
  if (json_is_boolean (value))
    return g_strdup (json_is_true (value) ? _ ("yes") : _ ("no"));
  if (json_is_integer (value))
    return g_strdup_printf ("%" G_GINT64_FORMAT, (gint64) json_integer_value (value));
  return g_strdup (json_is_real (value) ? esp_numeral_rounded (json_real_value (value), 3).text : "–");
}

char *
esp_value_describe (const char *key, const json_t *value)
{
  const gboolean is_word =
      json_is_string (value) && (g_str_equal (key, "measure") || g_str_equal (key, "set"));

  return is_word ? g_strdup (_ (json_string_value (value))) : esp_value_to_text (value);
}

static void
append_padded (GString *out, const char *text, glong width)
{
  g_string_append_printf (out, "%s%*s", text, (int) MAX (0, width - g_utf8_strlen (text, -1)), "");
}

static void
append_table (GString *out, const EspOutcome *self)
{
  const gsize n_columns = json_array_size (json_array_get (self->rows, 0));
  g_autoptr (GPtrArray) cells = g_ptr_array_new_with_free_func (g_free);
  g_autofree glong *widths = g_new0 (glong, n_columns);

  for (gsize row = 0; row <= esp_outcome_count_rows (self); row++)
    for (gsize column = 0; column < n_columns; column++)
      {
        g_autofree char *text =
            row == 0 ? g_strdup (_ (self->columns[column].title))
                     : esp_value_describe (self->columns[column].key,
                                           json_array_get (json_array_get (self->rows, row - 1), column));
        char *cell = esp_shorten (text, MAX_CELL_CHARS);

        widths[column] = MAX (widths[column], g_utf8_strlen (cell, -1));
        g_ptr_array_add (cells, cell);
      }
  for (guint i = 0; i < cells->len; i++)
    {
      const gboolean last = (i + 1) % n_columns == 0;

      append_padded (out, g_ptr_array_index (cells, i), last ? 0 : widths[i % n_columns]);
      g_string_append (out, last ? "\n" : "  ");
    }
}

char *
esp_outcome_to_text (const EspOutcome *self)
{
  GString *out = g_string_new (NULL);
  glong width = 0;

  for (guint i = 0; i < self->facts->len; i++)
    width = MAX (width, g_utf8_strlen (g_array_index (self->facts, EspFact, i).title, -1));
  for (guint i = 0; i < self->facts->len; i++)
    {
      const EspFact *fact = &g_array_index (self->facts, EspFact, i);
      g_autofree char *text = esp_value_describe (fact->key, fact->value);

      append_padded (out, fact->title, width + 2);
      g_string_append_printf (out, "%s\n", text);
    }
  if (esp_outcome_count_rows (self) > 0)
    {
      g_string_append_c (out, '\n');
      append_table (out, self);
    }
  return g_string_free (out, FALSE);
}

/* A space before a text such as +(1, 2) keeps a spreadsheet from computing it, and leaves it the same term.
 */
static void
append_csv_text (GString *out, const char *text)
{
  double number;
  const gboolean looks_like_formula = strspn (text, "=+-@\t\r") > 0 && !esp_parse_number (text, &number);
  g_autoptr (GString) quoted = g_string_new (text);

  g_string_replace (quoted, "\"", "\"\"", 0);
  if (looks_like_formula || strpbrk (text, ",\"\r\n") != NULL)
    g_string_append_printf (out, "\"%s%s\"", looks_like_formula ? " " : "", quoted->str);
  else
    g_string_append (out, text);
}

char *
esp_outcome_to_csv (const EspOutcome *self)
{
  GString *out = g_string_new (NULL);

  for (const EspColumn *column = self->columns; column->key != NULL; column++)
    g_string_append_printf (out, "%s%c", column->key, column[1].key != NULL ? ',' : '\n');
  for (gsize row = 0; row < esp_outcome_count_rows (self); row++)
    for (const EspColumn *column = self->columns; column->key != NULL; column++)
      {
        const json_t *cell = esp_outcome_get_cell (self, row, column->key);

        if (json_is_string (cell))
          append_csv_text (out, json_string_value (cell));
        else if (json_is_boolean (cell))
          g_string_append (out, json_is_true (cell) ? "true" : "false");
        else if (json_is_number (cell))
          g_string_append (out, esp_numeral_exact (json_number_value (cell)).text);
        g_string_append_c (out, column[1].key != NULL ? ',' : '\n');
      }
  return g_string_free (out, FALSE);
}

static json_t *
describe_settings (const EspOutcome *self)
{
  g_autofree const char **keys = esp_settings_list_keys (self->settings);
  json_t *object = json_object ();

  for (guint i = 0; keys[i] != NULL; i++)
    json_object_set_new (object, keys[i], json_string (esp_settings_get (self->settings, keys[i])));
  return object;
}

static json_t *
describe_rows (const EspOutcome *self)
{
  json_t *rows = json_array ();

  for (gsize row = 0; row < esp_outcome_count_rows (self); row++)
    {
      json_t *object = json_object ();

      for (gsize column = 0; self->columns[column].key != NULL; column++)
        json_object_set (object, self->columns[column].key,
                         json_array_get (json_array_get (self->rows, row), column));
      json_array_append_new (rows, object);
    }
  return rows;
}

static int
append_chunk (const char *chunk, size_t size, void *out)
{
  g_string_append_len (out, chunk, (gssize) size);
  return 0;
}

json_t *
esp_outcome_summarise (const EspOutcome *self)
{
  json_t *object = json_pack ("{ss so}", "bench", self->bench->name, "settings", describe_settings (self));

  for (guint i = 0; i < self->facts->len; i++)
    json_object_set (object, g_array_index (self->facts, EspFact, i).key,
                     g_array_index (self->facts, EspFact, i).value);
  json_object_set_new (object, "rows", describe_rows (self));
  return object;
}

char *
esp_outcome_to_json (const EspOutcome *self)
{
  g_autoptr (json_t) object = esp_outcome_summarise (self);
  GString *out = g_string_new (NULL);

  if (self->bench->describe != NULL)
    self->bench->describe (self, object);
  json_dump_callback (object, append_chunk, out, JSON_REAL_PRECISION (15));
  return g_string_free (g_string_append_c (out, '\n'), FALSE);
}
