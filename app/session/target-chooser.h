/* The list from which one of several targets is chosen for all views. It is hidden if there is only one. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_target_chooser_new (EspSession *session);
