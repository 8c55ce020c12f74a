/* The interface of a family: a kind of network that turns trees into codes. A new family is one file that
 * fills in this struct, and one line in the table of coders/families.c. */
#pragma once

#include "net/pass.h"

typedef struct EspDiagram EspDiagram;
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

/* How a family learns. train/learner.h has the phases and the step of each. */
typedef enum
{
  ESP_LEARNS_WITH_HEAD,    /* f and h together, by gradient descent on the targets */
  ESP_LEARNS_TO_DECODE,    /* f and g learn to undo each other; then h learns on the frozen codes */
  ESP_LEARNS_HEAD_ONLY,    /* f is fixed, and h learns by gradient descent */
  ESP_LEARNS_HEAD_AT_ONCE, /* f is fixed, and h is one layer, found by ridge regression */
} EspLearning;

struct EspFamily
{
  const char *name;            /* for --model and the project file */
  const char *title, *summary; /* untranslated */
  const char *cell_name;       /* what a picture calls f */

  /* (nullable) untranslated: what f does at an inner node, if it is no plain network. */
  const char *step_words;

  /* The files of numpy/parts that hold its f and its g in Python, with spaces between their names. */
  const char *python_encoder;
  const char *python_decoder; /* (nullable) */

  EspLearning learning;
  gboolean decodes;    /* it has a g of its own, and so is of use without targets */
  gboolean codes_grow; /* with the height of the tree */
  gboolean reshapes;   /* it cannot take all trees as they are; reshape() says how they change */

  const EspSetting *const *settings; /* its own, ending with NULL */
  gsize size;                        /* of its struct, which the net allocates as its coder */

  /* Declares tensors, buffers and banks, and sets the net's dim, code_bank, and decoder if it has one. */
  gboolean (*build) (EspNet *net, const EspSettings *settings, const EspExamples *train, GError **error);

  /* Fills the code of each row of the pass's plan. */
  void (*encode) (gconstpointer coder, EspPass *pass);

  /* Declares the textbook diagram of one step, with its equations: see diagram.h. */
  void (*diagram) (EspDiagram *diagram);

  /* All that follows may be NULL. */

  /* For ESP_LEARNS_WITH_HEAD: goes from the deltas of the codes to the gradient of f. */
  void (*backward) (gconstpointer coder, EspPass *pass);

  /* For ESP_LEARNS_TO_DECODE: returns the loss of g, and adds its gradient if the pass has one. */
  double (*reconstruct) (gconstpointer coder, EspPass *pass);

  /* Defaults that suit this family, before the common ones are chosen. */
  void (*suggest) (EspSettings *settings, const EspDataset *data);

  /* How trees must be changed before it can take them. */
  EspReshape (*reshape) (const EspDataset *data);
  gboolean (*takes_any_fan_out) (const EspSettings *settings);

  /* Starting weights that are not uniform noise. */
  void (*initialise) (const EspNet *net, float *weights, GRand *random, const EspExamples *train);

  /* For a bank without wires: appends an EspAddend for each term in the sum of one of its neurons. */
  void (*explain) (gconstpointer coder, const EspTrace *trace, guint node, guint bank, gsize unit,
                   GArray *addends);

  void (*clear) (gpointer coder);
};
