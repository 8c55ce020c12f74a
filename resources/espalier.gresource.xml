<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/io/github/espalier/Espalier">
    <file>style.css</file>
    <file preprocess="xml-stripblanks">window.ui</file>
  </gresource>
  <gresource prefix="/io/github/espalier/Espalier/icons/scalable/actions">
    <file alias="esp-curves-symbolic.svg">icons/esp-curves-symbolic.svg</file>
    <file alias="esp-dice-symbolic.svg">icons/esp-dice-symbolic.svg</file>
    <file alias="esp-flask-symbolic.svg">icons/esp-flask-symbolic.svg</file>
    <file alias="esp-tree-symbolic.svg">icons/esp-tree-symbolic.svg</file>
  </gresource>
</gresources>
