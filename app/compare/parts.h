/* The parts of the Compare page. Each follows the contest, and keeps it alive. */
#pragma once

#include <gtk/gtk.h>

#include "compare/contest.h"

/* What varies, and over which values. */
GtkWidget *esp_lineup_form_new (EspContest *contest);

/* That form, the split, and the button that starts and cancels. */
GtkWidget *esp_compare_sidebar_new (EspContest *contest);

/* The curves and the table. */
GtkWidget *esp_scoreboard_new (EspContest *contest);

/* The menus that put a run on the workbench, and save CSV. */
GtkWidget *esp_compare_menus_new (EspContest *contest);
