#version 100
attribute vec2 corner;
attribute vec2 centre;
attribute vec2 extent;
attribute float angle;
attribute vec4 texels;
attribute vec4 tint;

// The scale and then the shift from a run's units to clip space.
uniform vec4 view;
uniform vec2 page_size;

varying vec2 uv;
varying lowp vec4 color;

void main() {
    float turn = radians(angle);
    vec2 reach = corner * extent;
    vec2 place = centre + vec2(reach.x * cos(turn) - reach.y * sin(turn), reach.x * sin(turn) + reach.y * cos(turn));
    gl_Position = vec4(place * view.xy + view.zw, 0.0, 1.0);
    uv = mix(texels.xy, texels.zw, corner * 0.5 + 0.5) / page_size;
    color = tint / 255.0;
}
