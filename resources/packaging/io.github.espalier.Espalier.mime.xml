<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-espalier">
    <comment>Espalier project</comment>
    <comment xml:lang="de">Espalier-Projekt</comment>
    <sub-class-of type="application/zip"/>
    <icon name="io.github.espalier.Espalier"/>
    <glob pattern="*.espalier"/>
  </mime-type>
  <mime-type type="text/x-espalier-lesson">
    <comment>Espalier lesson</comment>
    <comment xml:lang="de">Espalier-Lektion</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.lesson"/>
  </mime-type>
</mime-info>
