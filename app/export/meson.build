app_sources += files(
  'choices.c',
  'delivery.c',
  'export-dialog.c',
  'page-preview.c',
  'words-form.c',
)
