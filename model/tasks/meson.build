model_sources += files(
  'formulas.c',
  'task.c',
)
