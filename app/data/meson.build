app_deps += dependency('gtksourceview-5')

app_sources += files(
  'attempt.c',
  'board-drag.c',
  'board.c',
  'cross-validation.c',
  'data-page-follow.c',
  'data-page-save.c',
  'data-page.c',
  'editing.c',
  'editor.c',
  'file-view.c',
  'import-dialog.c',
  'import.c',
  'locker.c',
  'preview.c',
  'recovery.c',
  'row-count.c',
  'sets.c',
  'tree-list.c',
  'tree-text.c',
)
