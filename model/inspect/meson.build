model_sources += files(
  'atoms.c',
  'backward.c',
  'listing.c',
  'probe-codes.c',
  'probe-weights.c',
  'probe.c',
  'query.c',
  'spelling.c',
  'trace.c',
)
