app_deps += dependency('gtksourceview-5')

app_sources += files(
  'board-drag.c',
  'board.c',
  'editing.c',
  'editor.c',
  'tree-text.c',
)
