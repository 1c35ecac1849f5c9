// A picture repeated round a centre or across the field. With no picture it is smoke.
// Its place in the tiles, and that in the grain.
varying vec4 places;
varying vec4 color;
// From the boss, and the layer's strength here.
varying vec3 fromBoss;

#ifdef VERTEX
void main() {
    float count = floor(REPEAT + 0.5);
    vec2 centre = mix(vec2(0.0, 0.42), BOSS.xy, 0.3 * BOSS.w) * vec2(FRAME.z, 1.0);
#ifdef IS_WHIRL
    // Radii grow by a constant factor, which keeps each tile's shape.
    float depth = 2.45 * node.y - 1.5, turns = 0.5 * node.x, angle = TURN * (turns + fract(SPIN * TIME / 360.0));
    vec2 at = centre + exp(depth) * vec2(sin(angle), cos(angle));
    vec2 tiles = vec2(turns * count + TWIST * depth * count / 180.0, -depth * count / TURN / STRETCH);
    tiles.x += RIPPLE * 0.1 * sin(depth * 5.0 - TIME * 0.02);
    vec2 grain = vec2(turns * 2.0, depth * 0.25);
#else
    vec2 at = node.xy * vec2(FRAME.z, 1.0), bent = at + RIPPLE * 0.02 * sin(at.yx * 5.0 + TIME * 0.02);
    // It leans away, as a floor does.
    bent /= 1.0 - 0.22 * at.y;
    float angle = radians(TWIST + mod(SPIN * TIME, 360.0));
    vec2 tiles = mat2(cos(angle), sin(angle), -sin(angle), cos(angle)) * bent * vec2(0.5, -0.5 / STRETCH) * count;
    vec2 grain = at * 0.25;
#endif
    tiles.y += 0.5 + mod(FLOW * TIME / 100.0, 8.0);
    places = vec4(tiles, grain - mod(TIME * 0.0006, 1.0));
    gl_Position = vec4(at / vec2(FRAME.z, 1.0), 0.0, 1.0);
    float radius = length(at - centre) * 224.0;
    color = mix(INNER, OUTER, ease(20.0, 330.0, radius));
    // The boss stands in the light, and the ship in the dark.
    color.rgb *= 1.0 - 0.45 * ease(90.0, 380.0, radius) * MESH.z;
    float shown = ease(RING.x * 0.5 - 0.01, RING.x, radius) * ease(RING.y, RING.y * 0.6 - 0.01, radius);
    fromBoss = vec3(at - BOSS.xy * vec2(FRAME.z, 1.0), shown * STRENGTH * mix(1.0, ATTACK.y, MESH.z));
    // What is not shown is cut away by its depth.
    gl_Position.z = 1.01 - step(radius, RING.y) * step(RING.x * 0.4, radius);
}
#else
void main() {
    float grain = texture2D(rough, places.zw).b;
    vec4 texel = texture2D(own, places.xy + (1.0 - MESH.w) * grain * 0.12);
    texel = mix(vec4(ease(0.3, 0.85, texel.b)), texel * clamp(0.4 + 1.3 * grain, 0.0, 1.0), MESH.w) * color;
    texel.a *= 1.0 - LIGHT;
    texel += UNDER * (1.0 - texel.a);
    // The front of a background that is spreading burns in the accent.
    float inside = (ATTACK.x * (1.0 + 2.2 * ATTACK.x) - length(fromBoss.xy) - grain * 0.3) * MESH.z + 1.0 - MESH.z;
    texel.rgb += ACCENT.rgb * UNDER.a * ease(0.2, 0.0, inside) * 0.7;
    gl_FragColor = texel * ease(0.0, 0.05, inside) * fromBoss.z;
}
#endif
