scene_sources += files(
  'account.c',
  'cell-draw.c',
  'cell.c',
  'code-bars.c',
  'copies.c',
  'decoder-figure.c',
  'folded.c',
  'key.c',
  'round-trip.c',
  'subject.c',
  'unfolded.c',
)
