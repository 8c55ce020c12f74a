support_dep = declare_dependency(
  link_with: static_library('support', 'cases.c', 'differences.c', 'support.c', 'trees.c', dependencies: model_dep),
  include_directories: include_directories('.'),
  dependencies: model_dep,
)
