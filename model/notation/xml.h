/* XML as a tree of elements, in which a piece of text is a leaf: <a><b/><c>x</c></a> is a(b, c(x)). */
#pragma once

#include <libxml/xmlreader.h>

#include "notation/cursor.h"

gboolean esp_xml_read (EspCursor *cursor, GError **error);

/* What to do with the parts of a document. @text gets the trimmed text between two tags, unless it is empty.
 */
typedef struct
{
  gboolean (*open) (gpointer data, xmlTextReader *element, GError **error);
  gboolean (*close) (gpointer data, GError **error);
  gboolean (*text) (gpointer data, const char *text, GError **error);
} EspXmlHandler;

/* Parses the document at the cursor with libxml2. Nothing outside the text is ever loaded. */
gboolean esp_xml_parse (EspCursor *cursor, const EspXmlHandler *handler, gpointer data, GError **error);

/* Returns: (transfer full) (nullable): the attribute @name of @element. */
char *esp_xml_get_attribute (xmlTextReader *element, const char *name);
