app_sources += files(
  'exhibit.c',
  'paper.c',
  'publish.c',
  'web-film.c',
  'web-page.c',
)
