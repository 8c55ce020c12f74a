/* Tables in which a row is not a tree, but an edge or a node that names its parent. */
#pragma once

#include "datafile/survey.h"

/* Each is the number of a column, or ESP_NONE. */
typedef struct
{
  guint parent, child;
  guint label;  /* if the child is only an id */
  guint length; /* becomes the child's value */
  guint group;  /* tells trees apart that use the same ids */
  guint target;
  gboolean lists_nodes; /* each node has a row of its own, the root too */
} EspEdgeColumns;

/* TRUE if the table is such a list, by its titles, by its values, or because the user says so. */
gboolean esp_edges_recognise (EspEdgeColumns *self, const EspSurvey *survey);

/* Adds a tree for each node that has no parent. */
gboolean esp_edges_read (const EspEdgeColumns *self, EspReading *reading, const EspSurvey *survey,
                         GError **error);
