app_sources += files(
  'apply.c',
  'command.c',
  'export-options.c',
  'export.c',
  'generate.c',
  'lab.c',
  'page-request.c',
  'show.c',
  'train.c',
  'training-log.c',
)
