/* A button that starts or stops a cross-validation or a search, with its progress below it. */
#pragma once

#include <gtk/gtk.h>

#include "session/session.h"

GtkWidget *esp_study_button_new (EspSession *session, EspStudy study);
