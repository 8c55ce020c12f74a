#pragma once

#include "shell/window.h"
#include "worker.h"

/* What waits for the question about unsaved work: a project to open, or with none, closing. */
typedef struct
{
  EspProject *project;
  char *title, *path;
  EspOpenFlags flags;
} EspIntent;

struct _EspWindow
{
  AdwApplicationWindow parent;
  GtkWidget *header, *column, *lesson_bar;
  AdwViewStack *pages;

  EspSession *session;
  EspWorker *loader, *saver;
  EspIntent *intent; /* (nullable) */
  EspPanel *focused; /* (nullable) weak */
  gboolean presenting;
};

/* window-files.c: open, save, drop, and closing. */
void esp_window_init_files (EspWindow *self);
void esp_window_clear_files (EspWindow *self);

/* window-actions.c */
void esp_window_init_actions (EspWindow *self);
void esp_window_enable_action (EspWindow *self, const char *name, gboolean enabled);

/* window-present.c: full screen, and the keys of a clicker. */
void esp_window_init_presenting (EspWindow *self);

/* Gives widgets that have just been made the look of the present mode. */
void esp_window_dress (EspWindow *self);
