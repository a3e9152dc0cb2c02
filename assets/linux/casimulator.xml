<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-casimulator-world">
    <comment>casimulator world</comment>
    <sub-class-of type="text/plain"/>
    <icon name="casimulator"/>
    <glob pattern="*.casim"/>
    <magic><match type="string" offset="0" value="casim world "/></magic>
  </mime-type>
  <mime-type type="application/x-life-pattern">
    <comment>Cellular automaton pattern</comment>
    <sub-class-of type="text/plain"/>
    <icon name="casimulator"/>
    <!-- An old kind of picture also ends in .rle, and is far rarer. -->
    <glob pattern="*.rle" weight="60"/>
    <glob pattern="*.cells"/>
    <glob pattern="*.lif"/>
    <glob pattern="*.life"/>
    <glob pattern="*.mc"/>
    <glob pattern="*.mcl"/>
    <glob pattern="*.apg"/>
  </mime-type>
  <mime-type type="application/x-life-rule">
    <comment>Cellular automaton rule</comment>
    <sub-class-of type="text/plain"/>
    <icon name="casimulator"/>
    <glob pattern="*.rule"/>
    <magic><match type="string" offset="0" value="@RULE "/></magic>
  </mime-type>
  <mime-type type="application/x-casimulator-model">
    <comment>casimulator model or materials</comment>
    <sub-class-of type="text/plain"/>
    <icon name="casimulator"/>
    <glob pattern="*.model"/>
    <glob pattern="*.materials"/>
  </mime-type>
</mime-info>
