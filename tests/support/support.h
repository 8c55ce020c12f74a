/* What tests of all layers share. */
#pragma once

#include "datafile/reader.h"
#include "train/snapshot.h"

/* Starts GTest in an empty home, which is removed at the end. */
void esp_test_init (int *argc, char ***argv);

/* The trees of @text, which is read like a file, and must be right. */
EspDataset *esp_test_read (const char *text);

/* @pairs: "model=lraam dim=4" */
EspSettings *esp_test_settings (const char *pairs);
EspProblem *esp_test_problem (const EspDataset *train, const char *pairs);

/* Returns: (transfer full): a path in this test's own folder, with @contents written there unless NULL. */
char *esp_test_file (const char *name, const char *contents);

/* Returns: (transfer full) (nullable): a path under ../shared. Without that file, the test is skipped. */
char *esp_test_shared (const char *name);

typedef struct
{
  int status;
  char *out, *err;
} EspTestOutput;

/* Runs the program, in this test's own folder, with the arguments of a shell-quoted @line. */
EspTestOutput esp_test_run (const char *input, const char *line, ...) G_GNUC_PRINTF (2, 3);
void esp_test_output_clear (EspTestOutput *self);

/* Returns: (transfer full): what a shell prints in this test's folder, without the last newline. Every
 * command must succeed. $ESPALIER is the program. */
char *esp_test_shell (const char *format, ...) G_GNUC_PRINTF (1, 2);
void esp_test_assert_prints (const char *line, const char *expected);

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC (EspTestOutput, esp_test_output_clear)
