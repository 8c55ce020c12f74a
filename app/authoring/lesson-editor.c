/* Keeps the draft of a lesson: adds, orders and previews its steps, and saves it. */
#include "authoring/lesson-editor.h"

#include <glib/gi18n.h>

#include "authoring/capture.h"
#include "authoring/publish-dialog.h"
#include "authoring/step-form.h"
#include "base/file.h"
#include "base/text.h"
#include "chooser.h"
#include "controls.h"
#include "course/prose.h"
#include "lessons/player.h"
#include "session/recent.h"
#include "worker.h"

#define WIDTH 248
#define PAUSE_MILLISECONDS 300

/* What happens next, once an unsaved lesson has been saved or discarded. */
typedef enum
{
  THEN_NOTHING,
  THEN_BEGIN,
  THEN_HIDE,
  THEN_CLOSE_WINDOW,
} Sequel;

struct _EspLessonEditor
{
  AdwBin parent;
  EspSession *session;
  EspDraft *draft;
  char *path; /* (nullable) */
  gboolean is_modified, updating;
  Sequel sequel;
  EspLesson *waiting;   /* (nullable): the lesson to begin as that sequel */
  EspLesson *previewed; /* (nullable): the state of the draft that was last given to the session */
  guint pause;          /* the timeout after typing; 0 if there is none */
  EspWorker *packer;
  GtkWidget *title, *list, *tools, *form, *status;
};

typedef struct
{
  EspProject *project;
  EspSettings *step; /* (nullable): the one to replace */
  EspSettings *keys;
  char *attachment;
  GError *error;
} Capture;

G_DEFINE_FINAL_TYPE (EspLessonEditor, esp_lesson_editor, ADW_TYPE_BIN)

/* Returns: -1 if none is. */
static int
get_selected (EspLessonEditor *self)
{
  GtkListBoxRow *row = gtk_list_box_get_selected_row (GTK_LIST_BOX (self->list));

  return row != NULL ? gtk_list_box_row_get_index (row) : -1;
}

/* Returns: (transfer full) (nullable): the draft as a lesson. If it has a mistake, says so in the pane. */
static EspLesson *
make_lesson (EspLessonEditor *self)
{
  g_autoptr (GError) error = NULL;
  g_autoptr (EspLesson) lesson = NULL;

  if (self->draft->steps->len > 0)
    lesson = esp_lesson_new (self->draft, g_get_language_names (), &error);
  if (lesson != NULL && !esp_player_check (lesson, &error))
    g_clear_pointer (&lesson, esp_lesson_unref);
  esp_set_text (self->status, error != NULL ? error->message
                              : lesson == NULL
                                  ? _ ("Set up the window as the class should see it, and add it as a step.")
                                  : "");
  esp_set_style (self->status, "error", error != NULL);
  gtk_widget_set_visible (self->status, lesson == NULL);
  return g_steal_pointer (&lesson);
}

static EspLesson *
require_lesson (EspLessonEditor *self)
{
  EspLesson *lesson = make_lesson (self);

  if (lesson == NULL)
    esp_show_error (GTK_WIDGET (self), _ ("The Lesson Is Not Complete"),
                    gtk_label_get_text (GTK_LABEL (self->status)));
  return lesson;
}

/* A preview is updated as the text is typed. */
static gboolean
end_pause (gpointer data)
{
  EspLessonEditor *self = data;
  g_autoptr (EspLesson) lesson = make_lesson (self);

  self->pause = 0;
  if (lesson != NULL && self->previewed != NULL
      && g_strcmp0 (esp_session_get_view (self->session, "lesson"), self->previewed->source) == 0)
    {
      esp_session_set_view (self->session, "lesson", lesson->source);
      esp_lesson_unref (self->previewed);
      self->previewed = g_steal_pointer (&lesson);
    }
  return G_SOURCE_REMOVE;
}

static void
name_rows (EspLessonEditor *self)
{
  for (guint i = 0; i < self->draft->steps->len; i++)
    {
      const EspSettings *step = esp_draft_get_step (self->draft, i);
      g_autofree char *key = esp_draft_choose_key (step, "text", g_get_language_names ());
      g_autofree char *start =
          esp_shorten (esp_settings_get (step, key) != NULL ? esp_settings_get (step, key) : "", 80);
      g_autofree char *words = esp_prose_convert (start, ESP_PROSE_PANGO);
      g_autofree char *name = g_strdup_printf ("%u. %s", i + 1, g_strdelimit (words, "\n", ' '));
      g_autofree char *plain = NULL;
      GtkListBoxRow *row = gtk_list_box_get_row_at_index (GTK_LIST_BOX (self->list), (int) i);

      /* Pango 1.50 cannot shorten a line that has a subscript, so the row gets only the words. */
      if (pango_parse_markup (name, -1, 0, NULL, &plain, NULL, NULL))
        esp_set_text (gtk_list_box_row_get_child (row), plain);
    }
}

