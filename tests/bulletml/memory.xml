<?xml version="1.0" ?>
<!-- What a sequence remembers: nothing at first, then every fire and change of its own thread, through references. -->
<bulletml>
  <action label="top">
    <repeat><times>2</times><action><repeat><times>2</times><action><fireRef label="next"/></action></repeat></action></repeat>
    <changeSpeed><speed>0.3</speed><term>5</term></changeSpeed>
    <changeDirection><direction type="absolute">120</direction><term>5</term></changeDirection>
    <actionRef label="pair"/>
    <fire><direction type="absolute">200</direction><speed>0.5</speed><bullet>
      <direction type="sequence">30</direction><speed type="sequence">0.25</speed>
      <actionRef label="pair"/>
    </bullet></fire>
    <actionRef label="pair"/>
  </action>
  <action label="top2"><wait>3</wait><actionRef label="pair"/></action>
  <action label="pair"><fireRef label="next"/><wait>2</wait><fireRef label="next"/></action>
  <fire label="next"><direction type="sequence">25</direction><speed type="sequence">0.1</speed><bullet/></fire>
</bulletml>
