/* Filters, searches and sorts the entries of a listing, and formats its cells. */
#include "inspect/query.h"

#include <glib/gi18n.h>
#include <math.h>
#include <string.h>

#include "base/text.h"

#include "tree/builder.h"

/* Trees are sorted by the beginnings of their terms. */
#define KEY_BYTES 120
#define NAME_CHARS 24

static char *
describe_range (const char *what, double low, double high)
{
  if (low == high)
    return g_strdup_printf ("%s %s", what, esp_numeral_rounded (low, 7).text);
  return g_strdup_printf (_ ("%s %s to %s"), what, esp_numeral_rounded (low, 7).text,
                          esp_numeral_rounded (high, 7).text);
}

char *
esp_pick_describe (const EspPick *self)
{
  g_autofree char *text = esp_shorten (self->text != NULL ? self->text : "", NAME_CHARS);
  g_autofree char *answer = esp_shorten (self->answer != NULL ? self->answer : "", NAME_CHARS);

  switch (self->kind)
    {
    case ESP_PICK_HEIGHT:
      return describe_range (_ ("Height"), self->low, self->high - 1);
    case ESP_PICK_FAN_OUT:
      return describe_range (_ ("Fan-out"), self->low, self->high - 1);
    case ESP_PICK_NUMBER:
      return describe_range (_ ("Target"), self->low, self->high);
    case ESP_PICK_SYMBOL:
      return g_strdup_printf (_ ("Symbol “%s”"), text);
    case ESP_PICK_TARGET:
      return g_strdup_printf (_ ("Target “%s”"), text);
    case ESP_PICK_CELL:
      return g_strdup_printf (_ ("Target “%s”, predicted “%s”"), text, answer);
    case ESP_PICK_ENTRY:
      return g_strdup (_ ("One tree"));
    default:
      return g_strdup (_ ("All trees"));
    }
}

EspQuery *
esp_query_copy (const EspQuery *self)
{
  EspQuery *copy = g_memdup2 (self, sizeof *self);

  copy->search = g_strdup (self->search);
  copy->pick.text = g_strdup (self->pick.text);
  copy->pick.answer = g_strdup (self->pick.answer);
  return copy;
}

void
esp_query_free (EspQuery *self)
{
  g_free ((char *) self->search);
  g_free ((char *) self->pick.text);
  g_free ((char *) self->pick.answer);
  g_free (self);
}

static gboolean
is_within (const EspPick *pick, double value)
{
  return value >= pick->low && value < pick->high;
}

static gboolean
has_picked_node (const EspPick *pick, const EspTree *tree)
{
  const guint symbol =
      pick->kind == ESP_PICK_SYMBOL ? esp_names_find (tree->dataset->symbols, pick->text) : 0;

  for (guint i = 0; i < tree->n_nodes; i++)
    if (pick->kind == ESP_PICK_SYMBOL ? tree->nodes[i].symbol == symbol
                                      : is_within (pick, esp_tree_get_arity (tree, i)))
      return TRUE;
  return FALSE;
}

static gboolean
is_picked (const EspPick *pick, const EspListing *listing, const EspEntry *entry)
{
  const EspTree tree = esp_listing_get_tree (listing, entry);

  switch (pick->kind)
    {
    case ESP_PICK_HEIGHT:
      return is_within (pick, entry->height);
    case ESP_PICK_NUMBER:
      return is_within (pick, entry->wanted);
    case ESP_PICK_FAN_OUT:
    case ESP_PICK_SYMBOL:
      return has_picked_node (pick, &tree);
    case ESP_PICK_TARGET:
      return g_strcmp0 (entry->target, pick->text) == 0;
    case ESP_PICK_CELL:
      return g_strcmp0 (entry->target, pick->text) == 0 && g_strcmp0 (entry->answer, pick->answer) == 0;
    case ESP_PICK_ENTRY:
      return entry == &listing->entries[(guint) pick->low];
    default:
      return TRUE;
    }
}

/* So that f(a,b) finds f(a, b), and f(a, b) is one word. */
static void
close_up_commas (char *text)
{
  char *out = text;

  for (const char *in = text; *in != '\0'; in++)
    if (*in != ' ' || out == text || out[-1] != ',')
      *out++ = *in;
  *out = '\0';
}

typedef struct
{
  char **words;
  gboolean caseless;
  GString *text; /* scratch */
} Search;

