/* Reads and writes the lines of a lesson file. GKeyFile is not suitable: it would silently merge two steps
 * with the same heading, and does not accept wrapped lines. */
#include "course/draft.h"

#include <glib/gi18n.h>
#include <string.h>

#define ATTACHMENT "[Attachment "

typedef enum
{
  IN_HEAD = 1 << 0,
  IS_PROSE = 1 << 1,    /* Markdown, in which an empty line and a list item keep their line break */
  AT_ANY_DEPTH = 1 << 2 /* it begins a new value however far it is indented */
} KeyFlags;

/* In the order in which they are written. */
static const struct
{
  const char *name;
  guint flags;
} keys[] = {
  { "title", IN_HEAD | AT_ANY_DEPTH },
  { "summary", IN_HEAD | AT_ANY_DEPTH },
  { "cover", IN_HEAD | AT_ANY_DEPTH },
  { "copy", IN_HEAD },
  { "task", AT_ANY_DEPTH },
  { "project" },
  { "settings", AT_ANY_DEPTH },
  { "train", AT_ANY_DEPTH },
  { "show", AT_ANY_DEPTH },
  { "hide" },
  { "lock" },
  { "keep" },
  { "text", IS_PROSE | AT_ANY_DEPTH },
  { "try" },
  { "question", IS_PROSE | AT_ANY_DEPTH },
  { "ask" },
  { "choices", IS_PROSE },
  { "correct" },
  { "goal" },
  { "hint", IS_PROSE },
  { "answer", IS_PROSE | AT_ANY_DEPTH },
  { "check", AT_ANY_DEPTH },
};

#define N_KEYS G_N_ELEMENTS (keys)

typedef struct
{
  EspDraft *draft;
  GRegex *pair, *item;
  EspSettings *values; /* of the part that is being read */
  char *name;          /* (nullable): of the value that an indented line continues */
  GString *value;
  gsize key, depth; /* of that value */
  gboolean after_gap;
} Reader;

static void
part_clear (gpointer part)
{
  esp_settings_unref (((EspDraftPart *) part)->values);
}

EspDraft *
esp_draft_new (void)
{
  EspDraft *self = g_new (EspDraft, 1);

  *self = (EspDraft){ { esp_settings_new (), 1 },
                      g_array_new (FALSE, FALSE, sizeof (EspDraftPart)),
                      esp_settings_new () };
  g_array_set_clear_func (self->steps, part_clear);
  return self;
}

EspDraft *
esp_draft_copy (const EspDraft *self)
{
  EspDraft *copy = g_new (EspDraft, 1);

  *copy = (EspDraft){ { esp_settings_copy (self->head.values), self->head.line },
                      g_array_copy (self->steps),
                      esp_settings_copy (self->attachments) };
  g_array_set_clear_func (copy->steps, part_clear);
  for (guint i = 0; i < self->steps->len; i++)
    g_array_index (copy->steps, EspDraftPart, i).values = esp_settings_copy (esp_draft_get_step (self, i));
  return copy;
}

void
esp_draft_free (EspDraft *self)
{
  part_clear (&self->head);
  g_array_unref (self->steps);
  esp_settings_unref (self->attachments);
  g_free (self);
}

EspSettings *
esp_draft_insert_step (EspDraft *self, guint index)
{
  const EspDraftPart step = { esp_settings_new () };

  g_array_insert_val (self->steps, index, step);
  return step.values;
}

static char *
name_in_language (const char *key, const char *language)
{
  g_autofree char *name = *language != '\0' ? g_strdup_printf ("%s[%s]", key, language) : g_strdup (key);

  return g_ascii_strdown (name, -1);
}

char *
esp_draft_choose_key (const EspSettings *values, const char *key, const char *const *languages)
{
  for (; *languages != NULL; languages++)
    {
      g_autofree char *name = name_in_language (key, *languages);

      if (esp_settings_get (values, name) != NULL)
        return g_steal_pointer (&name);
    }
  return g_strdup (key);
}

static gboolean
is_name_of (const char *name, const char *key)
{
  return g_str_has_prefix (name, key) && strcspn (name, "[") == strlen (key);
}

void
esp_draft_remove_key (EspSettings *values, const char *key)
{
  g_autofree const char **names = esp_settings_list_keys (values);

  for (const char **name = names; *name != NULL; name++)
    if (is_name_of (*name, key))
      esp_settings_set (values, *name, NULL);
}

