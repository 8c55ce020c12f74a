#!/bin/sh
# A script as a user of the first release might have written it. output.txt is what commit 1d852c4 printed for it,
# and the projects were saved by that commit. None of these files may change.
# It runs in a copy of this folder, with the program in $ESPALIER.

run() {
  echo "\$ $*"
  "$ESPALIER" "$@" 2>said
  echo "status $?"
}

# A bench may print more than it did, so only the names of its results are kept.
lab() {
  echo "\$ lab $*"
  "$ESPALIER" lab "$@" --json | /usr/bin/python3 -c 'import json, sys; print(*sorted(json.load(sys.stdin)), sep="\n")'
}

for task in boolean fuzzy arithmetic listops subterm instance grammar parity brackets wave mirror nnf number \
  random complete; do
  run generate "$task" --count 3 --seed 4
done

run show classes.tsv
for format in csv tsv jsonl brackets newick; do
  run show classes.tsv --as "$format"
done
run show numbers.tsv --json
run show molecules.csv --target-column solubility
run show sentences.txt --json

for project in folding:classes recurrent:numbers tree-lstm:sentences raam:classes lraam:classes hrr:classes \
  tensor:classes mirror:trees molecules:molecules; do
  name=${project%:*}
  data=$(echo "${project#*:}".[ct][sx]*)
  run predict "$name.espalier" "$data"
  run show "$name.espalier" --results curves
  run train "$name.espalier" --epochs 42 --json -o further.espalier
  run predict further.espalier "$data"
done
run show folding.espalier --results predictions
run show folding.espalier --results codes
run encode tree-lstm.espalier sentences.txt
for name in raam lraam hrr tensor mirror; do
  "$ESPALIER" encode "$name.espalier" classes.tsv >codes 2>said
  run decode "$name.espalier" codes
done

# With every setting named, a new run is the run that it was.
settings='--model folding --dim 3 --activation tanh --optimizer adam --rate 0.01 --anneal 0 --batch 4 --epochs 3'
# shellcheck disable=SC2086
run train classes.tsv $settings --hold-test 2 --json -o new.espalier
# shellcheck disable=SC2086
run train numbers.tsv $settings --folds 2 --all-folds

for view in tree unfolded folded weights codes backward curve; do
  run export folding.espalier --view "$view" -o figure.svg
done
run export lraam.espalier --view decoding --steps -o figure.pdf
run export classes.tsv -o figure.tex
run export classes.tsv -o figure.png

run lab real-code --tree '1(2, 3)' --csv
run lab shatter --csv
for bench in real-code vector-code decode shatter; do
  lab "$bench"
done

run show missing.tsv
run train classes.tsv
run predict folding.espalier
run decode folding.espalier codes
