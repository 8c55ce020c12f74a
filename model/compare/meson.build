model_sources += files(
  'comparison-csv.c',
  'comparison.c',
  'folds.c',
  'run-pool.c',
  'variants.c',
)
