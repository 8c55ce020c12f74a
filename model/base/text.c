/* Writes and reads numbers, and shortens texts. */
#include "base/text.h"

#include <math.h>
#include <string.h>

static EspNumeral
print (double value, int precision, char conversion)
{
  EspNumeral numeral;
  char format[16];

  g_snprintf (format, sizeof format, "%%.%d%c", precision, conversion);
  g_ascii_formatd (numeral.text, sizeof numeral.text, format, value);
  return numeral;
}

EspNumeral
esp_numeral_exact (double value)
{
  for (int digits = 15;; digits++)
    {
      const EspNumeral numeral = print (value, digits, 'g');

      if (digits == 17 || g_ascii_strtod (numeral.text, NULL) == value)
        return numeral;
    }
}

EspNumeral
esp_numeral_float (float value)
{
  for (int digits = 6;; digits++)
    {
      const EspNumeral numeral = print (value, digits, 'g');

      if (digits == 9 || (float) g_ascii_strtod (numeral.text, NULL) == value)
        return numeral;
    }
}

static EspNumeral
with_sign (double value, EspNumeral magnitude)
{
  const gboolean negative = value < 0 && g_ascii_strtod (magnitude.text, NULL) != 0;
  EspNumeral numeral;

  g_snprintf (numeral.text, sizeof numeral.text, "%s%s", negative ? "−" : "", magnitude.text);
  return numeral;
}

EspNumeral
esp_numeral_fixed (double value, int decimals)
{
  return with_sign (value,
                    fabs (value) < 1e9 ? print (fabs (value), decimals, 'f') : print (fabs (value), 3, 'g'));
}

EspNumeral
esp_numeral_rounded (double value, int digits)
{
  if (fabs (value) >= pow (10, digits - 1))
    return esp_numeral_fixed (value, 0);
  return with_sign (value, print (fabs (value), digits, 'g'));
}

gboolean
esp_parse_number (const char *text, double *value)
{
  char *end;

  /* strtod alone would also take "nan", "inf" and hexadecimals, which count as words here. */
  if (*text == '\0' || text[strspn (text, "0123456789+-.eE")] != '\0')
    return FALSE;
  *value = g_ascii_strtod (text, &end);
  return *end == '\0' && isfinite (*value);
}

char *
esp_shorten (const char *text, guint max_chars)
{
  GString *shortened = g_string_new (NULL);

  for (guint n = 1; *text != '\0'; n++, text = g_utf8_next_char (text))
    {
      const gunichar c = g_utf8_get_char (text);

      if (n == max_chars && *g_utf8_next_char (text) != '\0')
        {
          g_string_append (shortened, "…");
          break;
        }
      g_string_append_unichar (shortened, g_unichar_iscntrl (c) ? ' ' : c);
    }
  return g_string_free (shortened, FALSE);
}
