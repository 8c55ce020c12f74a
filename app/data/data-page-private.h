/* What the files of the Data page share with each other. */
#pragma once

#include "compare/results.h"
#include "data/data-page.h"
#include "data/tree-list.h"
#include "datafile/writer.h"
#include "panel.h"
#include "scene/data/charts.h"
#include "worker.h"

#define ESP_TYPE_DATA_PAGE (esp_data_page_get_type ())
G_DECLARE_FINAL_TYPE (EspDataPage, esp_data_page, ESP, DATA_PAGE, AdwBin)

struct _EspDataPage
{
  AdwBin parent;
  EspSession *session;
  GtkWidget *sets, *search, *wrong_only, *labelling, *list, *count, *pick;

  /* A narrow page shows only the first histogram's panel, with tabs for the other histograms. */
  EspPanel *panels[ESP_N_CHARTS];
  EspFigure *charts[ESP_N_CHARTS];
  gboolean wide;

  EspWorker *lister, *searcher, *saver;
  EspListing *listing; /* (nullable) */
  EspProblem *problem; /* (nullable): of the listing and the histograms */
  EspSet set;          /* of the histograms */
  EspQuery *query;
  gboolean lists_folds; /* the answers are the held-out ones of the cross-validation */
  gboolean stale, asked_anew;
  guint rest;              /* the timeout of the pause between two listings; 0 if there is none */
  const EspWriter *writer; /* for the file that is being chosen; NULL for results */
  EspResults results;
};

/* data-page-follow.c: updates the list and the charts when the session changes. */
void esp_data_page_follow (EspDataPage *self);
void esp_data_page_unfollow (EspDataPage *self);
void esp_data_page_follow_folds (EspDataPage *self);
void esp_data_page_relist (EspDataPage *self);
void esp_data_page_search (EspDataPage *self);

/* data-page.c */
const char *esp_data_page_get_heading (EspSet set);
void esp_data_page_show_charts (EspDataPage *self);
void esp_data_page_show_sets (EspDataPage *self);

/* data-page-save.c */
void esp_data_page_install_saving (GtkWidgetClass *klass);
GtkWidget *esp_data_page_make_save_button (void);

/* sets.c: the page's sidebar. */
GtkWidget *esp_sets_new (EspSession *session);
