/* A line in which a tree is typed. It is read at each key, and a mistake is marked where it is.
 *
 * Signals: typed (const EspDataset *tree), when the user has made the text a whole tree. */
#pragma once

#include <adwaita.h>

#include "datafile/dialect.h"

#define ESP_TYPE_TERM_ENTRY (esp_term_entry_get_type ())
G_DECLARE_FINAL_TYPE (EspTermEntry, esp_term_entry, ESP, TERM_ENTRY, AdwBin)

GtkWidget *esp_term_entry_new (void);

/* From now on trees are shown and typed as @dataset was written. Until then, and for NULL, they are terms. */
void esp_term_entry_set_data (EspTermEntry *self, const EspDataset *dataset);
EspDialect *esp_term_entry_get_dialect (EspTermEntry *self);

/* These show a tree, or the first of a data set. If the text already describes it, that stays as it was
 * typed. */
void esp_term_entry_show (EspTermEntry *self, const EspTree *tree);
void esp_term_entry_set_tree (EspTermEntry *self, const EspDataset *tree);

/* TRUE if the text is plain words, and the tree's shape is a guess. */
gboolean esp_term_entry_has_guessed (EspTermEntry *self);

/* Returns: (nullable): what is wrong with the text. */
const char *esp_term_entry_get_mistake (EspTermEntry *self);
