/* The options that say how a figure is set on a page, for every command that writes one. */
#pragma once

#include "scene/core/figure.h"
#include "scene/export/options.h"

/* It begins as zeros. */
typedef struct
{
  char *output; /* (nullable) until it has been read */
  EspExportOptions options;
  char **texts; /* as typed */
} EspPageRequest;

void esp_page_request_add_options (EspPageRequest *self, GOptionGroup *group);

/* After parsing: fills the options, or fails with a usage error. */
gboolean esp_page_request_read (EspPageRequest *self, GError **error);

/* Shows its progress and warnings, and prints the names of the files if they are several. @view names the
 * figure in messages, and is the title of a web page. */
gboolean esp_page_request_write (const EspPageRequest *self, const EspFigure *figure, const char *view,
                                 GError **error);

void esp_page_request_clear (EspPageRequest *self);
