/* Gives trees their targets from the list: in the target's cell, or with the buttons and keys of a bar. */
#pragma once

#include "data/tree-list.h"
#include "session/session.h"

/* The bar is shown while the view key "labelling" is "yes". The cells can be edited at any time. */
GtkWidget *esp_labelling_new (EspSession *session, EspTreeList *list);
