/* The status of the session's run, and the buttons that train, pause and reset it. Several pages show them.
 */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_run_controls_new (EspSession *session);
