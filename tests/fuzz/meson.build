# The parts of app/ that lessons need. With these alone, the fuzzers are built without the window.
setup_dep = declare_dependency(
  sources: files('../../app/session/setup.c', '../../app/session/lab-request.c',
    '../../app/session/view-keys.c'),
  include_directories: include_directories('../../app'),
  dependencies: scene_dep,
)

# A name, which is also its folder in corpus/; its source; the formats that reader.c reads; its layer.
fuzz_targets = [
  ['term', 'reader.c', 'term', model_dep],
  ['brackets', 'reader.c', 'brackets sentiment parse', model_dep],
  ['lisp', 'reader.c', 'lisp dump', model_dep],
  ['latex', 'reader.c', 'qtree forest', model_dep],
  ['conll', 'reader.c', 'conll', model_dep],
  ['clauses', 'reader.c', 'prolog tptp', model_dep],
  ['outline', 'reader.c', 'outline edges', model_dep],
  ['newick', 'reader.c', 'newick nexus', model_dep],
  ['xml', 'reader.c', 'xml phyloxml', model_dep],
  ['smiles', 'reader.c', 'smiles', model_dep],
  ['json', 'reader.c', 'jsonl lists', model_dep],
  ['sequence', 'reader.c', 'sequence characters', model_dep],
  ['table', 'reader.c', 'csv tsv series', model_dep],
  ['vectors', 'vectors.c', '', model_dep],
  ['automaton', 'automaton.c', '', model_dep],
  ['project', 'project.c', '', model_dep],
  ['lesson', 'lesson.c', '', setup_dep],
]

fuzzers = []
foreach target : fuzz_targets
  name = target[0]
  target_dep = declare_dependency(
    compile_args: ['-DTARGET="@0@"'.format(name), '-DFORMATS="@0@"'.format(target[2])],
    dependencies: target[3],
  )
  tests += [['corpus-' + name, files(target[1], 'fuzz.c', 'replay.c'), target_dep, ['corpus']]]
  if get_option('fuzzers')
    fuzzers += executable('fuzz-' + name, target[1], 'fuzz.c', name == 'project' ? ['zip-mutator.c'] : [],
      dependencies: [target_dep, support_dep], link_args: '-fsanitize=fuzzer')
  endif
endforeach

if get_option('fuzzers')
  alias_target('fuzzers', fuzzers)
endif
