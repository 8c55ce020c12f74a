/* GKeyFile would merge two steps under the same heading without a word, and takes no wrapped lines. */
#include "project/lesson.h"

#include <glib/gi18n.h>
#include <string.h>

enum
{
  TITLE,
  SUMMARY,
  COVER,
  TASK,
  SETTINGS,
  SHOW,
  TRAIN,
  TEXT,
  QUESTION,
  ANSWER,
  CHECK,
  N_KEYS
};

static const char *const keys[N_KEYS] = { "title", "summary", "cover",    "task",   "settings", "show",
                                          "train", "text",    "question", "answer", "check" };

/* The part under one heading. */
typedef struct
{
  const char *start;
  guint line;
  GString *values[N_KEYS];
  guint ranks[N_KEYS]; /* of each value's language; lower is better */
  GString *open;       /* (nullable): the value that an indented line continues */
  gboolean skipping;   /* or it continues one in another language */
} Part;

typedef struct
{
  EspLesson *lesson;
  const char *const *languages;
  Part part;
  gboolean in_step;
} Reader;

void
esp_lesson_free (EspLesson *self)
{
  g_array_unref (self->steps);
  g_string_chunk_free (self->texts);
  g_free (self);
}

static void
part_clear (Part *self)
{
  for (guint key = 0; key < N_KEYS; key++)
    if (self->values[key] != NULL)
      g_string_free (self->values[key], TRUE);
  *self = (Part){ 0 };
}

static const char *
keep (const Reader *self, guint key)
{
  const GString *value = self->part.values[key];

  return value != NULL && value->len > 0 ? g_string_chunk_insert (self->lesson->texts, value->str) : NULL;
}

static gboolean
end_head (Reader *self, GError **error)
{
  const char *cover = keep (self, COVER);

  self->lesson->title = keep (self, TITLE);
  self->lesson->summary = keep (self, SUMMARY);
  self->lesson->cover = cover != NULL ? (guint) g_ascii_strtoull (cover, NULL, 10) - 1 : 0;
  return self->lesson->title != NULL
         || esp_fail (error, ESP_ERROR_INPUT, _ ("a lesson begins with “title: …”"));
}

static gboolean
read_training (const char *word, EspLessonTraining *training, GError **error)
{
  const char *const words[] = { "no", "watch", "finish" };

  for (gsize i = 0; i < G_N_ELEMENTS (words); i++)
    if (g_ascii_strcasecmp (word, words[i]) == 0)
      {
        *training = (EspLessonTraining) i;
        return TRUE;
      }
  return esp_fail (error, ESP_ERROR_INPUT, _ ("“train” must be no, watch or finish"));
}