static void
note_change (EspLessonEditor *self)
{
  self->is_modified = TRUE;
  name_rows (self);
  g_clear_handle_id (&self->pause, g_source_remove);
  self->pause = g_timeout_add (PAUSE_MILLISECONDS, end_pause, self);
}

static void
show_selected (EspLessonEditor *self)
{
  if (self->updating)
    return;

  const int index = get_selected (self);
  esp_step_form_edit (ESP_STEP_FORM (self->form),
                      index >= 0 ? esp_draft_get_step (self->draft, index) : NULL);
  gtk_widget_set_visible (self->tools, index >= 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.up", index > 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.down", index + 1 < (int) self->draft->steps->len);
}

static void
list_steps (EspLessonEditor *self, guint selected)
{
  GtkListBox *list = GTK_LIST_BOX (self->list);
  const int count = (int) self->draft->steps->len;

  self->updating = TRUE;
  esp_release_focus (self->list);
  for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index (list, count)) != NULL;)
    gtk_list_box_remove (list, GTK_WIDGET (row));
  while (count > 0 && gtk_list_box_get_row_at_index (list, count - 1) == NULL)
    gtk_list_box_append (list, g_object_new (GTK_TYPE_LABEL, "xalign", 0.0, "ellipsize", PANGO_ELLIPSIZE_END,
                                             "max-width-chars", 1, NULL));
  gtk_list_box_select_row (list, gtk_list_box_get_row_at_index (list, MIN ((int) selected, count - 1)));
  gtk_widget_set_visible (self->list, count > 0);
  self->updating = FALSE;
  name_rows (self);
  show_selected (self);
}

/* After steps are added, moved or removed, the preview's step number and the cover may mean other steps. */
static void
rearrange (EspLessonEditor *self, guint selected)
{
  g_clear_pointer (&self->previewed, esp_lesson_unref);
  esp_draft_remove_key (self->draft->head.values, "cover");
  list_steps (self, selected);
  note_change (self);
}

static void
on_title_changed (EspLessonEditor *self)
{
  g_autofree char *key = esp_draft_choose_key (self->draft->head.values, "title", g_get_language_names ());

  esp_settings_set (self->draft->head.values, key, gtk_editable_get_text (GTK_EDITABLE (self->title)));
  if (!self->updating)
    note_change (self);
}

/* Writes out what each step takes over from the one before, so that it can be moved. */
static EspDraft *
copy_for_editing (const EspLesson *lesson)
{
  EspDraft *draft = esp_draft_copy (lesson->draft);

  for (guint i = 0; i < lesson->steps->len; i++)
    {
      const EspLessonStep *step = esp_lesson_get_step (lesson, i);
      EspSettings *values = esp_draft_get_step (draft, i);

      esp_settings_set (values, "task", step->task);
      esp_settings_set (values, "project", step->project);
      esp_settings_set (values, "settings", step->settings);
      esp_settings_set (values, "train",
                        step->training != ESP_LESSON_UNTRAINED ? esp_training_names[step->training] : NULL);
    }
  return draft;
}

/* @lesson: (nullable) */
static void
load (EspLessonEditor *self, const EspLesson *lesson)
{
  g_autoptr (EspDraft) old = self->draft;

  esp_worker_cancel (self->packer);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "editor.add", TRUE);
  self->draft = lesson != NULL ? copy_for_editing (lesson) : esp_draft_new ();
  self->is_modified = FALSE;
  g_clear_pointer (&self->path, g_free);
  g_clear_pointer (&self->previewed, esp_lesson_unref);
  self->previewed = lesson != NULL ? esp_lesson_ref (lesson) : NULL;
  self->updating = TRUE;
  gtk_editable_set_text (GTK_EDITABLE (self->title), lesson != NULL ? lesson->title : _ ("My lesson"));
  on_title_changed (self);

  guint step = 0;
  list_steps (self, lesson != NULL && esp_player_get_lesson (self->session, &step) == lesson ? step : 0);
  g_clear_handle_id (&self->pause, g_source_remove);
  end_pause (self);
}

