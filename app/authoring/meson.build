app_sources += files(
  'capture.c',
  'hand-in.c',
  'lesson-editor.c',
  'marks-dialog.c',
  'publish-dialog.c',
  'step-form.c',
)
