model_sources += files(
  'columns.c',
  'csv-writer.c',
  'reader.c',
  'rows.c',
  'source.c',
  'table.c',
  'targets.c',
  'vectors.c',
  'writer.c',
)
