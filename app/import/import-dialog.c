/* The import dialog. It reads the file again whenever an option changes, and shows the result or the mistake.
 */
#include "import/import-dialog.h"

#include <glib/gi18n.h>
#include <string.h>

#include "controls.h"
#include "datafile/vectors.h"
#include "datafile/writer.h"
#include "import/file-view.h"
#include "import/preview.h"
#include "worker.h"

#define TICK_MS 50

/* After esp_import_dialog_trust(), the dialog appears only if reading takes longer than this many ticks. */
#define QUIET_TICKS 8

/* clang-format off */
static const char *const encodings[][2] = {
  { NULL, N_("Unicode") },
  { "windows-1252", N_("Western (Windows-1252)") },
  { "macintosh", N_("Western (Mac)") },
  { "windows-1250", N_("Central European (Windows-1250)") },
  { "windows-1251", N_("Cyrillic (Windows-1251)") },
  { "windows-1253", N_("Greek (Windows-1253)") },
  { "windows-1254", N_("Turkish (Windows-1254)") },
  { "gb18030", N_("Chinese (GB 18030)") },
  { "big5", N_("Chinese (Big5)") },
  { "cp932", N_("Japanese (Shift JIS)") },
  { "cp949", N_("Korean (Windows-949)") },
  { "utf-16le", N_("UTF-16 without a mark") },
};
/* clang-format on */

/* In the list of formats, these follow the notations. */
static const char *const tables[] = { "csv", "tsv", "series" };

struct _EspImportDialog
{
  AdwWindow parent;
  GtkWidget *cancel, *use, *format, *encoding, *window, *file, *preview;
  GtkWidget *icon, *summary, *notes, *no_target, *progress;
  EspWorker *worker;
  guint ticker, n_ticks;
  EspDataset *present;
  EspAttempt question;
  EspDataset *result; /* (nullable): the whole file */
  gboolean trusted;
};

G_DEFINE_FINAL_TYPE (EspImportDialog, esp_import_dialog, ADW_TYPE_WINDOW)

static guint imported_signal;

static EspUse
get_use (EspImportDialog *self)
{
  return gtk_drop_down_get_selected (GTK_DROP_DOWN (self->use));
}

static void
set_result (EspImportDialog *self, const EspDataset *dataset)
{
  g_clear_pointer (&self->result, esp_dataset_unref);
  self->result = dataset != NULL ? esp_dataset_ref (dataset) : NULL;
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "import.finish", dataset != NULL);
  if (dataset != NULL && gtk_window_get_focus (GTK_WINDOW (self)) == self->cancel)
    gtk_widget_grab_focus (gtk_window_get_default_widget (GTK_WINDOW (self)));
}

/* @style: success, warning or error; NULL while it reads. */
static void
say (EspImportDialog *self, const char *style, const char *summary, const char *notes)
{
  g_autofree char *icon = g_strdup_printf ("dialog-%s-symbolic", style != NULL ? style : "");

  gtk_widget_set_css_classes (self->icon, (const char *[]){ style, NULL });
  gtk_image_set_from_icon_name (GTK_IMAGE (self->icon), style == NULL ? "content-loading-symbolic"
                                                        : g_str_equal (style, "success")
                                                            ? "emblem-ok-symbolic"
                                                            : icon);
  gtk_label_set_text (GTK_LABEL (self->summary), summary);
  gtk_label_set_text (GTK_LABEL (self->notes), notes);
  gtk_widget_set_visible (self->notes, *notes != '\0');
  gtk_widget_set_visible (self->progress, style == NULL);
  gtk_widget_set_visible (self->no_target, FALSE);
}

static char *
describe_targets (const EspDataset *dataset)
{
  const guint count = esp_names_count (dataset->targets);

  if (count == 0)
    return g_strdup (_ ("no targets"));
  if (dataset->tree_targets)
    return g_strdup (_ ("trees as targets"));
  return g_strdup_printf (esp_dataset_has_numeric_targets (dataset)
                              ? ngettext ("%u number as target", "%u different numbers as targets", count)
                              : ngettext ("%u class", "%u classes", count),
                          count);
}

