<?xml version="1.0" ?>
<!-- An action that never returns, though it seems to have more to do, and a bullet that fires itself. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">140</direction><bulletRef label="fork"><param>2</param></bulletRef></fire>
    <actionRef label="spin"><param>5</param></actionRef>
  </action>
  <action label="spin">
    <fire><direction type="sequence">$1</direction><speed>0.8</speed><bullet/></fire>
    <wait>15</wait>
    <repeat><times>3</times><actionRef label="spin"><param>$1+9</param></actionRef></repeat>
    <fire><bullet/></fire>
  </action>
  <bullet label="fork"><speed>$1</speed><action>
    <wait>35</wait>
    <fire><direction type="relative">50</direction><bulletRef label="fork"><param>$1/2</param></bulletRef></fire>
    <fire><direction type="relative">-50</direction><bulletRef label="fork"><param>$1/2</param></bulletRef></fire>
    <vanish/>
  </action></bullet>
</bulletml>