void
esp_draft_remove_answers (EspDraft *self)
{
  esp_settings_set (self->head.values, "copy", "students");
  for (guint i = 0; i < self->steps->len; i++)
    {
      esp_draft_remove_key (esp_draft_get_step (self, i), "correct");
      esp_draft_remove_key (esp_draft_get_step (self, i), "answer");
      esp_draft_remove_key (esp_draft_get_step (self, i), "check");
    }
}

/* Returns: N_KEYS if there is none. */
static gsize
find_key (const char *name)
{
  gsize key = 0;

  while (key < N_KEYS && g_ascii_strcasecmp (keys[key].name, name) != 0)
    key++;
  return key;
}

static gboolean
refuse_key (const char *name, gboolean in_head, GError **error)
{
  g_autoptr (GString) names = g_string_new (NULL);

  if (in_head)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("“%s” cannot come before the first [Step]; only title, summary and cover can"), name);
  for (gsize key = 0; key < N_KEYS; key++)
    if ((keys[key].flags & IN_HEAD) == 0)
      g_string_append_printf (names, "%s%s", names->len > 0 ? ", " : "", keys[key].name);
  return esp_fail (error, ESP_ERROR_INPUT, _ ("a step has no “%s”; it has %s"), name, names->str);
}

static void
end_value (Reader *self)
{
  if (self->name != NULL)
    esp_settings_set (self->values, self->name, self->value->str);
  g_clear_pointer (&self->name, g_free);
}

/* @parts: what the pattern of a pair has matched: the key, the language, the sign and the value. */
static gboolean
begin_value (Reader *self, char **parts, gsize depth, GError **error)
{
  const gboolean in_head = self->draft->steps->len == 0;

  end_value (self);
  self->key = find_key (parts[1]);
  self->depth = depth;
  if (self->key == N_KEYS || ((keys[self->key].flags & IN_HEAD) != 0) != in_head)
    return refuse_key (parts[1], in_head, error);
  self->name = name_in_language (parts[1], parts[2]);
  g_string_assign (self->value, parts[4]);
  return esp_settings_get (self->values, self->name) == NULL
         || esp_fail (error, ESP_ERROR_INPUT, _ ("“%s” comes twice; is a [Step] missing?"), parts[1]);
}

static void
continue_value (Reader *self, const char *text)
{
  const gboolean is_prose = (keys[self->key].flags & IS_PROSE) != 0;
  const gboolean is_verbatim = text[0] == '|' && (text[1] == ' ' || text[1] == '\0');
  const char *joint = " ";

  if (is_prose && self->after_gap)
    joint = "\n\n";
  else if (is_verbatim || (is_prose && g_regex_match (self->item, text, 0, NULL)))
    joint = "\n";
  g_string_append (self->value, self->value->len > 0 ? joint : "");
  g_string_append (self->value, is_verbatim ? text + 1 + (text[1] == ' ') : text);
}

/* An indented line continues the one before, unless it begins with a key and a colon. Keys that are ordinary
 * words, such as "goal", count only if the line is not indented further than the last key was. */
static gboolean
read_line (Reader *self, const char *text, gsize depth, GError **error)
{
  g_auto (GStrv) parts = g_regex_split (self->pair, text, 0);
  const gsize key = parts[1] != NULL ? find_key (parts[1]) : N_KEYS;
  const gboolean is_key =
      key < N_KEYS && *parts[3] == ':' && g_str_equal (keys[key].name, parts[1])
      && ((keys[key].flags & AT_ANY_DEPTH) != 0 || self->name == NULL || depth <= self->depth);

  if (parts[1] != NULL && (depth == 0 || is_key))
    return begin_value (self, parts, depth, error);
  if (depth == 0 || self->name == NULL)
    return esp_fail (
        error, ESP_ERROR_INPUT,
        _ ("this line is neither [Step] nor “key: value”; indent it if it continues the one before"));
  continue_value (self, text);
  return TRUE;
}

