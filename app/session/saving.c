/* Saves CSV and Python files. The content is fixed before the file is chosen, and is kept meanwhile on the
 * widget that asked. */
#include "session/saving.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/file.h"
#include "base/system.h"
#include "chooser.h"
#include "compare/prediction-table.h"
#include "controls.h"
#include "numpy/module.h"
#include "question.h"

#define WAITING "esp-waiting-to-be-saved"

char *
esp_saving_suggest_name (EspSession *session, const char *ending)
{
  g_autofree char *stem =
      g_strdelimit (g_strdup (esp_session_get_title (session)), ESP_NOT_IN_FILE_NAMES, '-');
  char *dot = strrchr (stem, '.');

  if (dot != NULL && dot > stem)
    *dot = '\0';
  return g_strconcat (stem, ending, NULL);
}

gboolean
esp_saving_write_csv (const char *path, GString *text, GError **error)
{
  /* Spreadsheets read a CSV file as UTF-8 only if it starts with a byte order mark. */
  if (!g_str_is_ascii (text->str))
    g_string_prepend (text, "\xEF\xBB\xBF");
  return esp_file_replace (path, text, error);
}

const char *
esp_saving_warn_if_untrained (EspSession *session)
{
  const EspSnapshot *run = esp_session_get_whole_run (session);

  if (run == NULL || run->epoch > 0 || run->position > 0 || !esp_snapshot_can_learn (run))
    return NULL;
  return _ ("This network has not been trained, so its answers mean nothing.");
}

static void
tell_outcome (GtkWidget *near, const char *path, const GError *error)
{
  g_autofree char *name = g_filename_display_basename (path), *note = g_strdup_printf (_ ("Saved %s"), name);

  if (error != NULL)
    esp_show_error (near, _ ("Nothing Was Saved"), error->message);
  else
    esp_show_toast (near, note);
}

static void
on_csv_chosen (gpointer near, const char *path)
{
  g_autofree char *waiting = g_object_steal_data (near, WAITING);
  g_autoptr (GString) text = g_string_new (waiting);
  g_autoptr (GError) error = NULL;

  if (path == NULL || waiting == NULL)
    return;
  esp_saving_write_csv (path, text, &error);
  tell_outcome (near, path, error);
}

void
esp_saving_save_csv (GtkWidget *near, const char *name, const GString *text)
{
  g_object_set_data_full (G_OBJECT (near), WAITING, g_strdup (text->str), g_free);
  esp_choose_to_save (near, _ ("Save as CSV"), name, on_csv_chosen);
}

void
esp_saving_save_held_out (GtkWidget *near, EspSession *session)
{
  const EspFolds *folds = esp_session_get_cross_validation (session);

  if (folds == NULL)
    return;

  g_autoptr (EspPredictionTable) table = esp_prediction_table_new (folds->predictions, NULL);
  g_autofree char *name = esp_saving_suggest_name (session, "-held-out.csv");
  g_autoptr (GString) text = g_string_new (NULL);
  esp_prediction_table_write (table, text);
  esp_saving_save_csv (near, name, text);
}

static void
on_python_chosen (gpointer near, const char *path)
{
  g_autoptr (EspSnapshot) run = g_object_steal_data (near, WAITING "-as-python");
  g_autoptr (GString) text = g_string_new (NULL);
  g_autoptr (GError) error = NULL;

  if (path == NULL || run == NULL)
    return;
  if (esp_numpy_write (text, run, &error))
    esp_file_replace (path, text, &error);
  tell_outcome (near, path, error);
}

void
esp_saving_export_python (GtkWidget *near, EspSession *session)
{
  const EspSnapshot *run = esp_session_get_whole_run (session);
  const char *warning = esp_saving_warn_if_untrained (session);

  if (run == NULL || warning != NULL)
    {
      esp_show_error (near, _ ("Train the Network First"),
                      warning != NULL ? warning : _ ("There is no network."));
      return;
    }

  /* Python can import only a file whose name is an identifier. */
  g_autofree char *stem = esp_saving_suggest_name (session, "");
  g_autofree char *name = g_strconcat (g_strcanon (stem, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS, '_'),
                                       "_network", ESP_NUMPY_EXTENSION, NULL);
  g_object_set_data_full (G_OBJECT (near), WAITING "-as-python", esp_snapshot_ref (run),
                          (GDestroyNotify) esp_snapshot_unref);
  esp_choose_to_save (near, _ ("Export for Python"), name, on_python_chosen);
}
