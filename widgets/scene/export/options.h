/* What the user may choose about an export. */
#pragma once

#include "base/error.h"
#include "scene/core/scene.h"

#define ESP_POINTS_PER_MM (72 / 25.4)
#define ESP_EXPORT_TYPE_SIZE 10.0

#define ESP_MIN_PAGE_MM 10.0
#define ESP_MAX_PAGE_MM 5000.0
#define ESP_MIN_TYPE_SIZE 2.0
#define ESP_MAX_TYPE_SIZE 100.0
#define ESP_MIN_DPI 1.0
#define ESP_MAX_DPI 2400.0
#define ESP_MIN_PACE 0.1
#define ESP_MAX_PACE 60.0

typedef enum
{
  ESP_EXPORT_PDF,
  ESP_EXPORT_SVG,
  ESP_EXPORT_PNG,
  ESP_EXPORT_TIKZ,
  ESP_EXPORT_GIF,
  ESP_N_EXPORT_FORMATS
} EspExportFormatId;

typedef struct
{
  const char *title, *extension, *mime_type;
  double dpi;       /* unless another is chosen; 0 for a vector format */
  gboolean paged;   /* one file holds all the steps of an animation */
  gboolean bounded; /* its readers take no page beyond ESP_MAX_PAGE_MM */
} EspExportFormat;

extern const EspExportFormat esp_export_formats[ESP_N_EXPORT_FORMATS];

/* The format that the extension of @path names; a usage error lists the extensions. */
gboolean esp_export_format_find (const char *path, EspExportFormatId *format, GError **error);

/* Zero is the default of each. */
typedef struct
{
  EspExportFormatId format;

  /* With a type size, the figure is centred on a page of this size, and shrinks only if it must. Without
   * one, it fills the page. A side that is 0 follows the figure. */
  double width, height; /* in millimetres */
  double type_size;     /* of labels, in points */
  gboolean tight;       /* the page is cut down to what is drawn */
  double dpi;

  const EspPalette *palette;
  gboolean transparent, hides_legend;
  double zoom; /* shows the detail that the window shows at this zoom */
  EspRef selected;
  EspWording wording;

  gboolean paused; /* shows the moment @time, not the end */
  double time;
  gboolean animated; /* shows every step, as a GIF always does */
  gboolean hides_captions;
  double pace; /* seconds a step, in a GIF */
} EspExportOptions;

/* Fails with a usage error if a number is out of its range. */
gboolean esp_export_options_check (const EspExportOptions *self, GError **error);

typedef struct
{
  const char *name, *title; /* the title is untranslated */
  double width, height, type_size, dpi;
} EspExportPreset;

#define ESP_N_EXPORT_PRESETS 3
extern const EspExportPreset esp_export_presets[ESP_N_EXPORT_PRESETS];

/* Gives the sizes that are still 0 the values of @preset. */
void esp_export_options_take_preset (EspExportOptions *self, const EspExportPreset *preset);

/* The least size in points that any text on the page should have: two thirds of the type size, and 6. Only a
 * user who asks for labels below 7 points gets less. */
double esp_export_options_get_least_type (const EspExportOptions *self);

typedef struct
{
  const EspPalette *palette;
  const char *title; /* untranslated */
} EspExportPalette;

#define ESP_N_EXPORT_PALETTES 5
extern const EspExportPalette esp_export_palettes[ESP_N_EXPORT_PALETTES];
