/* The dialog that generates trees: a form for the task's options, and a job that makes the trees. */
#include "gallery/generator.h"

#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "form.h"
#include "session/setup.h"
#include "tasks/task.h"
#include "worker.h"

#define MAX_TASKS 32

static EspChoice tasks[MAX_TASKS];

#define WHOLE(least, greatest) .type = ESP_SETTING_WHOLE, .min = least, .max = greatest

/* clang-format off */
static const EspSetting fields[] = {
  { "task", N_ ("Task"), N_ ("Which kind of trees to make"), .type = ESP_SETTING_CHOICE, .choices = tasks },
  { "count", N_ ("Trees"), N_ ("How many trees to make"), WHOLE (1, ESP_MAX_REQUEST) },
  { "min-height", N_ ("Least height"), N_ ("A leaf has height 1"), WHOLE (1, ESP_MAX_HEIGHT) },
  { "max-height", N_ ("Greatest height"), N_ ("Heights are drawn evenly up to this"), WHOLE (1, ESP_MAX_HEIGHT) },
  { "seed", N_ ("Seed"), N_ ("The same seed gives the same trees"), WHOLE (0, G_MAXUINT32) },
  { "size", N_ ("Size"), N_ ("A parameter of this task"), WHOLE (1, G_MAXUINT32) },
};
/* clang-format on */

typedef struct
{
  EspSession *session;
  GtkWindow *dialog;
  GtkWidget *form, *summary, *complaint, *start;
  const EspTask *task;
  EspSettings *values;
  EspWorker *worker;
} Generator;

typedef struct
{
  const EspTask *task;
  char *line;
  EspProject *project;
  GError *error;
} Generation;

static void
on_changed (Generator *self, const char *key, const char *value)
{
  g_autoptr (GPtrArray) shown = g_ptr_array_new ();

  if (g_str_equal (key, "task"))
    {
      self->task = esp_task_find (value, NULL);
      g_clear_pointer (&self->values, esp_settings_unref);
      self->values = esp_settings_new ();
    }
  esp_settings_set (self->values, key, value);

  const EspRequest *defaults = &self->task->defaults;
  const guint numbers[G_N_ELEMENTS (fields)] = {
    0, defaults->count, defaults->min_height, defaults->max_height, defaults->seed, defaults->size
  };
  const EspRequest renamed = { .rename = 1 };
  g_autofree char *question = esp_task_describe (self->task, &renamed, self->task->summary);
  g_autofree char *size =
      self->task->size_help != NULL ? esp_task_describe (self->task, &renamed, self->task->size_help) : NULL;
  g_autofree char *summary =
      size != NULL ? g_strdup_printf (_ ("%s Size: %s."), question, size) : g_strdup (question);

  for (gsize i = 0; i < G_N_ELEMENTS (fields) - (self->task->size_help == NULL); i++)
    {
      esp_settings_suggest (self->values, fields[i].key, esp_numeral_fixed (numbers[i], 0).text);
      g_ptr_array_add (shown, (gpointer) &fields[i]);
    }
  esp_form_show (ESP_FORM (self->form), shown, self->values);
  esp_set_text (self->summary, summary);
  esp_set_text (self->complaint, "");
}

static void
generate (gpointer data, EspProgress *progress)
{
  Generation *job = data;

  job->project = esp_setup_make_project (&(EspSetup){ job->line }, &job->error);

  const EspDataset *trees = job->project != NULL ? job->project->data.sets[ESP_TRAIN] : NULL;
  if (trees != NULL && trees->n_trees >= 50 && esp_names_count (trees->targets) > 0)
    esp_settings_set (job->project->chosen, "hold-valid", "0.2");
}

static void
on_generated (gpointer data, gpointer generator)
{
  const Generation *job = data;
  const Generator *self = generator;

  gtk_widget_set_sensitive (self->start, TRUE);
  if (job->project == NULL)
    {
      esp_set_text (self->complaint, job->error->message);
      return;
    }
  gtk_widget_hide (GTK_WIDGET (self->dialog));
  esp_session_offer (self->session, job->project, _ (job->task->title), ESP_OPEN_TRAIN | ESP_OPEN_DISPOSABLE);
  gtk_window_destroy (self->dialog);
}

static void
generation_free (gpointer data)
{
  Generation *job = data;

  g_clear_pointer (&job->project, esp_project_free);
  g_clear_error (&job->error);
  g_free (job->line);
  g_free (job);
}

static void
start (Generator *self)
{
  static const EspJobKind kind = { generate, on_generated, generation_free };
  GString *line = g_string_new (self->task->name);

  for (gsize i = 1; i < G_N_ELEMENTS (fields); i++)
    if (esp_settings_get (self->values, fields[i].key) != NULL)
      g_string_append_printf (line, " %s=%s", fields[i].key, esp_settings_get (self->values, fields[i].key));
  if (self->task->letters != NULL)
    g_string_append (line, " rename=1");
  gtk_widget_set_sensitive (self->start, FALSE);
  esp_worker_submit (
      self->worker, &kind,
      g_memdup2 (&(Generation){ self->task, g_string_free (line, FALSE) }, sizeof (Generation)));
}

static void
generator_free (gpointer data)
{
  Generator *self = data;

  esp_worker_free (self->worker);
  esp_settings_unref (self->values);
  g_free (self);
}

void
esp_generator_show (GtkWindow *parent, EspSession *session)
{
  Generator *self = g_new0 (Generator, 1);

  for (guint i = 0; esp_tasks[i] != NULL && i + 1 < MAX_TASKS; i++)
    tasks[i] = (EspChoice){ esp_tasks[i]->name, esp_tasks[i]->title };
  *self = (Generator){ session,
                       NULL,
                       esp_form_new (),
                       esp_label_new (NULL, "dim-label"),
                       esp_label_new (NULL, "error"),
                       esp_text_button_new (_ ("Generate"), _ ("Make these trees, and start to train"), NULL),
                       .worker = esp_worker_new (self) };
  gtk_widget_add_css_class (self->start, "suggested-action");
  gtk_label_set_max_width_chars (GTK_LABEL (self->summary), 1);
  gtk_label_set_max_width_chars (GTK_LABEL (self->complaint), 1);
  self->dialog = esp_dialog_new (parent, _ ("Generate Trees"),
                                 esp_box_new (GTK_ORIENTATION_VERTICAL, 12, "dialog-page", self->form,
                                              self->summary, self->complaint, self->start, NULL));
  gtk_window_set_default_size (self->dialog, 400, -1);
  g_object_set_data_full (G_OBJECT (self->dialog), "generator", self, generator_free);
  g_signal_connect_swapped (self->form, "changed", G_CALLBACK (on_changed), self);
  g_signal_connect_swapped (self->start, "clicked", G_CALLBACK (start), self);
  on_changed (self, "task", esp_tasks[0]->name);
  gtk_window_present (self->dialog);
}
