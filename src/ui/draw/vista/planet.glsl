// A globe under the camera, which turns as the camera flies.
varying vec3 sight;

#ifdef VERTEX
void main() {
    gl_Position = vec4(node.xy, 0.0, 1.0);
    sight = AHEAD + RIGHT * node.x / FRAME.x + UP * node.y / FRAME.y;
}
#else
void main() {
    vec3 ray = normalize(sight), eye = vec3(0.0, 1.0 + EYE.y / RADIUS, 0.0);
    float along = max(-dot(eye, ray), 0.0), miss = length(eye + ray * along) - 1.0;
    float inside = sqrt(max(-miss * (miss + 2.0), 0.0));
    vec3 normal = normalize(eye + ray * (along - inside));
    vec2 surface = normal.xz * RADIUS * 2.0 / (1.0 + normal.y), away = surface - STORM.xy;
    float span = length(away) / (STORM.z + 0.001), storm = ease(1.2, 0.2, span);
    vec2 at = (surface + vec2(0.0, EYE.z)) / RADIUS;
    float twist = 2.2 * log(min(span, 2.0) + 0.04) + mod(TIME * 0.001, TURN);
    mat2 wound = mat2(cos(twist), sin(twist), -sin(twist), cos(twist));

    vec4 fine = texture2D(puffs, at * 11.0), grit = texture2D(rough, at * 7.0), coast = texture2D(rough, at * 1.3 + grit.b * 0.02);
    vec4 weather = texture2D(rough, at * 2.3 + 0.37 + fine.b * 0.012);
    vec2 swirled = wound * away / (STORM.z + 1.0);
    vec4 spiral = texture2D(rough, swirled * 0.33), cells = texture2D(puffs, swirled * 0.5 + at * 3.0);
    // Two arms, which part from the solid middle as they wind outward.
    float arms = 2.0 * swirled.x * swirled.y / (span * span + 0.001) * ease(0.1, 0.5, span);
    float depth = mix(weather.b + 0.5 * COVER - 0.9, 0.9 * spiral.b + 0.24 * arms - 0.17 - 0.42 * span, storm) + 0.3 * fine.b - 0.15;
    float cloud = ease(0.0, 0.16, depth) * ease(0.05, 0.08, span + 0.04 * fine.b - 0.02), land = ease(0.52, 0.526, coast.b);
    vec2 slope = slopeOf(fine) * 0.6 + mix(slopeOf(weather), (slopeOf(spiral) * 1.8 + slopeOf(cells) * 0.9) * wound, storm);
    // The storm is a dome, with a bowl in it for an eye.
    slope += away / (length(away) + 1.0) * (ease(0.22, 0.08, span) * 1.2 - 0.3 * storm);
    float relief = dot(slope, normalize(SUNWARD.xz + 1e-4)), height = dot(normal, SUNWARD), day = ease(-0.2, 0.35, height);
    vec3 color = mix(OCEAN.rgb * (0.45 + ease(0.44, 0.53, coast.b) * vec3(0.2, 1.1, 0.7)), LAND.rgb * (0.2 + grit.b * 1.5), land);
    color *= SHADE.rgb + SUNLIGHT.rgb * day * (0.7 - land * dot(slopeOf(grit), SUNWARD.xz));
    color += SUNLIGHT.rgb * (1.0 - land) * day * (0.3 + grit.b) * 0.6 * pow(max(dot(reflect(ray, normal), SUNWARD), 0.0), 24.0);
    // Clouds shade the ground about them.
    color *= 1.0 - 0.55 * ease(-0.1, 0.02, depth);
    color = mix(color, SHADE.rgb * (0.55 + 0.5 * depth) + SUNLIGHT.rgb * day * ease(1.1, -1.1, relief) * (0.55 + 0.7 * depth), cloud);
    float towns = ease(0.4, 0.15, texture2D(puffs, at * 23.0).b) * ease(0.35, 0.65, grit.b) * ease(0.72, 0.54, coast.b);
    color += CITIES.rgb * towns * land * (1.0 - cloud) * (1.0 - 0.8 * day) * 2.0;
    vec2 toStrike = (surface - STRIKE.xz + EYE.xz) / 110.0;
    color += FLASH.rgb * STRIKE.w * cloud * (1.3 - fine.b) / (1.0 + dot(toStrike, toStrike));

    // The air is thickest where the ray just misses the ground.
    float toward = max(dot(ray, SUNWARD), 0.0);
    vec3 rim = RIM.rgb * (0.45 + 0.75 * ease(-0.3, 0.3, height)) + SUNLIGHT.rgb * GLARE * pow(toward, 40.0);
    float solid = ease(0.0005, -0.0005, miss);
    color = mix(color, rim, exp(-inside * 9.0) * 0.85 + 0.04);
    vec3 halo = rim * exp(-max(miss, 0.0) * 130.0) * 0.75 + RIM.rgb * vec3(0.6, 0.55, 1.0) * exp(-max(miss, 0.0) * 28.0) * 0.25;
    gl_FragColor = vec4(held(mix(halo, color, solid)), solid) * STRENGTH;
}
#endif
