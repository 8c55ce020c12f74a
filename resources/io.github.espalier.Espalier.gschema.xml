<?xml version="1.0" encoding="UTF-8"?>
<schemalist>
  <!-- The values are those of AdwColorScheme. -->
  <enum id="io.github.espalier.Espalier.Colors">
    <value nick="system" value="0"/>
    <value nick="light" value="1"/>
    <value nick="dark" value="4"/>
  </enum>
  <schema id="io.github.espalier.Espalier" path="/io/github/espalier/Espalier/">
    <key name="default-width" type="i">
      <default>1360</default>
      <summary>The window’s width</summary>
    </key>
    <key name="default-height" type="i">
      <default>860</default>
      <summary>The window’s height</summary>
    </key>
    <key name="maximized" type="b">
      <default>false</default>
      <summary>Whether the window fills the screen</summary>
    </key>
    <key name="colors" enum="io.github.espalier.Espalier.Colors">
      <default>'system'</default>
      <summary>Light, dark, or as the system is</summary>
    </key>
    <key name="recent" type="aay">
      <default>[]</default>
      <summary>The paths of the files that were opened or saved last</summary>
    </key>
  </schema>
</schemalist>
