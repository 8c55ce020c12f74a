/* Dialogs that ask a question or report an error. */
#pragma once

#include <adwaita.h>

/* A button of a question. The id is a static text, and the label is translated. */
typedef struct
{
  const char *id, *label;
  AdwResponseAppearance appearance;
} EspResponse;

typedef void (*EspResponseFunc) (gpointer owner, const char *id);

/* Asks over the window of @owner, which is a widget. @responses ends with a NULL id. Escape chooses the first
 * of them, and Enter the one that is ADW_RESPONSE_SUGGESTED. Both texts are plain, not markup.
 *
 * @func: (nullable): it is called only after the dialog is gone, so it may destroy the window. It is not
 * called if the window has closed in the meantime. */
void esp_ask (gpointer owner, const char *heading, const char *body, const EspResponse *responses,
              EspResponseFunc func);

/* Shows a message with one button, over the window of @near. */
void esp_show_error (GtkWidget *near, const char *heading, const char *message);
