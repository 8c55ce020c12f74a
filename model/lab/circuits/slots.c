/* Wires and runs the networks that copy a tree into a vector and back. */
#include "lab/circuits/slots.h"

#include <string.h>

/* An output that stays 0. */
#define NO_SOURCE (ESP_BIAS - 1)

guint
esp_slots_count (const EspSlots *self)
{
  guint64 count = 0;

  for (guint level = 0; level < self->height; level++)
    if ((count = count * self->fan_out + 1) * (1 + self->label_width) > ESP_MAX_SLOT_ENTRIES)
      return 0;
  return (guint) count;
}

/* Returns: (transfer full): for each position but the root, the slot that holds it among the children's
 * codes, which stand side by side. */
static guint *
map_to_children (guint n_slots, guint fan_out)
{
  guint *map = g_new0 (guint, n_slots);

  for (guint p = 1; p < n_slots; p++)
    {
      const guint parent = (p - 1) / fan_out, slot = (p - 1) % fan_out;

      map[p] = parent == 0 ? slot * n_slots
                           : map[parent] / n_slots * n_slots + map[parent] % n_slots * fan_out + 1 + slot;
    }
  return map;
}

static EspCircuit *
new_copier (guint n_inputs, const guint *sources, guint n_outputs)
{
  EspCircuit *circuit = esp_circuit_new (n_outputs, 0);

  for (guint i = 0; i < n_inputs; i++)
    esp_circuit_add (circuit, ESP_UNIT_INPUT, NULL);
  for (guint i = 0; i < n_outputs; i++)
    {
      esp_circuit_add (circuit, ESP_UNIT_LINEAR, NULL);
      if (sources[i] != NO_SOURCE)
        esp_circuit_link (circuit, sources[i], 1);
    }
  return circuit;
}

void
esp_slots_build (const EspSlots *self, EspCircuit **f, EspCircuit **g)
{
  const guint n_slots = esp_slots_count (self);
  const guint width = 1 + self->label_width, dim = n_slots * width,
              n_parts = self->label_width + self->fan_out * dim;
  g_autofree guint *map = map_to_children (n_slots, self->fan_out);
  g_autofree guint *packed = g_new0 (guint, dim);
  g_autofree guint *unpacked = g_new0 (guint, n_parts);

  packed[0] = ESP_BIAS;
  for (guint part = 0; part < n_parts; part++)
    unpacked[part] = NO_SOURCE;
  for (guint entry = 1; entry < dim; entry++)
    {
      const guint part =
          entry < width ? entry - 1 : self->label_width + map[entry / width] * width + entry % width;

      packed[entry] = part;
      unpacked[part] = entry;
    }
  *f = new_copier (n_parts, packed, dim);
  *g = new_copier (dim, unpacked, n_parts);
}

double *
esp_slots_encode (const EspSlots *self, const EspCircuit *f, const EspTree *tree, const double *labels)
{
  g_autofree double *context = g_new0 (double, f->n_outputs);

  return esp_fold_tree (&(EspFold){ f, context, tree, labels, self->label_width });
}

EspDataset *
esp_slots_decode (const EspSlots *self, const EspCircuit *g, const double *code, EspSlotLabelFunc make_label,
                  gconstpointer data)
{
  const gsize dim = g->n_inputs;
  g_autoptr (EspBuilder) builder = esp_builder_new ();
  g_autoptr (GPtrArray) path = g_ptr_array_new_with_free_func (g_free); /* g's activity at each open node */

  do
    {
      if (code[0] < 0.5)
        esp_builder_push_nil (builder, NULL);
      else
        {
          double *activity = g_new (double, g->units->len);

          memcpy (activity, code, dim * sizeof (double));
          esp_circuit_run (g, activity);
          esp_builder_open (builder, make_label (builder, activity + dim, data), NULL);
          g_ptr_array_add (path, activity);
        }
      for (; path->len > 0 && esp_builder_get_open_arity (builder) == self->fan_out;
           g_ptr_array_set_size (path, (int) path->len - 1))
        esp_builder_close (builder, NULL);
      if (path->len > 0)
        code = (double *) g_ptr_array_index (path, path->len - 1) + dim + self->label_width
               + esp_builder_get_open_arity (builder) * dim;
    }
  while (path->len > 0);
  esp_builder_end_tree (builder, NULL, NULL);
  return esp_builder_finish (builder);
}
