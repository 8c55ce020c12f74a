scene_sources += files(
  'molecule-figure.c',
  'structure.c',
)
