/* Lays out the stage, with the rules and the facts beside it in a wide window, and else below it. */
#include "lab/parts.h"

#define GAP 8
#define FACTS_WIDTH 262
#define FACTS_HEIGHT 130
#define RULES_LENGTH 230

/* Narrower than this, the stage would have to shrink its pictures to make room for the facts. */
#define WIDE_STAGE 780

static void
measure (GtkWidget *split, GtkOrientation orientation, int for_size, int *least, int *natural,
         int *least_baseline, int *natural_baseline)
{
  int stage, facts;

  gtk_widget_measure (gtk_widget_get_first_child (split), orientation, -1, &stage, NULL, NULL, NULL);
  gtk_widget_measure (gtk_widget_get_last_child (split), orientation, -1, &facts, NULL, NULL, NULL);
  *least = *natural = orientation == GTK_ORIENTATION_HORIZONTAL ? MAX (stage, facts) : stage + GAP + facts;
}

/* The rules take the beginning of the facts' @area, which is a column or a row. */
static void
allocate_rules (GtkWidget *rules, GtkAllocation *area, gboolean is_column)
{
  const int length = MIN (RULES_LENGTH, (is_column ? area->height : area->width) / 2);
  int least;

  gtk_widget_measure (rules, is_column ? GTK_ORIENTATION_VERTICAL : GTK_ORIENTATION_HORIZONTAL, -1, &least,
                      NULL, NULL, NULL);

  const int taken = MAX (length, least);
  gtk_widget_size_allocate (
      rules,
      &(GtkAllocation){ area->x, area->y, is_column ? area->width : taken, is_column ? taken : area->height },
      -1);
  *(is_column ? &area->y : &area->x) += taken + GAP;
  *(is_column ? &area->height : &area->width) -= taken + GAP;
}

static void
allocate (GtkWidget *split, int width, int height, int baseline)
{
  GtkWidget *stage = gtk_widget_get_first_child (split), *facts = gtk_widget_get_last_child (split);
  const gboolean beside = width >= WIDE_STAGE + GAP + FACTS_WIDTH;
  const GtkOrientation along = beside ? GTK_ORIENTATION_HORIZONTAL : GTK_ORIENTATION_VERTICAL;
  const int length = beside ? width : height;
  int least_stage, least_facts;

  gtk_widget_measure (stage, along, -1, &least_stage, NULL, NULL, NULL);
  gtk_widget_measure (facts, along, -1, &least_facts, NULL, NULL, NULL);

  const int wanted = MIN (beside ? FACTS_WIDTH : FACTS_HEIGHT, length - GAP - least_stage);
  const int for_facts = MAX (wanted, least_facts);
  const int for_stage = gtk_widget_get_visible (facts) ? length - GAP - for_facts : length;
  gtk_widget_size_allocate (
      stage, &(GtkAllocation){ 0, 0, beside ? for_stage : width, beside ? height : for_stage }, -1);

  GtkWidget *rules = gtk_widget_get_next_sibling (stage);
  if (!gtk_widget_get_visible (facts))
    {
      /* A presentation has hidden what the rules' widget holds. */
      gtk_widget_size_allocate (rules, &(GtkAllocation){ 0 }, -1);
      return;
    }

  GtkAllocation area = beside ? (GtkAllocation){ for_stage + GAP, 0, for_facts, height }
                              : (GtkAllocation){ 0, for_stage + GAP, width, for_facts };
  if (gtk_widget_get_visible (rules))
    allocate_rules (rules, &area, beside);
  gtk_widget_size_allocate (facts, &area, -1);
}

GtkWidget *
esp_lab_split_new (GtkWidget *stage, GtkWidget *rules, GtkWidget *facts)
{
  GtkWidget *split = g_object_new (ADW_TYPE_BIN, "vexpand", TRUE, "child", stage, NULL);

  gtk_widget_set_parent (rules, split);
  gtk_widget_set_parent (facts, split);
  g_signal_connect_swapped (split, "destroy", G_CALLBACK (gtk_widget_unparent), rules);
  g_signal_connect_swapped (split, "destroy", G_CALLBACK (gtk_widget_unparent), facts);
  gtk_widget_set_layout_manager (split, gtk_custom_layout_new (NULL, measure, allocate));
  return split;
}
