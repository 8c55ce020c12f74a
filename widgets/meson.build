subdir('scene')

widget_deps = [
  scene_dep,
  dependency('gtk4', version: '>= 4.8'),
  dependency('libadwaita-1', version: '>= 1.2'),
  dependency('md4c'),
]

widget_sources = files(
  'appearance.c',
  'camera.c',
  'canvas-input.c',
  'canvas-paint.c',
  'canvas.c',
  'chooser.c',
  'controls.c',
  'form.c',
  'markdown.c',
  'panel.c',
  'question.c',
  'switcher.c',
  'term-entry.c',
  'timeline.c',
  'worker.c',
)

widgets_dep = declare_dependency(
  link_with: static_library('widgets', widget_sources, dependencies: widget_deps, c_pch: gtk_pch),
  dependencies: widget_deps,
)
