/* Small controls, made the same way everywhere: each has a tooltip and an accessible name. */
#pragma once

#include "question.h"

/* A widget with this style class is hidden while the window presents. */
#define ESP_CONTROL "control"

/* Sets the tooltip and the accessible name. Returns: @widget. */
GtkWidget *esp_explain (GtkWidget *widget, const char *text);

/* @action: (nullable): a detailed action name. */
GtkWidget *esp_icon_button_new (const char *icon, const char *tooltip, const char *action);
GtkWidget *esp_text_button_new (const char *label, const char *tooltip, const char *action);

/* Plain text that starts at the left, and wraps. @style: (nullable): style classes, with spaces between. */
GtkWidget *esp_label_new (const char *text, const char *style);

/* Sets a label's text only if it has changed, which saves laying it out again. */
void esp_set_text (GtkWidget *label, const char *text);
void esp_set_style (GtkWidget *widget, const char *style, gboolean on);

/* A box of the widgets that follow, up to NULL. */
GtkWidget *esp_box_new (GtkOrientation orientation, int spacing, const char *style,
                        ...) G_GNUC_NULL_TERMINATED;
void esp_box_empty (GtkBox *box);

/* Takes the keyboard focus away from @widget and all that is in it. Call it before removing a widget: GTK 4.8
 * goes on using a focused widget after it has been removed. */
void esp_release_focus (GtkWidget *widget);

/* A scrolled window that scrolls only vertically. */
GtkWidget *esp_scroller_new (GtkWidget *child);

/* Two widgets side by side. They share the room in proportion to their minimum sizes until the user drags the
 * gap. */
GtkWidget *esp_paned_new (GtkOrientation orientation, GtkWidget *start, GtkWidget *end);

/* Returns: (transfer container): the widgets of @type in @top and below it, in the order of the tree. */
GPtrArray *esp_widget_find_all (GtkWidget *top, GType type);

/* A modal window with a header bar, which Escape closes. */
GtkWindow *esp_dialog_new (GtkWindow *parent, const char *title, GtkWidget *content);

/* Shows a short message that disappears by itself, in the window of @near. */
void esp_show_toast (GtkWidget *near, const char *text);
