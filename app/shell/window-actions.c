/* The window's actions on the session. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "data/predict-dialog.h"
#include "editor/editing.h"
#include "export/export-dialog.h"
#include "gallery/generator.h"
#include "session/origin.h"
#include "session/saving.h"
#include "shell/window-private.h"
#include "workbench/workbench.h"

void
esp_window_enable_action (EspWindow *self, const char *name, gboolean enabled)
{
  g_simple_action_set_enabled (G_SIMPLE_ACTION (g_action_map_lookup_action (G_ACTION_MAP (self), name)),
                               enabled);
}

static void
page (GSimpleAction *action, GVariant *name, gpointer window)
{
  esp_session_set_view (ESP_WINDOW (window)->session, "page", g_variant_get_string (name, NULL));
}
static void
undo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_session_undo (ESP_WINDOW (window)->session);
}
static void
redo (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_session_redo (ESP_WINDOW (window)->session);
}

static void
train (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspSession *session = ESP_WINDOW (window)->session;

  esp_session_command (session, esp_session_is_running (session) ? ESP_TRAINER_PAUSE : ESP_TRAINER_RUN);
}

static void
one_batch (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_session_command (ESP_WINDOW (window)->session, ESP_TRAINER_ONE_BATCH);
}
static void
one_epoch (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_session_command (ESP_WINDOW (window)->session, ESP_TRAINER_ONE_EPOCH);
}
static void
reset (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_session_command (ESP_WINDOW (window)->session, ESP_TRAINER_RESET);
}

static void
reseed (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspSession *session = ESP_WINDOW (window)->session;
  const guint seed = esp_settings_get_whole (esp_session_get_settings (session), "seed") + 1;

  esp_session_choose (session, "seed", esp_numeral_fixed (seed, 0).text);
}

static void
export_figure (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  EspPanel *panel = esp_window_get_panel (window);

  if (panel == NULL)
    {
      esp_show_toast (window, _ ("There is no figure on this page yet."));
      return;
    }

  const gboolean on_workbench = gtk_widget_get_ancestor (GTK_WIDGET (panel), ESP_TYPE_WORKBENCH) != NULL;
  esp_export_dialog_show (window, panel, ESP_WINDOW (window)->session,
                          on_workbench ? esp_view_find (esp_panel_get_view (panel)->name, NULL) : NULL);
}

static void
predict (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_predict_dialog_choose (window, ESP_WINDOW (window)->session);
}

static void
export_python (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_saving_export_python (window, ESP_WINDOW (window)->session);
}

static void
new_project (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_editing_begin_project (window, ESP_WINDOW (window)->session);
}

static void
generate (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  esp_generator_show (window, ESP_WINDOW (window)->session);
}

static void
copy_command (GSimpleAction *action, GVariant *parameter, gpointer window)
{
  g_autoptr (EspProject) project = esp_session_copy_project (ESP_WINDOW (window)->session);
  gboolean is_exact;
  g_autofree char *command = esp_origin_write_command (project, &is_exact);

  gdk_clipboard_set_text (gtk_widget_get_clipboard (window), command);
  if (is_exact)
    esp_show_toast (window, _ ("Copied the command that trains with these settings."));
  else
    esp_show_error (
        window, _ ("The Copied Command Needs Other Files"),
        _ ("Some trees were edited or pasted here, or the files were read with different options. Save each "
           "set from the Data page, and name those files in the command, without the options for reading."));
}

static void
update (EspWindow *self)
{
  const EspSnapshot *snapshot = esp_session_get_snapshot (self->session);
  const gboolean learns = snapshot != NULL && esp_snapshot_can_learn (snapshot),
                 has_data = esp_session_has_data (self->session);

  esp_window_enable_action (self, "undo", esp_session_can_undo (self->session));
  esp_window_enable_action (self, "redo", esp_session_can_redo (self->session));
  esp_window_enable_action (self, "train", learns || esp_session_is_running (self->session));
  esp_window_enable_action (self, "one-batch", learns);
  esp_window_enable_action (self, "one-epoch", learns);
  esp_window_enable_action (self, "reset", learns || (snapshot != NULL && snapshot->epoch > 0));
  esp_window_enable_action (self, "reseed", snapshot != NULL);
  esp_window_enable_action (self, "predict", snapshot != NULL);
  esp_window_enable_action (self, "export-python", snapshot != NULL);
  esp_window_enable_action (self, "copy-command", has_data);
  esp_window_enable_action (self, "save", esp_session_get_title (self->session) != NULL);
  esp_window_enable_action (self, "save-as", esp_session_get_title (self->session) != NULL);
}

void
esp_window_init_actions (EspWindow *self)
{
  static const GActionEntry entries[] = { { "page", page, "s" },
                                          { "undo", undo },
                                          { "redo", redo },
                                          { "train", train },
                                          { "one-batch", one_batch },
                                          { "one-epoch", one_epoch },
                                          { "reset", reset },
                                          { "reseed", reseed },
                                          { "export", export_figure },
                                          { "new", new_project },
                                          { "generate", generate },
                                          { "copy-command", copy_command },
                                          { "predict", predict },
                                          { "export-python", export_python } };

  g_action_map_add_action_entries (G_ACTION_MAP (self), entries, G_N_ELEMENTS (entries), self);
  g_object_connect (self->session, "swapped-signal::run-changed", update, self,
                    "swapped-signal::status-changed", update, self, NULL);
  update (self);
}
