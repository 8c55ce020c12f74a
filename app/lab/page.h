/* The Lab page: it runs the papers' constructions. session/lab-request.h lists the view keys that it
 * follows. */
#pragma once

#include <adwaita.h>

#include "lab/runner.h"
#include "session/session.h"

#define ESP_TYPE_LAB_PAGE (esp_lab_page_get_type ())
G_DECLARE_FINAL_TYPE (EspLabPage, esp_lab_page, ESP, LAB_PAGE, AdwBin)

GtkWidget *esp_lab_page_new (EspSession *session);

const EspLabRunner *esp_lab_page_get_runner (EspLabPage *self, const EspBench *bench);
