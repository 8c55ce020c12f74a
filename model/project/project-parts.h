/* The parts of a project file. Each is a member of project.json, and most have a folder of arrays. */
#pragma once

#include "compare/comparison.h"
#include "project/manifest.h"
#include "project/npy.h"
#include "project/project.h"

json_t *esp_project_write_dataset (const EspDataset *dataset, EspArchiveWriter *writer, const char *folder);
EspDataset *esp_project_read_dataset (const json_t *json, const EspArchive *archive, const char *folder,
                                      GError **error);

json_t *esp_project_write_run (const EspSnapshot *run, EspArchiveWriter *writer, const char *folder);
EspSnapshot *esp_project_read_run (const json_t *json, const EspArchive *archive, const char *folder,
                                   const EspData *data, GError **error);

/* The name of each EspReshape. */
extern const char *const esp_project_reshape_names[];

/* What a run's weights mean. It follows from data and settings, so reading only compares. */
json_t *esp_project_write_schema (const EspSchema *schema);
gboolean esp_project_check_schema (const json_t *json, const EspSchema *schema, GError **error);

/* How far a run has got, and its scores so far: members of the run's own object. */
void esp_project_write_history (const EspSnapshot *run, json_t *json);
gboolean esp_project_read_history (EspSnapshot *run, const json_t *json, GError **error);
json_t *esp_project_write_tallies (const EspTally tallies[ESP_N_SETS]);
void esp_project_read_tallies (EspTally tallies[ESP_N_SETS], const json_t *json);

json_t *esp_project_write_comparison (const EspComparison *comparison, EspArchiveWriter *writer);
EspComparison *esp_project_read_comparison (const json_t *json, const EspArchive *archive,
                                            const EspData *data, GError **error);

json_t *esp_project_write_report (const EspReport *report);
EspReport *esp_project_read_report (const json_t *json, const EspProblem *problem);

json_t *esp_project_write_folds (const EspFolds *folds, EspArchiveWriter *writer);
EspFolds *esp_project_read_folds (const json_t *json, const EspArchive *archive, const EspData *data,
                                  GError **error);

/* The list of runs. @list: (nullable) */
json_t *esp_project_write_entries (const EspProject *project, EspArchiveWriter *writer);
gboolean esp_project_read_entries (EspProject *project, const json_t *list, const EspArchive *archive,
                                   GError **error);
