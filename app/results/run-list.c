/* The list of runs, with the newest at the top. A row stays as long as its entry does, so that a note can be
 * typed while other entries come and go. */
#include <glib/gi18n.h>

#include "base/text.h"
#include "controls.h"
#include "project/run-list.h"
#include "results/parts.h"
#include "session/saving.h"

enum
{
  STAR,
  NUMBER,
  WHAT,
  VALIDATION,
  TEST,
  TIME,
  NOTE,
  TOOLS,
  N_COLUMNS
};

#define ESP_TYPE_RUN_LIST (esp_run_list_get_type ())
G_DECLARE_FINAL_TYPE (EspRunList, esp_run_list, ESP, RUN_LIST, AdwBin)

struct _EspRunList
{
  AdwBin parent;
  EspSession *session;
  GtkWidget *rows, *nothing, *rule;
  GtkSizeGroup *widths[N_COLUMNS];
  gboolean updating;
};

G_DEFINE_FINAL_TYPE (EspRunList, esp_run_list, ADW_TYPE_BIN)

typedef struct
{
  EspRunList *list;
  guint number;
  GtkWidget *cells[N_COLUMNS];
  GtkWidget *title, *differences, *overlay, *restore;
} Row;

static Row *
row_of (GtkWidget *widget)
{
  return g_object_get_data (G_OBJECT (widget), "row");
}

/* Returns: (nullable) */
static const EspRunEntry *
find_entry (EspRunList *self, guint number)
{
  const GPtrArray *entries = esp_session_get_entries (self->session);

  for (guint i = 0; i < entries->len; i++)
    if (((const EspRunEntry *) entries->pdata[i])->number == number)
      return entries->pdata[i];
  return NULL;
}

gboolean
esp_overlay_has (EspSession *session, guint number)
{
  const char *overlay = esp_session_get_view (session, "overlay");
  g_auto (GStrv) numbers = g_strsplit (overlay != NULL ? overlay : "", " ", -1);

  return g_strv_contains ((const char *const *) numbers, esp_numeral_fixed (number, 0).text);
}

static void
on_overlay_toggled (const Row *toggled)
{
  EspRunList *self = toggled->list;
  g_autoptr (GString) numbers = g_string_new (NULL);

  if (self->updating)
    return;
  for (GtkWidget *row = gtk_widget_get_first_child (self->rows); row != NULL;
       row = gtk_widget_get_next_sibling (row))
    if (gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (row_of (row)->overlay)))
      g_string_append_printf (numbers, "%s%u", numbers->len > 0 ? " " : "", row_of (row)->number);
  esp_session_set_view (self->session, "overlay", numbers->len > 0 ? numbers->str : NULL);
  esp_session_set_view (self->session, "results-table", NULL);
  esp_session_set_view (self->session, "results-plot", NULL);
}

static void
on_annotated (const Row *row)
{
  if (!row->list->updating)
    esp_session_annotate_entry (row->list->session, row->number,
                                gtk_editable_get_text (GTK_EDITABLE (row->cells[NOTE])),
                                gtk_toggle_button_get_active (GTK_TOGGLE_BUTTON (row->cells[STAR])));
}

/* An entry that is open already is only brought into view. */
static void
on_restore_clicked (const Row *row)
{
  EspSession *session = row->list->session;
  const EspRunEntry *entry = find_entry (row->list, row->number);
  const gboolean comes_back = entry->packed != NULL || esp_session_is_entry_open (session, entry);
  const EspEntryKind kind = comes_back ? entry->kind : ESP_ENTRY_RUN;

  esp_session_restore_entry (session, entry->number);
  if (kind == ESP_ENTRY_COMPARISON)
    esp_session_set_view (session, "page", "compare");
  else
    esp_session_set_view (session, "results-table", kind == ESP_ENTRY_FOLDS ? "folds" : NULL);
}

static void
on_delete_clicked (const Row *row)
{
  esp_session_delete_entry (row->list->session, row->number);
}

