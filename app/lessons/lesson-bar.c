/* The bar that shows a lesson's text and exercise, with the buttons that go through its steps. */
#include "lessons/lesson-bar.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "lessons/exercise.h"
#include "lessons/player.h"
#include "lessons/record.h"
#include "lessons/tryout.h"
#include "session/setup.h"

/* A step that is higher than this scrolls, so that it leaves room for the pictures. */
#define MAX_HEIGHT 300

/* It scrolls from this height on if the page below it needs the room. */
#define SQUEEZED_HEIGHT 80

#define LEAST_WIDTH 480

struct _EspLessonBar
{
  AdwBin parent;
  EspSession *session;
  EspRehearsal *rehearsal; /* (nullable): holds the lesson */
  EspLesson *following;    /* (nullable): the next one of the course */
  guint step;
  GtkWidget *viewport, *place, *back, *next, *onward, *hand_in;
  GtkWidget *exercise; /* (nullable) */
};

G_DEFINE_FINAL_TYPE (EspLessonBar, esp_lesson_bar, ADW_TYPE_BIN)

static guint shown_signal;

void
esp_lesson_begin (GtkWidget *near, EspSession *session, const EspLesson *lesson)
{
  const guint seen = esp_record_count_steps (lesson);
  g_autoptr (GError) error = NULL;
  EspOpenFlags flags;
  g_autoptr (EspProject) project =
      esp_player_make_project (lesson, seen > 0 && seen < lesson->steps->len ? seen - 1 : 0, &flags, &error);

  if (project == NULL)
    esp_show_error (near, _ ("The Lesson Cannot Continue"), error->message);
  else
    esp_session_offer (session, project, lesson->title, flags);
}

const EspLesson *
esp_lesson_bar_get_lesson (EspLessonBar *self)
{
  return self->rehearsal != NULL ? esp_rehearsal_get_lesson (self->rehearsal) : NULL;
}

const EspLessonStep *
esp_lesson_bar_get_step (EspLessonBar *self)
{
  return self->rehearsal != NULL ? esp_lesson_get_step (esp_lesson_bar_get_lesson (self), self->step) : NULL;
}

/* Returns: (transfer full) (nullable) */
static EspLesson *
find_following (const EspLesson *lesson)
{
  g_autoptr (GPtrArray) course = esp_player_list_lessons ();

  for (guint i = 1; i < course->len; i++)
    if (g_str_equal (((const EspLesson *) course->pdata[i - 1])->source, lesson->source))
      return esp_lesson_ref (course->pdata[i]);
  return NULL;
}

static GtkSizeRequestMode
get_request_mode (GtkWidget *holder)
{
  return GTK_SIZE_REQUEST_HEIGHT_FOR_WIDTH;
}

/* The holder is as high as its text, up to a limit. A scrolled window cannot do that alone, since it does not
 * tell its child how wide it is when it asks for a height. */
static void
measure_holder (GtkWidget *holder, GtkOrientation orientation, int for_size, int *least, int *natural,
                int *least_baseline, int *natural_baseline)
{
  GtkWidget *scroller = adw_bin_get_child (ADW_BIN (holder));
  GtkWidget *viewport = gtk_scrolled_window_get_child (GTK_SCROLLED_WINDOW (scroller));
  GtkWidget *content = gtk_viewport_get_child (GTK_VIEWPORT (viewport));
  int least_width, height = 0;

  gtk_widget_measure (scroller, GTK_ORIENTATION_HORIZONTAL, -1, &least_width, NULL, NULL, NULL);
  least_width = MAX (least_width, LEAST_WIDTH);
  if (orientation == GTK_ORIENTATION_HORIZONTAL)
    {
      *least = *natural = least_width;
      return;
    }
  if (content != NULL)
    gtk_widget_measure (content, orientation, MAX (for_size, least_width), &height, NULL, NULL, NULL);
  gtk_widget_measure (scroller, orientation, -1, least, NULL, NULL, NULL);
  *natural = MAX (*least, MIN (height, MAX_HEIGHT));
  *least = MAX (*least, MIN (height, SQUEEZED_HEIGHT));
}

static void
allocate_holder (GtkWidget *holder, int width, int height, int baseline)
{
  gtk_widget_allocate (adw_bin_get_child (ADW_BIN (holder)), width, height, baseline, NULL);
}

static GtkWidget *
make_holder (GtkWidget *viewport)
{
  GtkWidget *scroller = g_object_new (GTK_TYPE_SCROLLED_WINDOW, "child", viewport, "hscrollbar-policy",
                                      GTK_POLICY_NEVER, "overlay-scrolling", FALSE, NULL);
  GtkWidget *holder = g_object_new (ADW_TYPE_BIN, "child", scroller, NULL);

  gtk_widget_set_layout_manager (holder,
                                 gtk_custom_layout_new (get_request_mode, measure_holder, allocate_holder));
  return holder;
}

