// Puts a vista on the screen: bent round the boss, hazed, and with its lights held under the ceiling.
// Its place in the texture, the haze, and the shade of the corners.
varying vec4 spot;

#ifdef VERTEX
void main() {
    gl_Position = vec4(node.xy, 0.0, 1.0);
    vec2 away = (node.xy - BOSS.xy) * vec2(FRAME.z, 1.0);
    float span = length(away) + 0.001, near = ease(0.62, 0.1, span) * BOSS.w;
    float front = (span - ATTACK.z * 2.4) * 7.0;
    float push = near * (0.011 * sin(span * 30.0 - TIME * 0.09) * min(span * 8.0, 1.0) - 0.2 * span);
    push += front * exp(-front * front) * 0.3 * ATTACK.z * (1.0 - ATTACK.z);
    vec2 bend = away / span * push + vec2(-away.y, away.x) * near * near * 0.2;
    // The edges stay, since there is nothing beyond them to pull in.
    spot.xy = 0.5 + 0.5 * (node.xy + bend * ease(1.0, 0.8, abs(node.xy))) - FINISH.xy;
    float wisps = texture2DLod(puffs, node.xy * vec2(FRAME.z * 0.16, 0.1) + vec2(0.0, TIME * 0.003), 1.0).b;
    spot.z = clamp(HAZE * 1.7 - wisps * 0.7, 0.0, 1.0);
    spot.w = 1.0 - 0.13 * dot(node.xy, node.xy);
    // Shafts fan out from the sun, which may be beyond the picture.
    vec3 ray = rayAt(node.xy), side = normalize(vec3(SUNWARD.z, 0.0, -SUNWARD.x));
    vec2 about = normalize(vec2(dot(ray, side), dot(ray, cross(side, SUNWARD))) + 1e-4);
    float shaft = texture2DLod(rough, about * 0.42 + TIME * 0.00011, 1.5).b, toward = dot(ray, SUNWARD);
    lamps.rgb = SUNLIGHT.rgb * RAYS * ease(0.4, 0.8, shaft) * ease(0.45, 1.0, toward) * ease(1.0, 0.985, toward) * 0.45;
    lamps.rgb *= 1.0 - ATTACK.x * ATTACK.y;
    fog = vec4(FOG.rgb * (0.8 + 0.35 * wisps), 1.0);
}
#else
void main() {
    vec4 texel = mix(texture2D(own, spot.xy), fog, spot.z);
    vec3 color = (texel.rgb + lamps.rgb) * spot.w;
    // The range is narrow, so the shadows are deepened and the lights raised to use all of it.
    color *= 0.5 + 0.75 * ease(0.0, 0.62, dot(color, vec3(0.3, 0.55, 0.15)));
    // White comes out at the ceiling and black a little above nothing, so bullets have both ends to themselves.
    float grey = dot(color, vec3(0.2126, 0.7152, 0.0722)), room = CEILING - 0.078;
    color *= room * 1.7 / max(1.0 + 0.7 * grey, 1.7 * grey);
    float dither = fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) - 0.5;
    gl_FragColor = vec4((color + (vec3(0.068, 0.077, 0.115) + dither / 255.0) * texel.a) * FINISH.z, texel.a);
}
#endif
