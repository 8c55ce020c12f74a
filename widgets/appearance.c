/* Reads the system's style and animation settings for the pictures. */
#include "appearance.h"

const EspPalette *
esp_appearance_get_palette (void)
{
  AdwStyleManager *style = adw_style_manager_get_default ();
  const gboolean dark = adw_style_manager_get_dark (style);

  if (adw_style_manager_get_high_contrast (style))
    return dark ? &esp_palette_dark_contrast : &esp_palette_contrast;
  return dark ? &esp_palette_dark : &esp_palette_light;
}

gboolean
esp_appearance_may_move (GtkWidget *widget)
{
  return gtk_widget_get_mapped (widget) && adw_get_enable_animations (widget);
}

GdkRGBA
esp_appearance_to_rgba (EspColor color)
{
  return (GdkRGBA){ (float) esp_color_get (color, 0), (float) esp_color_get (color, 1),
                    (float) esp_color_get (color, 2), (float) esp_color_get (color, 3) };
}
