/* What the commands that apply a trained project share. */
#pragma once

#include "commands/command.h"
#include "train/snapshot.h"

/* Returns: (transfer full): the run of the project at @path. It warns if that has not been trained. */
EspSnapshot *esp_apply_load_run (const char *path, GError **error);
