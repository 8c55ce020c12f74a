/* Uses the controls of a window at random, as a user might. It sends signals instead of X events, which makes
 * it fast enough for long walks. */
#pragma once

#include <gtk/gtk.h>

/* Gives the focus to a control of @window, or of its open pop-up, and presses Enter on it or changes its
 * value. Controls that have been used least are preferred; @uses, made by esp_user_new_tally(), keeps the
 * count. */
void esp_user_use_a_control (GtkWindow *window, GRand *random, GHashTable *uses);

GHashTable *esp_user_new_tally (void);
