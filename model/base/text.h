/* Numbers and short texts, the same in every locale. */
#pragma once

#include <glib.h>

/* Returned by value, so that esp_numeral_exact (x).text can be an argument. */
typedef struct
{
  char text[G_ASCII_DTOSTR_BUF_SIZE];
} EspNumeral;

/* For files: the shortest text that reads back as the same number. */
EspNumeral esp_numeral_exact (double value);
EspNumeral esp_numeral_float (float value);

/* For people: a true minus sign, and never "−0.00". */
EspNumeral esp_numeral_fixed (double value, int decimals);
EspNumeral esp_numeral_rounded (double value, int digits);

/* Accepts a whole text that is a finite decimal number, and nothing else. */
gboolean esp_parse_number (const char *text, double *value);

/* Returns: (transfer full): @text on one line, cut with an ellipsis past @max_chars. */
char *esp_shorten (const char *text, guint max_chars);
