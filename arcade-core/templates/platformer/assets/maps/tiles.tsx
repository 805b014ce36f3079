<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="tiles" tilewidth="16" tileheight="16" tilecount="16" columns="8">
 <image source="../images/tiles.png" width="128" height="32"/>
 <tile id="0" type="solid">
  <properties>
   <property name="arcade.background" value="brown"/>
   <property name="arcade.color" value="green"/>
   <property name="arcade.form" value="block"/>
   <property name="arcade.text" value="▀▀"/>
  </properties>
 </tile>
 <tile id="1" type="solid">
  <properties>
   <property name="arcade.background" value="brown"/>
   <property name="arcade.color" value="maroon"/>
   <property name="arcade.form" value="block"/>
   <property name="arcade.text" value="░░"/>
  </properties>
 </tile>
 <tile id="2" type="solid">
  <properties>
   <property name="arcade.background" value="dusk"/>
   <property name="arcade.color" value="slate"/>
   <property name="arcade.form" value="block"/>
   <property name="arcade.text" value="▓▓"/>
  </properties>
 </tile>
 <tile id="3" type="ledge">
  <properties>
   <property name="arcade.color" value="gold"/>
   <property name="arcade.text" value="══"/>
  </properties>
 </tile>
 <tile id="4" type="spikes">
  <properties>
   <property name="arcade.color" value="red"/>
   <property name="arcade.text" value="^^"/>
  </properties>
 </tile>
 <tile id="5" type="coin">
  <properties>
   <property name="arcade.color" value="yellow"/>
   <property name="arcade.text" value="()"/>
  </properties>
  <animation>
   <frame tileid="5" duration="320"/>
   <frame tileid="6" duration="100"/>
   <frame tileid="7" duration="100"/>
   <frame tileid="6" duration="100"/>
  </animation>
 </tile>
 <tile id="6">
  <properties>
   <property name="arcade.color" value="yellow"/>
   <property name="arcade.text" value="()"/>
  </properties>
 </tile>
 <tile id="7">
  <properties>
   <property name="arcade.color" value="yellow"/>
   <property name="arcade.text" value="()"/>
  </properties>
 </tile>
 <tile id="8">
  <properties>
   <property name="arcade.background" value="ink"/>
   <property name="arcade.color" value="dusk"/>
   <property name="arcade.form" value="flat"/>
   <property name="arcade.text" value=".."/>
  </properties>
 </tile>
 <tile id="9">
  <properties>
   <property name="arcade.color" value="green"/>
   <property name="arcade.text" value=",,"/>
  </properties>
 </tile>
 <tile id="10">
  <properties>
   <property name="arcade.color" value="pink"/>
   <property name="arcade.text" value="*,"/>
  </properties>
 </tile>
 <tile id="11">
  <properties>
   <property name="arcade.color" value="green"/>
   <property name="arcade.text" value="%%"/>
  </properties>
 </tile>
 <tile id="12">
  <properties>
   <property name="arcade.color" value="orange"/>
   <property name="arcade.text" value="i "/>
  </properties>
  <animation>
   <frame tileid="12" duration="130"/>
   <frame tileid="13" duration="130"/>
   <frame tileid="14" duration="130"/>
  </animation>
 </tile>
 <tile id="13">
  <properties>
   <property name="arcade.color" value="yellow"/>
   <property name="arcade.text" value="i "/>
  </properties>
 </tile>
 <tile id="14">
  <properties>
   <property name="arcade.color" value="orange"/>
   <property name="arcade.text" value="i "/>
  </properties>
 </tile>
</tileset>
