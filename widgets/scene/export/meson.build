scene_deps += [
  dependency('cairo-pdf'),
  dependency('libpng'),
  dependency('cgif'),
  dependency('imagequant'),
]

scene_sources += files(
  'export.c',
  'flow.c',
  'gif.c',
  'options.c',
  'output.c',
  'pdf.c',
  'png.c',
  'sheet.c',
  'svg.c',
  'tex-text.c',
  'tikz.c',
)
