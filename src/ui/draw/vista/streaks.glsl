// Stars, rain, snow and lightning: each square is a soft stroke between two points.
varying vec4 color;
varying vec2 spot;

#ifdef VERTEX
// A stroke too thin for the pixels is drawn wider and fainter, so that it does not flicker.
void stroke(vec4 from, vec4 to, float radius) {
    vec2 pixels = 0.5 * MESH.xy, start = from.xy / from.w * pixels, end = to.xy / to.w * pixels;
    float wanted = min(radius * FRAME.y / from.w, 0.012) * pixels.y, width = max(wanted, 1.1);
    vec2 way = normalize(end - start + vec2(0.0, 0.001));
    vec2 corner = (node.y > 0.0 ? end : start) + width * (way * node.y + vec2(way.y, -way.x) * node.x);
    gl_Position = min(from.w, to.w) > 4.0 ? vec4(corner / pixels, 0.0, 1.0) : vec4(2.0, 2.0, 2.0, 1.0);
    color *= STRENGTH * wanted / width;
    spot = node.xy;
}

#ifdef IS_BOLT
// A point so many joints down the trunk.
vec3 trunk(float joint) {
    vec2 jag = random(joint + floor(FORKS * 64.0)).xy - 0.5;
    float bow = sin(joint * 0.21 + FORKS) + 0.5 * sin(joint * 0.57 + FORKS * 3.0);
    return STRIKE.xyz + HEIGHT * vec3(jag.x * 0.035 + bow * 0.06, 0.5 - (joint + jag.y) / 36.0, 0.0);
}

// Fork 0 is the trunk and the next two go on with it. The others branch from it.
vec4 bolt(float fork, float joint) {
    if (fork < 3.0) return project(trunk(fork * 12.0 + joint));
    vec4 dice = random(fork * 91.0 + floor(FORKS * 64.0));
    vec2 jag = (random(joint + fork * 13.0).xy - 0.5) * min(joint, 1.0) * 0.026;
    return project(trunk(floor(dice.x * 26.0)) + HEIGHT * vec3(jag + joint * vec2(dice.y - 0.5, -0.15 - 0.3 * dice.z) * 0.04, 0.0));
}
#endif

void main() {
    vec4 dice = random(node.z), more = random(node.z + 4001.0);
#ifdef IS_STARS
    float angle = (dice.x - 0.5) * 2.4 + TIME * 0.00002;
    vec4 star = project(EYE + 1000.0 * vec3(sin(mod(angle + 1.2, 2.4) - 1.2), dice.y * 2.2 - 1.1, cos(mod(angle + 1.2, 2.4) - 1.2)));
    color = vec4(TINT.rgb * mix(vec3(1.0, 0.85, 0.7), vec3(0.75, 0.85, 1.0), more.x) * (0.8 + 0.2 * sin(TIME * 0.04 + more.y * 40.0)), 0.0);
    stroke(star, star, 0.5 + 2.2 * dice.z * dice.z * dice.z);
#endif
#ifdef IS_BOLT
    float fork = floor((node.z + 0.5) / 12.0), joint = node.z - fork * 12.0, weight = fork < 3.0 ? 1.0 : 0.5 - joint * 0.036;
    color = vec4(FLASH.rgb + 0.25, 1.0) * min(weight * STRIKE.w * 3.0, 1.0) * ease(0.0, 8.0, node.z);
    stroke(bolt(fork, joint), bolt(fork, joint + 1.0), HEIGHT * 0.004 * weight);
#endif
#ifdef IS_WEATHER
    // Each falls through a box that goes with the camera, and comes in again at the other side.
    vec3 box = vec3(300.0 * max(FRAME.z, 1.0), 300.0, 300.0), middle = EYE + AHEAD * 150.0, wind = WIND * (0.7 + 0.6 * dice.w);
    vec3 within = fract(dice.xyz + (wind * TIME - middle) / box) - 0.5, point = middle + within * box;
    float angle = TIME * 0.022 + point.z * 0.016 + point.y * 0.011 + more.x;
    vec3 swirl = vec3(cos(angle), sin(angle), 0.0) * WHIRL * (0.4 + more.y);
    vec3 motion = wind + vec3(-swirl.y, swirl.x, 0.0) * 0.03 - vec3(0.0, 0.0, SPEED);
    vec4 head = project(point + swirl);
    vec3 room = ease(0.5, 0.4, abs(within));
    color = TINT * room.x * room.y * room.z * ease(10.0, 60.0, head.w) * (0.5 + 0.5 * more.z);
    stroke(head, project(point + swirl - motion * STREAK), SIZE * (0.6 + 0.8 * more.w));
#endif
}
#else
void main() {
#ifdef IS_BOLT
    gl_FragColor = color * (1.0 - spot.x * spot.x);
#else
    gl_FragColor = color * max(1.0 - dot(spot, spot), 0.0);
#endif
}
#endif
