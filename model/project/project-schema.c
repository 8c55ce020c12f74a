/* A network's symbols, classes and scalings in a project file. */
#include "project/project-parts.h"

#include <glib/gi18n.h>
#include <math.h>

/* Another processor may round a mean differently. */
#define TOLERANCE 1e-9

const char *const esp_project_reshape_names[] = {
  [ESP_RESHAPE_NONE] = "none",       [ESP_RESHAPE_LEFT] = "left",   [ESP_RESHAPE_RIGHT] = "right",
  [ESP_RESHAPE_SIBLING] = "sibling", [ESP_RESHAPE_CHAIN] = "chain", [ESP_RESHAPE_LOWER] = "lower",
  [ESP_RESHAPE_RAISE] = "raise",
};

static json_t *
write_scaling (EspScaling scaling)
{
  return json_pack ("{so so}", "mean", esp_manifest_from_number (scaling.mean), "scale",
                    esp_manifest_from_number (scaling.scale));
}

static json_t *
write_alphabet (const EspAlphabet *alphabet)
{
  json_t *scalings = json_array ();

  for (guint v = 0; v < alphabet->n_values; v++)
    json_array_append_new (scalings, write_scaling (alphabet->scalings[v]));
  return json_pack ("{so si so}", "symbols", esp_manifest_from_names (alphabet->symbols), "fan_out",
                    (int) alphabet->fan_out, "scalings", scalings);
}

/* Returns: (nullable): NULL unless there are several targets. */
static json_t *
write_columns (const EspSchema *schema)
{
  json_t *columns = schema->n_columns > 0 ? json_array () : NULL;

  for (const EspSchema *column = schema->columns;
       columns != NULL && column < schema->columns + schema->n_columns; column++)
    json_array_append_new (columns,
                           json_pack ("{ss ss si so so}", "name", column->column_name, "kind",
                                      column->target->name, "first_output", (int) column->first_output,
                                      "classes", esp_manifest_from_names (column->classes), "scaling",
                                      write_scaling (column->scaling)));
  return columns;
}

json_t *
esp_project_write_schema (const EspSchema *schema)
{
  return json_pack (
      "{s[ss] so ss sb so so so* so*}", "reshapes", esp_project_reshape_names[schema->reshapes[0]],
      esp_project_reshape_names[schema->reshapes[1]], "input", write_alphabet (&schema->input), "kind",
      schema->target->name, "every_node", schema->every_node, "classes",
      esp_manifest_from_names (schema->classes), "scaling", write_scaling (schema->scaling), "output",
      schema->target->has_trees ? write_alphabet (&schema->output) : NULL, "columns", write_columns (schema));
}

static gboolean
is_close (const json_t *stored, const json_t *rebuilt, const char *member, double unit)
{
  const json_t *first = json_object_get (stored, member), *second = json_object_get (rebuilt, member);

  return json_equal (first, second)
         || fabs (esp_manifest_to_number (first) - esp_manifest_to_number (second)) <= TOLERANCE * unit;
}

static gboolean
same_scaling (const json_t *stored, const json_t *rebuilt)
{
  const double unit = fabs (json_number_value (json_object_get (rebuilt, "mean")))
                      + json_number_value (json_object_get (rebuilt, "scale"));

  return is_close (stored, rebuilt, "mean", unit) && is_close (stored, rebuilt, "scale", unit);
}

static gboolean
same_member (const json_t *stored, const json_t *rebuilt, const char *member)
{
  return json_equal (json_object_get (stored, member), json_object_get (rebuilt, member));
}

static gboolean
same_alphabet (const json_t *stored, const json_t *rebuilt)
{
  const json_t *scalings = json_object_get (rebuilt, "scalings");

  for (gsize v = 0; v < json_array_size (scalings); v++)
    if (!same_scaling (json_array_get (json_object_get (stored, "scalings"), v),
                       json_array_get (scalings, v)))
      return FALSE;
  return rebuilt == NULL
         || (same_member (stored, rebuilt, "symbols") && same_member (stored, rebuilt, "fan_out"));
}

static gboolean
same_target (const json_t *stored, const json_t *rebuilt)
{
  return same_member (stored, rebuilt, "kind") && same_member (stored, rebuilt, "classes")
         && same_scaling (json_object_get (stored, "scaling"), json_object_get (rebuilt, "scaling"));
}

static gboolean
same_columns (const json_t *stored, const json_t *rebuilt)
{
  for (gsize i = 0; i < json_array_size (rebuilt); i++)
    if (!same_target (json_array_get (stored, i), json_array_get (rebuilt, i)))
      return FALSE;
  return TRUE;
}

gboolean
esp_project_check_schema (const json_t *json, const EspSchema *schema, GError **error)
{
  g_autoptr (json_t) rebuilt = esp_project_write_schema (schema);

  return (same_member (json, rebuilt, "reshapes") && same_target (json, rebuilt)
          && same_member (json, rebuilt, "every_node")
          && same_columns (json_object_get (json, "columns"), json_object_get (rebuilt, "columns"))
          && same_alphabet (json_object_get (json, "input"), json_object_get (rebuilt, "input"))
          && same_alphabet (json_object_get (json, "output"), json_object_get (rebuilt, "output")))
         || esp_fail (
             error, ESP_ERROR_DAMAGED,
             _ ("the symbols, classes or numbers that its network was trained on do not match its data"));
}
