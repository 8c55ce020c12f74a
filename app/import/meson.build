app_sources += files(
  'attempt.c',
  'file-view.c',
  'import-dialog.c',
  'import.c',
  'preview.c',
)
