openblas = dependency('openblas')
has_lapacke = cc.has_function('LAPACKE_dposv', dependencies: openblas)

model_deps = [
  dependency('gio-2.0', version: '>= 2.74'),
  openblas,
  has_lapacke ? [] : dependency('lapacke'),
  dependency('fftw3f'),
  dependency('mpfr'),
  dependency('jansson'),
  dependency('libarchive'),
  dependency('libxml-2.0'),
  cc.find_library('csv', has_headers: 'csv.h'),
  cc.find_library('indigo', has_headers: 'indigo.h'),
  cc.find_library('m'),
]

model_sources = []
subdir('base')
subdir('tree')
subdir('notation')
subdir('datafile')
subdir('molecule')
subdir('math')
subdir('net')
subdir('coders')
subdir('train')
subdir('inspect')
subdir('compare')
subdir('project')
subdir('course')
subdir('numpy')
subdir('tasks')
subdir('lab')

if needs_kernel_cloner
  model_sources = kernel_cloner.process(model_sources, preserve_path_from: meson.current_source_dir())
endif

model_dep = declare_dependency(
  link_with: static_library('model', model_sources, numpy_parts, dependencies: model_deps, c_pch: gio_pch),
  include_directories: include_directories('.'),
  dependencies: model_deps,
)
