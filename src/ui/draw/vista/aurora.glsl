// A curtain of light between two points, which keep their places before the camera.
// How far along and how far up it is, and its strength.
varying vec3 spot;

#ifdef VERTEX
void main() {
    float along = 0.5 + 0.5 * node.y, up = 0.5 + 0.5 * node.x;
    vec3 course = TO - FROM, foot = FROM + course * along;
    float run = (along * length(course) + EYE.z * 0.6) / 900.0 + FROM.x * 0.013;
    float wide = run * 5.0 + TIME * 0.003, tight = run * 17.0 - TIME * 0.005;
    vec3 way = normalize(course), across = normalize(vec3(way.z, 0.0, -way.x));
    foot += FOLDS * (across * (sin(wide) + 0.36 * sin(tight)) + way * 0.3 * sin(2.0 * wide));
    gl_Position = project(foot + vec3(0.0, up * HEIGHT, EYE.z));
    // It fades where it is seen edge on, or a fold would have a hard outline.
    vec3 lie = way * (900.0 + FOLDS * 3.0 * cos(2.0 * wide)) + across * FOLDS * (5.0 * cos(wide) + 6.1 * cos(tight));
    float facing = abs(dot(normalize(vec2(lie.z, -lie.x)), normalize(foot.xz - vec2(EYE.x, 0.0))));
    spot = vec3(run, up, STRENGTH * ease(0.05, 0.7, facing) * ease(0.0, 0.15, along) * ease(1.0, 0.75, along) * ease(20.0, 260.0, gl_Position.w));
}
#else
void main() {
    float rays = texture2D(rough, vec2(spot.x * 2.1, TIME * 0.00025 + spot.y * 0.012)).b;
    float up = spot.y / (0.15 + 1.4 * rays), fade = max(1.0 - up, 0.0);
    float light = ease(0.0, 0.09, spot.y) * (0.6 * fade + 1.5 * pow(fade, 6.0)) * ease(1.0, 0.7, spot.y);
    // The brightest hides some of what is behind it, since curtains that only added would clip to grey.
    light = 1.0 - exp(-light * (0.15 + 3.6 * rays * rays) * spot.z);
    gl_FragColor = vec4(mix(FOOT.rgb, HEAD.rgb, ease(0.1, 0.6, up)) * light, 0.8 * light * light);
}
#endif
