<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-halma">
    <comment>Halma project or batch</comment>
    <comment xml:lang="hi">हलमा की परियोजना या बैच</comment>
    <icon name="halma"/>
    <glob pattern="*.halma"/>
  </mime-type>
</mime-info>
