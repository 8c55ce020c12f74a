app_sources += files(
  'data-page-follow.c',
  'data-page-save.c',
  'data-page.c',
  'labelling.c',
  'predict-dialog.c',
  'row-count.c',
  'sets.c',
  'structure-cell.c',
  'tree-list.c',
)
