/* For each notation, a function that says how sure it is that a sample is written in it. */
#pragma once

#include "notation/notation.h"

struct EspSample
{
  const char *lines; /* whole lines, without comment lines */
  const char *start; /* the first few thousand bytes of those */
  const char *head;  /* the first few thousand bytes of the file as they are; empty for a column */

  const char *doubt; /* A judge that guesses leaves its note here. */
  gboolean ambiguous;

  EspFit term_fit; /* kept once it is known, since several judges need it */
  gboolean has_term_fit;
};

EspSureness esp_judge_term (EspSample *sample);
EspSureness esp_judge_brackets (EspSample *sample);
EspSureness esp_judge_sentiment (EspSample *sample);
EspSureness esp_judge_parse (EspSample *sample);
EspSureness esp_judge_lisp (EspSample *sample);
EspSureness esp_judge_conll (EspSample *sample);
EspSureness esp_judge_qtree (EspSample *sample);
EspSureness esp_judge_forest (EspSample *sample);
EspSureness esp_judge_newick (EspSample *sample);
EspSureness esp_judge_nexus (EspSample *sample);
EspSureness esp_judge_phyloxml (EspSample *sample);
EspSureness esp_judge_smiles (EspSample *sample);
EspSureness esp_judge_sdf (EspSample *sample);
EspSureness esp_judge_json (EspSample *sample);
EspSureness esp_judge_lists (EspSample *sample);
EspSureness esp_judge_dump (EspSample *sample);
EspSureness esp_judge_xml (EspSample *sample);
EspSureness esp_judge_outline (EspSample *sample);
EspSureness esp_judge_edges (EspSample *sample);
EspSureness esp_judge_prolog (EspSample *sample);
EspSureness esp_judge_tptp (EspSample *sample);
EspSureness esp_judge_sequence (EspSample *sample);
