/* A dialog that generates trees of any task, with the heights that the user chooses. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

void esp_generator_show (GtkWindow *parent, EspSession *session);
