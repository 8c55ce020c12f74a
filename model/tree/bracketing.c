/* Neighbours that usually lie in a small subtree together are joined first. In a dependency tree, a word
 * hangs from the nearest one that usually heads a larger subtree. */
#include "tree/bracketing.h"

#include <math.h>
#include <string.h>

#include "tree/links.h"

/* English branches to the right, so the gaps count for this much less from the first word to the last. */
#define RIGHTWARD_SLOPE 1.0

/* Words that are leaves more often than not, as articles and adjectives are, are passed over as heads. */
#define LEAST_HEAD_SIZE (G_LN2 / 2)

static gboolean
knows (const EspHabits *habits, const char *word)
{
  return esp_names_find (habits->dataset->symbols, word) != ESP_NONE;
}

/* Returns: where the ending of @word begins, or NULL. */
static char *
find_ending (char *word)
{
  static const char *const endings[] = { "...", "n't", "'s", "'re", "'ve", "'ll", "'d", "'m", "n’t",
                                         "’s",  ".",   ",",  "!",   "?",   ";",   ":",  "\"", "”" };

  for (gsize i = 0; i < G_N_ELEMENTS (endings); i++)
    if (g_str_has_suffix (word, endings[i]) && strlen (word) > strlen (endings[i]))
      return word + strlen (word) - strlen (endings[i]);
  return NULL;
}

/* A word that is known only in lower case is taken so. */
static void
add_word (const EspHabits *habits, GPtrArray *words, char *word)
{
  g_autoptr (GPtrArray) endings = g_ptr_array_new ();

  if ((*word == '"' || g_str_has_prefix (word, "“")) && *g_utf8_next_char (word) != '\0')
    {
      g_ptr_array_add (words, g_utf8_substring (word, 0, 1));
      word = g_utf8_next_char (word);
    }
  for (char *ending; !knows (habits, word) && (ending = find_ending (word)) != NULL; *ending = '\0')
    g_ptr_array_add (endings, g_strdup (ending));

  g_autofree char *lower = g_utf8_strdown (word, -1);
  g_ptr_array_add (words, g_strdup (!knows (habits, word) && knows (habits, lower) ? lower : word));
  for (guint i = endings->len; i-- > 0;)
    g_ptr_array_add (words, g_ptr_array_index (endings, i));
}

char **
esp_bracketing_split_words (const EspHabits *habits, const char *text)
{
  g_autoptr (GString) spaced = g_string_new (text);
  GPtrArray *words = g_ptr_array_new ();

  g_string_replace (spaced, "(", " ( ", 0);
  g_string_replace (spaced, ")", " ) ", 0);
  if (knows (habits, "'s"))
    g_string_replace (spaced, "’", "'", 0);

  g_auto (GStrv) parts = g_strsplit_set (spaced->str, " \t\n", -1);
  for (char **part = parts; *part != NULL; part++)
    if (**part != '\0')
      add_word (habits, words, *part);
  g_ptr_array_add (words, NULL);
  return (char **) g_ptr_array_free (words, FALSE);
}

/* A subtree on the builder's stack, or an open bracket. */
typedef struct
{
  const char *symbol; /* of its root; NULL for a bracket */
  double gap;         /* between it and the subtree before; infinite for the first in its brackets */
} Phrase;

typedef struct
{
  const EspHabits *habits;
  EspBuilder *builder;
  GArray *phrases;
} Joiner;

static Phrase *
get_top (const Joiner *self)
{
  return &g_array_index (self->phrases, Phrase, self->phrases->len - 1);
}

/* Gives the last @arity phrases the parent that the first of them usually has. */
static gboolean
add_parent (const Joiner *self, guint arity, GError **error)
{
  g_array_set_size (self->phrases, self->phrases->len - (arity - 1));

  const guint parent = esp_habits_find (self->habits, get_top (self)->symbol)->parent;
  if (parent != self->habits->wrapper || !self->habits->has_inner_labels)
    get_top (self)->symbol = parent != ESP_NONE ? esp_names_get (self->habits->dataset->symbols, parent) : "";
  return esp_builder_push (self->builder, esp_builder_label (self->builder, get_top (self)->symbol), arity,
                           error);
}

