/* The pictures of decoding. Each needs a subject that has a decoding; a step is one application of g. */
#pragma once

#include "scene/network/subject.h"
#include "scene/tree/outline.h"

/* One copy of g for each node: a code splits into a label and child codes, and the tree grows downward. */
EspFigure *esp_decoder_figure_new (const EspSubject *subject, const EspTreeStyle *style);

/* The wanted tree and the decoded one, with their differences marked. */
EspFigure *esp_round_trip_figure_new (const EspSubject *subject, const EspTreeStyle *style);

/* The code as bars, which can be dragged. */
EspFigure *esp_code_bars_figure_new (const EspSubject *subject);

/* The entry of the code at @point, and the value that its bar would have there. */
gboolean esp_code_bars_pick (const EspFigure *figure, EspBox room, EspPoint point, guint *unit, float *value);

/* Of a decoder that does not stop, the pictures show the first levels, and then in one last step that there
 * is more. Returns their number of steps, and limits the depth of @style to match. */
guint esp_decoding_count_shown (const EspSubject *subject, EspTreeStyle *style);

/* These belong to the caller. The second may be NULL. */
char *esp_words_for_decoding_step (const EspSubject *subject, guint step);
char *esp_words_for_decoded (const EspSubject *subject, EspRef ref);
