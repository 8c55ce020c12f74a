app_sources += files(
  'cross-validation.c',
  'data-page-follow.c',
  'data-page-save.c',
  'data-page.c',
  'row-count.c',
  'sets.c',
  'tree-list.c',
)
