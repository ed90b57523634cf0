<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pipkeeper">
    <comment>Pipkeeper campaign</comment>
    <sub-class-of type="application/vnd.sqlite3"/>
    <icon name="pipkeeper"/>
    <glob pattern="*.pipkeeper"/>
    <magic priority="60">
      <match type="string" offset="0" value="SQLite format 3">
        <match type="string" offset="68" value="PipK"/>
      </match>
    </magic>
  </mime-type>
</mime-info>
