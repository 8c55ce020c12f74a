/* Defines the error domain, and the function that reports a failure. */
#include "base/error.h"

GQuark
esp_error_quark (void)
{
  return g_quark_from_static_string ("esp-error");
}

gboolean
esp_fail (GError **error, EspError code, const char *format, ...)
{
  va_list arguments;

  va_start (arguments, format);
  g_propagate_error (error, g_error_new_valist (ESP_ERROR, (int) code, format, arguments));
  va_end (arguments);
  return FALSE;
}
