app_sources += files(
  'installation.c',
  'lab-request.c',
  'recent.c',
  'session-run.c',
  'session-view.c',
  'session-weights.c',
  'session.c',
  'setup.c',
  'view-state.c',
)
