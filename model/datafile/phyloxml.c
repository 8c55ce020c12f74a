/* Reads the clades of phyloXML as nodes, and passes over all else that the format can say about them. */
#include "datafile/formats.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "notation/xml.h"

/* Where a clade's label may come from. A later entry wins over an earlier one. */
static const char *const label_paths[] = {
  "/sequence/name", "/taxonomy/id", "/taxonomy/common_name", "/taxonomy/code", "/taxonomy/scientific_name",
  "/name"
};

typedef struct
{
  gsize path_start; /* where the path below this clade begins */
  char *label, *support;
  guint label_rank;
  gboolean has_length;
  double length;
} Clade;

typedef struct
{
  EspReading *reading;
  GString *path;  /* the open elements, such as /phyloxml/phylogeny/clade */
  GArray *clades; /* the open ones */
  char *name;     /* (nullable): of the phylogeny */
  guint name_column;
} Parser;

static void
clear_clade (gpointer data)
{
  g_free (((Clade *) data)->label);
  g_free (((Clade *) data)->support);
}

static Clade *
get_clade (const Parser *self)
{
  return self->clades->len > 0 ? &g_array_index (self->clades, Clade, self->clades->len - 1) : NULL;
}

static gboolean
set_length (Clade *clade, const char *text, GError **error)
{
  clade->has_length = TRUE;
  if (esp_parse_number (text, &clade->length))
    return esp_check_range (clade->length, error);

  g_autofree char *shown = esp_shorten (text, 24);
  return esp_fail (error, ESP_ERROR_INPUT, _ ("expected a number, but found “%s”"), shown);
}

static gboolean
open_element (gpointer data, xmlTextReader *element, GError **error)
{
  Parser *self = data;
  const char *name = (const char *) xmlTextReaderConstLocalName (element);
  const gboolean may_be_clade = get_clade (self) != NULL ? get_clade (self)->path_start == self->path->len
                                                         : g_str_has_suffix (self->path->str, "/phylogeny");

  g_string_append (g_string_append_c (self->path, '/'), name);
  if (g_str_equal (name, "phylogeny"))
    g_clear_pointer (&self->name, g_free);
  if (!may_be_clade || !g_str_equal (name, "clade"))
    return TRUE;

  const Clade clade = { self->path->len };
  g_autofree char *length = esp_xml_get_attribute (element, "branch_length");
  g_array_append_val (self->clades, clade);
  return esp_builder_open (self->reading->builder, (EspLabel){ 0 }, error)
         && (length == NULL || set_length (get_clade (self), g_strstrip (length), error));
}

static gboolean
close_clade (Parser *self, GError **error)
{
  EspReading *reading = self->reading;
  const Clade *clade = get_clade (self);
  EspLabel *label = esp_builder_get_open_label (reading->builder);

  *label = esp_builder_label (reading->builder, clade->label != NULL ? clade->label : "");
  if (clade->label == NULL)
    esp_builder_annotate (reading->builder, label, 0, clade->support, NULL);
  if ((clade->has_length && !esp_builder_add_value (reading->builder, label, clade->length, error))
      || !esp_builder_close (reading->builder, error))
    return FALSE;
  g_array_set_size (self->clades, self->clades->len - 1);
  if (self->clades->len > 0)
    return TRUE;
  if (!esp_reading_end_tree (reading, reading->source->text, reading->source->text, error))
    return FALSE;
  esp_reading_set_cell (reading, self->name_column, self->name != NULL ? self->name : "");
  return esp_progress_report (reading->progress, 0, error);
}

static gboolean
close_element (gpointer data, GError **error)
{
  Parser *self = data;
  const gboolean is_clade = get_clade (self) != NULL && get_clade (self)->path_start == self->path->len;
  gsize length = self->path->len;

  while (self->path->str[length] != '/')
    length--;
  g_string_truncate (self->path, length);
  return !is_clade || close_clade (self, error);
}

static gboolean
take_text (gpointer data, const char *text, GError **error)
{
  Parser *self = data;
  Clade *clade = get_clade (self);

  if (clade == NULL)
    {
      if (self->name == NULL && g_str_has_suffix (self->path->str, "/phylogeny/name"))
        self->name = g_strdup (text);
      return TRUE;
    }

  const char *path = self->path->str + clade->path_start;
  for (guint rank = clade->label_rank; rank < G_N_ELEMENTS (label_paths); rank++)
    if (g_str_equal (path, label_paths[rank]))
      {
        g_free (clade->label);
        clade->label = g_strdup (text);
        clade->label_rank = rank + 1;
      }
  if (clade->support == NULL && g_str_equal (path, "/confidence"))
    clade->support = g_strdup (text);
  return !g_str_equal (path, "/branch_length") || set_length (clade, text, error);
}

gboolean
esp_phyloxml_read (EspReading *reading, GError **error)
{
  static const EspXmlHandler handler = { open_element, close_element, take_text };
  g_autoptr (GString) path = g_string_new (NULL);
  g_autoptr (GArray) clades = g_array_new (FALSE, FALSE, sizeof (Clade));
  Parser parser = { reading, path, clades, .name_column = esp_reading_add_name_column (reading) };
  EspCursor cursor = { reading->source->text, reading->source->end };
  gboolean fine = TRUE;

  g_array_set_clear_func (clades, clear_clade);
  for (esp_cursor_skip_space (&cursor); fine && cursor.at < cursor.end; esp_cursor_skip_space (&cursor))
    fine = esp_xml_parse (&cursor, &handler, &parser, error);
  g_free (parser.name);
  return fine || esp_source_locate (reading->source, cursor.at, error);
}
