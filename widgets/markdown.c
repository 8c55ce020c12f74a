/* Turns Markdown into labels, grids and pictures, with the md4c parser. */
#include "markdown.h"

#include <md4c.h>

#include "controls.h"

#define INDENT 18

typedef struct
{
  const char *folder;
  GtkBox *page;
  GString *markup; /* of the block that is being read */
  GtkGrid *table;
  int row, column;
  int depth;
  guint number; /* of the next item; 0 in a list without numbers */
  gboolean in_item, in_picture;
} Page;

static gboolean
on_link (GtkWidget *label, const char *address)
{
  return g_uri_peek_scheme (address) == NULL
         && gtk_widget_activate_action (label, "manual.open", "s", address);
}

static GtkWidget *
take_label (Page *self, const char *style)
{
  GtkWidget *label = esp_label_new (NULL, style);

  gtk_label_set_markup (GTK_LABEL (label), g_strchomp (self->markup->str));
  g_object_set (label, "selectable", TRUE, "focusable", strstr (self->markup->str, "<a ") != NULL, "yalign",
                0.0, NULL);
  g_signal_connect (label, "activate-link", G_CALLBACK (on_link), NULL);
  g_string_truncate (self->markup, 0);
  return label;
}

static void
end_paragraph (Page *self)
{
  if (self->markup->len == 0)
    return;

  GtkWidget *block = take_label (self, NULL);
  if (self->in_item)
    {
      g_autofree char *sign = self->number > 0 ? g_strdup_printf ("%u.", self->number++) : g_strdup ("•");

      block = esp_box_new (GTK_ORIENTATION_HORIZONTAL, 8, NULL,
                           g_object_new (GTK_TYPE_LABEL, "label", sign, "yalign", 0.0, NULL), block, NULL);
    }
  gtk_widget_set_margin_start (block, INDENT * (self->depth - self->in_item));
  gtk_box_append (self->page, block);
  self->in_item = FALSE;
}

static int
enter_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Page *self = data;

  end_paragraph (self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    {
      self->depth++;
      self->number = type == MD_BLOCK_OL ? ((const MD_BLOCK_OL_DETAIL *) detail)->start : 0;
    }
  else if (type == MD_BLOCK_LI)
    self->in_item = TRUE;
  else if (type == MD_BLOCK_TABLE)
    {
      self->table = g_object_new (GTK_TYPE_GRID, NULL);
      self->row = self->column = 0;
      gtk_box_append (self->page, GTK_WIDGET (self->table));
    }
  return 0;
}

static int
leave_block (MD_BLOCKTYPE type, void *detail, void *data)
{
  Page *self = data;
  const char *const headings[] = { "title-1", "title-3 part", "heading part" };

  if (type == MD_BLOCK_H)
    gtk_box_append (self->page,
                    take_label (self, headings[MIN (((const MD_BLOCK_H_DETAIL *) detail)->level, 3) - 1]));
  else if (type == MD_BLOCK_CODE)
    gtk_box_append (self->page, take_label (self, "monospace sheet code"));
  else if (type == MD_BLOCK_TH || type == MD_BLOCK_TD)
    {
      GtkWidget *cell = take_label (self, type == MD_BLOCK_TH ? "cell heading" : "cell");

      g_object_set (cell, "width-chars",
                    (int) MIN (g_utf8_strlen (gtk_label_get_text (GTK_LABEL (cell)), -1), 12), "hexpand",
                    TRUE, NULL);
      gtk_grid_attach (self->table, cell, self->column++, self->row, 1, 1);
    }
  else if (type == MD_BLOCK_TR)
    {
      self->row++;
      self->column = 0;
    }
  else
    end_paragraph (self);
  if (type == MD_BLOCK_UL || type == MD_BLOCK_OL)
    self->depth--;
  return 0;
}

static const char *
tag_of (MD_SPANTYPE type)
{
  return type == MD_SPAN_EM ? "i" : type == MD_SPAN_STRONG ? "b" : type == MD_SPAN_A ? "a" : "tt";
}

static void
add_picture (Page *self, const MD_ATTRIBUTE *source)
{
  g_autofree char *path = g_strdup_printf ("%s/%.*s", self->folder, (int) source->size, source->text);
  GtkWidget *picture = gtk_picture_new_for_resource (path);
  GdkPaintable *image = gtk_picture_get_paintable (GTK_PICTURE (picture));

  if (image != NULL)
    gtk_widget_set_size_request (picture, -1,
                                 (int) MIN (gdk_paintable_get_intrinsic_height (image),
                                            700 / gdk_paintable_get_intrinsic_aspect_ratio (image)));
  gtk_picture_set_content_fit (GTK_PICTURE (picture), GTK_CONTENT_FIT_SCALE_DOWN);
  gtk_box_append (self->page, picture);
}

static int
enter_span (MD_SPANTYPE type, void *detail, void *data)
{
  Page *self = data;

  if (type == MD_SPAN_IMG)
    {
      self->in_picture = TRUE;
      add_picture (self, &((const MD_SPAN_IMG_DETAIL *) detail)->src);
    }
  else if (type == MD_SPAN_A)
    {
      const MD_ATTRIBUTE *href = &((const MD_SPAN_A_DETAIL *) detail)->href;
      g_autofree char *address = g_markup_escape_text (href->text, href->size);

      g_string_append_printf (self->markup, "<a href='%s'>", address);
    }
  else
    g_string_append_printf (self->markup, "<%s>", tag_of (type));
  return 0;
}

static int
leave_span (MD_SPANTYPE type, void *detail, void *data)
{
  Page *self = data;

  if (type == MD_SPAN_IMG)
    self->in_picture = FALSE;
  else
    g_string_append_printf (self->markup, "</%s>", tag_of (type));
  return 0;
}

static int
add_text (MD_TEXTTYPE type, const MD_CHAR *text, MD_SIZE size, void *data)
{
  Page *self = data;
  g_autofree char *escaped = g_markup_escape_text (text, size);

  if (!self->in_picture)
    g_string_append (self->markup, type == MD_TEXT_SOFTBR ? " " : escaped);
  return 0;
}

GtkWidget *
esp_markdown_new (const char *text, const char *folder)
{
  static const MD_PARSER parser = {
    0, MD_FLAG_TABLES | MD_FLAG_NOHTML, enter_block, leave_block, enter_span, leave_span, add_text
  };
  g_autoptr (GString) markup = g_string_new (NULL);
  Page self = { folder, GTK_BOX (esp_box_new (GTK_ORIENTATION_VERTICAL, 10, "manual", NULL)), markup };

  md_parse (text, (MD_SIZE) strlen (text), &parser, &self);
  return GTK_WIDGET (self.page);
}
