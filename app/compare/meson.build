app_sources += files(
  'comparer.c',
  'comparison-view.c',
  'menus.c',
  'page.c',
  'sidebar.c',
  'variants-form.c',
)
