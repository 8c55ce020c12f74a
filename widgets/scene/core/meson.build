scene_sources += files(
  'figure.c',
  'layout.c',
  'marks.c',
  'paint.c',
  'palette.c',
  'raster.c',
  'scene.c',
  'type.c',
)
