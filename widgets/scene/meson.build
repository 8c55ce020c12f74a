scene_deps = [model_dep, dependency('pangocairo')]

scene_sources = files('views.c')
subdir('core')
subdir('plot')
subdir('tree')
subdir('network')
subdir('molecule')
subdir('insight')
subdir('data')
subdir('compare')
subdir('lab')
subdir('export')

scene_dep = declare_dependency(
  link_with: static_library('scene', scene_sources, dependencies: scene_deps, c_pch: gio_pch,
    include_directories: include_directories('..')),
  include_directories: include_directories('..'),
  dependencies: scene_deps,
)
