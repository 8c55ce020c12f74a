/* Asks for the student's name, tells which exercises are still open, and saves the record of their answers.
 */
#include "authoring/hand-in.h"

#include <glib/gi18n.h>

#include "authoring/publish-dialog.h"
#include "chooser.h"
#include "controls.h"
#include "lessons/record.h"

/* Keys of the window's data. */
#define ANSWERS "answers"
#define ENTRY "entry"

static const char *
get_name (gpointer window)
{
  return gtk_editable_get_text (g_object_get_data (window, ENTRY));
}

static void
on_chosen (gpointer window, const char *chosen)
{
  json_t *answers = g_object_get_data (window, ANSWERS);
  g_autofree char *path =
      chosen != NULL ? esp_publish_complete_path (window, chosen, ESP_ANSWERS_EXTENSION) : NULL;
  g_autoptr (GError) error = NULL;

  if (path == NULL)
    return;
  json_object_set_new (answers, "name", json_string (get_name (window)));
  if (!esp_answers_save (answers, path, &error))
    {
      esp_show_error (window, _ ("The File Was Not Written"), error->message);
      return;
    }
  esp_show_toast (GTK_WIDGET (gtk_window_get_transient_for (window)),
                  _ ("Your answers are saved. Hand that file in."));
  gtk_window_destroy (window);
}

static void
choose_file (GtkWidget *window)
{
  g_autofree char *name = esp_publish_suggest_name (get_name (window), ESP_ANSWERS_EXTENSION);

  if (*get_name (window) == '\0')
    gtk_widget_grab_focus (g_object_get_data (G_OBJECT (window), ENTRY));
  else
    esp_choose_to_save (window, _ ("Save My Answers"), name, on_chosen);
}

static char *
describe_progress (const EspLesson *lesson, const json_t *answers)
{
  g_autoptr (GString) open = g_string_new (NULL);

  for (guint i = 0; i < lesson->steps->len; i++)
    if (esp_lesson_get_step (lesson, i)->ask != ESP_ASK_NOTHING
        && (esp_answers_get (answers, i) == NULL
            || g_strcmp0 (esp_answer_get_value (esp_answers_get (answers, i)), "") == 0))
      g_string_append_printf (open, "%s%u", open->len > 0 ? ", " : "", i + 1);
  return open->len == 0 ? g_strdup (_ ("You have answered every exercise."))
                        : g_strdup_printf (_ ("Steps without an answer: %s"), open->str);
}

static void
release (gpointer answers)
{
  json_decref (answers);
}

void
esp_hand_in_show (GtkWidget *near, const EspLesson *lesson)
{
  json_t *answers = esp_record_load_answers (lesson);
  g_autofree char *progress = describe_progress (lesson, answers);
  GtkWidget *entry =
      esp_explain (g_object_new (GTK_TYPE_ENTRY, "placeholder-text", _ ("Your name"), NULL), _ ("Your name"));
  GtkWidget *button = esp_text_button_new (_ ("Save My Answers"), _ ("Choose a file, and write it"), NULL);
  GtkWindow *window = esp_dialog_new (GTK_WINDOW (gtk_widget_get_root (near)), _ ("Hand In"),
                                      esp_box_new (GTK_ORIENTATION_VERTICAL, 12, "dialog-page",
                                                   esp_label_new (progress, NULL), entry, button, NULL));

  json_object_del (answers, "seen");
  gtk_widget_add_css_class (button, "suggested-action");
  g_object_set_data_full (G_OBJECT (window), ANSWERS, answers, release);
  g_object_set_data (G_OBJECT (window), ENTRY, entry);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (choose_file), window);
  g_signal_connect_swapped (entry, "activate", G_CALLBACK (choose_file), window);
  gtk_window_set_default_size (window, 380, -1);
  gtk_window_set_focus (window, entry);
  gtk_window_present (window);
}
