/* Finds the files in a folder, judges every answer in them, and writes the table as CSV. */
#include "lessons/marks.h"

#include <glib/gi18n.h>
#include <math.h>

#include "base/text.h"
#include "datafile/csv-writer.h"
#include "lessons/player.h"

/* Learning platforms put each student's file in a folder of its own. */
#define MAX_FOLDER_DEPTH 3

static int
compare_paths (gconstpointer a, gconstpointer b)
{
  return strcmp (*(char *const *) a, *(char *const *) b);
}

/* Appends what @folder holds to @paths. Hidden files, lessons and tables of marks are skipped. */
static void
list_folder (const char *folder, GPtrArray *paths)
{
  g_autoptr (GDir) dir = g_dir_open (folder, 0, NULL);

  if (dir == NULL)
    g_ptr_array_add (paths, g_strdup (folder));
  for (const char *name;
       dir != NULL && paths->len <= ESP_MAX_MARKED_FILES && (name = g_dir_read_name (dir)) != NULL;)
    if (name[0] != '.' && !esp_player_is_lesson (name) && !g_str_has_suffix (name, ".csv"))
      g_ptr_array_add (paths, g_build_filename (folder, name, NULL));
}

static void
list_files (const char *path, GPtrArray *files)
{
  g_autoptr (GPtrArray) found = g_ptr_array_new_with_free_func (g_free);

  g_ptr_array_add (found, g_strdup (path));
  for (guint depth = 0; depth < MAX_FOLDER_DEPTH; depth++)
    {
      g_autoptr (GPtrArray) above = g_steal_pointer (&found);

      found = g_ptr_array_new_with_free_func (g_free);
      for (guint i = 0; i < above->len; i++)
        if (g_file_test (above->pdata[i], G_FILE_TEST_IS_DIR))
          list_folder (above->pdata[i], found);
        else
          g_ptr_array_add (found, g_strdup (above->pdata[i]));
    }
  g_ptr_array_sort (found, compare_paths);
  g_ptr_array_extend_and_steal (files, g_steal_pointer (&found));
}

static void
row_clear (gpointer data)
{
  EspMarksRow *row = data;

  g_free (row->file);
  g_free (row->name);
  g_free (row->marks);
  g_string_free (row->problem, TRUE);
}

static void
add_problem (EspMarksRow *row, const char *text)
{
  g_string_append_printf (row->problem, "%s%s", row->problem->len > 0 ? " / " : "", text);
  g_string_replace (row->problem, "\n", "; ", 0);
}

static void
mark_step (EspMarksRow *row, EspRehearsal *rehearsal, guint step, const json_t *answers,
           EspProgress *progress)
{
  g_autoptr (GString) report = g_string_new (NULL);
  g_autofree char *place = g_strdup_printf (_ ("Step %u: "), step + 1);

  row->marks[step] = esp_judge (rehearsal, step, esp_answers_get (answers, step), progress, report);
  row->score += row->marks[step] == ESP_MARK_RIGHT;
  if (row->marks[step] != ESP_MARK_RIGHT && report->len > 0)
    add_problem (row, g_string_prepend (report, place)->str);
}

static EspMarksRow
mark_file (EspRehearsal *rehearsal, const char *path, EspProgress *progress)
{
  const EspLesson *lesson = esp_rehearsal_get_lesson (rehearsal);
  g_autoptr (GError) error = NULL;
  g_autoptr (json_t) answers = esp_answers_load (path, lesson, &error);
  const char *name = json_string_value (json_object_get (answers, "name"));
  EspMarksRow row = { g_filename_display_name (path),
                      esp_shorten (name != NULL ? name : "", 200),
                      answers != NULL,
                      0,
                      g_new0 (EspMark, lesson->steps->len),
                      g_string_new (NULL) };

  if (answers == NULL)
    add_problem (&row, error->message);
  else if (g_strcmp0 (json_string_value (json_object_get (answers, "version")), lesson->version) != 0)
    add_problem (&row, _ ("the exercises have changed since these answers were given"));
  for (guint step = 0; answers != NULL && step < lesson->steps->len; step++)
    if (esp_lesson_get_step (lesson, step)->ask != ESP_ASK_NOTHING)
      mark_step (&row, rehearsal, step, answers, progress);
  return row;
}

