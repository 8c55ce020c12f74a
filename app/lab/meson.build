app_sources += files(
  'inputs.c',
  'page.c',
  'results.c',
  'rules.c',
  'runner.c',
  'sidebar.c',
  'split.c',
  'stage.c',
  'table.c',
)
