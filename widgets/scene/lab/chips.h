/* The small marks of the Lab's figures: chips, notes, headings and wires. */
#pragma once

#include "scene/core/figure.h"

/* A box with a word in it, which looks like a node of the same colour. */
typedef struct
{
  const char *text;
  guint color;  /* 1 + a class of the palette; 0 for none */
  double shown; /* 0 is faint, and 1 all there */
  gboolean hollow, lit;
} EspChip;

void esp_chip_draw (const EspChip *self, EspScene *scene, const EspView *view, EspBox box);

/* A few quiet words that say what a row or a column is. Returns their width. */
double esp_plate_add_note (EspScene *scene, const EspView *view, const char *text, EspPoint at, double align);
double esp_plate_measure_note (const char *text);

/* The same in bold, for a title or a result. */
double esp_plate_add_heading (EspScene *scene, const EspView *view, const char *text, EspPoint at,
                              double align);
double esp_plate_measure_heading (const char *text);

/* A wire that leaves and arrives level, or else upright. */
void esp_plate_add_wire (EspScene *scene, EspPoint from, EspPoint to, gboolean level, EspInk ink);

/* Text is left out where it would be smaller than a few pixels. */
static inline gboolean
esp_view_shows_text (const EspView *self)
{
  return self->scale > 0.2;
}
