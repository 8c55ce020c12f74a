/* The commands that apply a trained project: predict, encode and decode. */
#include "commands/apply.h"

#include <glib/gi18n.h>
#include <stdio.h>
#include <string.h>

#include "base/text.h"
#include "compare/prediction-table.h"
#include "notation/json.h"
#include "notation/term.h"
#include "project/project.h"
#include "train/predict.h"

extern const EspCommand esp_command_predict, esp_command_encode, esp_command_decode;

EspSnapshot *
esp_apply_load_run (const char *path, GError **error)
{
  g_autoptr (EspProject) project = esp_project_load (path, error);

  if (project != NULL && project->snapshot == NULL)
    esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this project holds no network yet; train it first"), path);
  else if (project != NULL && project->snapshot->epoch == 0 && project->snapshot->position == 0
           && esp_snapshot_can_learn (project->snapshot))
    esp_command_tell (_ ("%s: this network has not been trained, so its answers mean nothing."), path);
  return project != NULL ? g_steal_pointer (&project->snapshot) : NULL;
}

static void
warn_of_runaways (guint count)
{
  if (count > 0)
    esp_command_tell (ngettext ("The decoder did not stop for %u tree, which is cut off.",
                                "The decoder did not stop for %u trees, which are cut off.", count),
                      count);
}

static void
print_prediction (const EspPrediction *prediction, gpointer n_runaways)
{
  *(guint *) n_runaways += !prediction->stopped;
  esp_command_print (prediction->text);
}

static void
print_code (const EspPrediction *prediction, gpointer unused)
{
  g_autoptr (GString) line = g_string_new (NULL);

  for (gsize i = 0; i < prediction->width; i++)
    g_string_append (i > 0 ? g_string_append_c (line, ',') : line,
                     esp_numeral_float (prediction->code[i]).text);
  esp_command_print (line->str);
}

static gboolean
print_table (const EspSnapshot *run, const char *path, const EspReadOptions *options, GError **error)
{
  g_autoptr (EspPredictionTable) table = esp_prediction_table_read (
      run->problem, esp_snapshot_get_final_weights (run), path, *options, NULL, error);
  g_autoptr (GString) text = g_string_new (NULL);

  if (table == NULL)
    return FALSE;
  for (guint i = 0; i < table->report->notes->len; i++)
    esp_command_tell ("%s: %s", path, (const char *) g_ptr_array_index (table->report->notes, i));
  if (table->predictions->warning != NULL)
    esp_command_tell ("%s: %s", path, table->predictions->warning);
  if (table->n_failed > 0)
    esp_command_tell (ngettext ("%s: %u row has no prediction; the column “problem” says why.",
                                "%s: %u rows have no prediction; the column “problem” says why.",
                                table->n_failed),
                      path, table->n_failed);
  esp_prediction_table_write (table, text);
  (void) fputs (text->str, stdout);
  return TRUE;
}

static gboolean
apply (const EspCommand *command, char **args, gboolean codes_only, GError **error)
{
  EspReadOptions options = { .target_optional = TRUE };
  gboolean csv = FALSE;
  const GOptionEntry entries[] = {
    ESP_FLAG_OPTION ("csv", &csv,
                     N_ ("Print the data’s own columns with the answers, and go on past bad rows")),
    { NULL }
  };
  g_autoptr (GOptionContext) context = esp_command_new_context (command, codes_only ? NULL : entries);

  esp_command_add_read_options (context, &options);

  g_auto (GStrv) operands = esp_command_parse (context, args, 2, error);
  g_autoptr (EspSnapshot) run = operands != NULL ? esp_apply_load_run (operands[0], error) : NULL;
  if (run == NULL)
    return FALSE;

  const EspNet *net = run->problem->net;
  if (!codes_only && !net->schema.target->has_head && esp_net_get_decoder (net) == NULL)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("%s: this network had no targets, so it can only encode"),
                     operands[0]);

  if (csv)
    return print_table (run, operands[1], &options, error);
  esp_read_options_follow (&options, run->problem);

  g_autoptr (EspDataset) dataset = esp_command_read (operands[1], &options, error);
  if (dataset == NULL)
    return FALSE;

  g_autoptr (EspExamples) examples = esp_problem_bind (run->problem, dataset, error);
  if (examples == NULL)
    {
      g_prefix_error (error, "%s: ", operands[1]);
      return FALSE;
    }

  g_autofree char *unknown = esp_examples_describe_unknown (examples);
  guint n_runaways = 0;
  if (unknown != NULL)
    esp_command_tell ("%s: %s", operands[1], unknown);
  esp_predict (run->problem, esp_snapshot_get_final_weights (run), examples, codes_only,
               codes_only ? print_code : print_prediction, &n_runaways, NULL, NULL);
  warn_of_runaways (n_runaways);
  return TRUE;
}

