/* Loads one JSON value with Jansson. A value in Python's spelling is rewritten as JSON first. */
#include "notation/json.h"

#include <glib/gi18n.h>

#include "base/text.h"

#define LOAD_FLAGS (JSON_DISABLE_EOF_CHECK | JSON_DECODE_INT_AS_REAL)

static void
rewrite_string (EspCursor *cursor, GString *out)
{
  const char quote = *cursor->at++;

  g_string_append_c (out, '"');
  for (; cursor->at < cursor->end && *cursor->at != quote && *cursor->at != '\n'; cursor->at++)
    {
      if (esp_cursor_sees (cursor, "\\'"))
        cursor->at++;
      else if (esp_cursor_sees (cursor, "\\x"))
        {
          g_string_append (out, "\\u00");
          cursor->at++;
          continue;
        }
      else if (*cursor->at == '\\' && cursor->at + 1 < cursor->end)
        g_string_append_c (out, *cursor->at++);
      else if (*cursor->at == '"')
        g_string_append_c (out, '\\');
      g_string_append_c (out, *cursor->at);
    }
  if (esp_cursor_peek (cursor) == quote)
    {
      cursor->at++;
      g_string_append_c (out, '"');
    }
}

/* Outside objects, any other word is a string too, as in [a, [b, c]]. */
static void
rewrite_word (EspCursor *cursor, GString *out, gboolean has_objects)
{
  static const char *const words[][2] = {
    { "None", "null" },
    { "NaN", "null" },
    { "nan", "null" },
    { "null", "null" },
    { "True", "true" },
    { "true", "true" },
    { "False", "false" },
    { "false", "false" },
    { "Infinity", "\"Infinity\"" },
    { "-Infinity", "\"-Infinity\"" },
  };
  const char *start = cursor->at;
  double number;

  while (cursor->at < cursor->end && !g_ascii_isspace (*cursor->at)
         && !esp_cursor_sees_one_of (cursor, "[](){},:\""))
    cursor->at++;

  g_autofree char *word = g_strndup (start, (gsize) (cursor->at - start));
  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_str_equal (word, words[i][0]))
      {
        g_string_append (out, words[i][1]);
        return;
      }
  g_string_append_printf (out, has_objects || esp_parse_number (word, &number) ? "%s " : "\"%s\"", word);
}

/* Returns: (transfer full) (nullable): the value at the cursor, if it is valid once it is spelt as JSON. */
static json_t *
load_python (EspCursor *cursor)
{
  g_autoptr (GString) out = g_string_new (NULL);
  EspCursor rest = *cursor;
  gboolean has_objects = FALSE;
  int depth = 0;

  do
    {
      const char c = esp_cursor_peek (&rest), last = (char) (out->len > 0 ? out->str[out->len - 1] : '[');
      const gboolean opens = esp_cursor_sees_one_of (&rest, "[({"),
                     closes = esp_cursor_sees_one_of (&rest, "])}");

      /* A bracket with no comma before it begins the next value, so this one was cut short. */
      if (rest.at == rest.end || (opens && strchr ("[,:", last) == NULL))
        return NULL;
      if (closes && last == ',')
        g_string_truncate (out, out->len - 1);
      depth += opens - closes;
      has_objects |= c == '{';
      if (c == '"' || c == '\'')
        rewrite_string (&rest, out);
      else if (opens || closes || c == ',' || c == ':')
        g_string_append_c (out, (char) (*rest.at++ == '(' ? '[' : c == ')' ? ']' : c));
      else if (g_ascii_isspace (c))
        rest.at++;
      else
        rewrite_word (&rest, out, has_objects);
    }
  while (depth > 0);

  json_t *json = json_loadb (out->str, out->len, LOAD_FLAGS, NULL);
  if (json != NULL)
    cursor->at = rest.at;
  return json;
}

json_t *
esp_json_load (EspCursor *cursor, GError **error)
{
  json_error_t mistake;
  json_t *json = json_loadb (cursor->at, (gsize) (cursor->end - cursor->at), LOAD_FLAGS, &mistake);

  if (json != NULL)
    {
      cursor->at += mistake.position;
      return json;
    }
  if (json_error_code (&mistake) == json_error_stack_overflow)
    {
      esp_fail (error, ESP_ERROR_LIMIT,
                _ ("JSON can be nested at most %d levels deep; write a higher tree as a term"),
                JSON_PARSER_MAX_DEPTH);
      return NULL;
    }
  if (esp_cursor_sees_one_of (cursor, "[{") && (json = load_python (cursor)) != NULL)
    return json;

  /* A line that is cut short only shows in the next one. So unless the value goes on in an indented line, the
   * mistake is put in its first line. */
  const char *line_end = esp_cursor_line_end (cursor), *at = cursor->at + MAX (mistake.position - 1, 0);
  const gboolean goes_on = line_end + 1 < cursor->end && strchr (" \t\"", line_end[1]) != NULL;
  g_autofree char *cause = g_utf8_make_valid (mistake.text, -1);
  cursor->at = goes_on ? at : MIN (at, line_end);
  esp_fail (error, ESP_ERROR_INPUT, _ ("not valid JSON: %s"), cause);
  return NULL;
}

json_t *
esp_json_get_member (const json_t *object, const char *name)
{
  json_t *mutable = (json_t *) object;

  for (void *it = json_object_iter (mutable); it != NULL; it = json_object_iter_next (mutable, it))
    if (g_ascii_strcasecmp (json_object_iter_key (it), name) == 0)
      return json_object_iter_value (it);
  return NULL;
}

char *
esp_json_to_text (const json_t *json)
{
  if (json_is_number (json))
    return g_strdup (esp_numeral_exact (json_number_value (json)).text);
  if (json_is_boolean (json))
    return g_strdup (json_is_true (json) ? "true" : "false");
  return g_strdup (json_string_value (json));
}
