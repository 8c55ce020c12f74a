/* The parts of the Lab page. They change only the session's view; the page tells them what to show. */
#pragma once

#include "lab/page.h"

/* Sets a setting or a text of the current bench, and clears the keys that depended on it.
 * @value: (nullable) */
void esp_lab_choose (EspSession *session, const char *key, const char *value);

/* The list of benches, and the settings of one. @values: with what the bench has filled in. */
GtkWidget *esp_lab_sidebar_new (EspSession *session);
void esp_lab_sidebar_show (GtkWidget *sidebar, const EspLabRequest *request, const EspSettings *values);
void esp_lab_sidebar_show_busy (GtkWidget *sidebar, guint bench, gboolean busy);

/* The tree or the labels, and the sliders. @outcome: (nullable) */
GtkWidget *esp_lab_inputs_new (EspSession *session);
void esp_lab_inputs_show (GtkWidget *inputs, const EspLabRequest *request, const EspSettings *values,
                          const EspOutcome *outcome);

/* The picture with its timeline; without an outcome, @message. */
GtkWidget *esp_lab_stage_new (EspSession *session);
void esp_lab_stage_show (GtkWidget *stage, const EspBench *bench, const EspOutcome *outcome,
                         const char *message);

/* The table, which is a part of the stage. @outcome: (nullable) */
GtkWidget *esp_lab_table_new (void);
void esp_lab_table_show (GtkWidget *table, const EspOutcome *outcome);

/* The editor for a bench's rules. It hides itself for a bench that has none. */
GtkWidget *esp_lab_rules_new (EspSession *session);
void esp_lab_rules_show (GtkWidget *rules, const EspLabRequest *request, const EspSettings *values);

/* Holds the stage, with the rules and the facts beside or below it. */
GtkWidget *esp_lab_split_new (GtkWidget *stage, GtkWidget *rules, GtkWidget *facts);

/* The facts, and buttons that save the result. @outcome: (nullable) */
GtkWidget *esp_lab_results_new (void);
void esp_lab_results_show (GtkWidget *results, const EspOutcome *outcome);