/* A box would ask each label how wide it must be for its height. With subscripts, whose lines are taller, GTK
 * 4.8 then answers with more than the window has. A grid does not ask. */
static GtkWidget *
make_columns (GtkWidget *first)
{
  GtkWidget *grid = g_object_new (GTK_TYPE_GRID, "column-spacing", 14, NULL);

  gtk_widget_set_hexpand (first, TRUE);
  gtk_grid_attach (GTK_GRID (grid), first, 0, 0, 1, 1);
  return grid;
}

/* In front of a class, the lecturer's own earlier answers stay hidden. */
static GtkWidget *
make_content (EspLessonBar *self, const EspLessonStep *step)
{
  GtkRoot *window = gtk_widget_get_root (GTK_WIDGET (self));
  const gboolean presenting = window != NULL && gtk_widget_has_css_class (GTK_WIDGET (window), "presenting");
  GtkWidget *words =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 3, NULL, esp_prose_label_new (step->text, NULL), NULL);
  GtkWidget *content = make_columns (words);

  gtk_grid_set_column_homogeneous (GTK_GRID (content), TRUE);
  if (step->to_try != ESP_TRY_NOTHING)
    gtk_box_append (GTK_BOX (words), esp_tryout_new (self->session, step->to_try));
  if (step->question != NULL)
    {
      self->exercise = esp_exercise_new (self->session, self->rehearsal, self->step, !presenting);
      gtk_grid_attach (GTK_GRID (content), self->exercise, 1, 0, 1, 1);
    }
  return content;
}

static void
show_step (EspLessonBar *self)
{
  const EspLesson *lesson = esp_lesson_bar_get_lesson (self);

  self->exercise = NULL;
  esp_release_focus (self->viewport);
  gtk_adjustment_set_value (gtk_scrollable_get_vadjustment (GTK_SCROLLABLE (self->viewport)), 0);
  gtk_viewport_set_child (GTK_VIEWPORT (self->viewport),
                          lesson != NULL ? make_content (self, esp_lesson_bar_get_step (self)) : NULL);
  gtk_widget_set_visible (GTK_WIDGET (self), lesson != NULL);
  if (lesson != NULL)
    {
      g_autofree char *place = g_strdup_printf (_ ("%u of %u"), self->step + 1, lesson->steps->len);
      const gboolean is_last = self->step + 1 == lesson->steps->len;
      const gboolean hands_in = is_last && self->following == NULL && esp_lesson_count_exercises (lesson) > 0;

      esp_set_text (self->place, place);
      gtk_widget_set_sensitive (self->back, self->step > 0);
      gtk_widget_set_sensitive (self->next, !is_last);
      gtk_widget_set_visible (self->next, !is_last || (self->following == NULL && !hands_in));
      gtk_widget_set_visible (self->onward, is_last && self->following != NULL);
      gtk_widget_set_visible (self->hand_in, hands_in);
    }
  g_signal_emit (self, shown_signal, 0);
}

static void
update (EspLessonBar *self)
{
  guint step = 0;
  const EspLesson *lesson = esp_player_get_lesson (self->session, &step);

  if (lesson == esp_lesson_bar_get_lesson (self) && (lesson == NULL || step == self->step))
    return;
  if (lesson != esp_lesson_bar_get_lesson (self))
    {
      g_clear_pointer (&self->following, esp_lesson_unref);
      self->following = lesson != NULL ? find_following (lesson) : NULL;
    }

  /* The last step's check may still be running in its thread, so each step gets a rehearsal of its own. */
  g_clear_pointer (&self->rehearsal, esp_rehearsal_unref);
  self->rehearsal = lesson != NULL ? esp_rehearsal_new (lesson) : NULL;
  self->step = step;
  show_step (self);
}

static gboolean
go (EspLessonBar *self, int direction)
{
  const guint step = self->step + direction;
  g_autoptr (EspLesson) lesson =
      self->rehearsal != NULL ? esp_lesson_ref (esp_lesson_bar_get_lesson (self)) : NULL;
  g_autoptr (GError) error = NULL;

  if (lesson == NULL || step >= lesson->steps->len)
    return FALSE;
  if (esp_player_go (self->session, lesson, step, &error))
    esp_record_reach_step (lesson, step);
  else
    esp_show_error (GTK_WIDGET (self), _ ("The Lesson Cannot Continue"), error->message);
  return TRUE;
}

gboolean
esp_lesson_bar_advance (EspLessonBar *self, int direction)
{
  return (direction > 0 && self->exercise != NULL && esp_exercise_reveal (ESP_EXERCISE (self->exercise)))
         || go (self, direction);
}

gboolean
esp_lesson_bar_is_still (EspLessonBar *self)
{
  g_autoptr (EspSettings) view = esp_settings_new ();

  return self->rehearsal != NULL && esp_setup_read_pairs (esp_lesson_bar_get_step (self)->show, view, NULL)
         && esp_settings_get (view, "step") == NULL && esp_settings_get (view, "lab-step") == NULL;
}

