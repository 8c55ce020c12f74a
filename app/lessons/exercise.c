/* Builds the widgets of an exercise, and follows the session to check a goal in the background. */
#include "lessons/exercise.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "course/goal.h"
#include "course/prose.h"
#include "lessons/judge.h"
#include "lessons/record.h"
#include "notation/term.h"
#include "worker.h"

/* Choices stand side by side if together they have no more characters than this. */
#define SHORT_CHOICES 44

struct _EspExercise
{
  AdwBin parent;
  EspSession *session;
  EspRehearsal *rehearsal;
  guint index, n_hints_shown;
  const EspLessonStep *step;
  GtkWidget *choices[ESP_MAX_CHOICES], *entry, *verdict, *note, *hint_button, *reveal_button;
  gboolean is_revealed, is_restoring;

  /* For a goal; all three are (nullable). The last two are what was checked last. */
  EspGoal *goal;
  EspWeights *weights;
  EspDataset *tree;
  EspWorker *checker;
  gboolean was_reached;
};

typedef struct
{
  EspRehearsal *rehearsal;
  guint step;
  json_t *answer;
  GString *report;
  EspMark mark;
} Check;

G_DEFINE_FINAL_TYPE (EspExercise, esp_exercise, ADW_TYPE_BIN)

static void
set_prose (GtkWidget *label, const char *text)
{
  g_autofree char *markup = esp_prose_convert (text, ESP_PROSE_PANGO);

  gtk_label_set_markup (GTK_LABEL (label), markup);
  gtk_widget_set_visible (label, *text != '\0');
}

GtkWidget *
esp_prose_label_new (const char *text, const char *style)
{
  GtkWidget *label = esp_label_new (NULL, style);

  set_prose (label, text);
  return label;
}

static void
say (EspExercise *self, const char *text, const char *style)
{
  esp_set_text (self->verdict, text);
  gtk_widget_set_css_classes (self->verdict, (const char *[]){ style, NULL });
  gtk_widget_set_visible (self->verdict, *text != '\0');
}

static gboolean
has_solution (const EspLessonStep *step)
{
  return step->answer != NULL || step->correct != NULL;
}

gboolean
esp_exercise_reveal (EspExercise *self)
{
  const EspLessonStep *step = self->step;

  if (self->is_revealed || !has_solution (step))
    return FALSE;
  self->is_revealed = TRUE;
  if (step->ask == ESP_ASK_CHOICE && step->correct != NULL)
    gtk_widget_add_css_class (self->choices[g_ascii_strtoull (step->correct, NULL, 10) - 1], "right");
  if (step->answer != NULL)
    set_prose (self->note, step->answer);
  else
    g_object_set (self->note, "use-markup", FALSE, "label", step->correct, "visible",
                  step->ask != ESP_ASK_CHOICE, NULL);
  esp_release_focus (gtk_widget_get_parent (self->reveal_button));
  gtk_widget_set_visible (self->reveal_button, FALSE);
  gtk_widget_set_visible (self->hint_button, FALSE);
  return TRUE;
}

static void
show_hint (EspExercise *self)
{
  set_prose (self->note, self->step->hints[self->n_hints_shown++ % g_strv_length (self->step->hints)]);
}

static void
keep (EspExercise *self, json_t *answer)
{
  g_autoptr (GError) error = NULL;

  if (!self->is_restoring
      && !esp_record_keep_answer (esp_rehearsal_get_lesson (self->rehearsal), self->index, answer, &error))
    esp_show_toast (GTK_WIDGET (self), error->message);
}

static void
keep_value (EspExercise *self, const char *value)
{
  g_autoptr (json_t) answer = esp_answer_new (value);

  keep (self, answer);
}

static void
check_value (EspExercise *self, const char *value)
{
  g_autoptr (GString) report = g_string_new (NULL);
  const EspMark mark = esp_judge_value (self->step, value, report);

  if (mark == ESP_MARK_RIGHT)
    {
      say (self, _ ("✓ Right"), "success");
      esp_exercise_reveal (self);
    }
  else if (mark == ESP_MARK_KEPT)
    say (self, _ ("Kept for handing in"), "dim-label");
  else
    say (self, mark == ESP_MARK_WRONG ? _ ("✗ Not yet") : report->str, "error");
}

static void
on_toggled (EspExercise *self)
{
  for (guint i = 0; self->step->choices[i] != NULL; i++)
    if (gtk_check_button_get_active (GTK_CHECK_BUTTON (self->choices[i])))
      {
        keep_value (self, esp_numeral_fixed (i + 1.0, 0).text);
        check_value (self, esp_numeral_fixed (i + 1.0, 0).text);
      }
}

