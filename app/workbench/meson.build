app_sources += files(
  'code-editor.c',
  'code-picker.c',
  'inspector.c',
  'panes.c',
  'pictures.c',
  'rewinder.c',
  'sidebar.c',
  'tree-bar.c',
  'view-options.c',
  'weight-editor.c',
  'workbench.c',
)