static char *
summarise (const EspAttempt *attempt)
{
  const EspDataset *dataset = attempt->dataset;

  if (attempt->wanted != NULL)
    return g_strdup_printf (_ ("Vectors of %u numbers, for %u of the %u symbols"), dataset->n_values,
                            esp_vectors_count_covered (dataset, attempt->wanted),
                            esp_names_count (attempt->wanted->symbols));

  g_autofree char *targets = describe_targets (dataset);
  return g_strdup_printf (ngettext ("%s: %u tree of height %u, with %s",
                                    "%s: %u trees up to height %u, with %s", dataset->n_trees),
                          dataset->times.is_series ? _ ("Time series") : _ (attempt->report->notation->title),
                          dataset->n_trees, dataset->max_height, targets);
}

/* Returns: (nullable): why @dataset cannot go with the project's trees. */
static const char *
find_clash (EspImportDialog *self, const EspDataset *dataset)
{
  const EspUse use = get_use (self);

  if ((use != ESP_USE_MORE && use != ESP_USE_VALID && use != ESP_USE_TEST)
      || esp_names_count (dataset->targets) == 0 || esp_names_count (self->present->targets) == 0
      || dataset->tree_targets == self->present->tree_targets)
    return NULL;
  return dataset->tree_targets ? _ ("These targets are trees, and the project’s are not.")
                               : _ ("The project’s targets are trees, and these are not.");
}

static void
show_attempt (EspImportDialog *self, const EspAttempt *attempt)
{
  esp_attempt_share_source (&self->question, attempt);
  esp_file_view_show (ESP_FILE_VIEW (self->file), attempt);
  esp_preview_show (ESP_PREVIEW (self->preview), attempt->dataset != NULL ? attempt->dataset : attempt->bare);
  if (attempt->dataset != NULL)
    {
      gtk_widget_set_visible (gtk_widget_get_parent (self->window), attempt->dataset->times.is_series);
      return;
    }

  g_autofree char *cause = esp_attempt_explain (attempt);
  const gboolean doubts = esp_attempt_needs (attempt, "--target-column");
  say (self, doubts || esp_attempt_needs (attempt, "--format") ? "warning" : "error", cause, "");
  gtk_widget_set_visible (self->no_target, doubts);
  self->trusted = FALSE;
}

static void
finish (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspImportDialog *self = ESP_IMPORT_DIALOG (widget);
  g_autofree char *name = g_filename_display_basename (self->question.path);

  const EspImport import = { get_use (self), self->result, name,
                             self->question.pasted == NULL ? self->question.path : NULL,
                             &self->question.options };

  gtk_widget_hide (widget);
  g_signal_emit (self, imported_signal, 0, &import);
  gtk_window_destroy (GTK_WINDOW (self));
}

static gboolean
on_tick (gpointer data)
{
  EspImportDialog *self = data;
  const double fraction = esp_worker_get_fraction (self->worker);

  if (!gtk_widget_get_visible (data) && (!self->trusted || ++self->n_ticks > QUIET_TICKS))
    gtk_window_present (data);
  if (esp_worker_is_busy (self->worker))
    {
      if (fraction > 0)
        gtk_progress_bar_set_fraction (GTK_PROGRESS_BAR (self->progress), fraction);
      else
        gtk_progress_bar_pulse (GTK_PROGRESS_BAR (self->progress));
      return G_SOURCE_CONTINUE;
    }
  self->ticker = 0;
  if (self->trusted)
    finish (data, NULL, NULL);
  return G_SOURCE_REMOVE;
}

static void
on_read (gpointer job, gpointer owner)
{
  const EspAttempt *attempt = job;
  EspImportDialog *self = owner;

  if (attempt->dataset == NULL || attempt->wanted != NULL)
    show_attempt (self, attempt);
  if (attempt->dataset == NULL)
    return;

  g_autofree char *summary = summarise (attempt);
  g_autoptr (GString) notes = g_string_new (NULL);
  const char *clash = find_clash (self, attempt->dataset);
  for (guint i = 0; i < attempt->report->notes->len; i++)
    g_string_append_printf (notes, "%s%s", i > 0 ? " " : "",
                            (const char *) g_ptr_array_index (attempt->report->notes, i));
  say (self,
       clash != NULL    ? "error"
       : notes->len > 0 ? "warning"
                        : "success",
       clash != NULL ? clash : summary, notes->str);
  set_result (self, clash == NULL ? attempt->dataset : NULL);
  self->trusted &= notes->len == 0;
}

