/* Drives the real window from outside: xdotool clicks and types on an X server of the test's own, while the
 * test looks at the widgets from within. */
#pragma once

#include "shell/window.h"
#include "support.h"

/* In place of esp_test_init(). The screen is 1024 by 768, unless ESP_SCREEN says otherwise. */
void esp_drive_init (int *argc, char ***argv);

/* For esp_drive_init(); see sanitizers.c. */
void esp_drive_overlook_file_choosers (void);

/* A window that fills the screen. */
EspWindow *esp_drive_open (void);

/* Destroys it, whatever is unsaved, and checks that it is freed. */
void esp_drive_close (EspWindow *window);

/* Runs the main loop until @condition holds, and fails after a long time. */
#define esp_drive_until(condition)                                                                           \
  for (const gint64 esp_since = g_get_monotonic_time (); !(condition);)                                      \
  esp_drive_turn (esp_since, G_STRLOC ": " #condition)
void esp_drive_turn (gint64 since, const char *awaited);
void esp_drive_rest (guint milliseconds);
void esp_drive_await_frame (GtkWidget *widget);

/* A visible, sensitive widget in any window whose label or tooltip is @text; for a label, its button.
 * The first returns NULL if there is none, and the second waits for it. */
GtkWidget *esp_drive_look (const char *text);
GtkWidget *esp_drive_find (const char *text);

/* Waits for the first visible widget of @type. */
gpointer esp_drive_find_type (GType type);

/* Each scrolls the widget into sight, and returns when the events have arrived. Points are in its pixels. */
void esp_drive_click (GtkWidget *widget);
void esp_drive_press (const char *text);
void esp_drive_click_at (GtkWidget *widget, EspPoint point, guint n_clicks);
void esp_drive_drag (GtkWidget *widget, EspPoint from, EspPoint to);

/* One part of a drag: moves the pointer, and then has its button @pressed or not. */
void esp_drive_move_to (GtkWidget *widget, EspPoint point, gboolean pressed);

/* Drags @content out of a small window of its own onto the main one, and waits until @result is shown. */
void esp_drive_drop (GdkContentProvider *content, const char *result);

/* Opens a GtkDropDown, and clicks the entry @title. */
void esp_drive_pick (GtkWidget *list, const char *title);

/* Chooses the view @title of @panel, by its tab or from its list. */
void esp_drive_show_view (EspPanel *panel, const char *title);

/* The middle of the pixels at which @canvas shows @ref. */
EspPoint esp_drive_locate (EspCanvas *canvas, EspRef ref);

/* @keys: as xdotool names them, with spaces between: "ctrl+a Return". */
void esp_drive_keys (const char *keys);
void esp_drive_type (const char *text);

/* Types @path into the file chooser that is opening, and accepts it. */
void esp_drive_choose_file (const char *path);
void esp_drive_cancel_chooser (void);

/* If ESP_SHOTS names a folder, saves the screen there as NAME.png. */
void esp_drive_shoot (const char *name);
