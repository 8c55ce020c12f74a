/* A network's architecture, without its weights: a coder (one family's f, with its g if it has one), the head
 * h, and for tree targets a decoder after h. Each part declares what it needs: tensors in the one flat block
 * of weights, buffers for a pass, and banks, the groups of neurons that a picture shows. */
#pragma once

#include "math/kernels.h"
#include "net/examples.h"

typedef struct EspFamily EspFamily;
typedef struct EspNet EspNet;
typedef struct EspPass EspPass;

#define ESP_NO_WEIGHT G_MAXSIZE

typedef enum
{
  ESP_OWNER_CODER,
  ESP_OWNER_HEAD,
  ESP_OWNER_NOBODY /* fixed: never trained */
} EspOwner;

/* What a tensor is, which tells the pictures how to show it. */
typedef enum
{
  ESP_TENSOR_OF_BANK,  /* weights on the wires of a bank, which are shown with that bank */
  ESP_TENSOR_VECTORS,  /* a vector in each row, shown on its own */
  ESP_TENSOR_DECODING, /* the weights of one layer of a decoder; the next tensor is that layer's bias */
  ESP_TENSOR_HIDDEN,   /* not shown on its own: such a bias, or a list of positions such as a permutation */
} EspTensorRole;

typedef struct
{
  char *name; /* in the project file */
  gsize offset, rows, columns;
  EspOwner owner;
  float spread; /* its entries start uniform within this of 0 */
  EspTensorRole role;
  char *title; /* (nullable): for people, if it is shown on its own */
} EspTensor;

typedef enum
{
  ESP_PER_NODE,
  ESP_PER_SYMBOL, /* a row for each of the plan's symbols */
  ESP_PER_ANSWER, /* a row for each node at which h answers */
  ESP_PER_PASS,   /* one row */
} EspBufferRows;

typedef struct
{
  gsize width;
  EspBufferRows rows;
  gboolean grows;       /* a row is as wide as the code at its height, and @width is 1 */
  gboolean traced_only; /* needed for pictures, not for training */
} EspBuffer;

/* The sum over a molecule's atoms is multiplied by this, so that h starts with numbers of about the size of a
 * code. */
#define ESP_ATOM_WEIGHT 0.1f

/* Where an input of a neuron comes from. */
typedef enum
{
  ESP_FROM_NOTHING, /* a bias */
  ESP_FROM_SYMBOL,
  ESP_FROM_VALUES,
  ESP_FROM_CHILD, /* the code in one of the k places */
  ESP_FROM_BANK,
} EspOrigin;

/* A wire: all the weights from one origin into a bank. The one from input i to neuron n is at
 * offset + n * neuron_stride + i * input_stride. The children's codes count as one row of inputs. */
typedef struct
{
  EspOrigin origin;
  guint bank;
  gsize offset, neuron_stride, input_stride;
} EspWire;

#define ESP_MAX_WIRES 4

/* Consecutive banks, or consecutive places of children. */
typedef struct
{
  EspOrigin origin;
  guint first, count;
} EspOperand;

/* How a bank without wires comes from whole vectors, as a picture shows it. */
typedef struct
{
  const char *sign; /* (nullable): nothing is shown */
  EspOperand operands[2];
  gsize role, role_width; /* fixed weights that take part */
  gboolean gated; /* the first operand is a gate: shutting one of its neurons silences the same one here */
} EspOperation;

typedef struct
{
  char *name;
  gboolean in_head;
  guint tier; /* from 1 upward; the banks of one tier stand side by side */
  guint buffer;
  gsize column, width; /* its part of the buffer's row; a width of 0 is the rest of a row that grows */
  guint grid_rows;     /* above 1, it is an outer product, and entry i is in row i % grid_rows */
  EspActivation activation;
  guint n_wires; /* with none, the family explains its neurons */
  EspWire wires[ESP_MAX_WIRES];
  EspOperation operation;
} EspBank;

/* A feedforward network on the rows of one buffer. */
typedef struct
{
  EspMatrix matrix;
  gsize bias;
  EspActivation activation;
  guint buffer;
} EspLayer;
typedef struct
{
  guint input;
  guint n_layers;
  EspLayer layers[ESP_MAX_HIDDEN_LAYERS + 1];
} EspStack;