static void
run_sequel (EspLessonEditor *self)
{
  const Sequel sequel = self->sequel;
  g_autoptr (EspLesson) waiting = g_steal_pointer (&self->waiting);

  self->sequel = THEN_NOTHING;
  if (sequel == THEN_CLOSE_WINDOW)
    gtk_window_close (GTK_WINDOW (gtk_widget_get_root (GTK_WIDGET (self))));
  else if (sequel != THEN_NOTHING)
    {
      load (self, sequel == THEN_BEGIN ? waiting : NULL);
      gtk_widget_set_visible (GTK_WIDGET (self), sequel == THEN_BEGIN);
    }
}

static void
save_to (gpointer data, const char *chosen)
{
  EspLessonEditor *self = data;
  g_autofree char *path = g_strdup (chosen);
  g_autoptr (EspLesson) lesson = path != NULL ? require_lesson (self) : NULL;
  g_autoptr (GString) text = lesson != NULL ? g_string_new (lesson->source) : NULL;
  g_autoptr (GError) error = NULL;

  if (text != NULL && esp_file_replace (path, text, &error))
    {
      esp_recent_add (path);
      g_free (self->path);
      self->path = g_steal_pointer (&path);
      self->is_modified = FALSE;
      esp_show_toast (data, _ ("The lesson is saved."));
      run_sequel (self);
      return;
    }
  self->sequel = THEN_NOTHING;
  if (error != NULL)
    esp_show_error (data, _ ("The Lesson Was Not Saved"), error->message);
}

static void
on_path_chosen (gpointer self, const char *chosen)
{
  g_autofree char *path =
      chosen != NULL ? esp_publish_complete_path (self, chosen, ESP_LESSON_EXTENSION) : NULL;

  save_to (self, path);
}

static void
save (EspLessonEditor *self, gboolean asks_for_path)
{
  g_autoptr (EspLesson) lesson = require_lesson (self);
  g_autofree char *name =
      lesson != NULL ? esp_publish_suggest_name (lesson->title, ESP_LESSON_EXTENSION) : NULL;

  if (lesson == NULL)
    self->sequel = THEN_NOTHING;
  else if (self->path != NULL && !asks_for_path)
    save_to (self, self->path);
  else
    esp_choose_to_save (self, _ ("Save the Lesson"), name, on_path_chosen);
}

static void
on_saving_answered (gpointer data, const char *response)
{
  EspLessonEditor *self = data;

  if (g_str_equal (response, "save"))
    save (self, FALSE);
  else if (g_str_equal (response, "discard"))
    {
      self->is_modified = FALSE;
      run_sequel (self);
    }
  else
    self->sequel = THEN_NOTHING;
}

static gboolean
has_unsaved_work (EspLessonEditor *self)
{
  return self->is_modified && self->draft->steps->len > 0;
}

static void
leave_draft (EspLessonEditor *self, Sequel sequel)
{
  self->sequel = sequel;
  if (!has_unsaved_work (self))
    run_sequel (self);
  else
    esp_ask (self, _ ("Save the Lesson?"),
             _ ("The lesson that you are writing has changes that are not saved."),
             (const EspResponse[]){ { "cancel", _ ("Cancel") },
                                    { "discard", _ ("Discard"), ADW_RESPONSE_DESTRUCTIVE },
                                    { "save", _ ("Save"), ADW_RESPONSE_SUGGESTED },
                                    { NULL } },
             on_saving_answered);
}

void
esp_lesson_editor_begin (EspLessonEditor *self, const EspLesson *lesson)
{
  if (lesson != NULL && self->previewed != NULL && g_str_equal (lesson->source, self->previewed->source))
    return;
  g_clear_pointer (&self->waiting, esp_lesson_unref);
  self->waiting = lesson != NULL ? esp_lesson_ref (lesson) : NULL;
  leave_draft (self, THEN_BEGIN);
}

gboolean
esp_lesson_editor_holds_window (EspLessonEditor *self)
{
  if (!has_unsaved_work (self))
    return FALSE;
  if (self->sequel != THEN_CLOSE_WINDOW)
    leave_draft (self, THEN_CLOSE_WINDOW);
  return TRUE;
}

static void
capture_free (gpointer data)
{
  Capture *job = data;

  esp_project_free (job->project);
  g_clear_pointer (&job->step, esp_settings_unref);
  g_clear_pointer (&job->keys, esp_settings_unref);
  g_clear_error (&job->error);
  g_free (job->attachment);
  g_free (job);
}

static void
pack (gpointer data, EspProgress *progress)
{
  Capture *job = data;

  job->keys = esp_capture_describe (job->project, &job->attachment, &job->error);
}

