<?xml version="1.0" ?>
<!-- A bullet's actions run in turn, those written in place first, each from the tick after the last. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">150</direction><speed>0.5</speed><bullet>
      <actionRef label="pulse"><param>70</param></actionRef>
      <action><fire><direction type="relative">90</direction><bullet/></fire></action>
      <action>
        <fire><direction type="sequence">40</direction><bullet/></fire>
        <changeSpeed><speed>2</speed><term>40</term></changeSpeed>
        <changeDirection><direction type="relative">80</direction><term>30</term></changeDirection>
      </action>
      <actionRef label="pulse"><param>-70</param></actionRef>
    </bullet></fire>
  </action>
  <action label="pulse">
    <repeat><times>3</times><action>
      <fire><direction type="relative">$1</direction><bullet/></fire>
      <wait>12</wait>
    </action></repeat>
  </action>
</bulletml>
