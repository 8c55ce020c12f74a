/* Tells the sanitizers what in a program with a window is not ours. */
#pragma once

/* GTK 4.8's file chooser leaks, in frames that cannot be told from ours. So LeakSanitizer judges only the
 * programs that do not open it; the random walk is one. */
void esp_sanitizers_excuse_leaks (void);
