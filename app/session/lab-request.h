/* What a project's view asks of the Lab. No GTK here. The keys are
 *
 *   lab             the bench on show
 *   lab-view        its picture, or "table"
 *   lab-step        the steps done; without it, all
 *   BENCH.KEY       a setting or a text of that bench, as in "real-code.bits"
 *   BENCH.source    "own" for the project's trees or network, and BENCH.take for how many of the trees
 *   BENCH.run       "yes" once an experiment has been started with its settings
 *
 * A value that makes no sense counts as none. */
#pragma once

#include "scene/lab/pictures.h"

#define ESP_LAB_TABLE "table"

/* A bench with all that it works on. Immutable. */
typedef struct
{
  EspShared shared;
  const EspBench *bench;
  EspSettings *settings;   /* a value for each setting, and the texts that were typed */
  EspDataset *data, *test; /* (nullable) */
  EspSnapshot *network;    /* (nullable) */
} EspLabRequest;

const EspBench *esp_lab_get_bench (const EspSettings *view);

/* Returns: (transfer full): the view's name for the bench's @key. */
char *esp_lab_name_key (const EspBench *bench, const char *key);

/* For a view that a person has written: fails if a key names no bench, picture or setting, or has a value
 * that makes no sense. */
gboolean esp_lab_check_view (const EspSettings *view, GError **error);

/* FALSE for an experiment that waits to be started. */
gboolean esp_lab_is_started (const EspSettings *view, const EspBench *bench);

/* @network: (nullable) */
EspLabRequest *esp_lab_request_new (const EspBench *bench, const EspSettings *view, const EspData *data,
                                    const EspSnapshot *network);
EspLabRequest *esp_lab_request_ref (const EspLabRequest *self);
void esp_lab_request_unref (EspLabRequest *self);

/* @other: (nullable) */
gboolean esp_lab_request_equal (const EspLabRequest *self, const EspLabRequest *other);

/* Returns: (transfer container): the EspSetting that have an effect. */
GPtrArray *esp_lab_request_list_settings (const EspLabRequest *self);

/* Returns: (nullable): the bench's text of this kind, if it has an effect. */
const EspBenchText *esp_lab_request_find_text (const EspLabRequest *self, EspTextKind kind);

/* Any thread may call it. @earlier: (nullable): what an earlier outcome has kept.
 * Returns: (transfer full): the outcome, or NULL with @error set. */
EspOutcome *esp_lab_request_run (const EspLabRequest *self, const json_t *earlier, EspProgress *progress,
                                 GError **error);

/* Runs the bench that @view names on @data, and draws its picture. Returns: (transfer full) (nullable) */
EspFigure *esp_lab_draw (const EspSettings *view, const EspData *data);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspLabRequest, esp_lab_request_unref)
