scene_sources += files(
  'account.c',
  'cell-draw.c',
  'cell.c',
  'code-bars.c',
  'decoder-figure.c',
  'folded.c',
  'round-trip.c',
  'subject.c',
  'unfolded.c',
)
