/* The dialog that marks a folder of answers, and shows and saves the table. */
#pragma once

#include <gtk/gtk.h>

#include "course/lesson.h"

/* @lesson: (nullable): the one to mark with, until the user chooses another. */
void esp_marks_dialog_show (GtkWidget *near, const EspLesson *lesson);
