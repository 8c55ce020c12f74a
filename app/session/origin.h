/* Remembers which file each part of a project's data came from and how it was read, and writes the command
 * that trains on the same files. The record is kept in the project's view. */
#pragma once

#include "datafile/reader.h"
#include "project/project.h"

/* A part of the data is an EspSet, or this. */
#define ESP_ORIGIN_VECTORS ESP_N_SETS

/* @path: (nullable): NULL if no file holds the part as it is now, because it was pasted or edited.
 * @options: (nullable) */
void esp_origin_record (EspSettings *view, guint part, const char *path, const EspReadOptions *options);

/* Returns: (transfer full): a shell command that trains as @project does. Sets @is_exact to FALSE if the
 * command cannot read the same trees: some are in no file, or the files need different read options. */
char *esp_origin_write_command (const EspProject *project, gboolean *is_exact);