static GtkWidget *
make_label (const char *text, const char *style, float align)
{
  GtkWidget *label = esp_label_new (text, style);

  g_object_set (label, "wrap", FALSE, "xalign", align, NULL);
  return label;
}

static GtkWidget *
make_toggle (const char *icon, const char *help)
{
  return esp_explain (g_object_new (GTK_TYPE_TOGGLE_BUTTON, "icon-name", icon, "has-frame", FALSE, NULL),
                      help);
}

static GtkWidget *
line_up (EspRunList *self, GtkWidget *const cells[N_COLUMNS], const char *style)
{
  GtkWidget *line = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 12, style, NULL);

  for (guint column = 0; column < N_COLUMNS; column++)
    {
      gtk_size_group_add_widget (self->widths[column], cells[column]);
      g_object_set (cells[column], "valign", GTK_ALIGN_CENTER, "hexpand", column == WHAT, NULL);
      gtk_box_append (GTK_BOX (line), cells[column]);
    }
  return line;
}

static GtkWidget *
make_row (EspRunList *self, guint number)
{
  Row *row = g_new (Row, 1);
  GtkWidget *delete = esp_icon_button_new ("user-trash-symbolic", _ ("Delete this entry"), NULL);

  *row = (Row){ self,
                number,
                .title = make_label (NULL, NULL, 0),
                .differences = make_label (NULL, "dim-label caption", 0),
                .overlay = make_toggle ("esp-curves-symbolic", _ ("Overlay this run’s curve on the plot")),
                .restore = esp_icon_button_new ("document-revert-symbolic", _ ("Restore this entry"), NULL) };
  row->cells[STAR] = make_toggle ("non-starred-symbolic", _ ("Give it a star, so that it is kept longest"));
  row->cells[NUMBER] = make_label (esp_numeral_fixed (number, 0).text, "numeric heading", 1);
  row->cells[WHAT] = esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, row->title, row->differences, NULL);
  row->cells[VALIDATION] = make_label (NULL, "numeric", 1);
  row->cells[TEST] = make_label (NULL, "numeric test-score", 1);
  row->cells[TIME] = make_label (NULL, "numeric dim-label", 1);
  row->cells[NOTE] = esp_explain (
      g_object_new (GTK_TYPE_ENTRY, "width-chars", 8, "max-width-chars", 15, "max-length", 500, NULL),
      _ ("A note of your own"));
  row->cells[TOOLS] =
      esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, row->overlay, row->restore, delete, NULL);
  g_object_set (row->title, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18, NULL);
  g_object_set (row->differences, "ellipsize", PANGO_ELLIPSIZE_END, "max-width-chars", 18, NULL);
  g_signal_connect_swapped (row->cells[STAR], "toggled", G_CALLBACK (on_annotated), row);
  g_signal_connect_swapped (row->cells[NOTE], "changed", G_CALLBACK (on_annotated), row);
  g_signal_connect_swapped (row->overlay, "toggled", G_CALLBACK (on_overlay_toggled), row);
  g_signal_connect_swapped (row->restore, "clicked", G_CALLBACK (on_restore_clicked), row);
  g_signal_connect_swapped (delete, "clicked", G_CALLBACK (on_delete_clicked), row);

  GtkWidget *line = line_up (self, row->cells, "entry-row");
  g_object_set_data_full (G_OBJECT (line), "row", row, g_free);
  return line;
}

static void
show_score (GtkWidget *label, const EspRunEntry *entry, EspSet set)
{
  g_autofree char *score = esp_metric_format_spread (entry->metric, entry->scores[set]);
  const char *name = entry->metric == ESP_METRIC_AUC ? "AUC" : esp_metric_get_title (entry->metric);
  g_autofree char *text = esp_metric_is_share (entry->metric) || isnan (entry->scores[set].mean)
                              ? g_strdup (score)
                              : g_strdup_printf ("%s %s", name, score);

  esp_set_text (label, text);
}

