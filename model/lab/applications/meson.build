model_sources += files(
  'regions.c',
  'search.c',
)
