scene_sources += files(
  'axis.c',
  'contour.c',
  'curves.c',
  'plot-draw.c',
  'plot.c',
)
