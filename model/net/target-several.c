/* Several targets at once. h's last layer has the outputs of all columns side by side, and each column is a
 * class or a number of its own. A gap in a column adds nothing to the loss.
 *
 * Lists and pictures show one column at a time, through esp_problem_select_target(). Where they get the
 * whole answer, they show the first column. */
#include <glib/gi18n.h>

#include "math/loss.h"
#include "net/target.h"
#include "tree/builder.h"

static char *
describe (const EspSchema *schema)
{
  return g_strdup_printf (ngettext ("%u target", "%u targets", schema->n_columns), schema->n_columns);
}

EspDataset *
esp_target_extract_column (const EspDataset *data, guint column)
{
  g_autoptr (EspBuilder) builder = esp_builder_new ();

  for (guint t = 0; t < data->n_trees; t++)
    {
      const EspTree tree = esp_dataset_get_tree (data, t);
      g_autofree char *cell =
          esp_target_get_cell (esp_tree_get_target (&tree, esp_tree_root (&tree)), column);

      esp_builder_push (builder, esp_builder_label (builder, ""), 0, NULL);
      esp_builder_end_tree (builder, cell, NULL);
    }
  return esp_builder_finish (builder);
}

static guint
count_column_outputs (const EspSchema *column)
{
  return column->target->count_outputs (column, NULL);
}

static gboolean
survey (EspSchema *schema, const EspSettings *settings, const EspDataset *data, const guint *indices,
        guint count, GError **error)
{
  const guint n_columns = esp_dataset_count_target_columns (data);
  guint n_outputs = 0;

  schema->columns = g_new0 (EspSchema, n_columns);
  while (schema->n_columns < n_columns)
    {
      const char *name = esp_dataset_get_target_column (data, schema->n_columns);
      g_autoptr (EspDataset) cells = esp_target_extract_column (data, schema->n_columns);
      EspSchema *column = &schema->columns[schema->n_columns++];

      *column = (EspSchema){ .target = esp_target_of (cells, settings),
                             .classes = esp_names_new (),
                             .scaling = { 0, 1 },
                             .column_name = g_strdup (name),
                             .first_output = n_outputs };
      if (!column->target->has_head)
        return esp_fail (error, ESP_ERROR_INPUT, _ ("the target column “%s” is empty"), name);
      if (!column->target->survey (column, settings, cells, indices, count, error))
        {
          g_prefix_error (error, "“%s”: ", name);
          return FALSE;
        }
      n_outputs += count_column_outputs (column);
    }
  for (guint i = 0; i < n_columns; i++)
    schema->columns[i].n_all_outputs = n_outputs;
  return TRUE;
}

static guint
count_outputs (const EspSchema *schema, const EspSettings *settings)
{
  return schema->columns[0].n_all_outputs;
}

guint
esp_target_find_column (const EspSchema *schema, guint column, const EspDataset *data)
{
  const char *name = schema->columns[column].column_name;
  const guint count = esp_dataset_count_target_columns (data);

  if (count == 0 || (column < count && g_str_equal (esp_dataset_get_target_column (data, column), name)))
    return column;
  for (guint i = 0; i < count; i++)
    if (g_ascii_strcasecmp (esp_dataset_get_target_column (data, i), name) == 0)
      return i;
  return ESP_NONE;
}

float *
esp_target_translate_cells (const EspSchema *schema, const EspDataset *data)
{
  const guint n_rows = esp_names_count (data->targets);
  g_autofree guint *places = g_new (guint, schema->n_columns);
  float *translated = g_new (float, (gsize) n_rows * schema->n_columns);

  for (guint i = 0; i < schema->n_columns; i++)
    places[i] = esp_target_find_column (schema, i, data);
  for (guint row = 0; row < n_rows; row++)
    {
      g_auto (GStrv) cells = g_strsplit (esp_names_get (data->targets, row), "\t", -1);
      guint n_cells = g_strv_length (cells);

      /* One cell without a name could belong to any column. */
      if (n_cells == 1 && esp_dataset_count_target_columns (data) == 0)
        n_cells = 0;
      for (guint i = 0; i < schema->n_columns; i++)
        {
          const EspSchema *column = &schema->columns[i];

          translated[(gsize) row * schema->n_columns + i] =
              places[i] < n_cells && *cells[places[i]] != 0
                  ? column->target->translate (column, cells[places[i]])
                  : NAN;
        }
    }
  return translated;
}

/* The examples keep the cells apart, so this number only says that there is a target. */
static float
translate (const EspSchema *schema, const char *text)
{
  return 0;
}

EspAnswer
esp_target_get_column_answer (const EspSchema *schema, guint column, EspAnswer answer)
{
  const EspSchema *own = &schema->columns[column];

  return esp_target_read_answer (own, answer.outputs + own->first_output, count_column_outputs (own));
}

