scene_deps += [
  dependency('cairo-pdf'),
  dependency('libpng'),
  cc.find_library('gif', has_headers: 'gif_lib.h'),
  dependency('imagequant'),
]

scene_sources += files(
  'export.c',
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
