/* Puts the lesson's bar and the lesson editor into the window, with the actions that belong to lessons. */
#include "authoring/hand-in.h"
#include "authoring/lesson-editor.h"
#include "authoring/marks-dialog.h"
#include "authoring/publish-dialog.h"
#include "controls.h"
#include "lessons/lesson-bar.h"
#include "lessons/restrictions.h"
#include "shell/window-private.h"

/* The actions that keys can reach while a step hides or locks their control. */
static const char *const restricted_actions[][2] = {
  { "train", "training" }, { "one-batch", "training" }, { "one-epoch", "training" },
  { "reset", "training" }, { "reseed", "training" },    { "page", "pages" },
};

static const EspLesson *
get_lesson (EspWindow *self)
{
  return esp_lesson_bar_get_lesson (ESP_LESSON_BAR (self->lesson_bar));
}

static void
on_action (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspWindow *self = window;
  const char *name = g_action_get_name (G_ACTION (action));

  if (g_str_equal (name, "write-lesson") || g_str_equal (name, "edit-lesson"))
    esp_lesson_editor_begin (ESP_LESSON_EDITOR (self->lesson_editor),
                             g_str_equal (name, "edit-lesson") ? get_lesson (self) : NULL);
  else if (g_str_equal (name, "mark"))
    esp_marks_dialog_show (window, get_lesson (self));
  else if (g_str_equal (name, "export-web"))
    esp_publish_dialog_show_for_view (window, self->session);
  else if (g_str_equal (name, "export-lesson"))
    esp_publish_dialog_show (window, get_lesson (self));
  else
    esp_hand_in_show (window, get_lesson (self));
}

static void
restrict_actions (EspWindow *self)
{
  const EspLessonStep *step = esp_lesson_bar_get_step (ESP_LESSON_BAR (self->lesson_bar));

  esp_window_enable_action (self, "page", TRUE);
  for (gsize i = 0; i < G_N_ELEMENTS (restricted_actions); i++)
    if (esp_restrictions_forbid (step, restricted_actions[i][1]))
      esp_window_enable_action (self, restricted_actions[i][0], FALSE);
}

static void
enable_actions (EspWindow *self)
{
  const EspLesson *lesson = get_lesson (self);

  esp_window_enable_action (self, "edit-lesson", lesson != NULL && !lesson->is_for_students);
  esp_window_enable_action (self, "export-lesson", lesson != NULL);
  esp_window_enable_action (self, "hand-in", lesson != NULL && esp_lesson_count_exercises (lesson) > 0);
}

/* The signal makes the other actions follow the session again, once a step no longer forbids them. */
static void
on_step_shown (EspWindow *self)
{
  enable_actions (self);
  esp_window_apply_mode (self);
  g_signal_emit_by_name (self->session, "status-changed");
}

/* A change of settings may bring new rows, which the step may name. */
static void
on_settings_changed (EspWindow *self)
{
  if (get_lesson (self) != NULL)
    esp_window_apply_mode (self);
}

static gboolean
on_close_request (EspWindow *self)
{
  return esp_lesson_editor_holds_window (ESP_LESSON_EDITOR (self->lesson_editor));
}

void
esp_window_init_lessons (EspWindow *self)
{
  static const GActionEntry entries[] = { { "write-lesson", on_action },  { "edit-lesson", on_action },
                                          { "export-lesson", on_action }, { "export-web", on_action },
                                          { "hand-in", on_action },       { "mark", on_action } };

  self->lesson_bar = esp_lesson_bar_new (self->session);
  self->lesson_editor = esp_lesson_editor_new (self->session);
  gtk_box_prepend (GTK_BOX (gtk_widget_get_parent (GTK_WIDGET (self->pages))),
                   esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, self->lesson_bar, NULL));
  gtk_box_append (GTK_BOX (gtk_widget_get_last_child (self->column)), self->lesson_editor);
  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_signal_connect_swapped (self->lesson_bar, "shown", G_CALLBACK (on_step_shown), self);
  g_signal_connect (self, "close-request", G_CALLBACK (on_close_request), NULL);
  g_object_connect (self->session, "swapped-signal-after::settings-changed", on_settings_changed, self,
                    "swapped-signal-after::run-changed", restrict_actions, self,
                    "swapped-signal-after::status-changed", restrict_actions, self, NULL);
  enable_actions (self);
}
