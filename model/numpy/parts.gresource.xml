<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/numpy">
    <file>parts/answers.py</file>
    <file>parts/base.py</file>
    <file>parts/decoding.py</file>
    <file>parts/folding.py</file>
    <file>parts/folding_step.py</file>
    <file>parts/hrr.py</file>
    <file>parts/label.py</file>
    <file>parts/molecule.py</file>
    <file>parts/pollack.py</file>
    <file>parts/program.py</file>
    <file>parts/reservoir.py</file>
    <file>parts/shapes.py</file>
    <file>parts/split_hrr.py</file>
    <file>parts/split_neural.py</file>
    <file>parts/split_pollack.py</file>
    <file>parts/split_tensor.py</file>
    <file>parts/tensor.py</file>
    <file>parts/tree_lstm.py</file>
  </gresource>
</gresources>
