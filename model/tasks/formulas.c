/* Formulas with a value. */
#include <glib/gi18n.h>

#include "tasks/task.h"

/* One child carries the height; its siblings stay below this, so that size grows only in step with height. */
#define MAX_SIBLING_HEIGHT 9

typedef struct
{
  guint op, n_children, n_done, heights[2];
  gboolean values[2];
} Frame;

static Frame
begin_node (GRand *random, guint height)
{
  Frame frame = { height == 1 ? esp_random_between (random, 0, 1)
                              : 2 + esp_random_between (random, 0, 4) / 2 };

  frame.n_children = height == 1 ? 0 : frame.op == 4 ? 1 : 2;
  for (guint i = 0; i < frame.n_children; i++)
    frame.heights[i] = esp_random_between (random, 1, MIN (height - 1, MAX_SIBLING_HEIGHT));
  if (height > 1)
    frame.heights[esp_random_between (random, 0, frame.n_children - 1)] = height - 1;
  return frame;
}

static char *
make_boolean (EspBuilder *builder, GRand *random, guint height, guint size, GError **error)
{
  static const char *const symbols[] = { "0", "1", "and", "or", "not" };
  g_autofree Frame *frames = g_new (Frame, height);

  frames[0] = begin_node (random, height);
  for (Frame *top = frames;;)
    {
      if (top->n_done < top->n_children)
        {
          top[1] = begin_node (random, top->heights[top->n_done]);
          top++;
          continue;
        }

      const gboolean results[] = { FALSE, TRUE, top->values[0] && top->values[1],
                                   top->values[0] || top->values[1], !top->values[0] };
      const gboolean value = results[top->op];
      if (!esp_builder_push (builder, esp_builder_label (builder, symbols[top->op]), top->n_children, error))
        return NULL;
      if (top == frames)
        return g_strdup (symbols[value]);
      top--;
      top->values[top->n_done++] = value;
    }
}

const EspTask esp_task_boolean = {
  .name = "boolean",
  .title = N_("Boolean formulas"), .summary = N_("Is a formula of and, or and not true?"),
                                                   .defaults = { 1000, 1, 5, 1 }, .lowest = 1,
                                                   .highest = ESP_MAX_HEIGHT, .make = make_boolean,
  };