static gboolean
join_closer_than (const Joiner *self, double gap, GError **error)
{
  while (get_top (self)->gap < gap && get_top (self)->symbol != NULL)
    if (!add_parent (self, 2, error))
      return FALSE;
  return TRUE;
}

/* The bracket's one phrase takes its place. */
static gboolean
close_bracket (const Joiner *self, GError **error)
{
  if (!join_closer_than (self, INFINITY, error))
    return FALSE;

  const char *symbol = get_top (self)->symbol;
  g_array_set_size (self->phrases, self->phrases->len - 1);
  get_top (self)->symbol = symbol;
  return TRUE;
}

static gboolean
begin_phrase (const Joiner *self, const char *word, double gap, GError **error)
{
  const gboolean is_first = self->phrases->len == 0 || get_top (self)->symbol == NULL;
  const Phrase phrase = { *word != '(' ? word : NULL, is_first ? INFINITY : gap };

  if (!is_first && !join_closer_than (self, gap, error))
    return FALSE;
  g_array_append_val (self->phrases, phrase);
  return *word == '('
         || (esp_builder_push (self->builder, esp_builder_label (self->builder, word), 0, error)
             && (!self->habits->has_tags || add_parent (self, 1, error)));
}

gboolean
esp_bracketing_push_phrases (const EspHabits *habits, char **words, EspBuilder *builder, GError **error)
{
  g_autoptr (GArray) phrases = g_array_new (FALSE, FALSE, sizeof (Phrase));
  const Joiner joiner = { habits, builder, phrases };
  const guint n_words = g_strv_length (words);
  const char *previous = "";

  for (guint i = 0; i < n_words; i++)
    {
      const double gap = esp_habits_find (habits, previous)->gap_after
                         + esp_habits_find (habits, words[i])->gap_before - RIGHTWARD_SLOPE * i / n_words;

      if (!(*words[i] == ')' ? close_bracket (&joiner, error) : begin_phrase (&joiner, words[i], gap, error)))
        return FALSE;
      previous = strchr ("()", *words[i]) == NULL ? words[i] : previous;
    }
  return join_closer_than (&joiner, INFINITY, error)
         && (habits->wrapper == ESP_NONE
             || esp_builder_push (
                 builder,
                 esp_builder_label (builder, esp_names_get (habits->dataset->symbols, habits->wrapper)), 1,
                 error));
}

typedef struct
{
  char **words;
  EspBuilder *builder;
} Sentence;

static gboolean
make_label (gpointer data, guint node, EspLabel *label, GError **error)
{
  const Sentence *self = data;

  *label = esp_builder_label (self->builder, self->words[node]);
  esp_builder_annotate (self->builder, label, node + 1, self->words[node], NULL);
  return TRUE;
}

gboolean
esp_bracketing_push_dependencies (const EspHabits *habits, char **words, EspBuilder *builder, GError **error)
{
  const guint n_words = g_strv_length (words);
  g_autofree guint *left = g_new (guint, n_words), *right = g_new (guint, n_words);
  g_autoptr (EspLinks) links = esp_links_new ();
  guint root = 0;

  /* The nearest heavier word on each side. Of two equals the earlier is the heavier. */
  for (guint i = 0; i < n_words; i++)
    {
      const double size = esp_habits_find (habits, words[i])->size;

      right[i] = ESP_NONE;
      for (left[i] = i > 0 ? i - 1 : ESP_NONE;
           left[i] != ESP_NONE && esp_habits_find (habits, words[left[i]])->size < size;
           left[i] = left[left[i]])
        right[left[i]] = i;
    }
  for (guint i = 0; i < n_words; i++)
    {
      const gboolean leans_right = esp_habits_find (habits, words[i])->leaning > 0;
      const guint *heavier = right[i] != ESP_NONE && (leans_right || left[i] == ESP_NONE) ? right : left;
      guint head = heavier[i];

      while (head != ESP_NONE && heavier[head] != ESP_NONE
             && esp_habits_find (habits, words[head])->size < LEAST_HEAD_SIZE)
        head = heavier[head];
      if (head != ESP_NONE)
        esp_links_join (links, head, i);
      else
        root = i;
    }
  return esp_links_push (links, root, builder, make_label, &(Sentence){ words, builder }, error);
}
