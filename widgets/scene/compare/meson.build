scene_sources += files(
  'comparison-plots.c',
  'comparison-tables.c',
  'table-figure.c',
)
