/* The Data page: the list of trees, charts that filter it, and how the trees are split into sets. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_data_page_new (EspSession *session);
