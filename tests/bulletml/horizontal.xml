<?xml version="1.0" ?>
<!-- A horizontal barrage turns absolute directions and accel, and nothing else. -->
<bulletml type="horizontal">
  <action label="top">
    <fire><direction type="absolute">250</direction><bullet><action>
      <accel><horizontal>0.6</horizontal><vertical>-1</vertical><term>30</term></accel>
      <changeDirection><direction type="absolute">190</direction><term>50</term></changeDirection>
    </action></bullet></fire>
    <fire><direction type="relative">20</direction><bullet/></fire>
    <fire><direction>20</direction><bullet/></fire>
  </action>
</bulletml>
