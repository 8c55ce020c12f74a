oracle_dep = declare_dependency(
  link_with: static_library('oracle', 'oracle.c', dependencies: support_dep),
  include_directories: include_directories('.'),
  dependencies: model_dep,
)

tests += [
  ['lab-codes', files('test-codes.c'), oracle_dep, ['model']],
  ['lab-constructions', files('test-constructions.c'), oracle_dep, ['model']],
  ['lab-applications', files('test-applications.c'), oracle_dep, ['model']],
  ['lab-automata', files('test-automata.c'), oracle_dep, ['model']],
  ['lab-experiments', files('test-experiments.c'), oracle_dep, ['model', 'threads']],
]
