/* Which entries of a listing are shown, and in what order. */
#pragma once

#include "inspect/listing.h"

typedef enum
{
  ESP_PICK_ALL,
  ESP_PICK_HEIGHT,  /* from @low up to, but without, @high */
  ESP_PICK_FAN_OUT, /* some node has that many children */
  ESP_PICK_NUMBER,  /* the target is in that range */
  ESP_PICK_SYMBOL,  /* some node has the symbol @text */
  ESP_PICK_TARGET,  /* the target is @text */
  ESP_PICK_CELL,    /* and the answer is @answer */
  ESP_PICK_ENTRY,   /* the one entry @low */
} EspPickKind;

/* The trees that a part of a chart stands for. It borrows its texts. */
typedef struct
{
  EspPickKind kind;
  double low, high;
  const char *text, *answer;
} EspPick;

/* Returns: (transfer full): a few words for people. */
char *esp_pick_describe (const EspPick *self);

typedef enum
{
  ESP_COLUMN_NUMBER,
  ESP_COLUMN_NAME,
  ESP_COLUMN_TREE,
  ESP_COLUMN_SET,
  ESP_COLUMN_HEIGHT,
  ESP_COLUMN_SIZE,
  ESP_COLUMN_TARGET,
  ESP_COLUMN_ANSWER,
  ESP_COLUMN_ERROR,
  ESP_N_COLUMNS
} EspColumn;

typedef struct
{
  EspSet set; /* ESP_N_SETS for all */

  /* (nullable): each word must occur in the tree's text, its row, the target or the answer. With a capital
   * letter, the search is case-sensitive.
   *    */
  const char *search;
  gboolean wrong_only;
  EspPick pick;
  EspColumn order; /* ties keep the files' order, and empty cells come last */
  gboolean falling;
} EspQuery;

/* Returns: (transfer full): a copy with texts of its own. */
EspQuery *esp_query_copy (const EspQuery *self);
void esp_query_free (EspQuery *self);

/* Returns: (transfer full): the numbers (guint) of the entries. Fails only if @progress is cancelled. */
GArray *esp_query_run (const EspQuery *self, const EspListing *listing, EspProgress *progress,
                       GError **error);

/* Returns: (transfer full): a cell's text for people; a tree is cut short after @max_bytes. */
char *esp_listing_format (const EspListing *self, guint entry, EspColumn column, gsize max_bytes);

/* Returns: (transfer full): the trees of the entries @numbers, with their targets. */
EspDataset *esp_listing_gather (const EspListing *self, const GArray *numbers);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspQuery, esp_query_free)
