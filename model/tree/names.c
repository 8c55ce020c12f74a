/* A set of numbered texts. It has a hash table of its own, because readers look up a part of a file for every
 * node, and GHashTable would need a terminated copy of each. */
#include "tree/names.h"

#include <string.h>

#define FIRST_SLOTS 16

typedef struct
{
  const char *text;
  guint length, hash;
  guint64 start; /* its first eight bytes, which for most symbols are all that needs comparing */
} Entry;

struct EspNames
{
  GStringChunk *storage;
  GArray *entries; /* Entry, by number */
  guint n_slots;   /* a power of two */

  /* At most half are in use, and a free one is 0. The bits below @n_slots are an entry's number + 1. The
   * others are those of its hash, so that a search seldom has to fetch a wrong entry from memory. */
  guint *slots;

  /* Half of all labels are empty or one character. For each such ASCII text, its number + 1, or 0. */
  guint short_texts[128];
};

EspNames *
esp_names_new (void)
{
  EspNames *self = g_new (EspNames, 1);

  *self = (EspNames){ g_string_chunk_new (1024), g_array_new (FALSE, FALSE, sizeof (Entry)), FIRST_SLOTS,
                      g_new0 (guint, FIRST_SLOTS) };
  return self;
}

void
esp_names_free (EspNames *self)
{
  g_free (self->slots);
  g_array_unref (self->entries);
  g_string_chunk_free (self->storage);
  g_free (self);
}

/* Returns: a number that, together with @length, tells up to eight bytes from any others. */
static inline guint64
pack (const char *text, gsize length)
{
  guint32 first, last;

  if (length < 4)
    return length > 0 ? (guchar) text[0] | (guchar) text[length / 2] << 8 | (guchar) text[length - 1] << 16
                      : 0;
  memcpy (&first, text, sizeof first);
  memcpy (&last, text + MIN (length, 8) - sizeof last, sizeof last);
  return (guint64) last << 32 | first;
}

/* The hash takes in eight bytes at a time. Multiplying mixes them into the high bits, so those are folded
 * down. */
static inline Entry
make_entry (const char *text, gsize length)
{
  const guint64 odd = 0x9E3779B97F4A7C15u, start = pack (text, length);
  guint64 hash = (start + length) * odd;

  for (gsize i = 8; i < length; i += 8)
    hash = (hash ^ (hash >> 32) ^ pack (text + i, length - i)) * odd;
  return (Entry){ text, (guint) length, (guint) (((hash ^ (hash >> 32)) * odd) >> 32), start };
}

static inline guint
make_slot (const EspNames *self, const Entry *entry, guint number)
{
  return (entry->hash & ~(self->n_slots - 1)) | (number + 1);
}

/* Returns: G_MAXUINT for a free slot. */
static inline guint
get_number (const EspNames *self, guint slot)
{
  return (slot & (self->n_slots - 1)) - 1;
}

/* Returns: the slot that holds @wanted, or else the free slot where it belongs. */
static inline guint *
find_slot (const EspNames *self, const Entry *wanted)
{
  for (guint place = wanted->hash;; place++)
    {
      guint *slot = &self->slots[place & (self->n_slots - 1)];

      if (*slot == 0)
        return slot;
      if ((*slot ^ wanted->hash) >= self->n_slots)
        continue;

      const Entry *entry = &g_array_index (self->entries, Entry, get_number (self, *slot));
      if (entry->start == wanted->start && entry->length == wanted->length
          && (wanted->length <= 8
              || (entry->hash == wanted->hash && memcmp (entry->text, wanted->text, wanted->length) == 0)))
        return slot;
    }
}

void
esp_names_reserve (EspNames *self, guint count)
{
  if (count <= self->n_slots / 2)
    return;
  g_free (self->slots);
  self->n_slots = 2u << g_bit_storage (count - 1);
  self->slots = g_new0 (guint, self->n_slots);
  for (guint i = 0; i < self->entries->len; i++)
    {
      const Entry *entry = &g_array_index (self->entries, Entry, i);

      *find_slot (self, entry) = make_slot (self, entry, i);
    }
}

static guint
add_hashed (EspNames *self, const char *text, gsize length)
{
  Entry entry = make_entry (text, length);
  guint *slot = find_slot (self, &entry);

  if (*slot != 0)
    return get_number (self, *slot);
  entry.text = g_string_chunk_insert_len (self->storage, text, (gssize) length);
  *slot = make_slot (self, &entry, self->entries->len);
  g_array_append_val (self->entries, entry);
  esp_names_reserve (self, self->entries->len);
  return self->entries->len - 1;
}

guint
esp_names_add_part (EspNames *self, const char *text, gsize length)
{
  const guchar first = length > 0 ? (guchar) *text : 0;

  if (length != (first != 0) || first >= G_N_ELEMENTS (self->short_texts))
    return add_hashed (self, text, length);
  if (self->short_texts[first] == 0)
    self->short_texts[first] = add_hashed (self, text, length) + 1;
  return self->short_texts[first] - 1;
}

guint
esp_names_add (EspNames *self, const char *text)
{
  return esp_names_add_part (self, text, strlen (text));
}

void
esp_names_expect (const EspNames *self, const char *text)
{
  __builtin_prefetch (&self->slots[make_entry (text, strlen (text)).hash & (self->n_slots - 1)]);
}

guint
esp_names_find (const EspNames *self, const char *text)
{
  const Entry entry = make_entry (text, strlen (text));

  return get_number (self, *find_slot (self, &entry));
}

/* The newest entry can simply leave its slot, since no search for an older one passes through there. */
void
esp_names_truncate (EspNames *self, guint count)
{
  while (self->entries->len > count)
    {
      const Entry *newest = &g_array_index (self->entries, Entry, self->entries->len - 1);

      if (newest->length <= 1)
        self->short_texts[*newest->text & 0x7F] = 0;
      *find_slot (self, newest) = 0;
      g_array_set_size (self->entries, self->entries->len - 1);
    }
}

const char *
esp_names_get (const EspNames *self, guint number)
{
  g_return_val_if_fail (number < self->entries->len, "");
  return g_array_index (self->entries, Entry, number).text;
}

guint
esp_names_count (const EspNames *self)
{
  return self->entries->len;
}
