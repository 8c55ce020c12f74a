/* The readers of whole files. Each adds the trees of the reading's source to its builder. */
#pragma once

#include "datafile/reading.h"

/* Trees in @notation, one after another. */
gboolean esp_trees_read (EspReading *reading, const EspNotation *notation, GError **error);

/* A tree on each line, in the reading's dialect. */
gboolean esp_trees_read_typed (EspReading *reading, GError **error);

/* Dependency parses in CoNLL-U and CoNLL-X. A sentence's comments are columns of its row. */
gboolean esp_conll_read (EspReading *reading, GError **error);

/* JSON and JSON Lines: trees, records that have a tree as a member, or nodes that name their parents. */
gboolean esp_json_file_read (EspReading *reading, GError **error);

/* The TREES blocks of a NEXUS file, with their translate tables. */
gboolean esp_nexus_read (EspReading *reading, GError **error);

/* The phylogenies of a phyloXML file, with their clades' names and branch lengths. */
gboolean esp_phyloxml_read (EspReading *reading, GError **error);

/* MOL and SDF files. Each molecule becomes the tree of its SMILES, and its properties become columns. */
gboolean esp_sdf_read (EspReading *reading, GError **error);
