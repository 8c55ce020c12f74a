/* The parts of the Results page. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

/* The verdict, the table of scores, and the plot. */
GtkWidget *esp_scores_view_new (EspSession *session);

GtkWidget *esp_run_list_new (EspSession *session);

/* TRUE if the view key "overlay" has the entry @number. */
gboolean esp_overlay_has (EspSession *session, guint number);
