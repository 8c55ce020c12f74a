scene_sources += files(
  'backward-figure.c',
  'code-groups.c',
  'codes-figure.c',
  'gradient-plot.c',
  'gradient-sum.c',
  'ranking-figure.c',
  'weight-blocks.c',
  'weights-figure.c',
)