static void
on_packed (gpointer data, gpointer editor)
{
  const Capture *job = data;
  EspLessonEditor *self = editor;
  const guint index = get_selected (self) + 1;

  gtk_widget_action_set_enabled (editor, "editor.add", TRUE);
  if (job->keys == NULL)
    {
      esp_show_error (editor, _ ("The Step Was Not Added"), job->error->message);
      return;
    }

  EspSettings *step = job->step != NULL ? job->step : esp_draft_insert_step (self->draft, index);
  esp_capture_apply (self->draft, step, job->keys, job->attachment);
  if (job->step == NULL)
    esp_settings_set (step, "text", _ ("Look at the picture."));
  else
    esp_show_toast (editor, _ ("The step now matches the window."));
  rearrange (self, job->step == NULL ? index : index - 1);
  esp_step_form_focus (ESP_STEP_FORM (self->form));
}

static void
capture (GtkWidget *widget, const char *action, GVariant *parameter)
{
  static const EspJobKind kind = { pack, on_packed, capture_free };
  EspLessonEditor *self = ESP_LESSON_EDITOR (widget);
  const char *page = esp_session_get_view (self->session, "page");

  if (g_strcmp0 (page, "gallery") == 0
      || (!esp_session_has_data (self->session) && g_strcmp0 (page, "lab") != 0))
    {
      esp_show_toast (widget, _ ("First open an example, a file or a bench of the Lab."));
      return;
    }

  Capture *job = g_new0 (Capture, 1);
  job->project = esp_capture_project (self->session, widget);
  if (g_str_equal (action, "editor.retake") && get_selected (self) >= 0)
    job->step = esp_settings_ref (esp_draft_get_step (self->draft, get_selected (self)));
  gtk_widget_action_set_enabled (widget, "editor.add", FALSE);
  esp_worker_submit (self->packer, &kind, job);
}

/* Undo brings back what the preview replaces. */
static void
preview (EspLessonEditor *self)
{
  g_autoptr (EspLesson) lesson = get_selected (self) >= 0 ? require_lesson (self) : NULL;
  g_autoptr (GError) error = NULL;

  if (lesson == NULL)
    return;
  g_clear_pointer (&self->previewed, esp_lesson_unref);
  if (esp_player_go (self->session, lesson, get_selected (self), &error))
    self->previewed = g_steal_pointer (&lesson);
  else
    esp_show_error (GTK_WIDGET (self), _ ("The Lesson Cannot Continue"), error->message);
}

static void
move (EspLessonEditor *self, int by)
{
  const guint from = get_selected (self), to = from + by;
  EspDraftPart *steps = (EspDraftPart *) self->draft->steps->data;

  if (from >= self->draft->steps->len || to >= self->draft->steps->len)
    return;

  const EspDraftPart moved = steps[from];
  steps[from] = steps[to];
  steps[to] = moved;
  rearrange (self, to);
}

static void
on_removing_answered (gpointer data, const char *response)
{
  EspLessonEditor *self = data;
  const int index = get_selected (self);

  if (index < 0 || !g_str_equal (response, "remove"))
    return;
  g_array_remove_index (self->draft->steps, index);
  rearrange (self, index);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspLessonEditor *self = ESP_LESSON_EDITOR (widget);
  const char *name = action + strlen ("editor.");
  g_autoptr (EspLesson) lesson = g_str_equal (name, "export") ? require_lesson (self) : NULL;

  if (lesson != NULL)
    esp_publish_dialog_show (widget, lesson);
  else if (g_str_equal (name, "up") || g_str_equal (name, "down"))
    move (self, g_str_equal (name, "up") ? -1 : 1);
  else if (g_str_equal (name, "preview"))
    preview (self);
  else if (g_str_has_prefix (name, "save"))
    save (self, g_str_equal (name, "save-as"));
  else if (g_str_equal (name, "close"))
    leave_draft (self, THEN_HIDE);
  else if (g_str_equal (name, "remove"))
    esp_ask (self, _ ("Remove the Step?"), _ ("Its text and its exercise will be lost."),
             (const EspResponse[]){
                 { "cancel", _ ("Cancel") }, { "remove", _ ("Remove"), ADW_RESPONSE_DESTRUCTIVE }, { NULL } },
             on_removing_answered);
}

static void
esp_lesson_editor_dispose (GObject *object)
{
  EspLessonEditor *self = ESP_LESSON_EDITOR (object);

  self->updating = TRUE;
  g_clear_pointer (&self->packer, esp_worker_free);
  G_OBJECT_CLASS (esp_lesson_editor_parent_class)->dispose (object);
  g_clear_handle_id (&self->pause, g_source_remove);
  g_clear_pointer (&self->draft, esp_draft_free);
  g_clear_pointer (&self->waiting, esp_lesson_unref);
  g_clear_pointer (&self->previewed, esp_lesson_unref);
  g_clear_pointer (&self->path, g_free);
}

