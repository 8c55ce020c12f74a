/* A list model that holds only its number of rows. */
#include "data/row-count.h"

struct _EspRowCount
{
  GObject parent;
  guint count;
};

static GType
get_item_type (GListModel *model)
{
  return G_TYPE_OBJECT;
}

static guint
get_n_items (GListModel *model)
{
  return ((EspRowCount *) model)->count;
}

static gpointer
get_item (GListModel *model, guint position)
{
  return position < get_n_items (model) ? g_object_new (G_TYPE_OBJECT, NULL) : NULL;
}

static void
init_list_model (GListModelInterface *interface)
{
  interface->get_item_type = get_item_type;
  interface->get_n_items = get_n_items;
  interface->get_item = get_item;
}

G_DEFINE_FINAL_TYPE_WITH_CODE (EspRowCount, esp_row_count, G_TYPE_OBJECT,
                               G_IMPLEMENT_INTERFACE (G_TYPE_LIST_MODEL, init_list_model))

static void
esp_row_count_class_init (EspRowCountClass *klass)
{
}

static void
esp_row_count_init (EspRowCount *self)
{
}

EspRowCount *
esp_row_count_new (void)
{
  return g_object_new (ESP_TYPE_ROW_COUNT, NULL);
}

void
esp_row_count_set (EspRowCount *self, guint count)
{
  const guint before = self->count, kept = MIN (before, count);

  self->count = count;
  if (count != before)
    g_list_model_items_changed (G_LIST_MODEL (self), kept, before - kept, count - kept);
}
