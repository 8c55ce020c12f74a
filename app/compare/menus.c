/* The two menus above the comparison's table: one puts a run on the workbench, and one saves CSV files. */
#include <glib/gi18n.h>

#include "compare/comparison-csv.h"
#include "compare/parts.h"
#include "controls.h"
#include "session/saving.h"

static const struct
{
  const char *title, *file;
  void (*write) (GString *out, const EspComparison *comparison);
} tables[] = {
  { N_ ("Save the Runs as CSV…"), "comparison.csv", esp_comparison_write_runs },
  { N_ ("Save the Heights as CSV…"), "comparison-heights.csv", esp_comparison_write_heights },
  { N_ ("Save the Curves as CSV…"), "comparison-curves.csv", esp_comparison_write_curves },
};

#define ESP_TYPE_COMPARE_MENUS (esp_compare_menus_get_type ())
G_DECLARE_FINAL_TYPE (EspCompareMenus, esp_compare_menus, ESP, COMPARE_MENUS, AdwBin)

struct _EspCompareMenus
{
  AdwBin parent;
  EspComparer *comparer;
};

G_DEFINE_FINAL_TYPE (EspCompareMenus, esp_compare_menus, ADW_TYPE_BIN)

static void
append_item (GMenu *menu, const char *title, const char *action, guint target)
{
  g_autoptr (GMenuItem) item = g_menu_item_new (title, NULL);

  g_menu_item_set_action_and_target (item, action, "u", target);
  g_menu_append_item (menu, item);
}

static void
save (GtkWidget *widget, const char *action, GVariant *table)
{
  EspCompareMenus *self = ESP_COMPARE_MENUS (widget);
  const guint index = g_variant_get_uint32 (table);
  g_autoptr (GString) csv = g_string_new (NULL);

  tables[index].write (csv, esp_comparer_get_comparison (self->comparer));
  esp_saving_save_csv (widget, tables[index].file, csv);
}

static void
adopt (GtkWidget *widget, const char *action, GVariant *run)
{
  const guint number = g_variant_get_uint32 (run);

  esp_comparer_adopt (ESP_COMPARE_MENUS (widget)->comparer, number / ESP_MAX_SEEDS, number % ESP_MAX_SEEDS);
}

/* Returns: (transfer full): the run's seed, and how well it does. */
static char *
describe_run (const EspRunState *run, gboolean is_fold)
{
  const EspProblem *problem = run->snapshot->problem;
  const EspCount count = esp_problem_get_main_count (problem);
  const EspSet set = problem->sets[ESP_VALID] != NULL ? ESP_VALID : ESP_TRAIN;
  g_autofree char *figure = esp_count_format (count, esp_tally_get_score (&run->tallies[set]).figures[count]);

  if (is_fold)
    return g_strdup_printf (_ ("Fold %s"), esp_settings_get (run->snapshot->settings, "fold"));

  /* Translators: as in "Seed 2: Accuracy 97% (validation)" */
  return g_strdup_printf (_ ("Seed %s: %s %s (%s)"), esp_settings_get (run->snapshot->settings, "seed"),
                          esp_count_get_title (count), figure, esp_set_get_title (set));
}

static void
list_runs (GtkMenuButton *button, gpointer data)
{
  const EspComparison *comparison = esp_comparer_get_comparison (ESP_COMPARE_MENUS (data)->comparer);
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint variant = 0; variant < comparison->variants->n_variants; variant++)
    {
      const char *name = g_ptr_array_index (comparison->variants->names, variant);
      g_autoptr (GMenu) seeds = g_menu_new ();

      for (guint seed = 0; seed < comparison->variants->n_seeds; seed++)
        {
          const EspRunState *run = esp_comparison_get_run (comparison, variant, seed);
          g_autofree char *title = run->snapshot != NULL
                                       ? describe_run (run, esp_variants_has_folds (comparison->variants))
                                       : NULL;

          if (title != NULL && comparison->variants->n_seeds == 1)
            append_item (menu, name, "compare.adopt", variant * ESP_MAX_SEEDS);
          else if (title != NULL)
            append_item (seeds, title, "compare.adopt", variant * ESP_MAX_SEEDS + seed);
        }
      if (g_menu_model_get_n_items (G_MENU_MODEL (seeds)) > 0)
        g_menu_append_submenu (menu, name, G_MENU_MODEL (seeds));
    }
  gtk_menu_button_set_menu_model (button, G_MENU_MODEL (menu));
}

static void
update (EspCompareMenus *self)
{
  const EspComparison *comparison = esp_comparer_get_comparison (self->comparer);

  gtk_widget_set_sensitive (GTK_WIDGET (self),
                            comparison != NULL && esp_comparison_get_problem (comparison, ESP_NONE) != NULL);
}

static void
esp_compare_menus_finalize (GObject *object)
{
  g_object_unref (ESP_COMPARE_MENUS (object)->comparer);
  G_OBJECT_CLASS (esp_compare_menus_parent_class)->finalize (object);
}

static void
esp_compare_menus_class_init (EspCompareMenusClass *klass)
{
  G_OBJECT_CLASS (klass)->finalize = esp_compare_menus_finalize;
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "compare.save", "u", save);
  gtk_widget_class_install_action (GTK_WIDGET_CLASS (klass), "compare.adopt", "u", adopt);
}

static void
esp_compare_menus_init (EspCompareMenus *self)
{
  g_autoptr (GMenu) menu = g_menu_new ();

  for (guint i = 0; i < G_N_ELEMENTS (tables); i++)
    append_item (menu, _ (tables[i].title), "compare.save", i);

  GtkWidget *runs =
      g_object_new (GTK_TYPE_MENU_BUTTON, "label", _ ("Inspect"), "has-frame", FALSE, "tooltip-text",
                    _ ("Put one of the runs on the workbench. You can also double-click its column"), NULL);
  GtkWidget *files = g_object_new (GTK_TYPE_MENU_BUTTON, "icon-name", "document-save-symbolic", "has-frame",
                                   FALSE, "menu-model", menu, NULL);
  gtk_menu_button_set_create_popup_func (GTK_MENU_BUTTON (runs), list_runs, self, NULL);
  adw_bin_set_child (ADW_BIN (self),
                     esp_box_new (GTK_ORIENTATION_HORIZONTAL, 0, "menus", runs,
                                  esp_explain (files, _ ("Save the numbers for a spreadsheet")), NULL));
}

GtkWidget *
esp_compare_menus_new (EspComparer *comparer)
{
  EspCompareMenus *self = g_object_new (ESP_TYPE_COMPARE_MENUS, NULL);

  self->comparer = g_object_ref (comparer);
  g_signal_connect_object (comparer, "changed", G_CALLBACK (update), self, G_CONNECT_SWAPPED);
  update (self);
  return GTK_WIDGET (self);
}
