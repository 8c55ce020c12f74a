/* Feedforward layers: h, g, and the layers of f after its first. */
#pragma once

#include "net/pass.h"

typedef struct
{
  const char *name; /* its tensors are NAME/1/weights, NAME/1/bias and so on */
  EspOwner owner;
  EspBufferRows rows;
  guint n_before; /* layers that are numbered before its own */
  guint n_hidden;
  guint hidden[ESP_MAX_HIDDEN_LAYERS];
  EspActivation activation;
  guint n_out; /* 0 for a stack without layers */
  EspActivation last_activation;
  gboolean decodes; /* it is a decoder g, which has no banks */
} EspStackShape;

void esp_stack_declare (EspStack *self, EspNet *net, guint input, const EspStackShape *shape);

/* Shows the layers above the bank @below. Returns the top bank. */
guint esp_stack_add_banks (const EspStack *self, EspNet *net, guint below, const char *last_name);

/* The buffer of the last layer. */
guint esp_stack_get_output (const EspStack *self);

void esp_stack_forward (const EspStack *self, const EspPass *pass, guint first, guint count);

/* From the deltas of the last layer's outputs; sets those of the input if @to_input. */
void esp_stack_backward (const EspStack *self, const EspPass *pass, guint first, guint count,
                         gboolean to_input);

/* One product per layer for all rows, after they have all been through esp_stack_backward(). */
void esp_stack_gradient (const EspStack *self, const EspPass *pass, guint count);
