/* What the files of the window share with each other. */
#pragma once

#include "shell/window.h"
#include "worker.h"

/* What the user has asked for, while it waits for unsaved work to be dealt with: to open @project, or if that
 * is NULL, to close the window. */
typedef struct
{
  EspProject *project;
  char *title, *path, *stamp;
  EspOpenFlags flags;
  gboolean chose_to_save; /* the user has answered the question with Save */
} EspIntent;

struct _EspWindow
{
  AdwApplicationWindow parent;
  GtkWidget *header, *column, *lesson_bar, *lesson_editor;
  AdwViewStack *pages;

  EspSession *session;
  EspWorker *loader, *saver;
  char *loading;               /* (nullable): the path that the loader is reading */
  char *next_save;             /* (nullable): a path to save to when the running save ends */
  gboolean next_save_replaces; /* ... even if that file has changed */
  char *stamp;       /* (nullable): tells which version of the project's file was last opened or saved here */
  gboolean asking;   /* a question about saving is open */
  EspIntent *intent; /* (nullable) */
  EspPanel *focused; /* (nullable): a weak pointer to the panel that last had the focus */
  gboolean presenting;
};

/* window-open.c: opening, dropping and pasting files. */
void esp_window_init_opening (EspWindow *self);
void esp_window_clear_opening (EspWindow *self);
void esp_window_cancel_loading (EspWindow *self);

/* TRUE if the window has the project file @path open, or is opening it. */
gboolean esp_window_has_file (EspWindow *self, const char *path);

/* window-save.c: saving, and the questions that protect unsaved work. */
void esp_window_init_saving (EspWindow *self);
void esp_window_clear_saving (EspWindow *self);

/* Opens @project, after asking what to do with unsaved work. @path and @stamp are (nullable). */
void esp_window_offer (EspWindow *self, const EspProject *project, const char *title, const char *path,
                       const char *stamp, EspOpenFlags flags);

/* Returns: (transfer full) (nullable): a text that changes whenever the file does; NULL if there is no file.
 */
char *esp_read_file_stamp (const char *path);

/* window-actions.c */
void esp_window_init_actions (EspWindow *self);
void esp_window_enable_action (EspWindow *self, const char *name, gboolean enabled);

/* window-lessons.c: the lesson's bar, the lesson editor, and their actions. It comes before saving, so that
 * an unsaved lesson is asked about first. */
void esp_window_init_lessons (EspWindow *self);

/* window-present.c: full screen, and the keys of a clicker. */
void esp_window_init_presenting (EspWindow *self);

/* Hides or shows the controls, and sizes the pictures, according to whether the window is presenting. */
void esp_window_apply_mode (EspWindow *self);