static const EspJobKind whole_job = { esp_attempt_run, on_read, esp_attempt_free };

static void
on_previewed (gpointer job, gpointer owner)
{
  EspImportDialog *self = owner;

  show_attempt (self, job);
  if (((const EspAttempt *) job)->dataset != NULL)
    esp_worker_submit (self->worker, &whole_job, esp_attempt_copy (&self->question));
}

static const EspJobKind preview_job = { esp_attempt_run, on_previewed, esp_attempt_free };

/* Reads the first trees for the preview, and then the whole file while the user looks at them. */
static void
read_again (EspImportDialog *self)
{
  EspAttempt *attempt = esp_attempt_copy (&self->question);

  self->trusted = FALSE;
  set_result (self, NULL);
  say (self, NULL, _ ("Reading…"), "");
  attempt->options.max_trees = attempt->wanted == NULL ? ESP_PREVIEW_TREES : 0;
  esp_worker_cancel (self->worker);
  esp_worker_submit (self->worker, attempt->wanted == NULL ? &preview_job : &whole_job, attempt);
  if (self->ticker == 0)
    self->ticker = g_timeout_add (TICK_MS, on_tick, self);
}

static void
set_option (const char **option, const char *value)
{
  g_free ((char *) *option);
  *option = g_strdup (value);
}

static void
on_use_chosen (EspImportDialog *self)
{
  const gboolean vectors = get_use (self) == ESP_USE_VECTORS;

  g_clear_pointer (&self->question.wanted, esp_dataset_unref);
  self->question.wanted = vectors ? esp_dataset_ref (self->present) : NULL;
  gtk_widget_set_sensitive (self->format, !vectors);
  gtk_widget_set_sensitive (self->encoding, !vectors && self->question.pasted == NULL);
  read_again (self);
}

/* Choosing a notation keeps the roles of the columns. Choosing a kind of table resets them, since the columns
 * may change. */
static void
on_format_chosen (EspImportDialog *self)
{
  const guint chosen = gtk_drop_down_get_selected (GTK_DROP_DOWN (self->format));
  EspReadOptions *options = &self->question.options;

  set_option (&options->format, chosen == 0                 ? NULL
                                : chosen <= ESP_N_NOTATIONS ? esp_notations[chosen - 1].name
                                                            : tables[chosen - 1 - ESP_N_NOTATIONS]);
  if (esp_notation_find (options->format) == NULL)
    {
      set_option (&options->tree_columns, NULL);
      set_option (&options->target_column, NULL);
    }
  read_again (self);
}

static void
on_encoding_chosen (EspImportDialog *self)
{
  set_option (&self->question.options.encoding,
              encodings[gtk_drop_down_get_selected (GTK_DROP_DOWN (self->encoding))][0]);
  esp_attempt_share_source (&self->question, NULL);
  read_again (self);
}

static void
on_window_changed (EspImportDialog *self)
{
  self->question.options.window = (guint) gtk_spin_button_get_value_as_int (GTK_SPIN_BUTTON (self->window));
  read_again (self);
}

/* From now on the lists decide what each column holds. If the reader could not tell the target column and the
 * user has not chosen one, that stays undecided. */
static void
on_role_chosen (EspImportDialog *self, guint changed, EspColumnRole role)
{
  EspFileView *file = ESP_FILE_VIEW (self->file);
  g_autoptr (GString) trees = g_string_new (NULL);
  guint target = role == ESP_ROLE_TARGET ? changed : ESP_NONE;

  for (guint column = 0; column < esp_file_view_count_columns (file); column++)
    {
      if (esp_file_view_get_role (file, column) == ESP_ROLE_TREE)
        g_string_append_printf (trees, "%s%u", trees->len > 0 ? "," : "", column + 1);
      else if (esp_file_view_get_role (file, column) == ESP_ROLE_TARGET && target == ESP_NONE)
        target = column;
    }

  g_autofree char *number = g_strdup_printf ("%u", target + 1);
  set_option (&self->question.options.tree_columns, trees->str);
  set_option (&self->question.options.target_column, target != ESP_NONE                         ? number
                                                     : gtk_widget_get_visible (self->no_target) ? NULL
                                                                                                : "none");
  read_again (self);
}

