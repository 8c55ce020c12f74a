model_sources += files(
  'chain-net.c',
  'circuit.c',
  'counting-net.c',
  'digit-net.c',
  'numbering.c',
  'prefix.c',
  'reals.c',
  'ridge-net.c',
  'slots.c',
  'walker.c',
)
