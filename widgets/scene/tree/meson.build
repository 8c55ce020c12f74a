scene_sources += files(
  'drawing-draw.c',
  'drawing.c',
  'looks.c',
  'outline.c',
  'tree-figure.c',
  'words.c',
)