static void
drop_target (GtkWidget *widget, const char *action, GVariant *parameter)
{
  set_option (&ESP_IMPORT_DIALOG (widget)->question.options.target_column, "none");
  read_again (ESP_IMPORT_DIALOG (widget));
}

void
esp_import_dialog_trust (EspImportDialog *self)
{
  self->trusted = TRUE;
}

static void
esp_import_dialog_dispose (GObject *object)
{
  EspImportDialog *self = ESP_IMPORT_DIALOG (object);

  g_clear_handle_id (&self->ticker, g_source_remove);
  g_clear_pointer (&self->worker, esp_worker_free);
  g_clear_pointer (&self->present, esp_dataset_unref);
  g_clear_pointer (&self->result, esp_dataset_unref);
  esp_attempt_clear (&self->question);
  G_OBJECT_CLASS (esp_import_dialog_parent_class)->dispose (object);
}

static void
esp_import_dialog_class_init (EspImportDialogClass *klass)
{
  GtkWidgetClass *widget_class = GTK_WIDGET_CLASS (klass);

  G_OBJECT_CLASS (klass)->dispose = esp_import_dialog_dispose;
  gtk_widget_class_install_action (widget_class, "import.finish", NULL, finish);
  gtk_widget_class_install_action (widget_class, "import.no-target", NULL, drop_target);
  gtk_widget_class_add_binding_action (widget_class, GDK_KEY_Escape, 0, "window.close", NULL);
  imported_signal = g_signal_new ("imported", G_TYPE_FROM_CLASS (klass), G_SIGNAL_RUN_LAST, 0, NULL, NULL,
                                  NULL, G_TYPE_NONE, 1, G_TYPE_POINTER);
}

static void
esp_import_dialog_init (EspImportDialog *self)
{
  self->worker = esp_worker_new (self);
  gtk_widget_add_css_class (GTK_WIDGET (self), "import");
}

static GtkWidget *
make_header (EspImportDialog *self)
{
  g_autofree char *name = g_filename_display_basename (self->question.path);
  AdwHeaderBar *header =
      g_object_new (ADW_TYPE_HEADER_BAR, "show-end-title-buttons", FALSE, "show-start-title-buttons", FALSE,
                    "title-widget", adw_window_title_new (_ ("Import"), name), NULL);
  GtkWidget *done =
      esp_text_button_new (_ ("Import"), _ ("Take the trees as they are shown"), "import.finish");

  self->cancel = esp_text_button_new (_ ("Cancel"), _ ("Stop reading, and close"), "window.close");
  adw_header_bar_pack_start (header, self->cancel);
  gtk_widget_add_css_class (done, "suggested-action");
  adw_header_bar_pack_end (header, done);
  gtk_window_set_default_widget (GTK_WINDOW (self), done);
  return GTK_WIDGET (header);
}

static GtkWidget *
make_field (const char *title, const char *help, GtkWidget *control)
{
  gtk_widget_set_hexpand (control, GTK_IS_DROP_DOWN (control));
  return esp_box_new (GTK_ORIENTATION_VERTICAL, 3, NULL, esp_label_new (title, "caption-heading dim-label"),
                      esp_explain (control, help), NULL);
}

