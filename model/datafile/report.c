/* Collects the notes and the bad rows of a reading. */
#include "datafile/report.h"

#include <glib/gi18n.h>

#define MAX_DETAILS 10
#define MAX_NOTES 30

static void
clear_bad_row (gpointer data)
{
  EspBadRow *row = data;

  g_free (row->file);
  g_free (row->text);
  g_ptr_array_unref (row->cells);
  g_free (row->cause);
}

EspReadReport *
esp_read_report_new (void)
{
  EspReadReport *self = g_new0 (EspReadReport, 1);

  self->columns = g_ptr_array_new_with_free_func (g_free);
  self->uses = g_array_new (FALSE, TRUE, sizeof (EspColumnUse));
  self->rows = g_ptr_array_new_with_free_func ((GDestroyNotify) g_ptr_array_unref);
  self->notes = g_ptr_array_new_with_free_func (g_free);
  self->label_choices = esp_names_new ();
  self->bad_rows = g_array_new (FALSE, FALSE, sizeof (EspBadRow));
  g_array_set_clear_func (self->bad_rows, clear_bad_row);
  return self;
}

void
esp_read_report_free (EspReadReport *self)
{
  g_ptr_array_unref (self->columns);
  g_array_unref (self->uses);
  g_ptr_array_unref (self->rows);
  g_ptr_array_unref (self->notes);
  esp_names_free (self->label_choices);
  g_array_unref (self->bad_rows);
  g_free (self);
}

static void
add_note (EspReadReport *self, const char *note, guint limit)
{
  const char *more = _ ("Further notes of this kind are not shown.");

  if (g_ptr_array_find_with_equal_func (self->notes, note, g_str_equal, NULL))
    return;
  if (self->notes->len < limit)
    g_ptr_array_add (self->notes, g_strdup (note));
  else if (!g_ptr_array_find_with_equal_func (self->notes, more, g_str_equal, NULL))
    g_ptr_array_add (self->notes, g_strdup (more));
}

void
esp_read_report_note (EspReadReport *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *note = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  add_note (self, note, MAX_NOTES);
}

void
esp_read_report_detail (EspReadReport *self, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_autofree char *note = g_strdup_vprintf (format, arguments);
  va_end (arguments);
  add_note (self, note, MAX_DETAILS);
}
