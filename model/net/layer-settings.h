/* The settings of a network's layers, which several families and the head share. */
#pragma once

#include <glib/gi18n.h>

#include "net/settings.h"

/* For families to list among their own. */
extern const EspSetting esp_setting_dim, esp_setting_hidden, esp_setting_activation, esp_setting_embed,
    esp_setting_children, esp_setting_head_share, esp_setting_decoder_hidden, esp_setting_loss;

extern const EspSetting esp_setting_head_activation;

/* These two apply always to a family with a trained g, and to the others only for some targets. So the
 * catalogue has a second copy of each, made from the same members. */
extern const EspChoice esp_losses[];
#define ESP_SETTING_DECODER_HIDDEN                                                                           \
  "decoder-hidden", N_ ("Hidden layers in g"),                                                               \
      N_ ("The sizes of the hidden layers in g, such as 16,8. With none, the decoder g is a single layer"),  \
      ESP_GROUP_MODEL, 0, ESP_SETTING_WIDTHS, "none"
#define ESP_SETTING_LOSS                                                                                     \
  "loss", N_ ("Error measure"),                                                                              \
      N_ ("How a wrong class or symbol counts: by cross-entropy, or by the quadratic error that the papers " \
          "use"),                                                                                            \
      ESP_GROUP_TRAINING, ESP_SETTING_ADVANCED, ESP_SETTING_CHOICE, "entropy", .choices = esp_losses

/* TRUE if the setting "children" is "sum". */
gboolean esp_settings_sum_children (const EspSettings *settings);
