scene_sources += files(
  'comparison-plots.c',
  'comparison-tables.c',
  'model-colors.c',
  'result-figures.c',
  'table-figure.c',
)
