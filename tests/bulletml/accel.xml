<?xml version="1.0" ?>
<!-- Each type of accel, and a new one replacing the old on one axis only. -->
<bulletml>
  <action label="top">
    <fire><direction type="absolute">170</direction><speed>0.5</speed><bullet><action>
      <accel><horizontal>1</horizontal><vertical type="absolute">-0.5</vertical><term>20</term></accel>
      <wait>30</wait>
      <accel><horizontal type="relative">-2</horizontal><vertical type="sequence">0.03</vertical><term>40.9</term></accel>
      <wait>10</wait>
      <accel><horizontal type="sequence">0.02</horizontal><term>15</term></accel>
    </action></bullet></fire>
  </action>
</bulletml>
