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
  { "utf-16le", N_("UTF-16 without a byte-order mark") },
};
/* clang-format on */

/* In the list of formats, these follow the notations. */
static const char *const tables[] = { "csv", "tsv", "series" };

struct _EspImportDialog
{
  AdwWindow parent;
  GtkWidget *cancel, *use, *format, *encoding, *window, *label, *file, *preview;
  GtkWidget *icon, *summary, *notes, *notes_scroller, *no_target, *skip, *progress;
  EspWorker *worker;
  guint ticker, n_ticks;
  EspDataset *present;
  EspAttempt question;
  EspDataset *result; /* (nullable): the whole file */
  gboolean trusted, updating;
  gboolean chooses_one; /* a column takes its role away from the others, as in CoNLL */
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
  gtk_widget_set_visible (self->notes_scroller, *notes != '\0');
  gtk_widget_set_visible (self->progress, style == NULL);
  gtk_widget_set_visible (self->no_target, FALSE);
  gtk_widget_set_visible (self->skip, FALSE);
}

static char *
describe_targets (const EspDataset *dataset)
{
  const guint count = esp_names_count (dataset->targets),
              n_columns = esp_dataset_count_target_columns (dataset);

  if (count == 0)
    return g_strdup (_ ("no targets"));
  if (n_columns > 1)
    return g_strdup_printf (ngettext ("%u target", "%u targets", n_columns), n_columns);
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

static gboolean
has_same_target_columns (const EspDataset *dataset, const EspDataset *other)
{
  const guint count =
      MAX (esp_dataset_count_target_columns (dataset), esp_dataset_count_target_columns (other));

  for (guint i = 0; i < count && count > 1; i++)
    if (g_ascii_strcasecmp (esp_dataset_get_target_column (dataset, i),
                            esp_dataset_get_target_column (other, i))
        != 0)
      return FALSE;
  return TRUE;
}

/* Returns: (nullable): why @dataset cannot go with the project's trees. */
static const char *
find_clash (EspImportDialog *self, const EspDataset *dataset)
{
  const EspUse use = get_use (self);

  if ((use != ESP_USE_MORE && use != ESP_USE_VALID && use != ESP_USE_TEST)
      || esp_names_count (dataset->targets) == 0 || esp_names_count (self->present->targets) == 0)
    return NULL;
  if (use == ESP_USE_MORE && !has_same_target_columns (dataset, self->present))
    return _ ("The project has its targets in other columns than these trees.");
  if (dataset->tree_targets == self->present->tree_targets)
    return NULL;
  return dataset->tree_targets ? _ ("These targets are trees, and the project’s are not.")
                               : _ ("The project’s targets are trees, and these are not.");
}

/* The list is filled while nothing is chosen in it, so that its first entry is the reader's own choice. */
static void
offer_labels (EspImportDialog *self, const EspNames *choices)
{
  GtkStringList *list = GTK_STRING_LIST (gtk_drop_down_get_model (GTK_DROP_DOWN (self->label)));

  if (self->question.options.node_label != NULL)
    return;
  self->updating = TRUE;
  gtk_string_list_splice (list, 0, g_list_model_get_n_items (G_LIST_MODEL (list)), NULL);
  for (guint i = 0; i < esp_names_count (choices); i++)
    gtk_string_list_append (list, esp_names_get (choices, i));
  self->updating = FALSE;
  gtk_widget_set_visible (gtk_widget_get_parent (self->label), esp_names_count (choices) > 1);
}

static void
show_attempt (EspImportDialog *self, const EspAttempt *attempt)
{
  self->chooses_one = attempt->report->notation == &esp_notations[ESP_NOTATION_CONLL];
  offer_labels (self, attempt->report->label_choices);
  esp_attempt_share_source (&self->question, attempt);
  esp_file_view_show (ESP_FILE_VIEW (self->file), attempt);
  esp_preview_show (ESP_PREVIEW (self->preview), attempt->dataset != NULL ? attempt->dataset : attempt->bare);
  if (attempt->dataset != NULL)
    {
      gtk_widget_set_visible (gtk_widget_get_parent (self->window), attempt->dataset->times.is_series);
      return;
    }

  g_autofree char *cause = esp_attempt_explain (attempt);
  const gboolean doubts = attempt->bare != NULL;
  say (self, doubts || esp_attempt_needs (attempt, "--format") ? "warning" : "error", cause, "");
  gtk_widget_set_visible (self->no_target, doubts);
  gtk_widget_set_visible (self->skip, !attempt->options.skip_bad_rows && attempt->sources != NULL
                                          && (esp_attempt_needs (attempt, "--skip-bad-rows")
                                              || attempt->sources->files->len > 1));
  self->trusted = FALSE;
}

static char *
make_name (const EspAttempt *question)
{
  const guint count = g_strv_length (question->paths);

  return count == 1 ? g_filename_display_basename (question->paths[0])
                    : g_strdup_printf (ngettext ("%u file", "%u files", count), count);
}

static void
finish (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspImportDialog *self = ESP_IMPORT_DIALOG (widget);
  g_autofree char *name = make_name (&self->question);

  const EspImport import = { get_use (self), self->result, name,
                             self->question.pasted == NULL && self->question.paths[1] == NULL
                                 ? self->question.paths[0]
                                 : NULL,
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
  g_autofree char *notes = esp_attempt_list_notes (attempt);
  const char *clash = find_clash (self, attempt->dataset);
  say (self,
       clash != NULL    ? "error"
       : *notes != '\0' ? "warning"
                        : "success",
       clash != NULL ? clash : summary, notes);
  set_result (self, clash == NULL ? attempt->dataset : NULL);
  self->trusted &= *notes == '\0';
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
  set_option (&options->node_label, NULL);
  if (esp_notation_find (options->format) == NULL || esp_notation_find (options->format)->read == NULL)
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

static void
on_label_chosen (EspImportDialog *self)
{
  GtkStringObject *chosen = gtk_drop_down_get_selected_item (GTK_DROP_DOWN (self->label));

  if (self->updating || chosen == NULL)
    return;
  set_option (&self->question.options.node_label, gtk_string_object_get_string (chosen));
  read_again (self);
}

/* Returns: (transfer full): the numbers of the columns that have @role, with commas between. */
static char *
list_columns (EspFileView *file, EspColumnRole role)
{
  GString *list = g_string_new (NULL);

  for (guint column = 0; column < esp_file_view_count_columns (file); column++)
    if (esp_file_view_get_role (file, column) == role)
      g_string_append_printf (list, "%s%u", list->len > 0 ? "," : "", column + 1);
  return g_string_free (list, FALSE);
}

/* From now on the lists decide what each column holds. If the reader could not tell the target column and the
 * user has not chosen one, that stays undecided. The user's first target replaces those that the reader
 * chose. */
static void
on_role_chosen (EspImportDialog *self, guint changed, EspColumnRole role)
{
  EspReadOptions *options = &self->question.options;
  g_autofree char *trees = list_columns (ESP_FILE_VIEW (self->file), ESP_ROLE_TREE);
  g_autofree char *targets = list_columns (ESP_FILE_VIEW (self->file), ESP_ROLE_TARGET);
  g_autofree char *number = g_strdup_printf ("%u", changed + 1);

  set_option (&options->tree_columns, role == ESP_ROLE_TREE && self->chooses_one ? number
                                      : *trees != '\0'                           ? trees
                                                                                 : NULL);
  if (role == ESP_ROLE_TARGET && (self->chooses_one || options->target_column == NULL))
    set_option (&options->target_column, number);
  else if (*targets != '\0' || !gtk_widget_get_visible (self->no_target))
    set_option (&options->target_column, *targets != '\0' ? targets : "none");
  read_again (self);
}

static void
skip_bad_rows (GtkWidget *widget, const char *action, GVariant *parameter)
{
  ESP_IMPORT_DIALOG (widget)->question.options.skip_bad_rows = TRUE;
  read_again (ESP_IMPORT_DIALOG (widget));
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
  gtk_widget_class_install_action (widget_class, "import.skip", NULL, skip_bad_rows);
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
  g_autofree char *name = make_name (&self->question);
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
  self->label = gtk_drop_down_new_from_strings ((const char *[]){ NULL });
  self->window = gtk_spin_button_new_with_range (1, 1000, 1);
  gtk_drop_down_set_selected (GTK_DROP_DOWN (self->use), use);
  gtk_widget_set_sensitive (self->use, self->present != NULL);
  gtk_spin_button_set_value (GTK_SPIN_BUTTON (self->window), ESP_DEFAULT_WINDOW);
  g_signal_connect_swapped (self->use, "notify::selected", G_CALLBACK (on_use_chosen), self);
  g_signal_connect_swapped (self->format, "notify::selected", G_CALLBACK (on_format_chosen), self);
  g_signal_connect_swapped (self->encoding, "notify::selected", G_CALLBACK (on_encoding_chosen), self);
  g_signal_connect_swapped (self->label, "notify::selected", G_CALLBACK (on_label_chosen), self);
  g_signal_connect_swapped (self->window, "value-changed", G_CALLBACK (on_window_changed), self);

  GtkWidget *window = make_field (_ ("Window"), _ ("How many past values make one tree"), self->window);
  GtkWidget *label = make_field (_ ("Node Label"), _ ("What names the nodes"), self->label);
  gtk_widget_set_visible (window, FALSE);
  gtk_widget_set_visible (label, FALSE);
  return esp_box_new (
      GTK_ORIENTATION_HORIZONTAL, 8, NULL,
      make_field (_ ("Use As"), _ ("What this file is used for"), self->use),
      make_field (_ ("Format"), _ ("How the trees are written"), self->format),
      make_field (_ ("Encoding"), _ ("How the file stores letters such as é"), self->encoding), window, label,
      NULL);
}

static GtkWidget *
make_status (EspImportDialog *self)
{
  self->icon = gtk_image_new ();
  self->summary = esp_label_new (NULL, "heading");
  self->notes = esp_label_new (NULL, "dim-label");
  g_object_set (self->summary, "lines", 4, "ellipsize", PANGO_ELLIPSIZE_END, NULL);
  self->notes_scroller = esp_scroller_new (self->notes);
  g_object_set (self->notes_scroller, "propagate-natural-height", TRUE, "max-content-height", 84, "vexpand",
                FALSE, NULL);
  gtk_widget_set_valign (self->notes, GTK_ALIGN_START);
  self->progress =
      g_object_new (GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, "width-request", 320, NULL);
  self->no_target =
      esp_text_button_new (_ ("No Target"), _ ("Read the trees without targets"), "import.no-target");
  gtk_widget_set_valign (self->no_target, GTK_ALIGN_CENTER);
  self->skip = esp_text_button_new (
      _ ("Skip Bad Rows"), _ ("Leave out the rows that cannot be read, and list them"), "import.skip");
  gtk_widget_set_valign (self->skip, GTK_ALIGN_CENTER);

  GtkWidget *texts =
      esp_box_new (GTK_ORIENTATION_VERTICAL, 2, NULL, self->summary, self->notes_scroller, NULL);
  g_object_set (texts, "hexpand", TRUE, "valign", GTK_ALIGN_CENTER, NULL);
  return esp_box_new (GTK_ORIENTATION_HORIZONTAL, 10, "status", self->icon, texts, self->progress,
                      self->no_target, self->skip, NULL);
}

GtkWindow *
esp_import_dialog_new (GtkWindow *parent, const char *const *paths, const char *pasted,
                       const EspDataset *present, EspUse use)
{
  EspImportDialog *self =
      g_object_new (ESP_TYPE_IMPORT_DIALOG, "title", _ ("Import"), "transient-for", parent, "modal", TRUE,
                    "destroy-with-parent", TRUE, "default-width",
                    CLAMP (gtk_widget_get_width (GTK_WIDGET (parent)) - 80, 940, 1200), "default-height",
                    CLAMP (gtk_widget_get_height (GTK_WIDGET (parent)) - 90, 670, 780), NULL);

  self->question.paths =
      g_strdupv ((char **) (paths != NULL ? paths : (const char *[]){ _ ("Pasted trees"), NULL }));
  self->question.pasted = paths == NULL ? g_bytes_new (pasted, strlen (pasted)) : NULL;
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
