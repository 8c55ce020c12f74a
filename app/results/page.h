/* The Results page: how well the network does beside the baselines, and the project's list of runs.
 *
 * The view keys results-table and results-plot choose what is shown, and overlay has the numbers of the runs
 * whose curves are drawn beside the present one. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_results_page_new (EspSession *session);
