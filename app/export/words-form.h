/* The fields of the export dialog in which the user words a figure. The project keeps what is typed. */
#pragma once

#include <gtk/gtk.h>

#include "scene/core/figure.h"
#include "session/session.h"

/* @name: of the figure, for its view keys. A field that @figure has no use for is left out. */
GtkWidget *esp_words_form_new (EspSession *session, const char *name, const EspFigure *figure);
