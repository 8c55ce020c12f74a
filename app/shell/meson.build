app_sources += files(
  'application.c',
  'locker.c',
  'manual.c',
  'page.c',
  'recovery.c',
  'shortcuts.c',
  'window-actions.c',
  'window-files.c',
  'window-present.c',
  'window.c',
)
