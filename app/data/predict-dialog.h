/* Predict a File: shows the rows of a data file with the network's answers, and saves them. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

/* Asks for the file first. The dialog appears over the window of @near. */
void esp_predict_dialog_choose (GtkWidget *near, EspSession *session);
