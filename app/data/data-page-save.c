/* Saving the listed trees in any format that can hold them, and a run's results as CSV. */
#include <glib/gi18n.h>
#include <string.h>

#include "base/file.h"
#include "base/system.h"
#include "chooser.h"
#include "controls.h"
#include "data/data-page-private.h"
#include "session/saving.h"

typedef struct
{
  char *path;
  const EspWriter *writer; /* (nullable): it writes @trees. Without it, the @results of @run are saved */
  EspDataset *trees;
  EspResults results;
  EspSnapshot *run;
  GError *error;
} Saving;

static void
saving_work (gpointer data, EspProgress *progress)
{
  Saving *job = data;
  g_autoptr (GString) text = g_string_new (NULL);

  if (job->writer != NULL ? !esp_writer_write (job->writer, text, job->trees, &job->error)
                          : !esp_results_write (text, job->results, job->run, progress, &job->error))
    return;

  if (job->writer == NULL || job->writer->separator == ',')
    esp_saving_write_csv (job->path, text, &job->error);
  else
    esp_file_replace (job->path, text, &job->error);
}

static void
saving_done (gpointer data, gpointer page)
{
  const Saving *job = data;

  if (job->error != NULL)
    {
      esp_show_error (page, _ ("Nothing Was Saved"), job->error->message);
      return;
    }

  const char *loss = job->writer != NULL ? esp_writer_describe_loss (job->writer, job->trees) : NULL;
  g_autofree char *text =
      job->writer != NULL ? g_strdup_printf (
          ngettext ("Saved %u tree.", "Saved %u trees.", job->trees->n_trees), job->trees->n_trees)
      : job->results == ESP_RESULTS_CURVES ? g_strdup (_ ("Saved the curves."))
                                           : g_strdup_printf (_ ("Saved, with the weights of epoch %u."),
                                                              esp_snapshot_get_final_epoch (job->run));
  if (loss != NULL)
    esp_show_error (page, _ ("The Trees Were Saved Without Some Targets"), loss);
  else if (job->writer == NULL && esp_saving_warn_if_untrained (ESP_DATA_PAGE (page)->session) != NULL)
    esp_show_error (page, _ ("Saved From an Untrained Network"),
                    esp_saving_warn_if_untrained (ESP_DATA_PAGE (page)->session));
  else
    esp_show_toast (page, text);
}

static void
saving_free (gpointer data)
{
  Saving *job = data;

  g_free (job->path);
  g_clear_pointer (&job->trees, esp_dataset_unref);
  g_clear_pointer (&job->run, esp_snapshot_unref);
  g_clear_error (&job->error);
  g_free (job);
}

static void
on_path_chosen (gpointer page, const char *path)
{
  static const EspJobKind kind = { saving_work, saving_done, saving_free, .must_finish = TRUE };
  EspDataPage *self = page;
  const EspSnapshot *run = esp_session_get_whole_run (self->session);

  if (path == NULL)
    return;

  Saving *job = g_new (Saving, 1);
  *job = (Saving){ g_strdup (path), self->writer,
                   self->writer != NULL ? esp_tree_list_gather (ESP_TREE_LIST (self->list)) : NULL,
                   self->results, run != NULL ? esp_snapshot_ref (run) : NULL };
  if (self->writer != NULL ? job->trees != NULL : run != NULL)
    esp_worker_submit (self->saver, &kind, job);
  else
    {
      esp_show_error (page, _ ("Nothing Was Saved"),
                      self->writer != NULL ? _ ("The list is empty.") : _ ("There is no network."));
      saving_free (job);
    }
}

static void
save (GtkWidget *widget, const char *action, GVariant *which)
{
  EspDataPage *self = ESP_DATA_PAGE (widget);
  const gboolean trees = g_str_equal (action, "data.save-trees");
  g_autofree char *stem = esp_saving_suggest_name (self->session, "");

  self->writer = trees ? &esp_writers[g_variant_get_int32 (which)] : NULL;
  self->results = trees ? 0 : g_variant_get_int32 (which);

  g_autofree char *name =
      g_strdup_printf ("%s-%s.%s", stem, trees ? "trees" : esp_results_names[self->results],
                       trees ? self->writer->extension : "csv");
  esp_choose_to_save (self, trees ? _ ("Save the Listed Trees") : _ ("Save as CSV"), name, on_path_chosen);
}

static void
save_held_out (GtkWidget *widget, const char *action, GVariant *parameter)
{
  esp_saving_save_held_out (widget, ESP_DATA_PAGE (widget)->session);
}

void
esp_data_page_install_saving (GtkWidgetClass *klass)
{
  gtk_widget_class_install_action (klass, "data.save-held-out", NULL, save_held_out);
  gtk_widget_class_install_action (klass, "data.save-trees", "i", save);
  gtk_widget_class_install_action (klass, "data.save-results", "i", save);
}

static void
add_item (GMenu *menu, const char *label, const char *action, int which)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (label, NULL);

  g_menu_item_set_action_and_target (item, action, "i", which);
  g_menu_append_item (menu, item);
}

GtkWidget *
esp_data_page_make_save_button (void)
{
  g_autoptr (GMenu) menu = g_menu_new (), trees = g_menu_new (), results = g_menu_new ();

  for (int i = 0; esp_writers[i].name != NULL; i++)
    add_item (trees, esp_writer_get_title (&esp_writers[i]), "data.save-trees", i);
  add_item (results, _ ("Predictions"), "data.save-results", ESP_RESULTS_PREDICTIONS);
  g_menu_append (results, _ ("Cross-Validated Predictions"), "data.save-held-out");
  add_item (results, _ ("Codes"), "data.save-results", ESP_RESULTS_CODES);
  add_item (results, _ ("Curves"), "data.save-results", ESP_RESULTS_CURVES);
  g_menu_append_section (menu, _ ("Results, as CSV"), G_MENU_MODEL (results));
  g_menu_append_section (menu, _ ("The Listed Trees"), G_MENU_MODEL (trees));
  return g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Save"), "menu-model", menu, "tooltip-text",
                       _ ("Write trees, predictions, codes or curves to a file"), NULL);
}
