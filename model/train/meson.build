model_sources += files(
  'batch-runner.c',
  'catalogue.c',
  'checkpoints.c',
  'optimizer.c',
  'predict.c',
  'problem.c',
  'results.c',
  'run.c',
  'snapshot.c',
  'split.c',
  'trainer.c',
)