/* Attachments stand at the end of the file. Each reaches from its heading to the next one. */
static void
read_attachments (EspDraft *draft, const char *at)
{
  while (at != NULL)
    {
      const char *body = at + strcspn (at, "\n"), *next = strchr (body, '[');
      g_autofree char *name = g_strndup (at + strlen (ATTACHMENT), strcspn (at + strlen (ATTACHMENT), "]\n"));
      g_autofree char *text = next != NULL ? g_strndup (body, (gsize) (next - body)) : g_strdup (body);

      esp_settings_set (draft->attachments, g_strstrip (name), g_strstrip (text));
      at = next != NULL && g_str_has_prefix (next, ATTACHMENT) ? next : NULL;
    }
}

static gboolean
read_lines (Reader *self, const EspSource *source, const char *end, GError **error)
{
  guint number = 0;

  for (const char *line = source->text; line < end; line += strcspn (line, "\n") + 1)
    {
      g_autofree char *text = g_strstrip (g_strndup (line, strcspn (line, "\n")));

      number++;
      if (*text == '[' && g_str_has_suffix (text, "]"))
        {
          end_value (self);
          self->values = esp_draft_insert_step (self->draft, self->draft->steps->len);
          g_array_index (self->draft->steps, EspDraftPart, self->draft->steps->len - 1).line = number;
        }
      else if (*text != '\0' && *text != '#' && !read_line (self, text, strspn (line, " \t"), error))
        return esp_source_locate (source, line, error);
      self->after_gap = *text == '\0';
    }
  end_value (self);
  return TRUE;
}

EspDraft *
esp_draft_read (const EspSource *source, GError **error)
{
  const char *attachments = strstr (source->text, "\n" ATTACHMENT);
  const char *end = attachments != NULL ? attachments : source->end;

  if ((gsize) (end - source->text) > ESP_MAX_LESSON_BYTES
      || (gsize) (source->end - source->text) > ESP_MAX_LESSON_FILE_BYTES)
    {
      esp_fail (error, ESP_ERROR_LIMIT,
                _ ("%s: a lesson may be at most 256 KiB, or 256 MiB with its attachments"), source->name);
      return NULL;
    }

  g_autoptr (EspDraft) draft = esp_draft_new ();
  g_autoptr (GRegex) pair = g_regex_new ("^([A-Za-z]+)(?:\\[([\\w@]+)\\])?\\s*([:=])\\s*", 0, 0, NULL);
  g_autoptr (GRegex) item = g_regex_new ("^([-*]|[0-9]+\\.) ", 0, 0, NULL);
  g_autoptr (GString) value = g_string_new (NULL);
  Reader reader = { draft, pair, item, draft->head.values, NULL, value };
  const gboolean is_read = read_lines (&reader, source, end, error);

  g_free (reader.name);
  if (is_read && attachments != NULL)
    read_attachments (draft, attachments + 1);
  return is_read ? g_steal_pointer (&draft) : NULL;
}

/* Each further line gets a bar before it, so that it cannot be read as a key, a heading or a comment. */
static void
write_part (GString *out, const EspSettings *values)
{
  g_autofree const char **names = esp_settings_list_keys (values);

  for (gsize key = 0; key < N_KEYS; key++)
    for (const char **name = names; *name != NULL; name++)
      if (is_name_of (*name, keys[key].name))
        {
          g_auto (GStrv) lines = g_regex_split_simple ("\\R", esp_settings_get (values, *name), 0, 0);

          g_string_append_printf (out, "%s:", *name);
          for (char **line = lines; *line != NULL; line++)
            g_string_append_printf (out, "%s%s%s", line > lines ? "\n  |" : "", **line != '\0' ? " " : "",
                                    *line);
          g_string_append_c (out, '\n');
        }
}

char *
esp_draft_write (const EspDraft *self)
{
  GString *out = g_string_new (NULL);
  g_autoptr (GHashTable) used = g_hash_table_new (g_str_hash, g_str_equal);
  g_autofree const char **names = esp_settings_list_keys (self->attachments);

  write_part (out, self->head.values);
  for (guint i = 0; i < self->steps->len; i++)
    {
      const char *project = esp_settings_get (esp_draft_get_step (self, i), "project");

      write_part (g_string_append (out, "\n[Step]\n"), esp_draft_get_step (self, i));
      if (project != NULL)
        g_hash_table_add (used, (gpointer) project);
    }
  for (const char **name = names; *name != NULL; name++)
    if (g_hash_table_contains (used, *name))
      g_string_append_printf (out, "\n" ATTACHMENT "%s]\n%s\n", *name,
                              esp_settings_get (self->attachments, *name));
  return g_string_free (out, FALSE);
}
