/* Turns a project into text and back, so that a lesson with its own data and networks is still one text file.
 * The text is the project file, compressed with gzip and written in Base64. */
#pragma once

#include "project/project.h"

/* Returns: (transfer full): lines of Base64. */
char *esp_attachment_pack (const EspProject *project, GError **error);

/* @name is for messages. */
EspProject *esp_attachment_unpack (const char *name, const char *text, GError **error);