/* Returns: (transfer full): the second line of a row. */
static char *
describe_differences (EspRunList *self, const EspRunEntry *entry)
{
  g_autofree char *differences =
      esp_run_entry_describe_differences (entry, esp_session_get_entries (self->session));
  const gboolean is_kept = entry->packed != NULL || esp_session_is_entry_open (self->session, entry);
  const char *parts[] = { entry->outdated ? _ ("On earlier trees") : "",
                          is_kept ? "" : _ ("Only settings and scores"), differences };
  GString *text = g_string_new (NULL);

  for (gsize i = 0; i < G_N_ELEMENTS (parts); i++)
    if (*parts[i] != '\0')
      g_string_append_printf (text, "%s%s", text->len > 0 ? " · " : "", parts[i]);
  return g_string_free (text, FALSE);
}

static void
fill_row (EspRunList *self, GtkWidget *line, const EspRunEntry *entry)
{
  const Row *row = row_of (line);
  const gboolean is_present =
      entry->kind == ESP_ENTRY_RUN && esp_session_is_entry_open (self->session, entry);
  g_autoptr (GDateTime) made = g_date_time_new_from_unix_local (entry->time);
  g_autofree char *date = made != NULL ? g_date_time_format (made, "%F %R") : g_strdup ("");
  g_autofree char *title = esp_run_entry_describe (entry), *differences = describe_differences (self, entry);
  g_autofree char *training = esp_metric_format (entry->metric, entry->scores[ESP_TRAIN].mean);
  g_autofree char *help = g_strdup_printf (
      "%s\n%s\n%s, %s: %s%s%s", title, date, esp_metric_get_title (entry->metric),
      esp_set_get_title (ESP_TRAIN), training, *differences != '\0' ? "\n" : "", differences);
  g_autofree char *seconds =
      g_strdup_printf (_ ("%s s"), esp_numeral_fixed (entry->seconds, entry->seconds < 100).text);

  esp_set_text (row->title, title);
  esp_set_text (row->differences, differences);
  esp_set_text (row->cells[TIME], seconds);
  gtk_widget_set_visible (row->differences, *differences != '\0');
  gtk_widget_set_tooltip_text (row->cells[WHAT], help);
  show_score (row->cells[VALIDATION], entry, ESP_VALID);
  show_score (row->cells[TEST], entry, ESP_TEST);
  if (!g_str_equal (gtk_editable_get_text (GTK_EDITABLE (row->cells[NOTE])), entry->note))
    gtk_editable_set_text (GTK_EDITABLE (row->cells[NOTE]), entry->note);
  g_object_set (row->cells[STAR], "active", entry->starred, "icon-name",
                entry->starred ? "starred-symbolic" : "non-starred-symbolic", NULL);
  g_object_set (row->overlay, "active", esp_overlay_has (self->session, entry->number), "sensitive",
                entry->curve->len > 0 && !is_present, NULL);
  gtk_widget_set_sensitive (row->restore, !is_present);
  esp_set_style (line, "present", is_present);
}

static void
show_rule (EspRunList *self)
{
  g_autofree char *rule = g_strdup_printf (
      _ ("The list keeps %u entries, and %u MB of their networks (%s MB now). Beyond that, the oldest "
         "without a star are removed first."),
      ESP_MAX_ENTRIES, ESP_MAX_PACKED_MEGABYTES,
      esp_numeral_fixed ((double) esp_session_count_packed_bytes (self->session) / 1e6, 1).text);

  esp_set_text (self->rule, rule);
}

