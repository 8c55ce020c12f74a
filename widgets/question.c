/* Dialogs that ask a question or report an error.
 *
 * AdwMessageDialog keeps a plain pointer to its parent window, and uses it while it is being freed. So the
 * parent must never be freed first: the answer is delivered later, and a closing parent detaches its dialog.
 */
#include "question.h"

#include <glib/gi18n.h>

typedef struct
{
  GtkWidget *owner; /* a weak pointer */
  EspResponseFunc func;
  const char *id;
} Answer;

static void
deliver (gpointer data)
{
  g_autofree Answer *answer = data;
  GtkWidget *owner = answer->owner;
  GtkRoot *window = owner != NULL ? gtk_widget_get_root (owner) : NULL;

  g_clear_weak_pointer (&answer->owner);
  if (window != NULL && gtk_widget_get_realized (GTK_WIDGET (window)))
    answer->func (owner, answer->id);
}

static void
on_response (GObject *dialog, const char *id, GtkWidget *owner)
{
  Answer *answer = g_new (Answer, 1);

  *answer = (Answer){ NULL, (EspResponseFunc) g_object_get_data (dialog, "func"), g_intern_string (id) };
  g_set_weak_pointer (&answer->owner, owner);
  g_signal_handlers_disconnect_by_func (dialog, on_response, owner);

  /* A timeout, because an idle callback would have to wait while the window draws frame after frame. */
  g_timeout_add_once (0, deliver, answer);
}

static void
on_parent_closed (GtkWindow *dialog)
{
  gtk_window_set_transient_for (dialog, NULL);
  gtk_window_destroy (dialog);
}

void
esp_ask (gpointer owner, const char *heading, const char *body, const EspResponse *responses,
         EspResponseFunc func)
{
  GtkWindow *parent = GTK_WINDOW (gtk_widget_get_root (owner));
  AdwMessageDialog *dialog = ADW_MESSAGE_DIALOG (adw_message_dialog_new (parent, heading, body));

  for (const EspResponse *response = responses; response->id != NULL; response++)
    {
      adw_message_dialog_add_response (dialog, response->id, response->label);
      adw_message_dialog_set_response_appearance (dialog, response->id, response->appearance);
      if (response->appearance == ADW_RESPONSE_SUGGESTED)
        adw_message_dialog_set_default_response (dialog, response->id);
    }
  adw_message_dialog_set_close_response (dialog, responses[0].id);
  g_object_set_data (G_OBJECT (dialog), "func", (gpointer) func);
  if (func != NULL)
    g_signal_connect_object (dialog, "response", G_CALLBACK (on_response), owner, 0);
  g_signal_connect_object (parent, "unrealize", G_CALLBACK (on_parent_closed), dialog, G_CONNECT_SWAPPED);
  gtk_window_present (GTK_WINDOW (dialog));
}

void
esp_show_error (GtkWidget *near, const char *heading, const char *message)
{
  esp_ask (near, heading, message, (const EspResponse[]){ { "close", _ ("Close") }, { NULL } }, NULL);
}
