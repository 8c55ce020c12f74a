/* How a list shows trees on one line: as terms, unless the user knows them better in another form, such as
 * SMILES. */
#pragma once

#include "tree/dataset.h"

typedef enum
{
  ESP_SPELL_TERM,
  ESP_SPELL_WORDS, /* parsed sentences: the leaves alone */
  ESP_SPELL_SMILES,
  ESP_SPELL_SERIES, /* the values, the oldest first */
} EspSpelling;

/* Judges by the first few trees. */
EspSpelling esp_spelling_choose (const EspDataset *dataset);

/* Appends @tree, cut short after about @max_bytes; as a term if it does not suit @spelling. */
void esp_spell (GString *out, const EspTree *tree, EspSpelling spelling, gsize max_bytes);