static void
update (EspRunList *self)
{
  const GPtrArray *entries = esp_session_get_entries (self->session);
  GtkWidget *previous = NULL;

  if (!gtk_widget_get_mapped (GTK_WIDGET (self)))
    return;
  self->updating = TRUE;
  for (GtkWidget *line = gtk_widget_get_first_child (self->rows), *next; line != NULL; line = next)
    {
      next = gtk_widget_get_next_sibling (line);
      if (find_entry (self, row_of (line)->number) != NULL)
        continue;
      esp_release_focus (line);
      gtk_box_remove (GTK_BOX (self->rows), line);
    }
  for (guint i = entries->len; i-- > 0;)
    {
      const EspRunEntry *entry = g_ptr_array_index (entries, i);
      GtkWidget *line =
          previous != NULL ? gtk_widget_get_next_sibling (previous) : gtk_widget_get_first_child (self->rows);

      if (line == NULL || row_of (line)->number != entry->number)
        gtk_box_insert_child_after (GTK_BOX (self->rows), line = make_row (self, entry->number), previous);
      fill_row (self, line, entry);
      previous = line;
    }
  self->updating = FALSE;
  gtk_widget_set_visible (self->nothing, entries->len == 0);
  gtk_widget_action_set_enabled (GTK_WIDGET (self), "runs.save", entries->len > 0);
  show_rule (self);
}

static void
save (GtkWidget *widget, const char *action, GVariant *parameter)
{
  EspSession *session = ESP_RUN_LIST (widget)->session;
  g_autofree char *name = esp_saving_suggest_name (session, "-runs.csv");
  g_autoptr (GString) text = g_string_new (NULL);

  esp_run_entries_write (text, esp_session_get_entries (session));
  esp_saving_save_csv (widget, name, text);
}

static void
esp_run_list_finalize (GObject *object)
{
  for (guint column = 0; column < N_COLUMNS; column++)
    g_object_unref (ESP_RUN_LIST (object)->widths[column]);
  G_OBJECT_CLASS (esp_run_list_parent_class)->finalize (object);
}

static void
esp_run_list_class_init (EspRunListClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_run_list_finalize;
  gtk_widget_class_set_css_name (GTK_WIDGET_CLASS (klass), "runlist");
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "runs.save", NULL, save);
}

static GtkWidget *
make_headings (EspRunList *self)
{
  GtkWidget *save_button =
      esp_icon_button_new ("document-save-symbolic", _ ("Save the list as CSV"), "runs.save");
  GtkWidget *const cells[N_COLUMNS] = {
    make_label (NULL, NULL, 0),
    make_label (_ ("No."), "column", 1),
    make_label (_ ("Run"), "column", 0),
    make_label (C_ ("set", "Validation"), "column", 1),
    make_label (_ ("Test or Folds"), "column", 1),
    make_label (_ ("Time"), "column", 1),
    make_label (_ ("Note"), "column", 0),
    esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, ESP_CONTROL, save_button, NULL),
  };

  g_object_set (save_button, "hexpand", TRUE, "halign", GTK_ALIGN_END, NULL);
  return line_up (self, cells, "headings");
}

static void
esp_run_list_init (EspRunList *self)
{
  for (guint column = 0; column < N_COLUMNS; column++)
    self->widths[column] = gtk_size_group_new (GTK_SIZE_GROUP_HORIZONTAL);
  self->rows = gtk_box_new (GTK_ORIENTATION_VERTICAL, 0);
  self->nothing = esp_label_new (
      _ ("Each run that you train is kept here, and so are cross-validations and comparisons."),
      "dim-label text");
  self->rule = esp_label_new (NULL, "dim-label caption rule");
  g_object_set (self->rule, "max-width-chars", 1, NULL);

  GtkWidget *sheet = esp_box_new (
      GTK_ORIENTATION_VERTICAL, 0, "sheet", make_headings (self),
      esp_scroller_new (esp_box_new (GTK_ORIENTATION_VERTICAL, 0, NULL, self->rows, self->nothing, NULL)),
      self->rule, NULL);
  g_object_set (sheet, "overflow", GTK_OVERFLOW_HIDDEN, "height-request", 190, NULL);
  adw_bin_set_child (ADW_BIN (self), sheet);
  g_signal_connect_after (self, "map", G_CALLBACK (update), NULL);
}

GtkWidget *
esp_run_list_new (EspSession *session)
{
  EspRunList *self = g_object_new (ESP_TYPE_RUN_LIST, NULL);

  self->session = session;
  g_object_connect (session, "swapped-object-signal::list-changed", update, self,
                    "swapped-object-signal::view-changed::overlay", update, self, NULL);
  return GTK_WIDGET (self);
}
