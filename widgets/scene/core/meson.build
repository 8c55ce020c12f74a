scene_sources += files(
  'figure.c',
  'flow.c',
  'layout.c',
  'marks.c',
  'overview.c',
  'paint.c',
  'palette.c',
  'raster.c',
  'scene.c',
  'type.c',
  'wording.c',
)
