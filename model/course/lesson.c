/* Makes a lesson from a draft: chooses the language, fills in what steps take over, and checks the exercises.
 */
#include "course/lesson.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"
#include "course/goal.h"
#include "notation/term.h"

const char *const esp_training_names[] = { "no", "watch", "finish", NULL };
const char *const esp_ask_names[] = { "nothing", "choice", "number", "tree", "goal", NULL };
const char *const esp_try_names[] = { "nothing", "step", "neuron", "weight", "rewind", NULL };

/* One part of the draft, read in the user's languages. */
typedef struct
{
  const EspSettings *values;
  const char *const *languages;
} Part;

static const char *
get_even_if_empty (const Part *part, const char *key)
{
  g_autofree char *name = esp_draft_choose_key (part->values, key, part->languages);

  return esp_settings_get (part->values, name);
}

static const char *
get (const Part *part, const char *key)
{
  const char *value = get_even_if_empty (part, key);

  return value != NULL && *value != '\0' ? value : NULL;
}

/* Leaves @place alone if the key is missing. */
static gboolean
read_word (const Part *part, const char *key, const char *const *words, guint *place, GError **error)
{
  const char *word = get (part, key);
  g_autofree char *list = g_strjoinv (", ", (char **) words);

  for (guint i = 0; word != NULL && words[i] != NULL; i++)
    if (g_ascii_strcasecmp (word, words[i]) == 0)
      {
        *place = i;
        return TRUE;
      }
  return word == NULL
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the key “%s” takes one of %s, not “%s”"), key, list, word);
}

char **
esp_lesson_split_list (const char *text)
{
  g_autoptr (GRegex) marker = g_regex_new ("^\\s*([-*]|[0-9]+\\.) +", 0, 0, NULL);
  g_auto (GStrv) lines = g_strsplit (text != NULL ? text : "", "\n", -1);
  g_autoptr (GStrvBuilder) items = g_strv_builder_new ();

  for (char **line = lines; *line != NULL; line++)
    {
      g_autofree char *item = g_strstrip (g_regex_replace_literal (marker, *line, -1, 0, "", 0, NULL));

      if (*item != '\0')
        g_strv_builder_add (items, item);
    }
  return g_strv_builder_end (items);
}

gboolean
esp_lesson_parse_number (const char *text, double *value)
{
  g_autofree char *trimmed = g_strdelimit (g_strstrip (g_strdup (text)), ",", '.');
  g_autoptr (GString) plain = g_string_new (trimmed);
  double divisor = 1;

  g_string_replace (plain, "−", "-", 0);
  if (g_str_has_suffix (plain->str, "%"))
    {
      g_string_truncate (plain, plain->len - 1);
      divisor = 100;
    }

  g_auto (GStrv) parts = g_strsplit (plain->str, "/", 2);
  double below = 1;
  if (parts[0] == NULL || !esp_parse_number (g_strstrip (parts[0]), value)
      || (parts[1] != NULL && !esp_parse_number (g_strstrip (parts[1]), &below)))
    return FALSE;
  *value /= below * divisor;
  return isfinite (*value);
}

gboolean
esp_lesson_parse_range (const char *text, double *value, double *tolerance)
{
  g_auto (GStrv) parts = g_regex_split_simple ("±|\\+/?-", text, 0, 0);
  const guint count = g_strv_length (parts);

  *tolerance = 0;
  return (count == 1 || (count == 2 && esp_lesson_parse_number (parts[1], tolerance) && *tolerance >= 0))
         && esp_lesson_parse_number (parts[0], value);
}

static gboolean
check_correct (const EspLessonStep *step, GError **error)
{
  const guint n_choices = g_strv_length (step->choices);
  double value, tolerance;

  if (step->ask == ESP_ASK_CHOICE)
    return g_ascii_string_to_unsigned (step->correct, 10, 1, n_choices, NULL, NULL)
           || esp_fail (error, ESP_ERROR_INPUT, _ ("“correct” must be the number of a choice, from 1 to %u"),
                        n_choices);
  if (step->ask == ESP_ASK_NUMBER)
    return esp_lesson_parse_range (step->correct, &value, &tolerance)
           || esp_fail (error, ESP_ERROR_INPUT, _ ("“correct” must be a number, such as 5 or 0.5 ± 0.1"));

  g_autoptr (EspDataset) tree = esp_term_parse (step->correct, error);
  return tree != NULL;
}

