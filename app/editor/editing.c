/* Opens the tree editor, and applies its result to the session's data. */
#include "editor/editing.h"

#include <glib/gi18n.h>

#include "controls.h"
#include "editor/editor.h"
#include "tree/edit.h"

typedef struct
{
  EspSession *session;
  EspSet set;
  guint index;
} Place;

/* Replaces @n_removed trees by @added. A set that loses its last tree is removed. */
static void
splice (EspSession *session, EspSet set, guint index, guint n_removed, const EspDataset *added)
{
  EspData data = *esp_session_get_data (session);
  g_autoptr (EspDataset) trees = added != NULL || data.sets[set]->n_trees > n_removed
                                     ? esp_edit_splice (data.sets[set], index, n_removed, added)
                                     : NULL;

  data.sets[set] = trees;
  data.names[set] = trees != NULL ? data.names[set] : NULL;
  esp_session_set_data (session, &data);
}

static void
on_applied (EspEditor *editor, const EspDataset *tree, const Place *place)
{
  EspSession *session = place->session;
  const guint index = MIN (place->index, esp_session_get_data (session)->sets[place->set]->n_trees);

  splice (session, place->set, index, place->index != ESP_NONE, tree);
  esp_session_show_example (session, place->set, index);
  if (place->index == ESP_NONE)
    {
      g_autofree char *text = g_strdup_printf (_ ("Added as tree %u."), index + 1);

      esp_show_toast (GTK_WIDGET (gtk_window_get_transient_for (GTK_WINDOW (editor))), text);
    }
}

void
esp_editing_edit (GtkWidget *near, EspSession *session, EspSet set, guint index)
{
  const EspDataset *trees = esp_session_get_data (session)->sets[set];
  const gboolean numeric = esp_dataset_has_numeric_targets (trees)
                           && esp_settings_is (esp_session_get_settings (session), "target-kind", "number");
  GtkWindow *editor = esp_editor_new (GTK_WINDOW (gtk_widget_get_root (near)), trees, index, numeric);
  Place *place = g_memdup2 (&(Place){ session, set, index }, sizeof (Place));

  g_object_set_data_full (G_OBJECT (editor), "place", place, g_free);
  g_signal_connect (editor, "applied", G_CALLBACK (on_applied), place);
  gtk_window_present (editor);
}

void
esp_editing_delete (GtkWidget *near, EspSession *session, EspSet set, guint index)
{
  g_autofree char *text = g_strdup_printf (_ ("Deleted tree %u. Ctrl+Z brings it back."), index + 1);
  const gboolean is_last = set == ESP_TRAIN && esp_session_get_data (session)->sets[set]->n_trees == 1;

  if (!is_last)
    splice (session, set, index, 1, NULL);
  esp_show_toast (near, is_last ? _ ("A project needs at least one tree.") : text);
}

static void
on_first_applied (EspSession *session, const EspDataset *tree, GtkWidget *editor)
{
  g_autoptr (EspProject) project = esp_project_new ();

  gtk_widget_hide (editor);
  project->data.sets[ESP_TRAIN] = esp_dataset_ref (tree);
  esp_settings_set (project->view, "page", "data");
  esp_session_offer (session, project, _ ("My trees"), ESP_OPEN_UNSAVED);
}

void
esp_editing_begin_project (GtkWidget *near, EspSession *session)
{
  GtkWindow *editor = esp_editor_new (GTK_WINDOW (gtk_widget_get_root (near)), NULL, ESP_NONE, FALSE);

  g_signal_connect_object (editor, "applied", G_CALLBACK (on_first_applied), session, G_CONNECT_SWAPPED);
  gtk_window_present (editor);
}
