driver_deps = [app_dep, support_dep, dependency('gtk4-x11')]
driver_dep = declare_dependency(
  link_with: static_library('driver', 'driver.c', dependencies: driver_deps),
  include_directories: include_directories('.'),
  dependencies: driver_deps,
)

tests += [['e2e-insight', files('test-insight.c'), driver_dep, ['e2e']]]

tests += [['e2e-lab', files('test-lab.c'), driver_dep, ['e2e']]]

tests += [['e2e-workbench', files('test-workbench.c'), driver_dep, ['e2e']]]
tests += [['e2e-data', files('test-data.c'), driver_dep, ['e2e']]]

tests += [['e2e-compare', files('test-compare.c'), driver_dep, ['e2e']]]
tests += [['e2e-export', files('test-export.c'), driver_dep, ['e2e']]]
tests += [['e2e-german', files('test-german.c'), driver_dep, ['e2e']]]
tests += [['widgets', files('test-widgets.c'), driver_dep, ['e2e']]]
tests += [['e2e-walk', files('test-walk.c'), driver_dep, ['e2e', 'threads']]]
tests += [['e2e-journeys', files('test-journeys.c'), driver_dep, ['e2e']]]
