/* The settings of a network's layers, which several families and the head share. */
#pragma once

#include "net/settings.h"

/* For families to list among their own. */
extern const EspSetting esp_setting_dim, esp_setting_hidden, esp_setting_activation, esp_setting_embed,
    esp_setting_decoder_hidden;

/* For the head, and for the decoder that follows it when the targets are trees. */
extern const EspSetting esp_setting_head_activation, esp_setting_output_decoder_hidden;
