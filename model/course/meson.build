model_deps += dependency('md4c')

model_sources += files(
  'answers.c',
  'attachment.c',
  'draft.c',
  'goal.c',
  'lesson.c',
  'prose.c',
)
