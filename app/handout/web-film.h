/* Records figures for a web page, frame by frame. The page only replays these frames, and computes nothing.
 *
 * Most of a frame is the same as in the one before. So each different SVG element, and each read-out, is
 * stored once in a pool, and a frame is a list of runs in that pool: first, count, first, count and so on. */
#pragma once

#include "base/progress.h"
#include "handout/exhibit.h"
#include "notation/json.h"

typedef struct EspFilmPool EspFilmPool;

EspFilmPool *esp_film_pool_new (void);
void esp_film_pool_free (EspFilmPool *self);

/* Returns: (transfer none): the array of its texts. */
json_t *esp_film_pool_get_texts (const EspFilmPool *self);

/* Records @picture of @exhibit for a screen @width pixels wide and, unless that is 0, @height high. The
 * animation gets as many frames as about @budget bytes allow. Returns: (transfer full): an object with
 *
 *   width, height   of the frames, in pixels
 *   least           the width below which its type would be too small
 *   frames, rate    the frames, and how many of them make a step
 *   captions, focus for each step, its caption, and the x at which it happens
 *   regions         for the last frame, the read-outs: x, y, width, height, 1 for a line, and the text in the
 * pool stages          for each stage of training, such an object with one frame; or null */
json_t *esp_film_record (EspFilmPool *pool, const EspExhibit *exhibit, const EspExhibitPicture *picture,
                         EspPoint size, gsize budget, EspProgress *progress, GError **error);

/* Appends the last frame of @film as an SVG element. */
void esp_film_write_still (const EspFilmPool *pool, const json_t *film, GString *out);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspFilmPool, esp_film_pool_free)
