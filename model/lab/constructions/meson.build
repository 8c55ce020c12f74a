model_sources += files(
  'automaton-bench.c',
  'decode.c',
  'extraction.c',
  'few-leaves.c',
  'grow.c',
  'interpolate.c',
  'paths.c',
  'real-code.c',
  'shatter.c',
  'trained-decoder.c',
  'vector-code.c',
)
