/* Lets an interrupted command save its work before it ends. */
#pragma once

#include "base/progress.h"

/* From now on SIGINT, SIGTERM and SIGHUP cancel the returned progress and do not end the program, and writing
 * to a closed pipe only fails. Under nohup, SIGHUP stays ignored. */
const EspProgress *esp_signals_catch (void);

/* The number of the first signal that was caught, or 0. */
int esp_signals_get_caught (void);