static void
search_init (Search *self, const char *typed)
{
  g_autofree char *text = g_strstrip (g_strdup (typed != NULL ? typed : ""));
  g_autofree char *lower = g_utf8_strdown (text, -1);

  self->caseless = g_str_equal (text, lower);
  close_up_commas (text);
  self->words = g_strsplit (text, " ", -1);
  self->text = g_string_new (NULL);
}

static void
search_clear (Search *self)
{
  g_strfreev (self->words);
  g_string_free (self->text, TRUE);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (Search, search_clear)

static gboolean
is_found (const Search *self, const EspListing *listing, const EspEntry *entry)
{
  const EspTree tree = esp_listing_get_tree (listing, entry);
  GString *text = g_string_truncate (self->text, 0);

  if (self->words[0] == NULL)
    return TRUE;
  esp_spell (text, &tree, listing->spelling, G_MAXSIZE);
  g_string_append (g_string_append_c (text, '\n'), entry->target != NULL ? entry->target : "");

  /* The cells of the row hold the name. Other cells with numbers are left out, since any digits would match.
   */
  for (guint column = 0; column < esp_records_count_columns (tree.dataset->records); column++)
    {
      const EspColumnUse use = esp_records_get_column (tree.dataset->records, column).use;
      const char *cell = esp_tree_get_cell (&tree, column);

      if (use == ESP_USE_NAME || (use == ESP_USE_OTHER && !esp_parse_number (cell, &(double){ 0 })))
        g_string_append (g_string_append_c (text, '\n'), cell);
    }

  /* Predicted numbers are not searched, since any few digits would match one of them. */
  if (entry->answer != NULL && !listing->target->has_scale)
    g_string_append (g_string_append_c (text, '\n'), entry->answer);

  g_autofree char *lower =
      self->caseless && !g_str_is_ascii (text->str) ? g_utf8_strdown (text->str, -1) : NULL;
  char *haystack = lower != NULL ? lower : self->caseless ? g_string_ascii_down (text)->str : text->str;
  close_up_commas (haystack);
  for (char **word = self->words; *word != NULL; word++)
    if (strstr (haystack, *word) == NULL)
      return FALSE;
  return TRUE;
}

/* Numbers come before texts, and a key with neither is an empty cell. */
typedef struct
{
  double number;
  const char *text;
  guint entry;
} Key;

static Key
key_of_text (const char *text)
{
  double number;

  return text != NULL && esp_parse_number (text, &number) ? (Key){ number } : (Key){ NAN, text };
}

static Key
get_key (const EspListing *listing, guint number, EspColumn column, GStringChunk *texts)
{
  const EspEntry *entry = &listing->entries[number];

  switch (column)
    {
    case ESP_COLUMN_TREE:
      {
        g_autofree char *term = esp_listing_format (listing, number, column, KEY_BYTES);

        return (Key){ NAN, g_string_chunk_insert (texts, term) };
      }
    case ESP_COLUMN_NAME:
      {
        const EspTree tree = esp_listing_get_tree (listing, entry);

        return key_of_text (esp_tree_get_name (&tree));
      }
    case ESP_COLUMN_SET:
      return (Key){ entry->fold > 0 ? entry->fold : entry->set };
    case ESP_COLUMN_HEIGHT:
      return (Key){ entry->height };
    case ESP_COLUMN_SIZE:
      return (Key){ entry->size };
    case ESP_COLUMN_TARGET:
      return key_of_text (entry->target);
    case ESP_COLUMN_ANSWER:
      return key_of_text (entry->answer);
    case ESP_COLUMN_ERROR:
      /* For classes, the most confident mistake is the worst, and the most confident right answer is the
       * best. */
      return (Key){ listing->target->has_classes ? (2 * entry->error - 1) * entry->number
                                                 : fabs (entry->error) };
    default:
      return (Key){ number };
    }
}

static int
compare_keys (gconstpointer first, gconstpointer second, gpointer query)
{
  const Key *a = first, *b = second;
  const int rank_a = !isnan (a->number) ? 0
                     : a->text != NULL  ? 1
                                        : 2,
            rank_b = !isnan (b->number) ? 0
                     : b->text != NULL  ? 1
                                        : 2;
  const int sign = ((const EspQuery *) query)->falling ? -1 : 1;

  if (rank_a != rank_b)
    return rank_a - rank_b;
  return sign
         * (rank_a == 0 ? (a->number > b->number) - (a->number < b->number) : g_strcmp0 (a->text, b->text));
}

GArray *
esp_query_run (const EspQuery *self, const EspListing *listing, EspProgress *progress, GError **error)
{
  g_autoptr (GArray) keys = g_array_new (FALSE, FALSE, sizeof (Key));
  g_autoptr (GStringChunk) texts = g_string_chunk_new (1 << 16);
  g_auto (Search) search;

  search_init (&search, self->search);
  for (guint i = 0; i < listing->count; i++)
    {
      const EspEntry *entry = &listing->entries[i];

      if (!esp_progress_report (progress, (double) i / listing->count, error))
        return NULL;
      if (!esp_entry_is_in (entry, self->set) || (self->wrong_only && !entry->wrong)
          || !is_picked (&self->pick, listing, entry) || !is_found (&search, listing, entry))
        continue;

      Key key = get_key (listing, i, self->order, texts);
      key.entry = i;
      g_array_append_val (keys, key);
    }
  if (self->order != ESP_COLUMN_NUMBER || self->falling)
    g_array_sort_with_data (keys, compare_keys, (gpointer) self);

  GArray *numbers = g_array_sized_new (FALSE, FALSE, sizeof (guint), keys->len);
  for (guint i = 0; i < keys->len; i++)
    g_array_append_val (numbers, g_array_index (keys, Key, i).entry);
  return numbers;
}

/* With the digits that the listing's unit has, so that a column lines up. */
static EspNumeral
format_estimate (const EspListing *self, double number)
{
  const double decimals = 1 - floor (log10 (self->unit));

  return decimals <= 8 ? esp_numeral_fixed (number, (int) MAX (decimals, 0))
                       : esp_numeral_rounded (number, 4);
}

static char *
format_error (const EspListing *self, const EspEntry *entry)
{
  if (isnan (entry->error))
    return g_strdup ("");
  if (self->target->has_scale)
    return g_strconcat (entry->error > 0 ? "+" : "", format_estimate (self, entry->error).text, NULL);
  if (self->target->has_classes || !entry->wrong)
    return g_strdup (entry->wrong ? _ ("wrong") : _ ("right"));
  return g_strdup (esp_numeral_rounded (entry->error, 3).text);
}

static char *
format_answer (const EspListing *self, const EspEntry *entry, guint max_chars)
{
  if (entry->answer == NULL)
    return g_strdup ("");
  if (self->target->has_scale)
    return g_strdup (format_estimate (self, entry->number).text);

  g_autofree char *answer = esp_shorten (entry->answer, max_chars);
  if (self->target->has_classes && !isnan (entry->number))
    return g_strdup_printf ("%s  (%s)", answer, esp_numeral_fixed (entry->number, 2).text);
  return g_steal_pointer (&answer);
}

char *
esp_listing_format (const EspListing *self, guint number, EspColumn column, gsize max_bytes)
{
  const EspEntry *entry = &self->entries[number];
  const EspTree tree = esp_listing_get_tree (self, entry);

  switch (column)
    {
    case ESP_COLUMN_TREE:
      {
        GString *term = g_string_new (NULL);

        esp_spell (term, &tree, self->spelling, max_bytes);
        return g_string_free (term, FALSE);
      }
    case ESP_COLUMN_NAME:
      return esp_shorten (esp_tree_get_name (&tree) != NULL ? esp_tree_get_name (&tree) : "",
                          (guint) max_bytes);
    case ESP_COLUMN_SET:
      return entry->fold > 0 ? g_strdup_printf (_ ("fold %u"), entry->fold)
                             : g_strdup (esp_set_get_title (entry->set));
    case ESP_COLUMN_TARGET:
      if (self->target->has_scale && !isnan (entry->wanted))
        return g_strdup (esp_numeral_rounded (entry->wanted, 7).text);
      return esp_shorten (entry->target != NULL ? entry->target : "", (guint) max_bytes);
    case ESP_COLUMN_ANSWER:
      return format_answer (self, entry, (guint) max_bytes);
    case ESP_COLUMN_ERROR:
      return format_error (self, entry);
    default:
      return g_strdup_printf ("%u", column == ESP_COLUMN_HEIGHT ? entry->height
                                    : column == ESP_COLUMN_SIZE ? entry->size
                                                                : entry->index + 1);
    }
}

EspDataset *
esp_listing_gather (const EspListing *self, const GArray *numbers)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  esp_builder_set_tree_targets (builder, self->data.sets[ESP_TRAIN]->tree_targets);
  for (guint i = 0; i < numbers->len; i++)
    {
      const EspTree tree = esp_listing_get_tree (self, &self->entries[g_array_index (numbers, guint, i)]);

      esp_builder_add_tree (builder, &tree);
    }
  return esp_builder_finish (builder);
}