static GtkWidget *
make_options (EspImportDialog *self, EspUse use)
{
  const char *uses[] = { _ ("A new project"),
                         _ ("More training trees"),
                         _ ("The training set"),
                         _ ("The validation set"),
                         _ ("The test set"),
                         _ ("Starting vectors"),
                         NULL };
  const char *formats[ESP_N_NOTATIONS + G_N_ELEMENTS (tables) + 2] = { _ ("Recognised from the text") };
  const char *charsets[G_N_ELEMENTS (encodings) + 1] = { NULL };

  uses[self->present == NULL ? ESP_USE_MORE : ESP_USE_VECTORS + (self->question.pasted == NULL)] = NULL;
  for (gsize i = 0; i < ESP_N_NOTATIONS; i++)
    formats[1 + i] = _ (esp_notations[i].title);
  for (gsize i = 0; i < G_N_ELEMENTS (tables); i++)
    {
      const EspWriter *writer = esp_writer_find (tables[i], NULL);

      formats[1 + ESP_N_NOTATIONS + i] = writer != NULL ? esp_writer_get_title (writer) : _ ("Time series");
    }
  for (gsize i = 0; i < G_N_ELEMENTS (encodings); i++)
    charsets[i] = _ (encodings[i][1]);

  self->use = gtk_drop_down_new_from_strings (uses);
  self->format = gtk_drop_down_new_from_strings (formats);
  self->encoding = gtk_drop_down_new_from_strings (charsets);
  self->window = gtk_spin_button_new_with_range (1, 1000, 1);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->use), use);
  gtk_widget_set_sensitive (self->use, self->present != NULL);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->window), ESP_DEFAULT_WINDOW);
  g_signal_connect_swapped (self->use, "notify::selected", G_CALLBACK (on_use_chosen), self);
  g_signal_connect_swapped (self->format, "notify::selected", G_CALLBACK (on_format_chosen), self);
  g_signal_connect_swapped (self->encoding, "notify::selected", G_CALLBACK (on_encoding_chosen), self);
  g_signal_connect_swapped (self->window, "value-changed", G_CALLBACK (on_window_changed), self);

  GtkWidget *window = make_field (_ ("Window"), _ ("How many past values make one tree"), self->window);
  gtk_widget_set_visible (window, FALSE);
  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 8, NULL,
      make_field (_ ("Use As"), _ ("What becomes of this file"), self->use),
      make_field (_ ("Format"), _ ("How the trees are written"), self->format),
      make_field (_ ("Encoding"), _ ("How the file stores letters such as é"), self->encoding), window, NULL);
}

static GtkWidget *
make_status (EspImportDialog *self)
{
  self->icon = gtk_image_new ();
  self->summary = esp_label_new (NULL, "heading");
  self->notes = esp_label_new (NULL, "dim-label");
  g_object_set (self->summary, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  g_object_set (self->notes, "lines", 3, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->progress =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "width-request", 320, NULL);
  self->no_target = esp_text_button_new (_ ("No Target"), _ ("Read the trees alone"), "import.no-target");
  gtk_widget_set_valign (self->no_target, GTK_ALIGN_CENTER);

  GtkWidget *texts = esp_box_new (GTK_ORIENTATION_VERTICAL, 2, NULL, self->summary, self->notes, NULL);
  g_object_set (texts, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 10, "status", self->icon, texts, self->progress,
                      self->no_target, NULL);
}

GtkWindow *
esp_import_dialog_new (GtkWindow *parent, const char *path, const char *pasted, const EspDataset *present,
                       EspUse use)
{
  EspImportDialog *self =
      g_object_new (ESP_TYPE_IMPORT_DIALOG, "title", _ ("Import"), "transient-for", parent, "modal", TRUE,
                    "destroy-with-parent", TRUE, "default-width",
                    CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - 80, 940, 1200), "default-height",
                    CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - 90, 670, 780), NULL);

  self->question.path = g_strdup (path != NULL ? path : _ ("Pasted trees"));
  self->question.pasted = path == NULL ? g_bytes_new (pasted, strlen (pasted)) : NULL;
  self->present = present != NULL ? esp_dataset_ref (present) : NULL;
  self->file = esp_file_view_new ();
  self->preview = esp_preview_new ();
  g_signal_connect_swapped (self->file, "chosen", G_CALLBACK (on_role_chosen), self);

  GtkWidget *body = esp_box_new (GTK_ORIENTATION_VERTICAL, 8, "body", make_options (self, use), self->file,
                                 make_status (self), self->preview, NULL);
  adw_window_set_content (ADW_WINDOW (self),
                          esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, make_header (self), body, NULL));
  on_use_chosen (self);
  return GTK_WINDOW (self);
}
