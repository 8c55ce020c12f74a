tests += [['layout', files('test-layout.c'), scene_dep, ['scene']]]
tests += [['raster', files('test-raster.c'), scene_dep, ['scene']]]
