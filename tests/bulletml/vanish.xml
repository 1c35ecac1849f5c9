<?xml version="1.0" ?>
<!-- The steps after a vanish run until the tick ends: in a loop, past a reference, and in a later top action. -->
<bulletml>
  <action label="top1">
    <fire><bullet><action>
      <wait>10</wait>
      <repeat><times>3</times><action><fire><direction type="sequence">50</direction><bullet/></fire><vanish/></action></repeat>
      <wait>1</wait>
      <fire><bullet/></fire>
    </action></bullet></fire>
    <fire><direction>60</direction><bullet><action>
      <actionRef label="leave"/><wait>0.9</wait><fire><bullet/></fire>
    </action></bullet></fire>
    <actionRef label="leave"/>
  </action>
  <action label="top2">
    <repeat><times>9</times><action><fire><direction>-30</direction><bullet/></fire><wait>10</wait></action></repeat>
  </action>
  <action label="leave"><wait>20</wait><vanish/></action>
</bulletml>