static GtkWidget *
make_choices (EspExercise *self)
{
  g_autofree char *all = g_strjoinv ("", self->step->choices);
  const gboolean in_a_row =
      g_utf8_strlen (all, -1) <= SHORT_CHOICES && g_strv_length (self->step->choices) <= 4;
  GtkWidget *box =
      gtk_box_new (in_a_row ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL, in_a_row ? 10 : 0);

  for (guint i = 0; self->step->choices[i] != NULL; i++)
    {
      GtkWidget *label = esp_prose_label_new (self->step->choices[i], NULL);

      self->choices[i] = g_object_new (GTK_TYPE_CHECK_BUTTON, "child", label, "group", self->choices[0],
                                       "tooltip-text", _ ("Choose this answer"), NULL);
      gtk_accessible_update_property (GTK_ACCESSIBLE (self->choices[i]), GTK_ACCESSIBLE_PROPERTY_LABEL,
                                      gtk_label_get_text (GTK_LABEL (label)), -1);
      g_signal_connect_swapped (self->choices[i], "toggled", G_CALLBACK (on_toggled), self);
      gtk_box_append (GTK_BOX (box), self->choices[i]);
    }
  return box;
}

static void
on_entered (EspExercise *self)
{
  check_value (self, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
}

/* What is typed is kept even if it is never checked. */
static void
on_typed (EspExercise *self)
{
  keep_value (self, gtk_editable_get_text (GTK_EDITABLE (self->entry)));
  say (self, "", NULL);
}

static GtkWidget *
make_entry (EspExercise *self)
{
  const gboolean is_number = self->step->ask == ESP_ASK_NUMBER;
  GtkWidget *button = esp_text_button_new (self->step->correct != NULL ? _ ("Check") : _ ("Keep"),
                                           _ ("Give this answer"), NULL);

  self->entry = g_object_new (GTK_TYPE_ENTRY, "width-chars", 10, "max-width-chars", is_number ? 10 : 24,
                              "placeholder-text", is_number ? _ ("A number") : _ ("A tree, as a term"), NULL);
  g_signal_connect_swapped (self->entry, "changed", G_CALLBACK (on_typed), self);
  g_signal_connect_swapped (self->entry, "activate", G_CALLBACK (on_entered), self);
  g_signal_connect_swapped (button, "clicked", G_CALLBACK (on_entered), self);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "linked", esp_explain (self->entry, _ ("Your answer")),
                      button, NULL);
}

static void
check_free (gpointer data)
{
  Check *job = data;

  esp_rehearsal_unref (job->rehearsal);
  json_decref (job->answer);
  g_string_free (job->report, TRUE);
  g_free (job);
}

static void
check (gpointer data, EspProgress *progress)
{
  Check *job = data;

  job->mark = esp_judge (job->rehearsal, job->step, job->answer, progress, job->report);
}

/* Only an attempt that reaches the goal is kept, so trying further loses nothing. */
static void
on_checked (gpointer data, gpointer exercise)
{
  const Check *job = data;
  EspExercise *self = exercise;

  if (job->mark == ESP_MARK_RIGHT)
    {
      self->was_reached = TRUE;
      keep (self, job->answer);
      esp_exercise_reveal (self);
    }
  if (self->was_reached)
    g_string_append_printf (job->report, "\n%s",
                            job->mark == ESP_MARK_RIGHT
                                ? _ ("Goal reached")
                                : _ ("You reached the goal earlier, and that counts."));
  say (self, job->report->str, job->mark == ESP_MARK_RIGHT ? "success" : NULL);
}

static void
check_goal (EspExercise *self)
{
  static const EspJobKind kind = { check, on_checked, check_free };
  const EspWeights *weights = self->goal->is_about_network ? esp_session_get_weights (self->session) : NULL;
  const EspDataset *tree = self->goal->is_about_tree ? esp_session_get_tree (self->session) : NULL;

  if (self->checker == NULL || !esp_session_has_data (self->session)
      || (weights == self->weights && tree == self->tree))
    return;
  if (self->goal->is_about_network && (weights == NULL || esp_session_is_running (self->session)))
    return;
  esp_weights_unref (self->weights);
  g_clear_pointer (&self->tree, esp_dataset_unref);
  self->weights = esp_weights_ref (weights);
  self->tree = tree != NULL ? esp_dataset_ref (tree) : NULL;

  const EspTree shown = esp_dataset_get_tree (esp_session_get_tree (self->session), 0);
  g_autofree char *term = tree != NULL ? esp_term_to_string (&shown) : NULL;
  Check *job = g_new (Check, 1);
  *job =
      (Check){ esp_rehearsal_ref (self->rehearsal), self->index, esp_answer_new (term), g_string_new (NULL) };
  if (weights != NULL)
    esp_answer_set_network (job->answer, esp_session_get_snapshot (self->session)->settings, weights);
  esp_worker_submit (self->checker, &kind, job);
}

