app_sources += files(
  'examples.c',
  'gallery.c',
  'generator.c',
  'thumbnail.c',
)
