/* The benches of the Lab. One description of each serves the command line and the window. */
#pragma once

#include "base/progress.h"
#include "lab/outcome.h"
#include "train/snapshot.h"

#define ESP_MAX_SLIDERS 2

typedef enum
{
  ESP_TEXT_TREE,
  ESP_TEXT_LINE,
  ESP_TEXT_PAGE, /* several lines: the command line names a file */
} EspTextKind;

/* An option that is typed freely. Its value is kept among the settings. Title and help are untranslated. */
typedef struct
{
  const char *key, *title, *help;
  EspTextKind kind;
  const char *fallback;   /* (nullable): the bench finds its own */
  const char *made_by[3]; /* the settings from which it does so; ends with NULL */
  gboolean (*applies) (const EspSettings *settings, const EspDataset *data); /* (nullable) */
  gboolean no_dice; /* a random tree of digits would not suit it */
} EspBenchText;

/* A setting that the window also offers as a slider. If it is automatic and 0, the slider stands at the
 * outcome's fact with the same key. */
typedef struct
{
  const char *key;
  double step; /* for a logarithmic slider, in powers of 2 */
  gboolean logarithmic;
  double mark;                    /* a value to point out, or 0 */
  char *(*format) (double value); /* (nullable): the value in words */
} EspBenchSlider;

/* What a bench can work on in place of its examples. */
typedef enum
{
  ESP_TAKES_DATA = 1 << 0,
  ESP_TAKES_TEST = 1 << 1,
  ESP_TAKES_NETWORK = 1 << 2,
} EspTakes;

/* All but the settings are (nullable). */
typedef struct
{
  const EspSettings *settings;
  const EspDataset *data, *test;
  const EspSnapshot *network;
  const char *page_name; /* what messages call the text of several lines */
  EspProgress *progress;
  const json_t *earlier; /* what an earlier outcome of this bench has kept; see memory.h */
  json_t *kept;          /* set by esp_bench_run(): what this outcome keeps */
} EspBenchInput;

struct EspBench
{
  const char *name;
  const char *title, *summary, *source, *theorem; /* untranslated */
  const char *heading;    /* (nullable) untranslated: it begins a new group in the list of benches */
  gboolean is_experiment; /* it trains many networks, so it waits to be started */
  const EspSetting *const *settings;       /* ends with NULL; "applies" is asked with the input's data */
  EspBenchText texts[3];                   /* ends with a NULL key */
  EspBenchSlider sliders[ESP_MAX_SLIDERS]; /* unused ones have a NULL key */
  guint takes;                             /* EspTakes */
  const char *replaced_by_network[5]; /* the keys that have no effect if a network is given; ends with NULL */

  gsize size; /* of its outcome, which begins with an EspOutcome */
  gboolean (*run) (EspOutcome *outcome, const EspBenchInput *input, GError **error);
  void (*describe) (const EspOutcome *outcome, json_t *object); /* (nullable): adds to the JSON */
  void (*clear) (EspOutcome *outcome);                          /* (nullable): also after a failed run */
};

extern const EspBench esp_bench_real_code, esp_bench_interpolate, esp_bench_vector_code, esp_bench_decode,
    esp_bench_automaton, esp_bench_capacity, esp_bench_shatter, esp_bench_bottleneck,
    esp_bench_generalization, esp_bench_paths, esp_bench_few_leaves, esp_bench_grow, esp_bench_regions,
    esp_bench_search;

/* Ends with NULL. */
extern const EspBench *const esp_benches[];

/* Settings that several benches list. */
extern const EspSetting esp_bench_seed, esp_bench_seeds, esp_bench_threads, esp_bench_fan_out;

/* Returns: (nullable): a usage error lists the benches. */
const EspBench *esp_bench_find (const char *name, GError **error);

/* Checks what the user has @chosen. Returns: (transfer full): a value for every setting. */
EspSettings *esp_bench_resolve (const EspBench *self, const EspSettings *chosen, GError **error);

/* Runs in the caller's thread. Returns: (transfer full): the outcome, or NULL with @error set. */
EspOutcome *esp_bench_run (const EspBench *self, const EspBenchInput *input, GError **error);

/* Parses the text "tree". A mistake is reported as tree:LINE:COLUMN: cause. */
EspDataset *esp_bench_read_tree (const EspSettings *settings, guint max_nodes, GError **error);

/* Parses the text "labels". Returns: (transfer full): its zeros and ones, without separators. */
char *esp_bench_read_labels (const EspSettings *settings, guint max_labels, GError **error);

/* Formats a precision for a slider. */
char *esp_bench_format_bits (double bits);

/* The setting "fan-out", or if that is 0 what @needed asks for, and at least 2. Returns: 0 on an error. */
guint esp_bench_get_fan_out (const EspSettings *settings, guint needed, GError **error);

/* These set the fields of a setting. ESP_SELDOM is a whole number that the window lists under More. */
#define ESP_WHOLE(fallback, min, max) ESP_GROUP_MODEL, 0, ESP_SETTING_WHOLE, fallback, min, max
#define ESP_AUTOMATIC(max) ESP_GROUP_MODEL, ESP_SETTING_AUTOMATIC, ESP_SETTING_WHOLE, "0", 0, max
#define ESP_SELDOM(fallback, min, max)                                                                       \
  ESP_GROUP_MODEL, ESP_SETTING_ADVANCED, ESP_SETTING_WHOLE, fallback, min, max
#define ESP_REAL(fallback, min, max) ESP_GROUP_MODEL, 0, ESP_SETTING_REAL, fallback, min, max
#define ESP_LIST(fallback) ESP_GROUP_MODEL, 0, ESP_SETTING_WIDTHS, fallback, 0, 0
#define ESP_ONE_OF(fallback, choices) ESP_GROUP_MODEL, 0, ESP_SETTING_CHOICE, fallback, 0, 0, choices

/* The tree with which the survey explains its codes. */
#define ESP_SURVEY_TREE "0.5(1(2), 0.3(0.2, 0.2))"