static gboolean
predict (char **args, GError **error)
{
  return apply (&esp_command_predict, args, FALSE, error);
}

static gboolean
encode (char **args, GError **error)
{
  return apply (&esp_command_encode, args, TRUE, error);
}

/* Reads the numbers of one line into @code. */
static gboolean
read_code (EspCursor *cursor, GArray *code, GError **error)
{
  g_array_set_size (code, 0);
  do
    {
      double value;

      esp_cursor_skip_blanks (cursor);
      const char *start = cursor->at;
      if (!esp_cursor_read_number (cursor, &value, error))
        return FALSE;
      if (fabs (value) > G_MAXFLOAT)
        {
          cursor->at = start;
          return esp_fail (error, ESP_ERROR_INPUT, _ ("this number is too large for a code"));
        }

      const float entry = (float) value;
      g_array_append_val (code, entry);
      esp_cursor_skip_blanks (cursor);
    }
  while (esp_cursor_take (cursor, ","));
  return cursor->at == cursor->end || esp_cursor_sees (cursor, "\n")
         || esp_cursor_expected (cursor, _ ("a comma"), error);
}

static void
print_decoded (const EspProblem *problem, const EspDecoding *decoding, gboolean json)
{
  g_autoptr (EspDataset) restored = esp_predict_restore_shape (problem, decoding);
  g_autoptr (GString) line = g_string_new (NULL);
  const EspTree tree = esp_dataset_get_tree (restored, 0);

  if (json)
    esp_json_write (line, &tree, FALSE);
  else
    esp_term_write (line, &tree, esp_tree_root (&tree), G_MAXSIZE);
  esp_command_print (line->str);
}

static gboolean
decode_lines (const EspSnapshot *run, const EspSource *source, gboolean json, GError **error)
{
  g_autoptr (GArray) code = g_array_new (FALSE, FALSE, sizeof (float));
  EspCursor cursor = { source->text, source->end };
  guint n_runaways = 0;

  esp_cursor_skip_space (&cursor);
  do
    {
      const char *line = cursor.at;

      if (!read_code (&cursor, code, error))
        return esp_source_locate (source, cursor.at, error);

      g_autoptr (EspDecoding) decoding = esp_predict_decode (
          run->problem, esp_snapshot_get_final_weights (run), (const float *) code->data, code->len, error);
      if (decoding == NULL)
        return esp_source_locate (source, line, error);
      print_decoded (run->problem, decoding, json);
      n_runaways += !decoding->stopped;
      esp_cursor_skip_space (&cursor);
    }
  while (cursor.at < cursor.end);
  warn_of_runaways (n_runaways);
  return TRUE;
}

static gboolean
decode (char **args, GError **error)
{
  gboolean json = FALSE;
  const GOptionEntry entries[] = { { "json", 0, 0, G_OPTION_ARG_NONE, &json, N_ ("Print JSON Lines") },
                                   { NULL } };
  g_autoptr (GOptionContext) context = esp_command_new_context (&esp_command_decode, entries);
  g_auto (GStrv) operands = esp_command_parse (context, args, 2, error);
  g_autoptr (EspSnapshot) run = operands != NULL ? esp_apply_load_run (operands[0], error) : NULL;

  if (run == NULL)
    return FALSE;
  if (!esp_predict_check_decoder (run->problem, error))
    {
      g_prefix_error (error, "%s: ", operands[0]);
      return FALSE;
    }

  g_autoptr (EspSource) source = esp_source_load (operands[1], NULL, error);
  return source != NULL && decode_lines (run, source, json, error);
}

/* clang-format off */
const EspCommand esp_command_predict = {
  "predict", "PROJECT DATA", N_("Print the network’s class, number or tree for each tree"), predict
};
const EspCommand esp_command_encode = {
  "encode", "PROJECT DATA", N_("Print each tree’s code, with commas between its numbers"), encode
};
const EspCommand esp_command_decode = {
  "decode", "PROJECT CODES", N_("Print the tree that each code stands for"), decode
};
/* clang-format on */
