/* A dialog that generates trees of any task, with the heights that the user chooses. */
#pragma once

#include "shell/window.h"

void esp_generator_show (EspWindow *window);