static gboolean
check_job (EspRehearsal *rehearsal, guint n_files, GError **error)
{
  const EspLesson *lesson = esp_rehearsal_get_lesson (rehearsal);

  if (lesson->is_for_students)
    return esp_fail (error, ESP_ERROR_INPUT,
                     _ ("this is the students’ copy, which has no answers; mark with the original lesson"));
  if (esp_lesson_count_exercises (lesson) == 0)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("the lesson “%s” has no exercises"), lesson->title);
  if (n_files == 0)
    return esp_fail (error, ESP_ERROR_INPUT, _ ("there are no files of answers in this folder"));
  if (n_files > ESP_MAX_MARKED_FILES)
    return esp_fail (error, ESP_ERROR_LIMIT, _ ("at most %u files can be marked at once"),
                     ESP_MAX_MARKED_FILES);

  /* A fault of the lesson must not count against the students. */
  for (guint step = 0; step < lesson->steps->len; step++)
    if (esp_lesson_get_step (lesson, step)->ask == ESP_ASK_GOAL
        && esp_rehearsal_prepare (rehearsal, step, error) == NULL)
      return FALSE;
  return TRUE;
}

EspMarks *
esp_marks_new (const EspLesson *lesson, const char *const *paths, EspProgress *progress, GError **error)
{
  g_autoptr (EspRehearsal) rehearsal = esp_rehearsal_new (lesson);
  g_autoptr (GPtrArray) files = g_ptr_array_new_with_free_func (g_free);
  g_autoptr (EspMarks) self = g_new (EspMarks, 1);

  *self = (EspMarks){ esp_lesson_ref (lesson), g_array_new (FALSE, FALSE, sizeof (EspMarksRow)) };
  g_array_set_clear_func (self->rows, row_clear);
  for (; *paths != NULL; paths++)
    list_files (*paths, files);
  if (!check_job (rehearsal, files->len, error))
    return NULL;
  for (guint i = 0; i < files->len; i++)
    {
      const EspMarksRow row = mark_file (rehearsal, files->pdata[i], progress);

      g_array_append_val (self->rows, row);
      if (!esp_progress_report (progress, (i + 1.0) / files->len, error))
        return NULL;
    }
  return g_steal_pointer (&self);
}

void
esp_marks_free (EspMarks *self)
{
  g_array_unref (self->rows);
  esp_lesson_unref (self->lesson);
  g_free (self);
}

static void
write_header (const EspLesson *lesson, EspCsv *csv)
{
  static const char *const names[] = { "file", "name", "score", "of" };

  for (gsize i = 0; i < G_N_ELEMENTS (names); i++)
    esp_csv_add_text (csv, names[i]);
  for (guint step = 0; step < lesson->steps->len; step++)
    {
      g_autofree char *name = g_strdup_printf ("step %u", step + 1);

      if (esp_lesson_get_step (lesson, step)->ask != ESP_ASK_NOTHING)
        esp_csv_add_text (csv, name);
    }
  esp_csv_add_text (csv, "problem");
  esp_csv_end_row (csv);
}

GString *
esp_marks_to_csv (const EspMarks *self)
{
  EspCsv csv = { g_string_new (NULL), ',' };

  write_header (self->lesson, &csv);
  for (guint i = 0; i < self->rows->len; i++)
    {
      const EspMarksRow *row = &g_array_index (self->rows, EspMarksRow, i);

      esp_csv_add_text (&csv, row->file);
      esp_csv_add_text (&csv, row->name);
      esp_csv_add_number (&csv, row->is_marked ? (double) row->score : NAN);
      esp_csv_add_number (&csv, esp_lesson_count_exercises (self->lesson));
      for (guint step = 0; step < self->lesson->steps->len; step++)
        if (esp_lesson_get_step (self->lesson, step)->ask != ESP_ASK_NOTHING)
          esp_csv_add_number (&csv, row->marks[step] == ESP_MARK_MISSING
                                        ? NAN
                                        : (double) (row->marks[step] == ESP_MARK_RIGHT));
      esp_csv_add_text (&csv, row->problem->str);
      esp_csv_end_row (&csv);
    }
  return csv.out;
}
