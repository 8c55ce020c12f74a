/* Reads a file that has one tree after another, and finds the next tree after one that is broken. */
#include "datafile/formats.h"

#include <glib/gi18n.h>

static void
skip_between_trees (EspCursor *cursor, const EspNotation *notation)
{
  if (notation->skip != NULL)
    notation->skip (cursor);
  else
    esp_cursor_skip_comments (cursor);
}

/* Returns: where the tree at the cursor seems to end, judged without reading it. */
static const char *
estimate_end (EspCursor cursor, const EspNotation *notation)
{
  if (notation->terminator != NULL)
    return esp_cursor_skip_past (&cursor, notation->terminator) ? cursor.at : cursor.end;
  do
    cursor.at = MIN (esp_cursor_line_end (&cursor) + 1, cursor.end);
  while (esp_cursor_sees_one_of (&cursor, " \t)]")
         || (notation == &esp_notations[ESP_NOTATION_XML] && cursor.at < cursor.end
             && esp_cursor_sees (&cursor, "</")));
  return cursor.at;
}

static gboolean
read_next (EspReading *reading, EspCursor *cursor, const EspNotation *notation, GError **error)
{
  const char *start = cursor->at;

  if (notation == &esp_notations[ESP_NOTATION_NEWICK] && g_ascii_isdigit (*start))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("the trees begin with a count, as PAML and PHYLIP write it, which is not part of "
                        "Newick; remove that line"));
  if (!notation->read (cursor, error))
    return FALSE;

  /* A molecule's name may follow it, and a comment may follow anything. An outline has read its whole lines.
   */
  const char *end = cursor->at;
  if (notation != &esp_notations[ESP_NOTATION_OUTLINE])
    {
      esp_cursor_skip_blanks (cursor);
      if (notation == &esp_notations[ESP_NOTATION_SMILES] || esp_cursor_sees (cursor, "# ")
          || esp_cursor_sees (cursor, "% "))
        cursor->at = esp_cursor_line_end (cursor);
      if (notation->one_a_line ? cursor->at < cursor->end && *cursor->at != '\n'
                               : esp_cursor_sees (cursor, ")"))
        return esp_cursor_expected (cursor, _ ("the end of the tree"), error);
    }
  if (!esp_reading_end_tree (reading, start, end, error))
    {
      cursor->at = start;
      return FALSE;
    }
  esp_reading_set_written (reading, start, end);
  return TRUE;
}

gboolean
esp_trees_read (EspReading *reading, const EspNotation *notation, GError **error)
{
  const EspSource *source = reading->source;
  EspCursor cursor = { source->text, source->end, reading->builder, &reading->file };
  gboolean has_failed = FALSE;

  for (skip_between_trees (&cursor, notation); cursor.at < cursor.end && !esp_reading_has_enough (reading);
       skip_between_trees (&cursor, notation))
    {
      g_autoptr (GError) cause = NULL;
      EspCursor tree = cursor;

      if (!esp_reading_advance (reading, cursor.at, error))
        return FALSE;

      /* Otherwise each of many unclosed brackets would be followed to the end of the file. */
      if (has_failed && notation->read != esp_notations[ESP_NOTATION_OUTLINE].read)
        tree.end = estimate_end (cursor, notation);
      if (read_next (reading, &tree, notation, &cause))
        {
          cursor.at = tree.at;
          continue;
        }

      const EspRejection row = { { source, cursor.at, estimate_end (cursor, notation) },
                                 tree.at,
                                 .cause = cause };
      if (!esp_reading_reject (reading, &row, error))
        return FALSE;
      cursor.at = row.place.end;
      has_failed = TRUE;
    }
  return TRUE;
}

gboolean
esp_trees_read_typed (EspReading *reading, GError **error)
{
  EspCursor rest = { reading->source->text, reading->source->end };

  for (esp_cursor_skip_comments (&rest); rest.at < rest.end && !esp_reading_has_enough (reading);
       esp_cursor_skip_comments (&rest))
    {
      const EspRowPlace place = { reading->source, rest.at, esp_cursor_line_end (&rest) };
      EspCursor line = { place.start, place.end };
      g_autoptr (GError) cause = NULL;

      if (!esp_reading_advance (reading, rest.at, error))
        return FALSE;
      if (esp_reading_push_typed (reading, &line, &cause)
          && esp_reading_end_tree (reading, place.start, place.end, &cause))
        esp_reading_set_written (reading, place.start, place.end);
      else if (!esp_reading_reject (reading, &(EspRejection){ place, line.at, .cause = cause }, error))
        return FALSE;
      rest.at = place.end;
    }
  return TRUE;
}
