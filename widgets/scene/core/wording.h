/* The words that a user gives a figure in place of its own. */
#pragma once

#include "tree/names.h"

/* Each text is (nullable), and lasts as long as the program, as those from g_intern_string() do. */
typedef struct
{
  const char *title, *x_label, *y_label;

  /* Lists of new names; see esp_wording_rename(). */
  const char *class_names, *legend_names;

  gboolean serif;
} EspWording;

/* @list: (nullable): entries with commas between them, or with semicolons if there is one. An entry is
 * "OLD=NEW", or just the new name for whatever has its position in the list.
 * Returns: (transfer full): the new name for @name, which has the position @index; or @name itself. */
char *esp_wording_rename (const char *list, const char *name, guint index);

/* The same for one of @classes. Their positions are those in the order of their names, or of their values if
 * all are numbers. */
char *esp_wording_rename_class (const char *list, const EspNames *classes, const char *name);
