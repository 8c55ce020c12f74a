model_sources += files(
  'automaton-text.c',
  'automaton.c',
  'bench.c',
  'memory.c',
  'outcome.c',
  'sample.c',
  'trials.c',
)

subdir('circuits')
subdir('constructions')
subdir('experiments')
subdir('applications')
