/* The dialog in which a student saves their answers to a lesson as one file. */
#pragma once

#include <gtk/gtk.h>

#include "course/lesson.h"

void esp_hand_in_show (GtkWidget *near, const EspLesson *lesson);
