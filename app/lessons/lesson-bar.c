/* The bar that shows a lesson's text and question, with the buttons that go through its steps. */
#include "lessons/lesson-bar.h"

#include <glib/gi18n.h>

#include "base/system.h"
#include "chooser.h"
#include "controls.h"
#include "lessons/player.h"
#include "session/setup.h"

struct _EspLessonBar
{
  AdwBin parent;
  EspSession *session;
  EspLesson *lesson; /* (nullable) */
  guint step;
  GtkWidget *place, *text, *asking, *question, *reveal, *answer, *back, *next;
};

G_DEFINE_FINAL_TYPE (EspLessonBar, esp_lesson_bar, ADW_TYPE_BIN)

void
esp_lesson_begin (GtkWidget *near, EspSession *session, const EspLesson *lesson)
{
  g_autoptr (GError) error = NULL;
  EspOpenFlags flags;
  g_autoptr (EspProject) project = esp_player_make_project (lesson, 0, &flags, &error);

  if (project == NULL)
    esp_show_error (near, _ ("The Lesson Cannot Go On"), error->message);
  else
    esp_session_offer (session, project, lesson->title, flags);
}

static void
update (EspLessonBar *self)
{
  g_clear_pointer (&self->lesson, esp_lesson_free);
  self->lesson = esp_player_get_lesson (self->session, &self->step);
  gtk_widget_set_visible (GTK_WIDGET (self), self->lesson != NULL);
  if (self->lesson == NULL)
    return;

  const EspLessonStep *step = esp_lesson_get_step (self->lesson, self->step);
  g_autofree char *place = g_strdup_printf (_ ("%u of %u"), self->step + 1, self->lesson->steps->len);

  esp_set_text (self->place, place);
  esp_set_text (self->text, step->text);
  esp_set_text (self->question, step->question != NULL ? step->question : "");
  esp_set_text (self->answer, step->answer != NULL ? step->answer : "");
  gtk_widget_set_visible (self->asking, step->question != NULL);
  gtk_widget_set_visible (self->reveal, step->question != NULL && step->answer != NULL);
  gtk_widget_set_visible (self->answer, FALSE);
  gtk_widget_set_sensitive (self->back, self->step > 0);
  gtk_widget_set_sensitive (self->next, self->step + 1 < self->lesson->steps->len);
}

static void
reveal (EspLessonBar *self)
{
  gtk_widget_set_visible (self->reveal, FALSE);
  gtk_widget_set_visible (self->answer, TRUE);
}

static gboolean
go (EspLessonBar *self, int direction)
{
  guint step = 0;
  g_autoptr (EspLesson) lesson = esp_player_get_lesson (self->session, &step);
  g_autoptr (GError) error = NULL;

  if (lesson == NULL || step + direction >= lesson->steps->len)
    return FALSE;
  if (!esp_player_go (self->session, lesson, step + direction, &error))
    esp_show_error (GTK_WIDGET (self), _ ("The Lesson Cannot Go On"), error->message);
  return TRUE;
}

static void
go_back (EspLessonBar *self)
{
  go (self, -1);
}
static void
go_on (EspLessonBar *self)
{
  go (self, 1);
}

gboolean
esp_lesson_bar_advance (EspLessonBar *self, int direction)
{
  if (direction < 0 || self->lesson == NULL || !gtk_widget_get_visible (self->reveal))
    return go (self, direction);
  reveal (self);
  return TRUE;
}

gboolean
esp_lesson_bar_is_still (EspLessonBar *self)
{
  g_autoptr (EspSettings) view = esp_settings_new ();

  return self->lesson != NULL
         && esp_setup_read_pairs (esp_lesson_get_step (self->lesson, self->step)->show, view, NULL)
         && esp_settings_get (view, "step") == NULL && esp_settings_get (view, "lab-step") == NULL;
}

static void
on_copy_chosen (gpointer bar, const char *path)
{
  const EspLesson *lesson = ESP_LESSON_BAR (bar)->lesson;
  g_autoptr (GError) error = NULL;

  if (path == NULL || lesson == NULL)
    return;
  if (g_file_set_contents (path, lesson->source, -1, &error))
    esp_show_toast (bar, _ ("Change the copy in any text editor, and open it here."));
  else
    esp_show_error (bar, _ ("The Lesson Was Not Saved"), error->message);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspLessonBar *self = ESP_LESSON_BAR (widget);

  if (g_str_equal (action, "lesson.reveal"))
    reveal (self);
  else if (g_str_equal (action, "lesson.leave"))
    esp_player_leave (self->session);
  else
    {
      g_autofree char *name = g_strconcat (self->lesson->title, ESP_LESSON_EXTENSION, NULL);

      esp_choose_to_save (self, _ ("Save a Copy of the Lesson"),
                          g_strdelimit (name, ESP_NOT_IN_FILE_NAMES, '-'), on_copy_chosen);
    }
}

static void
esp_lesson_bar_finalize (GObject *object)
{
  g_clear_pointer (&ESP_LESSON_BAR (object)->lesson, esp_lesson_free);
  G_OBJECT_CLASS (esp_lesson_bar_parent_class)->finalize (object);
}

static void
esp_lesson_bar_class_init (EspLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_lesson_bar_finalize;
  gtk_widget_class_set_css_name (widget_class, "lesson");

  gtk_widget_class_install_action (widget_class, "lesson.reveal", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "lesson.copy", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "lesson.leave", NULL, on_action);
}

static void
esp_lesson_bar_init (EspLessonBar *self)
{
  self->text = esp_label_new (NULL, NULL);
  self->question = esp_label_new (NULL, "question");
  self->answer = esp_label_new (NULL, NULL);
  self->reveal = esp_text_button_new (_ ("Show the Answer"), _ ("Think about it first"), "lesson.reveal");
  self->asking =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, NULL, self->question,
                   esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, self->reveal, NULL), NULL);
  self->place = g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "numeric", NULL }, NULL);
  self->back = esp_icon_button_new ("go-previous-symbolic", _ ("Back in the lesson"), NULL);
  self->next = esp_text_button_new (_ ("Next"), _ ("Go on in the lesson"), NULL);
  g_signal_connect_swapped (self->back, "clicked", G_CALLBACK (go_back), self);
  g_signal_connect_swapped (self->next, "clicked", G_CALLBACK (go_on), self);
  gtk_widget_add_css_class (self->next, "suggested-action");
  gtk_widget_set_valign (self->reveal, GTK_ALIGN_CENTER);

  GtkWidget *words =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 3, NULL, self->text, self->asking, self->answer, NULL);
  GtkWidget *buttons = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 4, ESP_CONTROL, self->back, self->place, self->next,
      esp_icon_button_new ("document-edit-symbolic", _ ("Save a copy of this lesson, to change it"),
                           "lesson.copy"),
      esp_icon_button_new ("window-close-symbolic", _ ("Leave the lesson"), "lesson.leave"), NULL);

  g_object_set (words, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  gtk_widget_set_valign (buttons, GTK_ALIGN_START);
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_HORIZONTAL, 16, NULL, words, buttons, NULL));
}

GtkWidget *
esp_lesson_bar_new (EspSession *session)
{
  EspLessonBar *self = g_object_new (ESP_TYPE_LESSON_BAR, "visible", FALSE, NULL);

  self->session = session;
  g_object_connect (session, "swapped-object-signal::opened", update, self,
                    "swapped-object-signal::view-changed::lesson", update, self, NULL);
  return GTK_WIDGET (self);
}
