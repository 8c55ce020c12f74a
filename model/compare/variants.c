/* Suggests and reads the values to compare, and works out the settings of each run. */
#include "compare/variants.h"

#include <glib/gi18n.h>
#include <string.h>

#include "base/text.h"
#include "coders/families.h"
#include "train/catalogue.h"

EspVariants *
esp_variants_new_empty (void)
{
  EspVariants *self = g_new0 (EspVariants, 1);

  self->names = g_ptr_array_new_with_free_func (g_free);
  self->chosen = g_ptr_array_new_with_free_func ((GDestroyNotify) esp_settings_unref);
  return self;
}

EspVariants *
esp_variants_ref (const EspVariants *self)
{
  return esp_shared_acquire (self);
}

void
esp_variants_unref (EspVariants *self)
{
  if (!esp_shared_release (self))
    return;
  g_ptr_array_unref (self->names);
  g_ptr_array_unref (self->chosen);
  g_free (self);
}

static gboolean
is_setting (const EspSetting *setting, const char *key)
{
  return g_str_equal (setting->key, key);
}

GPtrArray *
esp_variants_list_variables (const EspSettings *settings, const EspDataset *data)
{
  GPtrArray *list = esp_catalogue_list (settings);

  for (guint i = list->len; i-- > 0;)
    {
      const EspSetting *setting = g_ptr_array_index (list, i);

      if (setting->group == ESP_GROUP_DATA || is_setting (setting, "epochs")
          || is_setting (setting, "threads")
          || (setting->applies != NULL && !setting->applies (settings, data)))
        g_ptr_array_remove_index (list, i);
    }
  return list;
}

/* A family that learns only from targets is of no use without them. Families that must reshape the trees are
 * not suggested either. With a large vocabulary, neither are those that decode, since a decoder scores every
 * word at each node. */
static gboolean
suits (const EspFamily *family, const EspDataset *data)
{
  if (family->learning == ESP_LEARNS_HEAD_AT_ONCE && data->tree_targets)
    return FALSE;
  if (esp_names_count (data->targets) == 0)
    return family->decodes;
  return !family->reshapes && (!family->decodes || esp_names_count (data->symbols) <= ESP_MANY_SYMBOLS);
}

static void
add_value (GPtrArray *values, char *value)
{
  if (value != NULL && !g_ptr_array_find_with_equal_func (values, value, g_str_equal, NULL))
    g_ptr_array_add (values, value);
  else
    g_free (value);
}

char *
esp_variants_suggest (const EspSetting *setting, const EspSettings *settings, const EspDataset *data)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  const double now = esp_settings_get_real (settings, setting->key);
  const gboolean whole = setting->type == ESP_SETTING_WHOLE;

  if (is_setting (setting, "seed"))
    return g_strdup ("1 2 3 4 5");
  if (setting->type == ESP_SETTING_WIDTHS)
    return g_strdup ("none 16 16,16");
  for (guint i = 0; setting->type == ESP_SETTING_CHOICE && setting->choices[i].name != NULL; i++)
    if (!is_setting (setting, "model") || esp_families[i] == esp_family_of (settings)
        || suits (esp_families[i], data))
      add_value (values, g_strdup (setting->choices[i].name));

  /* Suggests values on either side of the current one; if that is zero, two larger ones. */
  const double factor = whole ? 2 : 10, middle = now > 0 ? now : whole ? 8 : 0.01;
  const double numbers[] = { whole ? floor (now / 4) : now / factor, whole ? floor (now / 2) : now, middle,
                             middle * factor };
  for (gsize i = 0; setting->type != ESP_SETTING_CHOICE && i < G_N_ELEMENTS (numbers); i++)
    {
      char text[G_ASCII_DTOSTR_BUF_SIZE];

      add_value (values,
                 esp_setting_check (setting, g_ascii_formatd (text, sizeof text, "%.10g", numbers[i]), NULL));
    }
  g_ptr_array_set_size (values, (int) MIN (values->len, ESP_MAX_VARIANTS));
  g_ptr_array_add (values, NULL);
  return g_strjoinv (" ", (char **) values->pdata);
}

/* A comma separates two values only if it cannot be part of a value, as it is in 0,5 or in the layers
 * 16,8. */
static gboolean
read_word (const EspSetting *setting, const char *word, GPtrArray *values, GError **error)
{
  char *whole =
      *word != '\0' && !g_str_has_suffix (word, ",") ? esp_setting_check (setting, word, NULL) : NULL;
  g_auto (GStrv) parts = g_strsplit (word, ",", -1);

  add_value (values, whole);
  for (guint i = 0; whole == NULL && parts[i] != NULL; i++)
    {
      char *value = esp_setting_check (setting, parts[i], error);

      if (value == NULL)
        return FALSE;
      add_value (values, value);
    }
  return TRUE;
}

static GPtrArray *
read_values (const EspSetting *setting, const char *text, GError **error)
{
  g_autoptr (GPtrArray) values = g_ptr_array_new_with_free_func (g_free);
  g_auto (GStrv) words = g_regex_split_simple (",?(?:[\\s;]+|$)", text, 0, 0);

  for (char **word = words; *word != NULL && values->len <= ESP_MAX_VARIANTS; word++)
    if (!read_word (setting, *word, values, error))
      return NULL;
  if (values->len > 0 && values->len <= ESP_MAX_VARIANTS)
    return g_steal_pointer (&values);
  esp_fail (error, ESP_ERROR_USAGE, _ ("Choose from 1 to %u models or values to compare."), ESP_MAX_VARIANTS);
  return NULL;
}

