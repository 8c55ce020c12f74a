/* The kinds of error that the program reports, and the limits that the README states. */
#pragma once

#include <gio/gio.h>

#define ESP_ERROR (esp_error_quark ())

typedef enum
{
  ESP_ERROR_INPUT,   /* a file or a typed text is wrong */
  ESP_ERROR_USAGE,   /* an option or a setting is wrong */
  ESP_ERROR_LIMIT,   /* the job is larger than a limit below */
  ESP_ERROR_DAMAGED, /* a project file does not hold what it should */
} EspError;

#define ESP_MAX_FILE_BYTES ((gsize) 1 << 30)
#define ESP_MAX_MODEL_BYTES ((gsize) 1 << 31)
#define ESP_MAX_NODES 1000000u
#define ESP_MAX_HEIGHT 100000u
#define ESP_MAX_FAN_OUT 64u
#define ESP_MAX_DIM 4096u
#define ESP_MAX_VALUES 4096u

GQuark esp_error_quark (void);

/* Sets @error and returns FALSE, so that a function can fail in one statement. */
gboolean esp_fail (GError **error, EspError code, const char *format, ...) G_GNUC_PRINTF (3, 4);