static void
on_clearing_answered (gpointer data, const char *response)
{
  EspLessonBar *self = data;

  if (self->rehearsal == NULL || !g_str_equal (response, "clear"))
    return;
  esp_record_clear (esp_lesson_bar_get_lesson (self));
  g_clear_pointer (&self->rehearsal, esp_rehearsal_unref);
  update (self);
}

static void
on_action (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspLessonBar *self = ESP_LESSON_BAR (widget);
  g_autoptr (EspLesson) following = self->following != NULL ? esp_lesson_ref (self->following) : NULL;
  g_autoptr (GError) error = NULL;

  if (self->rehearsal == NULL)
    return;
  if (g_str_equal (action, "lesson.leave"))
    esp_player_leave (self->session);
  else if (g_str_equal (action, "lesson.clear"))
    esp_ask (self, _ ("Forget Your Answers?"),
             _ ("Your answers and your progress in this lesson will be deleted."),
             (const EspResponse[]){
                 { "cancel", _ ("Cancel") }, { "clear", _ ("Forget"), ADW_RESPONSE_DESTRUCTIVE }, { NULL } },
             on_clearing_answered);
  else if (following != NULL && !esp_player_go (self->session, following, 0, &error))
    esp_show_error (widget, _ ("The Lesson Cannot Continue"), error->message);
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

static void
esp_lesson_bar_finalize (GObject *object)
{
  g_clear_pointer (&ESP_LESSON_BAR (object)->rehearsal, esp_rehearsal_unref);
  g_clear_pointer (&ESP_LESSON_BAR (object)->following, esp_lesson_unref);
  G_OBJECT_CLASS (esp_lesson_bar_parent_class)->finalize (object);
}

static void
esp_lesson_bar_class_init (EspLessonBarClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->finalize = esp_lesson_bar_finalize;
  gtk_widget_class_set_css_name (widget_class, "lesson");
  gtk_widget_class_install_action (widget_class, "lesson.onward", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "lesson.clear", NULL, on_action);
  gtk_widget_class_install_action (widget_class, "lesson.leave", NULL, on_action);
  shown_signal = g_signal_new ("shown", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL, NULL,
                               G_TYPE_NONE, 0);
}

static GtkWidget *
make_menu (void)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  g_menu_append (menu, _ ("Hand In Answers…"), "win.hand-in");
  g_menu_append (menu, _ ("Forget My Answers…"), "lesson.clear");
  g_menu_append (menu, _ ("Export the Lesson…"), "win.export-lesson");
  g_menu_append (menu, _ ("Edit the Lesson"), "win.edit-lesson");
  return esp_explain (g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "view-more-symbolic", "has-frame",
                                    FALSE, "menu-model", menu, NULL),
                      _ ("Hand in, export or edit this lesson"));
}

static void
esp_lesson_bar_init (EspLessonBar *self)
{
  self->viewport = g_object_new (GTK_TYPE_VIEWPORT, "scroll-to-focus", TRUE, NULL);
  self->place = g_object_new (GTK_TYPE_LABEL, "css-classes", (const char *[]){ "numeric", NULL }, "hexpand",
                              TRUE, NULL);
  self->back = esp_icon_button_new ("go-previous-symbolic", _ ("Back in the lesson"), NULL);
  self->next = esp_text_button_new (_ ("Next"), _ ("Go on in the lesson"), NULL);
  self->onward =
      esp_text_button_new (_ ("Next Lesson"), _ ("Begin the next lesson of the course"), "lesson.onward");
  self->hand_in = esp_text_button_new (_ ("Hand In…"), _ ("Save your answers as one file"), "win.hand-in");
  g_signal_connect_swapped (self->back, "clicked", G_CALLBACK (go_back), self);
  g_signal_connect_swapped (self->next, "clicked", G_CALLBACK (go_on), self);
  gtk_widget_add_css_class (self->next, "suggested-action");
  gtk_widget_add_css_class (self->onward, "suggested-action");
  gtk_widget_add_css_class (self->hand_in, "suggested-action");

  GtkWidget *top = esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 0, NULL, self->back, self->place, make_menu (),
      esp_icon_button_new ("window-close-symbolic", _ ("Leave the lesson"), "lesson.leave"), NULL);
  GtkWidget *buttons = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, ESP_CONTROL " turn", top, self->next,
                                    self->onward, self->hand_in, NULL);
  g_object_set (buttons, "valign", GTK_ALIGN_START, "hexpand", FALSE, NULL);

  GtkWidget *columns = make_columns (make_holder (self->viewport));
  gtk_grid_attach (GTK_GRID (columns), buttons, 1, 0, 1, 1);
  adw_bin_set_child (ADW_BIN (self), columns);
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
