/* The textbook diagram of one step of a network: its parts with their real values at one node, the arrows
 * between them, and its equations. A family fills it in, and the Cell view draws it without knowing the
 * family.
 *
 * Symbols and equations are written in a small markup: "_" begins a subscript and "^" a superscript, braces
 * group, and in an equation "<c_1>" links that symbol to the parts whose symbol is "c_1". */
#pragma once

#include "net/trace-values.h"

typedef enum
{
  ESP_PART_NUMBERS,   /* a vector as a strip, or a matrix as a grid */
  ESP_PART_LABEL,     /* the label of the node, written out */
  ESP_PART_SIGN,      /* an operation; its text is a sign such as "+", or a name such as "tanh" */
  ESP_PART_VALVE,     /* a product with a gate; it is drawn as far open as the mean of its values */
  ESP_PART_NARROWING, /* a network that packs its inputs into fewer numbers */
  ESP_PART_WIDENING,  /* a network that unpacks them */
  ESP_PART_BAR,       /* a text with a bar, whose length is the part's one value */
  ESP_PART_JOINT,     /* a point at which arrows branch or turn */
} EspPartKind;

/* Where a part's symbol and name are written. */
typedef enum
{
  ESP_CAPTION_ABOVE,
  ESP_CAPTION_BELOW,
  ESP_CAPTION_LEFT,
  ESP_CAPTION_RIGHT
} EspCaptionSide;

/* Where a part lies, in shares of its panel, with y downward. A height of 0 is that of one strip. */
typedef struct
{
  double x, y; /* of its centre */
  double width, height;
  EspCaptionSide side;
  double caption_width; /* the most that the caption may take; 0 is a little more than the part's width */
} EspSpot;

/* What a part's numbers are, so that a click on one can show where it comes from. */
typedef enum
{
  ESP_NUMBERS_DERIVED, /* computed only for this diagram */
  ESP_NUMBERS_OF_BANK, /* the outputs of @bank at @node */
  ESP_NUMBERS_OF_WEIGHTS
} EspNumbersSource;

typedef struct
{
  EspPartKind kind;
  EspSpot spot;
  const char *symbol, *name, *text; /* each is (nullable); @name is translated */
  gboolean names_node;              /* it is named after the subtree at @node, or nil if that is ESP_NONE */

  /* The number in row r and column c is values[r * row_stride + c * column_stride]. */
  const float *values; /* (nullable): zeros */
  gsize rows, columns, row_stride, column_stride;
  float range; /* the magnitude at which the colour saturates */
  EspNumbersSource source;
  guint node, bank;

  guint panel; /* set by esp_diagram_add() */
} EspDiagramPart;

typedef enum
{
  ESP_FLOW_STRAIGHT,
  ESP_FLOW_UP_FIRST,   /* up, and then sideways */
  ESP_FLOW_SIDE_FIRST, /* sideways, and then up */
} EspFlowShape;

typedef struct
{
  guint from, to;
  EspFlowShape shape;
  gboolean strong; /* it belongs to the path that the diagram is about, such as that of a memory */
} EspFlow;

typedef struct
{
  const char *markup;
  const char *remark; /* (nullable): plain words or numbers below it */
} EspEquation;

/* The first panel is the main diagram. Any others are small, and stand below the equations. */
typedef struct
{
  const char *title; /* (nullable) */
  guint n_lines;     /* its least height, in lines of text */
} EspDiagramPanel;

struct EspDiagram
{
  EspShared shared;
  const EspTrace *trace;
  guint node;
  gsize entry;            /* the entry of the code that the remarks work out */
  gboolean works_entries; /* a panel shows that entry's sum, so an animation should go through several */
  GArray *panels, *parts, *flows, *equations;
  GPtrArray *owned;
};

/* Asks the family for its diagram at @node. @trace must outlive the result. */
EspDiagram *esp_diagram_new (const EspTrace *trace, guint node, gsize entry);
void esp_diagram_unref (EspDiagram *self);

static inline const EspDiagramPart *
esp_diagram_get_part (const EspDiagram *self, guint index)
{
  return &g_array_index (self->parts, EspDiagramPart, index);
}

/* The rest is for families. Texts and numbers that they pass must last as long as the diagram, as those from
 * the next two functions do. */
const char *esp_diagram_format (EspDiagram *self, const char *format, ...) G_GNUC_PRINTF (2, 3);
float *esp_diagram_new_numbers (EspDiagram *self, gsize count);

/* The parts that follow belong to this panel. */
void esp_diagram_begin_panel (EspDiagram *self, const char *title, guint n_lines);

/* Each returns the number of the new part. */
guint esp_diagram_add (EspDiagram *self, EspDiagramPart part);
guint esp_diagram_add_sign (EspDiagram *self, double x, double y, const char *sign);
guint esp_diagram_add_joint (EspDiagram *self, double x, double y);

/* @range: 0 chooses it from the values. */
guint esp_diagram_add_vector (EspDiagram *self, EspSpot spot, const char *symbol, const char *name,
                              EspSpan values, float range);

/* The outputs of @bank at @node, which may be ESP_NONE for zeros. */
guint esp_diagram_add_bank (EspDiagram *self, EspSpot spot, const char *symbol, const char *name, guint node,
                            guint bank);

/* The weights of @wire into @bank, for @count inputs from @first on. */
guint esp_diagram_add_weights (EspDiagram *self, EspSpot spot, const char *symbol, guint bank,
                               const EspWire *wire, gsize first, gsize count);

/* The node's label as the input x: its vector if the network looks one up, or else the label written out. */
guint esp_diagram_add_label (EspDiagram *self, EspSpot spot);

/* What the child in @slot hands to the node, as @letter with the child's number. */
guint esp_diagram_add_child (EspDiagram *self, EspSpot spot, const char *letter, guint slot);

void esp_diagram_connect (EspDiagram *self, guint from, guint to, EspFlowShape shape);
void esp_diagram_connect_strongly (EspDiagram *self, guint from, guint to, EspFlowShape shape);
void esp_diagram_add_equation (EspDiagram *self, const char *markup, const char *remark);

/* How many of the node's places a diagram with room for @most shows. */
guint esp_diagram_count_children (const EspDiagram *self, guint most);

/* @term for each of @count children, with every "#" replaced by the child's number, and @between between
 * them. An ellipsis follows if the node has more. */
const char *esp_diagram_list_children (EspDiagram *self, const char *term, const char *between, guint count);

/* The chosen entry of @bank at the node, as text for a remark. */
const char *esp_diagram_format_entry (EspDiagram *self, guint bank);

G_DEFINE_AUTOPTR_CLEANUP_FUNC (EspDiagram, esp_diagram_unref)