/* @deltas: (nullable): zero on entry. */
static double
measure_cell (const EspSchema *column, const float *outputs, float target, gboolean quadratic, float *deltas)
{
  const guint width = count_column_outputs (column);

  if (column->target->has_scale)
    return esp_loss_squares (outputs, &target, 1, 1, deltas);
  if (quadratic)
    return esp_loss_quadratic (outputs, width, (gsize) target, 1, deltas);
  for (guint i = 0; deltas != NULL && i < width; i++)
    deltas[i] = outputs[i] - (float) (i == (guint) target);
  return -logf (outputs[(guint) target] + ESP_LEAST_PROBABILITY);
}

static EspMean
loss (const EspExamples *examples, EspPass *pass)
{
  const EspSchema *schema = &pass->net->schema;
  const EspRows outputs = esp_pass_outputs (pass, esp_pass_get_answer_buffer (pass));
  const EspRows deltas = esp_pass_deltas (pass, esp_pass_get_answer_buffer (pass));
  EspMean total = { 0 };

  if (pass->gradient != NULL)
    esp_rows_zero (deltas, pass->n_answers);
  for (guint a = 0; a < pass->n_answers; a++)
    for (guint i = 0; i < schema->n_columns; i++)
      {
        const EspSchema *column = &schema->columns[i];
        float target;

        if (esp_target_weigh_cell (examples, pass, a, i, &target) == 0)
          continue;
        total.sum += measure_cell (
            column, esp_row (outputs, a) + column->first_output, target, pass->net->quadratic_loss,
            pass->gradient != NULL ? esp_row (deltas, a) + column->first_output : NULL);
        total.count++;
      }
  return total;
}

/* Accuracy is over all cells with a class, and the RMSE over all cells with a number. */
static void
count_figures (const EspObjective *objective, EspPass *pass, guint tree, guint bin, EspTally *tally)
{
  const EspSchema *schema = &pass->net->schema;
  const EspAnswer whole = esp_objective_get_answer (pass, tree);

  for (guint i = 0; i < schema->n_columns; i++)
    {
      const EspSchema *column = &schema->columns[i];
      float target;

      esp_target_weigh_cell (objective->examples, pass, tree, i, &target);
      if (isnan (target))
        continue;

      const EspJudgement judgement =
          column->target->judge (column, esp_target_get_column_answer (schema, i, whole), target);
      if (column->target->has_classes)
        esp_tally_count (tally, ESP_COUNT_RIGHT, bin, judgement.right);
      else
        esp_tally_count (tally, ESP_COUNT_SQUARES, bin, judgement.error * judgement.error);
    }
}

static char *
word (const EspSchema *schema, EspAnswer answer)
{
  const EspSchema *first = schema->columns;
  g_autofree char *text = first->target->word (first, esp_target_get_column_answer (schema, 0, answer));

  return g_strconcat (text, ", …", NULL);
}

static EspJudgement
judge (const EspSchema *schema, EspAnswer answer, float target)
{
  return (EspJudgement){ NAN, FALSE };
}

static char *
join_cells (const EspSchema *schema, EspAnswer answer, gboolean supposed)
{
  GString *text = g_string_new (NULL);

  for (guint i = 0; i < schema->n_columns; i++)
    {
      const EspSchema *column = &schema->columns[i];
      g_autofree char *cell = (supposed ? column->target->suppose : column->target->write) (
          column, esp_target_get_column_answer (schema, i, answer));

      g_string_append_printf (text, "%s%s", i > 0 ? "\t" : "", cell);
    }
  return g_string_free (text, FALSE);
}

static char *
write_answer (const EspSchema *schema, EspAnswer answer)
{
  return join_cells (schema, answer, FALSE);
}

static char *
suppose (const EspSchema *schema, EspAnswer answer)
{
  return join_cells (schema, answer, TRUE);
}

static double
compare (EspAnswer answer, EspAnswer other)
{
  return answer.outputs[0] - other.outputs[0];
}

#define SEVERAL_TARGETS                                                                                      \
  .name = "several", .has_head = TRUE, .describe = describe, .survey = survey,                               \
  .output_name = N_ ("answers"), .count_outputs = count_outputs, .activation = ESP_IDENTITY, .loss = loss,   \
  .count = count_figures, .word = word, .translate = translate, .judge = judge, .write = write_answer,       \
  .suppose = suppose, .compare = compare

const EspTarget esp_target_several = { SEVERAL_TARGETS, .main_count = ESP_COUNT_RIGHT };
const EspTarget esp_target_numbers = { SEVERAL_TARGETS, .main_count = ESP_COUNT_SQUARES };
