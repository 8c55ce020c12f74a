<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/espalier/Espalier">
    <file>docs/architecture.md</file>
    <file>docs/command-line.md</file>
    <file>docs/compare.md</file>
    <file>docs/data.md</file>
    <file>docs/evaluating.md</file>
    <file>docs/exercises.md</file>
    <file>docs/figures.md</file>
    <file>docs/formats.md</file>
    <file>docs/glossary.md</file>
    <file>docs/installing.md</file>
    <file>docs/lab.md</file>
    <file>docs/lesson-format.md</file>
    <file>docs/models.md</file>
    <file>docs/papers.md</file>
    <file>docs/performance.md</file>
    <file>docs/project-file.md</file>
    <file>docs/results.md</file>
    <file>docs/teaching.md</file>
    <file>docs/tour.md</file>
    <file>docs/views.md</file>
    <file>docs/images/cell.png</file>
    <file>docs/images/decoding.png</file>
    <file>docs/images/encoding.png</file>
    <file>docs/images/folded.png</file>
    <file>docs/images/sentence.png</file>
    <file>docs/images/unfolded.png</file>
    <file>docs/images/workbench.png</file>
    <file>lessons/00-tour.lesson</file>
    <file>lessons/01-terms.lesson</file>
    <file>lessons/02-folding.lesson</file>
    <file>lessons/03-bpts.lesson</file>
    <file>lessons/04-sequences.lesson</file>
    <file>lessons/05-gates.lesson</file>
    <file>lessons/06-reservoir.lesson</file>
    <file>lessons/07-molecules.lesson</file>
    <file>lessons/08-raam.lesson</file>
    <file>lessons/09-tensor.lesson</file>
    <file>lessons/10-hrr.lesson</file>
    <file>lessons/11-hrr-paths.lesson</file>
    <file>lessons/12-decoding.lesson</file>
    <file>lessons/13-taller-trees.lesson</file>
    <file>lessons/14-one-number.lesson</file>
    <file>lessons/15-price-of-decoding.lesson</file>
    <file>lessons/16-paths.lesson</file>
    <file>lessons/17-fitting-and-learning.lesson</file>
    <file>style.css</file>
    <file>web/page.css</file>
    <file>web/page.js</file>
    <file preprocess="xml-stripblanks">window.ui</file>
  </gresource>
  <gresource prefix="/io/github/espalier/Espalier/icons/scalable/actions">
    <file alias="esp-curves-symbolic.svg">icons/esp-curves-symbolic.svg</file>
    <file alias="esp-dice-symbolic.svg">icons/esp-dice-symbolic.svg</file>
    <file alias="esp-flask-symbolic.svg">icons/esp-flask-symbolic.svg</file>
    <file alias="esp-tree-symbolic.svg">icons/esp-tree-symbolic.svg</file>
  </gresource>
  <gresource prefix="/io/github/espalier/Espalier/icons/scalable/apps">
    <file alias="io.github.espalier.Espalier.svg">icons/io.github.espalier.Espalier.svg</file>
  </gresource>
</gresources>
