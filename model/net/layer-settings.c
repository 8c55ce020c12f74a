/* The settings of a network's layers, which several families and the head share. */
#include "net/layer-settings.h"

#include <glib/gi18n.h>

static gboolean
has_hidden_head (const EspSettings *settings, const EspDataset *data)
{
  return esp_names_count (data->targets) > 0 && !esp_settings_is (settings, "head-hidden", "none");
}

/* In the order of EspActivation. */
static const EspChoice activations[] = { { "tanh", N_ ("tanh") },
                                         { "logistic", N_ ("Logistic") },
                                         { "relu", N_ ("ReLU") },
                                         { "identity", N_ ("Identity") },
                                         { NULL } };

const EspSetting esp_setting_dim = { "dim",
                                     N_ ("Code size"),
                                     N_ ("How many numbers stand for a tree"),
                                     ESP_GROUP_MODEL,
                                     0,
                                     ESP_SETTING_WHOLE,
                                     "16",
                                     1,
                                     ESP_MAX_DIM };
const EspSetting esp_setting_hidden = {
  "hidden",
  N_ ("Hidden layers in f"),
  N_ ("The sizes of the hidden layers in f, such as 16,8. With none, the encoder f is a single layer"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_WIDTHS,
  "none"
};
const EspSetting esp_setting_activation = { "activation",
                                            N_ ("Activation"),
                                            N_ ("What each neuron of f does to its weighted sum"),
                                            ESP_GROUP_MODEL,
                                            0,
                                            ESP_SETTING_CHOICE,
                                            "tanh",
                                            .choices = activations };
const EspSetting esp_setting_embed = {
  "embed",
  N_ ("Symbol vectors"),
  N_ ("The size of a learned vector that stands for each symbol; with 0 a symbol feeds f directly"),
  ESP_GROUP_MODEL,
  ESP_SETTING_ADVANCED,
  ESP_SETTING_WHOLE,
  "0",
  0,
  ESP_MAX_DIM
};
const EspSetting esp_setting_head_activation = { "head-activation",
                                                 N_ ("Activation in h"),
                                                 N_ ("What each hidden neuron of h does to its weighted sum"),
                                                 ESP_GROUP_MODEL,
                                                 ESP_SETTING_ADVANCED,
                                                 ESP_SETTING_CHOICE,
                                                 "tanh",
                                                 .choices = activations,
                                                 .applies = has_hidden_head };

const EspChoice esp_losses[] = { { "entropy", N_ ("Cross-entropy") },
                                 { "quadratic", N_ ("Quadratic") },
                                 { NULL } };

const EspSetting esp_setting_decoder_hidden = { ESP_SETTING_DECODER_HIDDEN };
const EspSetting esp_setting_loss = { ESP_SETTING_LOSS };

const EspSetting esp_setting_children = {
  "children",
  N_ ("Children"),
  N_ ("Whether each place has weights of its own, or any number of children are summed"),
  ESP_GROUP_MODEL,
  0,
  ESP_SETTING_CHOICE,
  "positional",
  .choices = (const EspChoice[]){ { "positional", N_ ("By place") }, { "sum", N_ ("Summed") }, { NULL } }
};

gboolean
esp_settings_sum_children (const EspSettings *settings)
{
  return esp_settings_is (settings, "children", "sum");
}

static gboolean
has_targets (const EspSettings *settings, const EspDataset *data)
{
  return esp_names_count (data->targets) > 0;
}

const EspSetting esp_setting_head_share = {
  "head-share",
  N_ ("Share for h"),
  N_ ("In this last share of the epochs the codes are frozen, and h learns from them"),
  ESP_GROUP_TRAINING,
  ESP_SETTING_ADVANCED,
  ESP_SETTING_REAL,
  "0.25",
  0,
  1,
  .applies = has_targets
};
