/* Writes CSV and TSV that a spreadsheet can open without taking a label for a formula. */
#pragma once

#include "tree/dataset.h"

/* Start it as { out, ',' }. */
typedef struct
{
  GString *out;
  char separator;
  gboolean in_row;
} EspCsv;

/* A text that would be a formula gets an apostrophe before it, which esp_csv_unguard() takes off. */
void esp_csv_add_text (EspCsv *self, const char *text);
const char *esp_csv_unguard (const char *cell);

/* NAN is an empty cell. */
void esp_csv_add_number (EspCsv *self, double number);
void esp_csv_add_float (EspCsv *self, float number);

/* As a term, which is kept from being a formula by quoting its first symbol. */
void esp_csv_add_tree (EspCsv *self, const EspTree *tree);

/* @target: (nullable): a number or a class, or else a term. */
void esp_csv_add_target (EspCsv *self, const char *target, gboolean is_term);

void esp_csv_end_row (EspCsv *self);