static gboolean
check_exercise (const EspLesson *lesson, const EspLessonStep *step, GError **error)
{
  const guint n_choices = g_strv_length (step->choices);

  if (step->ask == ESP_ASK_NOTHING)
    return step->correct == NULL
           || esp_fail (error, ESP_ERROR_INPUT,
                        _ ("“correct” needs “choices”, “ask: number” or “ask: tree”"));
  if (step->question == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("this exercise has no “question”"));
  if (step->ask == ESP_ASK_GOAL)
    {
      g_autoptr (EspGoal) goal = esp_goal_new (step->goal != NULL ? step->goal : "", error);

      return goal != NULL;
    }
  if (step->ask == ESP_ASK_CHOICE && (n_choices < 2 || n_choices > ESP_MAX_CHOICES))
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("“choices” needs from 2 to %u lines, each of which begins with “- ”"),
                     ESP_MAX_CHOICES);
  if (step->correct == NULL)
    return lesson->is_for_students
           || esp_fail (error, ESP_ERROR_INPUT, _ ("this exercise does not say which answer is “correct”"));
  return check_correct (step, error);
}

static void
take_over (EspLessonStep *step, const EspLessonStep *before, gboolean has_settings)
{
  if (step->task != NULL || step->project != NULL)
    return;
  step->task = before->task;
  step->project = before->project;
  if (has_settings)
    return;
  step->settings = before->settings;
  step->training = before->training != ESP_LESSON_UNTRAINED ? ESP_LESSON_FINISH : ESP_LESSON_UNTRAINED;
}