static EspSettings *
vary (const EspSettings *chosen, const EspSettings *resolved, const EspSetting *setting, const char *value)
{
  EspSettings *run = esp_settings_copy (chosen);
  g_autoptr (GPtrArray) all = esp_catalogue_list (NULL);
  const gboolean other_model = is_setting (setting, "model") && !esp_settings_is (resolved, "model", value);

  for (guint i = 0; other_model && i < all->len; i++)
    {
      const EspSetting *other = g_ptr_array_index (all, i);

      if (other->group != ESP_GROUP_DATA && !is_setting (other, "seed"))
        esp_settings_set (run, other->key, NULL);
    }
  esp_settings_set (run, setting->key, value);
  return run;
}

static char *
name_variant (const EspSetting *setting, const EspSettings *run)
{
  if (setting->type == ESP_SETTING_CHOICE)
    return g_strdup (_ (setting->choices[esp_settings_get_choice (run, setting)].title));
  return g_strdup_printf ("%s %s", _ (setting->title), esp_settings_get (run, setting->key));
}

/* Each run then takes as many steps as the workbench's, and stops by the same rule. */
static void
share_budget (EspSettings *run, const EspSettings *resolved, const EspDataset *data)
{
  static const char *const keys[] = { "epochs", "batch", "patience" };
  g_autoptr (EspSettings) own = esp_catalogue_resolve (run, data, NULL);

  /* A model that is solved in one step has no budget to share, and Rprop needs the whole set in each step. */
  if (own == NULL || esp_family_of (resolved)->learning == ESP_LEARNS_HEAD_AT_ONCE)
    return;
  for (gsize i = 0; i < G_N_ELEMENTS (keys); i++)
    if (!g_str_equal (keys[i], "batch")
        || esp_settings_is (own, "optimizer", "rprop") == esp_settings_is (resolved, "optimizer", "rprop"))
      esp_settings_suggest (run, keys[i], esp_settings_get (resolved, keys[i]));
}

static void
add_runs (EspVariants *self, const EspVariantsRequest *request, const EspSettings *chosen,
          const EspSettings *resolved, const EspDataset *data, const GPtrArray *values)
{
  const EspSetting *setting = esp_catalogue_find (resolved, request->key);

  for (guint i = 0; i < self->n_variants * self->n_seeds; i++)
    {
      EspSettings *run = vary (chosen, resolved, setting, g_ptr_array_index (values, i % self->n_variants));
      const guint later = i / self->n_variants;

      if (later == 0)
        g_ptr_array_add (self->names, name_variant (setting, run));
      if (request->n_folds > 1)
        {
          esp_settings_set (run, "folds", esp_numeral_exact (self->n_seeds).text);
          esp_settings_set (run, "fold", esp_numeral_exact (later + 1).text);
        }
      else if (later > 0)
        esp_settings_set (run, "seed",
                          esp_numeral_exact (esp_settings_get_whole (resolved, "seed") + later).text);
      if (request->epochs > 0)
        esp_settings_set (run, "epochs", esp_numeral_exact (request->epochs).text);
      else if (!request->own_budgets && is_setting (setting, "model")
               && !esp_settings_is (run, "model", esp_settings_get (resolved, "model")))
        share_budget (run, resolved, data);
      g_ptr_array_add (self->chosen, run);
    }
}

EspVariants *
esp_variants_new (const EspVariantsRequest *request, const EspSettings *chosen, const EspDataset *data,
                  GError **error)
{
  g_autoptr (EspSettings) resolved = esp_catalogue_resolve (chosen, data, error);
  if (resolved == NULL)
    return NULL;

  const EspSetting *setting = esp_catalogue_find (resolved, request->key);
  g_return_val_if_fail (setting != NULL, NULL);

  g_autofree char *suggested = esp_variants_suggest (setting, resolved, data);
  g_autoptr (GPtrArray) values =
      read_values (setting, request->values != NULL ? request->values : suggested, error);
  if (values == NULL)
    return NULL;

  EspVariants *self = esp_variants_new_empty ();
  self->n_variants = values->len;
  self->n_seeds = is_setting (setting, "seed") ? 1 : CLAMP (request->n_seeds, 1, ESP_MAX_SEEDS);
  if (request->n_folds > 1)
    self->n_seeds = MIN (request->n_folds, ESP_MAX_SEEDS);
  add_runs (self, request, chosen, resolved, data, values);
  return self;
}

gboolean
esp_variants_has_folds (const EspVariants *self)
{
  return self->n_seeds > 1
         && g_strcmp0 (esp_settings_get (self->chosen->pdata[0], "fold"),
                       esp_settings_get (self->chosen->pdata[self->n_variants], "fold"))
                != 0;
}

gboolean
esp_variants_has_split (const EspVariants *self, const EspSettings *chosen)
{
  g_autoptr (GPtrArray) all = esp_catalogue_list (NULL);

  for (guint i = 0; i < all->len; i++)
    {
      const EspSetting *setting = g_ptr_array_index (all, i);

      if (setting->group == ESP_GROUP_DATA
          && !(esp_variants_has_folds (self) && g_str_has_prefix (setting->key, "fold"))
          && !esp_settings_is (chosen, setting->key,
                               esp_settings_get (g_ptr_array_index (self->chosen, 0), setting->key)))
        return FALSE;
    }
  return TRUE;
}
