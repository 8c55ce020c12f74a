/* The one interface behind which every kind of coder stands. A new family is one file that fills in this
 * struct, and one line in the table of family.c. */
#pragma once

#include "net/pass.h"

typedef struct EspTrace EspTrace;

/* One addend of a neuron's sum: weight * input. */
typedef struct
{
  float weight, input;
  gsize parameter; /* where the weight is stored, or ESP_NO_WEIGHT if it is computed, like a gate */
  EspOrigin origin;
  guint index;      /* the child's place, or the bank */
  gsize unit;       /* the input's number there */
  const char *what; /* (nullable): a name for the addend, where its origin does not say enough */
} EspAddend;

struct EspFamily
{
  const char *name;            /* for --model and the project file */
  const char *title, *summary; /* untranslated */
  const char *cell_name;       /* what a picture calls f */
  const char
      *step_words; /* (nullable) untranslated: what f does at an inner node, if it is no plain network */
  const EspSetting *const *settings; /* its own, ending with NULL */
  gsize size;                        /* of its struct, which the net allocates as its coder */

  /* Declares tensors, buffers and banks, and sets the net's dim, code_bank, and decoder if it has one. */
  gboolean (*build) (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error);

  /* Fills the code of each row of the pass's plan. */
  void (*encode) (gconstpointer coder, EspPass *pass);

  /* All that follows may be NULL. */

  /* From the deltas of the codes to the gradient, so that f learns together with h. */
  void (*backward) (gconstpointer coder, EspPass *pass);

  /* Or f learns alone, to be undone by g: returns that loss, and adds its gradient if the pass has one. */
  double (*reconstruct) (gconstpointer coder, EspPass *pass);

  /* Defaults that suit this family, before the common ones are chosen. */
  void (*suggest) (EspSettings *settings, const EspDataset *data);

  /* How trees must be changed before it can take them. */
  EspReshape (*reshape) (const EspDataset *data);
  gboolean (*takes_any_fan_out) (const EspSettings *settings);

  /* Starting weights that are not uniform noise. */
  void (*initialise) (const EspNet *net, float *weights, GRand *random, const EspExamples *train);

  /* Appends the EspAddend of a neuron in a bank without wires. */
  void (*explain) (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit,
                   GArray *addends);

  void (*clear) (gpointer coder);
};
