/* Searches the manual. A word also finds the words that the glossary lists in the same row. */
#pragma once

#include <glib.h>

typedef struct
{
  GRegex *typed;  /* matches what the user has typed, at the start of a word */
  GRegex *any;    /* matches that, or any of its synonyms as whole words */
  char *synonyms; /* a list for people to read; empty if there are none */
} EspManualSearch;

/* @glossary: the Markdown of the glossary. Returns: (transfer full) (nullable): NULL if @query is blank. */
EspManualSearch *esp_manual_search_new (const char *query, const char *glossary);
void esp_manual_search_free (EspManualSearch *self);

/* Returns: how well @text answers the search; 0 if it has no match. */
guint esp_manual_search_rate (const EspManualSearch *self, const char *text);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspManualSearch, esp_manual_search_free)
