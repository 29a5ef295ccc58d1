<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-trellis-lesson">
    <comment>Trellis Lab lesson</comment>
    <sub-class-of type="application/json"/>
    <icon name="trellislab"/>
    <glob pattern="*.trellis"/>
    <magic><match type="string" offset="0:200" value="trellis-lab-"/></magic>
  </mime-type>
</mime-info>
