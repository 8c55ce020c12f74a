/* Prevents a rare crash in GTK's cache of icons. */
#pragma once

/* Call this in the main thread, before the first window is made. Later calls do nothing. */
void esp_icon_guard_install (void);
