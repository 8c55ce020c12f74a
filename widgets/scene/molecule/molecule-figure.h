/* The view Molecule: the structure, coloured by what each atom adds to the answer, above the most similar
 * training molecules. */
#pragma once

#include "scene/core/figure.h"
#include "scene/network/view-options.h"

/* The bank of an ESP_REF_ITEM in this figure. */
typedef enum
{
  ESP_MOLECULE_ATOM = 1,    /* the unit is the atom */
  ESP_MOLECULE_SIMILAR = 2, /* the unit is the molecule's index in the training file */
} EspMoleculePart;

EspFigure *esp_molecule_figure_new (const EspSubject *subject, const EspViewOptions *options);

/* TRUE if @figure, which is (nullable), was made by esp_molecule_figure_new(). */
gboolean esp_figure_is_molecule (const EspFigure *figure);
