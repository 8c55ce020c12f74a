/* What the workbench's pictures are of: one tree, one set of weights, and what they make of it. Immutable. */
#pragma once

#include "inspect/trace.h"
#include "net/decoding.h"
#include "train/checkpoints.h"

/* Changes to a code on its way to the decoder, in the order in which they apply. Zero changes nothing. */
typedef struct
{
  EspDataset *other; /* (nullable): one tree, toward whose code it slides */
  double blend;      /* 0 to 1 */
  double noise;      /* its standard deviation, as a share of the code's root mean square */
  GArray *entries;   /* (nullable) float: each that is not NAN replaces the code's */
} EspCodeEdit;

void esp_code_edit_clear (EspCodeEdit *self);

typedef struct
{
  EspShared shared;
  EspDataset *tree;      /* the one tree, as the user has it */
  EspSnapshot *snapshot; /* (nullable): without it, there is only the tree */
  EspWeights *weights;
  EspTrace *trace; /* (nullable): then @trouble says why, if there is a snapshot */
  char *trouble;

  /* If the network has a decoder. */
  EspDecoding *decoding;
  EspTree wanted; /* what should come out: the tree itself, or its target; no nodes if that is not known */
  gboolean edited;

  EspCheckpoint *checkpoint; /* (nullable): set by its maker, if the weights are from earlier in the run */
} EspSubject;

/* @weights: (nullable): the snapshot's final ones. @edit: (nullable). */
EspSubject *esp_subject_new (const EspDataset *tree, const EspSnapshot *snapshot, const EspWeights *weights,
                             const EspCodeEdit *edit);

/* The same. Where the network sees a molecule, the trace follows the tree of @atom. */
EspSubject *esp_subject_new_at_atom (const EspDataset *tree, const EspSnapshot *snapshot,
                                     const EspWeights *weights, const EspCodeEdit *edit, guint atom);

/* Makes all pictures and texts of @self use the user's @class_names; see EspWording. Only its maker may call
 * this, before any picture is built. */
void esp_subject_name_classes (EspSubject *self, const char *class_names);

EspSubject *esp_subject_ref (const EspSubject *self);
void esp_subject_unref (EspSubject *self);

/* The code that the decoder reads: the root's, or what h makes of it. */
EspSpan esp_trace_get_decoder_input (const EspTrace *trace);

/* Returns: (transfer full): a data set of just the subtree of @top. */
EspDataset *esp_tree_extract (const EspTree *tree, guint top);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspSubject, esp_subject_unref)
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspCodeEdit, esp_code_edit_clear)