static void
follow_session (EspExercise *self)
{
  self->goal = esp_goal_new (self->step->goal, NULL);
  self->checker = esp_worker_new (self);
  say (self,
       self->goal->is_about_network ? _ ("The goal is checked whenever training pauses.") : _ ("Checking…"),
       "dim-label");
  g_object_connect (self->session, "swapped-object-signal::run-changed", check_goal, self,
                    "swapped-object-signal::tree-changed", check_goal, self, NULL);
  check_goal (self);
}

static void
restore (EspExercise *self)
{
  g_autoptr (json_t) answers = esp_record_load_answers (esp_rehearsal_get_lesson (self->rehearsal));
  const json_t *answer = esp_answers_get (answers, self->index);
  const char *value = esp_answer_get_value (answer);
  guint64 choice;

  self->is_restoring = TRUE;
  self->was_reached = answer != NULL;
  if (value != NULL && self->entry != NULL)
    {
      gtk_editable_set_text (GTK_EDITABLE (self->entry), value);
      on_entered (self);
    }
  else if (value != NULL && self->step->ask == ESP_ASK_CHOICE
           && g_ascii_string_to_unsigned (value, 10, 1, g_strv_length (self->step->choices), &choice, NULL))
    gtk_check_button_set_active (GTK_CHECK_BUTTON (self->choices[choice - 1]), TRUE);
  self->is_restoring = FALSE;
}

static void
esp_exercise_dispose (GObject *object)
{
  g_clear_pointer (&ESP_EXERCISE (object)->checker, esp_worker_free);
  G_OBJECT_CLASS (esp_exercise_parent_class)->dispose (object);
}

static void
esp_exercise_finalize (GObject *object)
{
  EspExercise *self = ESP_EXERCISE (object);

  g_clear_pointer (&self->goal, esp_goal_free);
  g_clear_pointer (&self->tree, esp_dataset_unref);
  esp_weights_unref (self->weights);
  esp_rehearsal_unref (self->rehearsal);
  G_OBJECT_CLASS (esp_exercise_parent_class)->finalize (object);
}

static void
esp_exercise_class_init (EspExerciseClass *klass)
{
  G_OBJECT_CLASS (klass)->dispose = esp_exercise_dispose;
  G_OBJECT_CLASS (klass)->finalize = esp_exercise_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "exercise");
}

static void
esp_exercise_init (EspExercise *self)
{
  self->verdict = esp_prose_label_new ("", NULL);
  self->note = esp_prose_label_new ("", "note");
  self->hint_button = esp_text_button_new (_ ("Hint"), _ ("Show a hint, or the next one"), NULL);
  self->reveal_button = esp_text_button_new (_ ("Show the Answer"), _ ("Think about it first"), NULL);
  g_signal_connect_swapped (self->hint_button, "clicked", G_CALLBACK (show_hint), self);
  g_signal_connect_swapped (self->reveal_button, "clicked", G_CALLBACK (esp_exercise_reveal), self);
}

GtkWidget *
esp_exercise_new (EspSession *session, EspRehearsal *rehearsal, guint step, gboolean restores)
{
  EspExercise *self = g_object_new (ESP_TYPE_EXERCISE, NULL);

  self->session = session;
  self->rehearsal = esp_rehearsal_ref (rehearsal);
  self->index = step;
  self->step = esp_lesson_get_step (esp_rehearsal_get_lesson (rehearsal), step);
  gtk_widget_set_visible (self->hint_button, self->step->hints[0] != NULL);
  gtk_widget_set_visible (self->reveal_button, has_solution (self->step));

  GtkWidget *buttons = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 4, ESP_CONTROL " aids", self->hint_button,
                                    self->reveal_button, NULL);
  GtkWidget *row = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL, self->verdict, buttons, NULL);
  GtkWidget *column = esp_box_new (GTK_ORIENTATION_VERTICAL, 3, NULL,
                                   esp_prose_label_new (self->step->question, "question"), NULL);
  gtk_widget_set_valign (buttons, GTK_ALIGN_END);
  if (self->step->ask == ESP_ASK_CHOICE)
    gtk_box_append (GTK_BOX (column), make_choices (self));
  else if (self->step->ask == ESP_ASK_NUMBER || self->step->ask == ESP_ASK_TREE)
    gtk_box_prepend (GTK_BOX (row), make_entry (self));
  gtk_box_append (GTK_BOX (column), row);
  gtk_box_append (GTK_BOX (column), self->note);
  adw_bin_set_child (ADW_BIN (self), column);
  if (restores)
    restore (self);
  if (self->step->ask == ESP_ASK_GOAL)
    follow_session (self);
  return GTK_WIDGET (self);
}
