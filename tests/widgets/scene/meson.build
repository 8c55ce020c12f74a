tests += [
  ['layout', files('test-layout.c'), scene_dep, ['scene']],
  ['plots', files('test-plots.c'), scene_dep, ['scene']],
  ['raster', files('test-raster.c'), scene_dep, ['scene']],
  ['views', files('test-views.c'), scene_dep, ['scene']],
]