static gboolean
end_step (Reader *self, GError **error)
{
  GArray *steps = self->lesson->steps;
  const EspLessonStep before =
      steps->len > 0 ? *esp_lesson_get_step (self->lesson, steps->len - 1) : (EspLessonStep){ 0 };
  const char *training = keep (self, TRAIN);
  EspLessonStep step = { self->part.line,       keep (self, TASK),    keep (self, SETTINGS),
                         keep (self, SHOW),     ESP_LESSON_UNTRAINED, keep (self, TEXT),
                         keep (self, QUESTION), keep (self, ANSWER),  keep (self, CHECK) };

  if (step.task == NULL && self->part.values[SETTINGS] == NULL)
    {
      step.settings = before.settings;
      step.training = before.training != ESP_LESSON_UNTRAINED ? ESP_LESSON_FINISH : ESP_LESSON_UNTRAINED;
    }
  if (step.task == NULL)
    step.task = before.task;
  if (step.task == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the first step needs a “task”, which makes the trees"));
  if (step.text == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("this step has no “text”"));
  if (training != NULL && !read_training (training, &step.training, error))
    return FALSE;
  g_array_append_val (steps, step);
  return TRUE;
}

/* A value without a language comes after all that are wanted. Returns: G_MAXUINT for one that is not. */
static guint
rank (const Reader *self, const char *language)
{
  guint i = 0;

  while (self->languages[i] != NULL && g_ascii_strcasecmp (self->languages[i], language) != 0)
    i++;
  return self->languages[i] != NULL || *language == '\0' ? i : G_MAXUINT;
}

static gboolean
begin_value (Reader *self, const char *name, const char *language, const char *value, GError **error)
{
  Part *part = &self->part;
  const guint place = rank (self, language);
  guint key = 0;

  while (key < N_KEYS && g_ascii_strcasecmp (keys[key], name) != 0)
    key++;
  if (key == N_KEYS || (key >= TASK) != self->in_step)
    return esp_fail (
        error, ESP_ERROR_INPUT,
        self->in_step
            ? _ ("a step has no “%s”; it has task, settings, show, train, text, question, answer and check")
            : _ ("“%s” cannot come before the first [Step]; title, summary and cover can"),
        name);
  if (part->values[key] != NULL && place == part->ranks[key])
    return esp_fail (error, ESP_ERROR_INPUT, _ ("“%s” comes twice; is a [Step] missing?"), name);
  part->skipping = place == G_MAXUINT || (part->values[key] != NULL && place > part->ranks[key]);
  if (part->skipping)
    return TRUE;
  part->values[key] =
      part->values[key] != NULL ? g_string_assign (part->values[key], value) : g_string_new (value);
  part->ranks[key] = place;
  part->open = part->values[key];
  return TRUE;
}

static gboolean
is_key (const char *name)
{
  for (guint key = 0; key < N_KEYS; key++)
    if (strcmp (keys[key], name) == 0)
      return TRUE;
  return FALSE;
}

/* An indented line continues the one before, unless it begins with a key and a colon. */
static gboolean
read_line (Reader *self, const GRegex *pair, const char *text, gboolean indented, GError **error)
{
  g_auto (GStrv) parts = g_regex_split (pair, text, 0);
  const gboolean is_pair = parts[1] != NULL;

  if (is_pair && (!indented || (*parts[3] == ':' && is_key (parts[1]))))
    return begin_value (self, parts[1], parts[2], parts[4], error);
  if (!indented || (self->part.open == NULL && !self->part.skipping))
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("this line is neither [Step] nor “key: value”; indent it if it continues the one before"));
  if (!self->part.skipping)
    g_string_append_printf (self->part.open, self->part.open->len > 0 ? " %s" : "%s", text);
  return TRUE;
}

static gboolean
end_part (Reader *self, const EspSource *source, GError **error)
{
  return (self->in_step ? end_step (self, error) : end_head (self, error))
         || esp_source_locate (source, self->part.start, error);
}

static gboolean
read_lines (Reader *self, const EspSource *source, GError **error)
{
  g_autoptr (GRegex) pair = g_regex_new ("^([A-Za-z]+)(?:\\[([\\w@]+)\\])?\\s*([:=])\\s*", 0, 0, NULL);
  guint number = 0;

  for (const char *line = source->text; line < source->end; line += strcspn (line, "\n") + 1)
    {
      g_autofree char *text = g_strstrip (g_strndup (line, strcspn (line, "\n")));

      number++;
      if (*text == '\0' || *text == '#')
        continue;
      if (*text == '[' && g_str_has_suffix (text, "]"))
        {
          if (!end_part (self, source, error))
            return FALSE;
          part_clear (&self->part);
          self->part = (Part){ line, number };
          self->in_step = TRUE;
        }
      else if (!read_line (self, pair, text, g_ascii_isspace (*line), error))
        return esp_source_locate (source, line, error);
    }
  return end_part (self, source, error);
}

EspLesson *
esp_lesson_read (const EspSource *source, const char *const *languages, GError **error)
{
  if ((gsize) (source->end - source->text) > ESP_MAX_LESSON_BYTES)
    {
      esp_fail (error, ESP_ERROR_LIMIT, _ ("%s: a lesson may have 256 KiB"), source->name);
      return NULL;
    }

  g_autoptr (EspLesson) self = g_new0 (EspLesson, 1);
  Reader reader = { self, languages, { source->text } };

  self->steps = g_array_new (FALSE, FALSE, sizeof (EspLessonStep));
  self->texts = g_string_chunk_new (4096);
  self->source = g_string_chunk_insert (self->texts, source->text);

  const gboolean read = read_lines (&reader, source, error);
  part_clear (&reader.part);
  if (read && self->cover >= self->steps->len)
    esp_fail (error, ESP_ERROR_INPUT,
              self->steps->len == 0 ? _ ("%s: the lesson has no [Step]")
                                    : _ ("%s: “cover” is not the number of a step"),
              source->name);
  return read && self->cover < self->steps->len ? g_steal_pointer (&self) : NULL;
}
