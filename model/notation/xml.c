/* Reads XML through libxml2's streaming reader, with no network, no outside entities and no DTD. */
#include "notation/xml.h"

#include <glib/gi18n.h>

/* The longest replacement text of an entity that is put in its place. */
#define MAX_ENTITY_BYTES 256

G_DEFINE_AUTOPTR_CLEANUP_FUNC (xmlTextReader, xmlFreeTextReader)

typedef struct
{
  char *message; /* (nullable): of the first fatal error */
  int line;
} Mistake;

static void
keep_first_error (void *data, xmlError *error)
{
  Mistake *mistake = data;

  if (error->level == XML_ERR_FATAL && mistake->message == NULL && error->message != NULL)
    *mistake = (Mistake){ g_strstrip (g_strdelimit (g_utf8_make_valid (error->message, -1), "\n", ' ')),
                          error->line };
}

static xmlTextReader *
open_reader (EspCursor document, Mistake *mistake)
{
  const int length = (int) (document.end - document.at);
  const char *text = document.at;
  int options = XML_PARSE_NONET | XML_PARSE_IGNORE_ENC | XML_PARSE_BIG_LINES | XML_PARSE_COMPACT;

  /* This option allows more than 256 levels, but it also lifts the guard against entities that multiply. */
  if (!esp_cursor_skip_past (&document, "<!ENTITY"))
    options |= XML_PARSE_HUGE;

  xmlTextReader *reader = xmlReaderForMemory (text, length, NULL, "UTF-8", options);
  xmlTextReaderSetStructuredErrorHandler (reader, (xmlStructuredErrorFunc) keep_first_error, mistake);
  return reader;
}

static gboolean
is_well_formed (EspCursor document)
{
  Mistake mistake = { 0 };
  g_autoptr (xmlTextReader) reader = open_reader (document, &mistake);
  int status;

  while ((status = xmlTextReaderRead (reader)) == 1)
    continue;
  g_free (mistake.message);
  return status == 0;
}

/* A file may hold several documents: one on each line, or each after its own declaration. */
static const char *
find_document_end (const EspCursor *cursor)
{
  EspCursor line = { cursor->at, esp_cursor_line_end (cursor) }, rest = { line.end, cursor->end };

  esp_cursor_skip_space (&rest);
  if (rest.at < rest.end && !esp_cursor_sees (&rest, "<!--") && is_well_formed (line))
    return line.end;
  rest.at = line.end;
  return esp_cursor_skip_past (&rest, "\n<?xml ") ? rest.at - strlen ("<?xml ") : cursor->end;
}

/* An entity that the document defines as short plain text is replaced. Any other stays as it is written. */
static void
append_entity (GString *text, xmlTextReader *reader)
{
  const xmlNode *reference = xmlTextReaderCurrentNode (reader);
  const xmlEntity *entity = xmlGetDocEntity (reference->doc, reference->name);

  if (entity != NULL && entity->etype == XML_INTERNAL_GENERAL_ENTITY && entity->content != NULL
      && entity->length <= MAX_ENTITY_BYTES && strpbrk ((const char *) entity->content, "&<") == NULL)
    g_string_append (text, (const char *) entity->content);
  else
    g_string_append_printf (text, "&%s;", (const char *) reference->name);
}

/* Hands over the text since the last tag, with each run of spaces and line breaks as one space. */
static gboolean
flush_text (GString *text, const EspXmlHandler *handler, gpointer data, GError **error)
{
  char *out = text->str;

  for (const char *in = text->str; *in != '\0'; in++)
    if (!g_ascii_isspace (*in))
      *out++ = *in;
    else if (out > text->str && in[1] != '\0' && !g_ascii_isspace (in[1]))
      *out++ = ' ';
  *out = '\0';

  const gboolean fine = out == text->str || handler->text (data, text->str, error);
  g_string_truncate (text, 0);
  return fine;
}

