<?xml version="1.0" encoding="UTF-8"?>
<component type="desktop-application">
  <id>app.pipkeeper.Pipkeeper</id>
  <name>Pipkeeper</name>
  <summary>Characters and dice for tabletop story games</summary>
  <metadata_license>CC0-1.0</metadata_license>
  <description>
    <p>
      Pipkeeper is an unofficial, offline table companion for The Pool, Ashes of Gods and Houses
      of the Blooded. It keeps the characters, throws the dice, shows exact odds, does the
      bookkeeping and prints the sheets.
    </p>
  </description>
  <launchable type="desktop-id">pipkeeper.desktop</launchable>
  <provides>
    <binary>pipkeeper</binary>
    <mediatype>application/x-pipkeeper</mediatype>
  </provides>
  <content_rating type="oars-1.1"/>
  <releases>
    <release version="{version}" date="{date}"/>
  </releases>
</component>
