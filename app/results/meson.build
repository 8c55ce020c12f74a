app_sources += files(
  'page.c',
  'run-list.c',
  'scores-view.c',
)
