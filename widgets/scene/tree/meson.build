scene_sources += files(
  'outline.c',
  'tree-figure.c',
  'words.c',
)
