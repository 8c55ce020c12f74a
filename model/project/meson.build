model_sources += files(
  'archive.c',
  'manifest.c',
  'npy.c',
  'project-comparison.c',
  'project-data.c',
  'project-history.c',
  'project-run.c',
  'project-schema.c',
  'project.c',
)