/* One step of decoding: what g makes of a code. The arrays belong to the pass. */
typedef struct
{
  const float *scores; /* how well each symbol fits */
  guint n_scores;
  const float *values; /* scaled */
  EspRows children;    /* [k, child_width] */
  gsize child_width;
  float evidence[ESP_MAX_FAN_OUT]; /* the stop test's number for each child */
} EspSplit;

/* A decoder g and its stop set. */
typedef struct
{
  const EspAlphabet *alphabet;
  void (*split) (gconstpointer data, EspPass *pass, const float *code, gsize width, EspSplit *split);
  gconstpointer data;
  const char *score_name, *evidence_name; /* translated */
  float threshold;                        /* a child is there if its evidence is above this */
  double cost;                            /* multiplications in one step, roughly */
} EspDecoder;

struct EspNet
{
  const EspFamily *family;
  EspSchema schema;

  GArray *tensors, *buffers, *banks;
  gsize n_weights;
  guint table; /* the symbol table, which is updated row by row; or ESP_NONE */

  /* Set by the family. */
  gpointer coder;
  gsize dim;
  gboolean codes_grow; /* with the height of the tree */
  GArray *dims;        /* gsize: if they do, the width of a code at each height */
  guint code_bank;     /* what h and g read */
  guint child_bank;    /* what a node hands to its parent; a family need not set it if that is the code */
  gsize context;       /* y, or ESP_NO_WEIGHT where nil is the zero code */
  gboolean any_fan_out;
  gboolean shares_rows; /* it follows only the edges of a plan, so equal subtrees may share a row */
  EspDecoder decoder;   /* its own g; split is NULL if it has none */

  gboolean quadratic_loss; /* for classes, symbols and flags, in place of cross-entropy */
  float dropout;           /* the share of numbers that training sets to zero; see net/dropout.h */
  EspStack head;
  guint sum_bank; /* for molecules, the first bank of h: the sum over atoms. Otherwise ESP_NONE. */
  guint answer_bank;
  struct EspNeuralDecoder *output; /* (nullable): for tree targets */
};

/* The caller fills in the schema of a new net, binds the training trees to it, and then builds it. */
EspNet *esp_net_new (const EspFamily *family);
gboolean esp_net_build (EspNet *self, const EspSettings *settings, const EspExamples *train, GError **error);
void esp_net_free (EspNet *self);

/* For the parts that declare themselves. Each returns the offset or number of what it adds. */
gsize esp_net_add_tensor (EspNet *self, const char *name, gsize rows, gsize columns, EspOwner owner,
                          double spread);
EspMatrix esp_net_add_matrix (EspNet *self, const char *name, guint n_out, guint n_in, EspOwner owner);
guint esp_net_add_buffer (EspNet *self, EspBuffer buffer);
guint esp_net_add_bank (EspNet *self, const char *name, EspBank bank);
void esp_bank_add_wire (EspBank *self, EspWire wire);

/* Declares the role of a tensor that no bank is wired to. Does nothing if the net lacks that tensor. */
void esp_net_show_tensor (EspNet *self, const char *name, EspTensorRole role, const char *title);

static inline const EspTensor *
esp_net_get_tensor (const EspNet *self, guint i)
{
  return &g_array_index (self->tensors, EspTensor, i);
}
static inline const EspBuffer *
esp_net_get_buffer (const EspNet *self, guint i)
{
  return &g_array_index (self->buffers, EspBuffer, i);
}
static inline const EspBank *
esp_net_get_bank (const EspNet *self, guint i)
{
  return &g_array_index (self->banks, EspBank, i);
}

/* The width of a code at @height; height 0 is nil. */
gsize esp_net_get_dim (const EspNet *self, guint height);
gsize esp_net_count_trainable (const EspNet *self);

/* Roughly how many multiplications one node takes. */
gsize esp_net_count_products (const EspNet *self);

/* The decoder of predictions (tree targets), else the coder's own, else NULL. */
const EspDecoder *esp_net_get_decoder (const EspNet *self);

/* Refuses trees that this network cannot take: too wide, too high, or too large for memory. */
gboolean esp_net_check_examples (const EspNet *self, const EspExamples *examples, gboolean traced,
                                 GError **error);

/* The bytes that a pass needs for one more node; where codes grow, at the greatest height in training. */
double esp_net_bytes_per_node (const EspNet *self);
