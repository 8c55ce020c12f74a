scene_deps = [model_dep, dependency('pangocairo')]

scene_sources = files(
  'axis.c',
  'cell-draw.c',
  'cell.c',
  'code-bars.c',
  'code-groups.c',
  'codes-figure.c',
  'contour.c',
  'curves.c',
  'decoder-figure.c',
  'figure.c',
  'folded.c',
  'layout.c',
  'marks.c',
  'outline.c',
  'paint.c',
  'palette.c',
  'plot-draw.c',
  'plot.c',
  'round-trip.c',
  'scene.c',
  'subject.c',
  'tree-figure.c',
  'type.c',
  'unfolded.c',
  'views.c',
  'words.c',
)

subdir('data')
subdir('export')

scene_dep = declare_dependency(
  link_with: static_library('scene', scene_sources, dependencies: scene_deps,
    include_directories: include_directories('..')),
  include_directories: include_directories('..'),
  dependencies: scene_deps,
)
