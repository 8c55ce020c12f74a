app_sources += files(
  'application.c',
  'locker.c',
  'manual-search.c',
  'manual.c',
  'page.c',
  'recovery.c',
  'shortcuts.c',
  'window-actions.c',
  'window-open.c',
  'window-present.c',
  'window-save.c',
  'window.c',
)
