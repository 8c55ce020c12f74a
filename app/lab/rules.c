/* The editor for a bench's text of several lines: the rules of an automaton. */
#include <glib/gi18n.h>

#include "controls.h"
#include "lab/parts.h"

typedef struct
{
  EspSession *session;
  GtkWidget *title, *view;
  GtkTextBuffer *buffer;
  const EspBenchText *kind; /* NULL while it is hidden or being updated */
} Rules;

static char *
read_text (const Rules *self)
{
  char *text;

  g_object_get (self->buffer, "text", &text, NULL);
  return text;
}

static void
on_changed (Rules *self)
{
  g_autofree char *text = read_text (self);

  if (self->kind != NULL)
    esp_lab_choose (self->session, self->kind->key, text);
}

void
esp_lab_rules_show (GtkWidget *rules, const EspLabRequest *request, const EspSettings *values)
{
  Rules *self = g_object_get_data (G_OBJECT (rules), "rules");
  const EspBenchText *kind = esp_lab_request_find_text (request, ESP_TEXT_PAGE);

  self->kind = NULL;
  if (kind == NULL)
    esp_release_focus (rules);
  gtk_widget_set_visible (rules, kind != NULL);
  if (kind == NULL)
    return;

  const char *text = esp_settings_get (values, kind->key);
  g_autofree char *shown = read_text (self);
  esp_set_text (self->title, _ (kind->title));
  esp_explain (self->view, _ (kind->help));
  if (text != NULL && !g_str_equal (text, shown))
    gtk_text_buffer_set_text (self->buffer, text, -1);
  self->kind = kind;
}

GtkWidget *
esp_lab_rules_new (EspSession *session)
{
  Rules *self = g_new0 (Rules, 1);

  self->session = session;
  self->title = esp_label_new (NULL, "section");
  self->view = g_object_new (GTK_TYPE_TEXT_VIEW, "monospace", TRUE, "accepts-tab", FALSE, "wrap-mode",
                             GTK_WRAP_WORD_CHAR, "css-classes", (const char *[]){ "rules", NULL }, NULL);
  self->buffer = gtk_text_view_get_buffer (GTK_TEXT_VIEW (self->view));
  g_signal_connect_swapped (self->buffer, "changed", G_CALLBACK (on_changed), self);
  g_object_set (self->title, "margin-start", 8, "margin-top", 8, NULL);

  GtkWidget *sheet = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, "sheet " ESP_CONTROL, self->title,
                                  g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", self->view,
                                                "hscrollbar-policy", GTK_POLICY_NEVER, "vexpand", TRUE, NULL),
                                  NULL);
  gtk_widget_set_overflow (sheet, GTK_OVERFLOW_HIDDEN);

  /* A presentation hides the sheet, and this part follows the bench. */
  GtkWidget *widget = g_object_new (ADW_TYPE_BIN, "child", sheet, NULL);
  g_object_set_data_full (G_OBJECT (widget), "rules", self, g_free);
  return widget;
}
