scene_deps = [model_dep, dependency('pangocairo')]

scene_sources = files(
  'account.c',
  'axis.c',
  'backward-figure.c',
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
  'gradient-plot.c',
  'gradient-sum.c',
  'layout.c',
  'marks.c',
  'outline.c',
  'paint.c',
  'palette.c',
  'plot-draw.c',
  'plot.c',
  'ranking-figure.c',
  'raster.c',
  'round-trip.c',
  'scene.c',
  'subject.c',
  'tree-figure.c',
  'type.c',
  'unfolded.c',
  'views.c',
  'weight-blocks.c',
  'weights-figure.c',
  'words.c',
)

subdir('compare')
subdir('data')
subdir('export')

subdir('lab')

scene_dep = declare_dependency(
  link_with: static_library('scene', scene_sources, dependencies: scene_deps, c_pch: gio_pch,
    include_directories: include_directories('..')),
  include_directories: include_directories('..'),
  dependencies: scene_deps,
)
