scene_sources += files(
  'charts.c',
  'confusion.c',
  'frequencies.c',
  'histogram.c',
  'ranking.c',
  'scatter.c',
)