static gboolean
handle_node (xmlTextReader *reader, GString *text, const EspXmlHandler *handler, gpointer data,
             GError **error)
{
  switch (xmlTextReaderNodeType (reader))
    {
    case XML_READER_TYPE_ELEMENT:
      return flush_text (text, handler, data, error) && handler->open (data, reader, error)
             && (!xmlTextReaderIsEmptyElement (reader) || handler->close (data, error));
    case XML_READER_TYPE_END_ELEMENT:
      return flush_text (text, handler, data, error) && handler->close (data, error);
    case XML_READER_TYPE_ENTITY_REFERENCE:
      append_entity (text, reader);
      return TRUE;
    case XML_READER_TYPE_TEXT:
    case XML_READER_TYPE_CDATA:
    case XML_READER_TYPE_WHITESPACE:
    case XML_READER_TYPE_SIGNIFICANT_WHITESPACE:
      g_string_append (text, (const char *) xmlTextReaderConstValue (reader));
      return TRUE;
    default:
      return TRUE;
    }
}

gboolean
esp_xml_parse (EspCursor *cursor, const EspXmlHandler *handler, gpointer data, GError **error)
{
  if (!esp_cursor_sees (cursor, "<"))
    return esp_cursor_expected (cursor, _ ("“<”"), error);

  const EspCursor document = { cursor->at, find_document_end (cursor) };
  Mistake mistake = { 0 };
  g_autoptr (xmlTextReader) reader = open_reader (document, &mistake);
  g_autoptr (GString) text = g_string_new (NULL);
  int status;

  while ((status = xmlTextReaderRead (reader)) == 1 && handle_node (reader, text, handler, data, error))
    continue;

  g_autofree char *message = mistake.message;
  if (status == 0)
    {
      cursor->at = document.end;
      return TRUE;
    }

  const long line = status == 1 ? xmlGetLineNo (xmlTextReaderCurrentNode (reader)) : mistake.line;
  for (long i = 1; i < line && esp_cursor_line_end (cursor) + 1 < document.end; i++)
    cursor->at = esp_cursor_line_end (cursor) + 1;
  if (status < 0)
    esp_fail (error, ESP_ERROR_INPUT, _ ("not valid XML: %s"), message != NULL ? message : "?");
  return FALSE;
}

char *
esp_xml_get_attribute (xmlTextReader *element, const char *name)
{
  xmlChar *value = xmlTextReaderGetAttribute (element, (const xmlChar *) name);
  char *copy = g_strdup ((const char *) value);

  xmlFree (value);
  return copy;
}

static gboolean
open_element (gpointer data, xmlTextReader *element, GError **error)
{
  const EspCursor *cursor = data;
  const char *chosen = esp_cursor_get_node_label (cursor);
  g_auto (GStrv) names = chosen != NULL ? g_strsplit (chosen, ",", -1) : NULL;
  g_autofree char *value = NULL;

  for (const xmlAttr *attribute = xmlTextReaderCurrentNode (element)->properties; attribute != NULL;
       attribute = attribute->next)
    {
      esp_cursor_offer_label (cursor, "element");
      esp_cursor_offer_label (cursor, (const char *) attribute->name);
      if (chosen == NULL)
        esp_cursor_remark (cursor, N_ ("Nodes are named by their elements, and attributes are left out; "
                                       "--node-label names them by an attribute."));
    }
  for (guint i = 0; names != NULL && names[i] != NULL && value == NULL; i++)
    value = esp_xml_get_attribute (element, names[i]);

  const char *symbol = value != NULL ? value : (const char *) xmlTextReaderConstLocalName (element);
  return esp_builder_open (cursor->builder, esp_builder_label (cursor->builder, symbol), error);
}

static gboolean
close_element (gpointer data, GError **error)
{
  return esp_builder_close (((EspCursor *) data)->builder, error);
}

static gboolean
add_text (gpointer data, const char *text, GError **error)
{
  EspBuilder *builder = ((EspCursor *) data)->builder;

  return esp_builder_push (builder, esp_builder_label (builder, text), 0, error);
}

gboolean
esp_xml_read (EspCursor *cursor, GError **error)
{
  static const EspXmlHandler handler = { open_element, close_element, add_text };

  return esp_xml_parse (cursor, &handler, cursor, error);
}