static void
esp_lesson_editor_class_init (EspLessonEditorClass *klass)
{
  static const char *const actions[] = { "editor.up",     "editor.down", "editor.preview", "editor.remove",
                                         "editor.export", "editor.save", "editor.save-as", "editor.close" };
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_lesson_editor_dispose;
  gtk_widget_class_set_css_name (widget_class, "lessoneditor");
  gtk_widget_class_install_action (widget_class, "editor.add", NULL, capture);
  gtk_widget_class_install_action (widget_class, "editor.retake", NULL, capture);
  for (gsize i = 0; i < G_N_ELEMENTS (actions); i++)
    gtk_widget_class_install_action (widget_class, actions[i], NULL, on_action);
}

static GtkWidget *
make_tools (void)
{
  GtkWidget *show =
      esp_text_button_new (_ ("Preview"), _ ("Show this step as the class will see it"), "editor.preview");

  gtk_widget_set_hexpand (show, TRUE);
  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 2, NULL, show,
      esp_icon_button_new ("go-up-symbolic", _ ("Move the step up"), "editor.up"),
      esp_icon_button_new ("go-down-symbolic", _ ("Move the step down"), "editor.down"),
      esp_icon_button_new ("camera-photo-symbolic", _ ("Update this step to what the window shows now"),
                           "editor.retake"),
      esp_icon_button_new ("user-trash-symbolic", _ ("Remove the step"), "editor.remove"), NULL);
}

static GtkWidget *
make_foot (void)
{
  GtkWidget *foot = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 4, NULL,
      esp_text_button_new (_ ("Save"), _ ("Save the lesson, with its answers"), "editor.save"),
      esp_icon_button_new ("document-save-as-symbolic", _ ("Save the lesson under another name"),
                           "editor.save-as"),
      esp_text_button_new (_ ("Export…"), _ ("Make a students’ copy, a web page, a handout or slides"),
                           "editor.export"),
      NULL);

  gtk_widget_set_hexpand (gtk_widget_get_first_child (foot), TRUE);
  return foot;
}

static void
esp_lesson_editor_init (EspLessonEditor *self)
{
  GtkWidget *add =
      esp_text_button_new (_ ("Add This as a Step"),
                           _ ("Store what the window shows, with its data and its network"), "editor.add");

  self->draft = esp_draft_new ();
  self->packer = esp_worker_new (self);
  self->title = esp_explain (g_object_new (GTK_TYPE_ENTRY, "hexpand", TRUE, "width-chars", 4, NULL),
                             _ ("The lesson’s title"));
  self->list = g_object_new (GTK_TYPE_LIST_BOX, "selection-mode", GTK_SELECTION_BROWSE,
                             "activate-on-single-click", FALSE, "css-classes",
                             (const char *[]){ "sheet", NULL }, "overflow", GTK_OVERFLOW_HIDDEN, NULL);
  self->tools = make_tools ();
  self->form = esp_step_form_new ();
  self->status = esp_label_new (NULL, NULL);
  g_object_set (self->status, "max-width-chars", 1, NULL);
  gtk_widget_add_css_class (add, "suggested-action");
  g_signal_connect_swapped (self->title, "changed", G_CALLBACK (on_title_changed), self);
  g_signal_connect_swapped (self->list, "row-selected", G_CALLBACK (show_selected), self);
  g_signal_connect_swapped (self->list, "row-activated", G_CALLBACK (preview), self);
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (note_change), self);

  GtkWidget *head = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 2, NULL, self->title,
      esp_icon_button_new ("window-close-symbolic", _ ("Close the lesson editor"), "editor.close"), NULL);
  GtkWidget *body = esp_scroller_new (
      esp_box_new (GTK_ORIENTATION_VERTICAL, 4, NULL, self->list, self->tools, self->form, NULL));
  GtkWidget *pane = esp_box_new (GTK_ORIENTATION_VERTICAL, 6, ESP_CONTROL " pane", head, add, body,
                                 self->status, make_foot (), NULL);
  g_object_set (pane, "width-request", WIDTH, "hexpand", FALSE, NULL);
  adw_bin_set_child (ADW_BIN (self), pane);
}

GtkWidget *
esp_lesson_editor_new (EspSession *session)
{
  EspLessonEditor *self = g_object_new (ESP_TYPE_LESSON_EDITOR, "visible", FALSE, NULL);

  self->session = session;
  return GTK_WIDGET (self);
}
