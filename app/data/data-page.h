/* The Data page: the list of trees, charts that lead into it, and how the trees are split. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_data_page_new (EspSession *session);
