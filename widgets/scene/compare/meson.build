scene_sources += files(
  'comparison-plots.c',
  'comparison-tables.c',
  'result-figures.c',
  'table-figure.c',
)
