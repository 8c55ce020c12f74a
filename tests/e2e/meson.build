driver_deps = [app_dep, support_dep, dependency('gtk4-x11'), dependency('x11')]
driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', 'drop.c', 'sanitizers.c', dependencies: driver_deps),
  include_directories: include_directories('.'),
  dependencies: driver_deps,
)

foreach name : ['compare', 'course', 'data', 'export', 'german', 'import', 'insight', 'journeys', 'lab', 'results', 'safety',
  'workbench']
  tests += [['e2e-' + name, files('test-' + name + '.c'), driver_dep, ['e2e']]]
endforeach
tests += [
  ['e2e-walk', files('test-walk.c', 'controls-user.c', 'dialogs.c'), driver_dep, ['e2e', 'threads']],
  ['widgets', files('test-widgets.c'), driver_dep, ['e2e']],
]
