<?xml version="1.0" ?>
<!-- Waits and counts are cut to whole numbers, a repeat runs at least once, and a missing parameter is 1. -->
<bulletml>
  <action label="top">
    <repeat><times>-2</times><actionRef label="burst"><param>2.9</param><param>4.9</param></actionRef></repeat>
    <actionRef label="burst"><param>0</param></actionRef>
    <actionRef label="burst"><param>2</param><param>0.9</param></actionRef>
    <fire><speed>(1+2)*-(3-4)/2-1/(8/2)</speed><bullet/></fire>
  </action>
  <action label="burst">
    <repeat><times>$1</times><action>
      <fire><direction>$1*10-$2</direction><speed>$3+$1/4</speed><bullet/></fire>
      <wait>$2</wait>
    </action></repeat>
  </action>
</bulletml>