static gboolean
check_source (const EspLesson *lesson, const EspLessonStep *step, GError **error)
{
  if (step->task == NULL && step->project == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the first step needs a “task”, which makes the trees"));
  if (step->task != NULL && step->project != NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("a step has either a “task” or a “project”"));
  return step->project == NULL || esp_settings_get (lesson->draft->attachments, step->project) != NULL
         || esp_fail (error, ESP_ERROR_INPUT, _ ("the file has no attachment “%s”; it may be cut short"),
                      step->project);
}

static gboolean
add_step (EspLesson *self, const Part *part, guint line, GError **error)
{
  const guint index = self->steps->len;
  EspLessonStep *step = &g_array_index (g_array_set_size (self->steps, index + 1), EspLessonStep, index);

  *step = (EspLessonStep){ .line = line,
                           .task = get (part, "task"),
                           .project = get (part, "project"),
                           .settings = get (part, "settings"),
                           .show = get (part, "show"),
                           .hide = get (part, "hide"),
                           .lock = get (part, "lock"),
                           .keep = get (part, "keep"),
                           .text = get (part, "text"),
                           .question = get (part, "question"),
                           .answer = get (part, "answer"),
                           .choices = esp_lesson_split_list (get (part, "choices")),
                           .hints = esp_lesson_split_list (get (part, "hint")),
                           .correct = get (part, "correct"),
                           .goal = get (part, "goal"),
                           .check = get (part, "check") };
  if (index > 0)
    take_over (step, step - 1, get_even_if_empty (part, "settings") != NULL);
  step->ask = step->goal != NULL ? ESP_ASK_GOAL : step->choices[0] != NULL ? ESP_ASK_CHOICE : ESP_ASK_NOTHING;
  return check_source (self, step, error)
         && (step->text != NULL || esp_fail (error, ESP_ERROR_INPUT, _ ("this step has no “text”")))
         && read_word (part, "train", esp_training_names, &step->training, error)
         && read_word (part, "try", esp_try_names, &step->to_try, error)
         && read_word (part, "ask", esp_ask_names, &step->ask, error) && check_exercise (self, step, error);
}

static char *
compute_version (const EspLesson *self)
{
  static const char *const keys[] = { "question", "choices", "goal" };
  g_autoptr (GString) text = g_string_new (NULL);

  for (guint i = 0; i < self->steps->len; i++)
    for (gsize key = 0; key < G_N_ELEMENTS (keys) && esp_lesson_get_step (self, i)->ask != ESP_ASK_NOTHING;
         key++)
      {
        const char *value = esp_settings_get (esp_draft_get_step (self->draft, i), keys[key]);

        g_string_append_printf (text, "%u:%s\n", i, value != NULL ? value : "");
      }

  g_autofree char *sum = g_compute_checksum_for_string (G_CHECKSUM_SHA256, text->str, -1);
  return g_strndup (sum, 12);
}

static void
step_clear (gpointer step)
{
  g_strfreev (((EspLessonStep *) step)->choices);
  g_strfreev (((EspLessonStep *) step)->hints);
}

/* @file: (nullable). @step counts from 1; 0 is the head. Returns: FALSE. */
static gboolean
locate (const char *file, guint line, guint step, GError **error)
{
  if (file != NULL)
    g_prefix_error (error, "%s:%u:1: ", file, line);
  else if (step > 0)
    g_prefix_error (error, _ ("Step %u: "), step);
  return FALSE;
}

static gboolean
fill (EspLesson *self, const char *const *languages, const char *file, GError **error)
{
  const Part head = { self->draft->head.values, languages };
  const char *cover = get (&head, "cover"), *plain_title = esp_settings_get (head.values, "title");

  self->title = get (&head, "title");
  self->name = plain_title != NULL ? plain_title : self->title;
  self->summary = get (&head, "summary");
  self->is_for_students = g_strcmp0 (get (&head, "copy"), "students") == 0;
  self->cover = cover != NULL ? (guint) g_ascii_strtoull (cover, NULL, 10) - 1 : 0;
  if (self->title == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("a lesson begins with “title: …”"))
           || locate (file, 1, 0, error);
  for (guint i = 0; i < self->draft->steps->len; i++)
    {
      const EspDraftPart *step = &g_array_index (self->draft->steps, EspDraftPart, i);

      if (!add_step (self, &(Part){ step->values, languages }, step->line, error))
        return locate (file, step->line, i + 1, error);
    }
  self->version = compute_version (self);
  return self->cover < self->steps->len
         || esp_fail (error, ESP_ERROR_INPUT,
                      self->steps->len == 0 ? _ ("%s: the lesson has no [Step]")
                                            : _ ("%s: “cover” is not the number of a step"),
                      file != NULL ? file : self->title);
}

/* Takes ownership of @draft and @source. */
static EspLesson *
make (EspDraft *draft, char *source, const char *const *languages, const char *file, GError **error)
{
  g_autoptr (EspLesson) self = g_new0 (EspLesson, 1);

  self->draft = draft;
  self->source = source;
  self->steps = g_array_new (FALSE, TRUE, sizeof (EspLessonStep));
  g_array_set_clear_func (self->steps, step_clear);
  return fill (self, languages, file, error) ? g_steal_pointer (&self) : NULL;
}

EspLesson *
esp_lesson_read (const EspSource *source, const char *const *languages, GError **error)
{
  EspDraft *draft = esp_draft_read (source, error);

  return draft != NULL ? make (draft, g_strdup (source->text), languages, source->name, error) : NULL;
}

/* The draft is written and read again, so that the lesson is exactly what its file will hold. */
EspLesson *
esp_lesson_new (const EspDraft *draft, const char *const *languages, GError **error)
{
  g_autofree char *text = esp_draft_write (draft);
  EspDraft *copy = esp_draft_read (&(EspSource){ _ ("Lesson"), text, text + strlen (text) }, error);

  return copy != NULL ? make (copy, g_steal_pointer (&text), languages, NULL, error) : NULL;
}

EspLesson *
esp_lesson_copy_for_students (const EspLesson *self, const char *const *languages)
{
  EspDraft *draft = esp_draft_copy (self->draft);

  esp_draft_remove_answers (draft);
  return make (draft, esp_draft_write (draft), languages, NULL, NULL);
}

EspLesson *
esp_lesson_ref (const EspLesson *self)
{
  return esp_shared_acquire (self);
}

void
esp_lesson_unref (EspLesson *self)
{
  if (!esp_shared_release (self))
    return;
  g_array_unref (self->steps);
  esp_draft_free (self->draft);
  g_free (self->source);
  g_free (self->version);
  g_free (self);
}

guint
esp_lesson_count_exercises (const EspLesson *self)
{
  guint count = 0;

  for (guint i = 0; i < self->steps->len; i++)
    count += esp_lesson_get_step (self, i)->ask != ESP_ASK_NOTHING;
  return count;
}
