/* The three notations in which brackets enclose a node and spaces separate its children. */
#pragma once

#include "notation/cursor.h"

/* As in the Penn treebank, with round or square brackets: (NP (DT a) (NN tree)) */
gboolean esp_brackets_read (EspCursor *cursor, GError **error);

/* The sentiment treebank, with a target on every node: (3 (2 a) (4 joy)) */
gboolean esp_sentiment_read (EspCursor *cursor, GError **error);

/* Parses without labels, as in ListOps: ( ( a tree ) grows ) */
gboolean esp_parse_read (EspCursor *cursor, GError **error);

/* A tree that the notation cannot hold is written wrongly; EspWriter checks. */
void esp_brackets_write (GString *out, const EspTree *tree);
void esp_sentiment_write (GString *out, const EspTree *tree);
void esp_parse_write (GString *out, const EspTree *tree);
