<?xml version="1.0" ?>
<!-- Sequences in changes, a term of 0, the shorter way round, and half turns, which go by way of up. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">100</direction><speed>0.2</speed><bullet><action>
      <changeSpeed><speed type="sequence">0.05</speed><term>30</term></changeSpeed>
      <changeDirection><direction type="sequence">7</direction><term>70</term></changeDirection>
      <wait>60</wait>
      <changeSpeed><speed type="relative">-2.5</speed><term>0</term></changeSpeed>
    </action></bullet></fire>
    <fire><direction type="absolute">20</direction><bullet><action>
      <changeDirection><direction type="relative">270</direction><term>40</term></changeDirection>
    </action></bullet></fire>
    <repeat><times>4</times><action>
      <fire><direction type="sequence">80</direction><bulletRef label="reverse"/></fire>
    </action></repeat>
    <fire><direction type="absolute">180</direction><bulletRef label="reverse"/></fire>
    <fire><direction type="absolute">0</direction><bullet><action>
      <changeDirection><direction type="absolute">180</direction><term>40</term></changeDirection>
    </action></bullet></fire>
  </action>
  <bullet label="reverse"><action>
    <changeDirection><direction type="relative">180</direction><term>40</term></changeDirection>
  </action></bullet>
</bulletml>
