/* A table of all the window's dialogs, each with a way to make it appear. */
#pragma once

#include "driver.h"

typedef struct
{
  const char *text;                    /* a label or tooltip by which it is found; NULL for a file chooser */
  void (*provoke) (EspWindow *window); /* needs a window with data, and with no dialog open */
  const char *answers[4];              /* the labels or tooltips of the buttons that close it */
} EspDialogCase;

/* Ends with a NULL function. */
extern const EspDialogCase esp_dialog_cases[];

/* Provokes the dialog, and waits until it appears, or a question that the window must ask first. */
void esp_dialogs_open (const EspDialogCase *dialog, EspWindow *window);

/* Returns: (nullable): the dialog that lies on top. */
GtkWindow *esp_dialogs_get_top (void);

/* Clicks the button @text of the top dialog, without an X event. */
void esp_dialogs_answer (const char *text);

/* Answers a file chooser: cancels it, or accepts a file that suits it. */
void esp_dialogs_answer_chooser (GtkWindow *chooser, gboolean accept);
