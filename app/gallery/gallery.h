/* The first page: the tour, recent files, the lessons and examples. */
#pragma once

#include <adwaita.h>

#include "session/session.h"

#define ESP_TYPE_GALLERY (esp_gallery_get_type ())
G_DECLARE_FINAL_TYPE (EspGallery, esp_gallery, ESP, GALLERY, AdwBin)

GtkWidget *esp_gallery_new (EspSession *session);
