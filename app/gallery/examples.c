/* The table of the gallery's examples. */
#include "gallery/examples.h"

#include <glib/gi18n.h>

/* clang-format off */
const EspExample esp_gallery_examples[] = {
  { N_ ("Boolean formulas"), N_ ("A folding network learns whether a formula is true."),
    { "boolean", "hold-valid=0.2", "tree='not(and(1, or(0, 1)))'" }, "unfolded" },
  { N_ ("Agreement"), N_ ("Does the verb of a parsed sentence agree with its subject?"),
    { "grammar", "hold-valid=0.2", "look=sentence" }, "tree" },
  { N_ ("Molecules"), N_ ("A folding network learns what each atom adds to solubility."),
    { "molecules", "hold-valid=0.2", "index=2" }, "molecule" },
  { N_ ("Drawings"), N_ ("A folding network tells houses, faces, trucks and boats apart."),
    { "drawings", "hold-valid=0.2", NULL }, "drawing" },
  { N_ ("Fuzzy formulas"), N_ ("Real numbers at the leaves, and a number as the answer."),
    { "fuzzy", "hold-valid=0.2", "tree='and(or({0.2}, {0.9}), not({0.3}))'" }, "tree" },
  { N_ ("Find a subterm"), N_ ("From theorem proving: does p(a, b) occur in the term?"),
    { "subterm rename=1", "hold-valid=0.2", "tree='p(q(c), p(a, b))'" }, "folded" },
  { N_ ("Parity"), N_ ("A recurrent network counts the ones in a sequence."),
    { "parity", "model=recurrent hold-valid=0.2", "tree='1(1(0(1)))'" }, "unfolded" },
  { N_ ("Forecast a wave"), N_ ("A recurrent network predicts a noisy time series."),
    { "wave", "model=recurrent hold-valid=0.2", NULL }, "forecast" },
  { N_ ("ListOps"), N_ ("A Tree-LSTM, with its gates, works out nested lists."),
    { "listops count=12000",  "model=tree-lstm hold-valid=0.1", NULL }, "folded" },
  { N_ ("Clock arithmetic"), N_ ("A child-sum Tree-LSTM adds and multiplies modulo 3."),
    { "arithmetic", "model=tree-lstm children=sum hold-valid=0.2", "tree='(2 + 2) * (1 + 0)'" }, "unfolded" },
  { N_ ("RAAM"), N_ ("Pollack’s memory learns to pack trees and unpack them."),
    { "random max-height=3 rename=1", "model=raam", "view=decoding" }, "unfolded" },
  { N_ ("Labelled RAAM"), N_ ("Thirty trees come back from 24 numbers each."),
    { "random rename=1", "model=lraam dim=24", "view=decoding" }, "round-trip" },
  { N_ ("Holographic codes"), N_ ("Convolution and sums pack a tree into a code, with no training."),
    { "complete rename=1", "model=hrr dim=512", "view=decoding tree='a(b(c, d), e(i, j))'" }, "decoding" },
  { N_ ("Tensor products"), N_ ("Exact codes that grow with every level."),
    { "random max-height=3 rename=1", "model=tensor", NULL }, "unfolded" },
  { N_ ("Mirror"), N_ ("From one tree to another, through a single code."),
    { "mirror rename=1", "hold-valid=0.2", "view=decoding" }, "round-trip" },
  { N_ ("Number to tree"), N_ ("A decoder grows a tree out of one number."),
    { "number", "hold-valid=0.2", "view=decoding" }, "decoding" },
  { NULL },
};
/* clang-format on */
