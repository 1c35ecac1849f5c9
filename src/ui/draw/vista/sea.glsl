varying vec3 point;
// The swell's slopes, its height from about -1 to 1, and the height of the sea's bed.
varying vec4 heave;

#ifdef VERTEX
// A train of waves with sharp crests.
vec3 train(vec2 at, vec2 heading, float share, float far) {
    float number = TURN / (LENGTH * share), phase = dot(at, heading) * number + TIME * 0.024 / sqrt(share);
    float rise = exp(sin(phase) - 1.0) * 2.0;
    return vec3(heading * number * cos(phase) * rise, rise - 0.93) * share * ease(22.0, 5.0, far / (LENGTH * share));
}

// The mesh lies evenly over the picture, and is cast from there on the water.
void main() {
    vec3 ray = rayAt(node.xy * vec2(1.15, 1.2));
    float far = EYE.y / max(-ray.y, 0.004);
    point = vec3(EYE.x + ray.x * far, 0.0, EYE.z + ray.z * far);
    vec2 at = point.xz + LENGTH * 0.9 * texture2DLod(rough, point.xz / (LENGTH * 14.0), 3.0).b;
    heave.xyz = train(at, vec2(0.3, 0.95), 1.0, far) + train(at, vec2(-0.5, 0.87), 0.57, far) + train(at, vec2(0.8, 0.6), 0.33, far);
    heave.xy *= SWELL;
    point.y = heave.z * SWELL;
    heave.w = groundAt(point.xz, 0.0);
    place(point);
    // Water is dear to shade, so what the land will cover is cut away by its depth.
    float buried = -100.0;
    for (int leap = 1; leap < 9; leap++) {
        vec3 between = EYE + ray * min(far, SOLID.y) * sqrt(float(leap) / 8.0);
        if (abs(between.x) < SOLID.x) buried = max(buried, groundAt(between.xz, 1.0) - between.y);
    }
    gl_Position.z = gl_Position.w * (1.0 + 0.001 * (min(buried, 100.0) - 24.0));
}
#else
float groundAt(vec2 place) {
    return GROUND.w + GROUND.z * texture2D(heights, place / GROUND.xy + vec2(0.5, 0.0)).b;
}

void main() {
    vec3 offset = point - EYE;
    float far = length(offset);
    vec3 ray = offset / far;
    vec2 at = point.xz / LENGTH;
    vec4 broad = texture2D(rough, at * vec2(0.33, 0.52) + TIME * vec2(0.0002, 0.0005));
    vec4 fine = texture2D(rough, at * vec2(2.6, 4.4) - TIME * vec2(0.0012, 0.003) + broad.b * 0.2);
    vec2 slope = heave.xy + CHOP * (0.5 * slopeOf(broad) + 0.8 * slopeOf(fine));

    // Each cell has one drop's rings at a time.
    vec2 cell = floor(point.xz / 16.0);
    vec4 drop = random(cell.x * 37.0 + cell.y * 11.0);
    vec2 away = point.xz / 16.0 - cell - 0.35 - 0.3 * drop.xy;
    float age = fract(TIME / 46.0 + drop.z), span = length(away), past = (span - age * 0.33) * 22.0;
    float ring = max(1.0 - past * past, 0.0) * (1.0 - age) * step(drop.w, RAIN) * ease(420.0, 120.0, far);
    slope += away / (span + 0.01) * ring * past * 0.9;

    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y)), bounce = reflect(ray, normal);
    bounce.y = abs(bounce.y);
    float grazing = clamp(1.0 + dot(ray, normal), 0.0, 1.0);
    float land = groundAt(point.xz + bounce.xz * 55.0) - bounce.y * 55.0;
    float shaded = ease(-3.0, 8.0, land), bed = heave.w;
    vec3 glow = lamps.rgb + FLASH.rgb * lamps.a;
    vec3 mirrored = mix(air(bounce), SHADE.rgb * 0.22, shaded);
    vec3 body = mix(DEEP.rgb, CREST.rgb, ease(-0.25, 1.2, 0.2 + 0.3 * heave.z + slope.y * 1.1) + ease(-30.0, 0.0, bed) * 0.6);
    vec3 color = mix(body * 0.7, mirrored, 0.03 + 0.97 * grazing * grazing * grazing * (0.4 + 0.6 * grazing));
    color += glow * (0.06 + 0.8 * ease(0.1, 0.7, grazing * 0.5 - slope.y));
    float facing = dot(bounce, SUNWARD);
    color += SUNLIGHT.rgb * GLARE * (0.1 * ease(0.8, 1.0, facing) + 1.2 * ease(0.975, 1.0, facing)) * (1.0 - shaded);

    // Foam lies in a lace, along the contours of the ripples.
    float surf = ease(-13.0, -1.0, bed) * (0.75 + 0.25 * sin(bed * 0.9 - TIME * 0.05));
    float froth = max(surf * 0.75, FOAM * (0.42 + 0.3 * heave.z)) + (broad.b - 0.5) * 0.7 - 0.25 - 2.6 * abs(fine.b - 0.5);
    // The water beneath it is full of air.
    color += CREST.rgb * 0.45 * FOAM * ease(-0.6, 0.25, froth + 1.6 * abs(fine.b - 0.5));
    vec3 white = SHADE.rgb * 1.2 + SUNLIGHT.rgb * (0.25 - 0.3 * dot(slope, SUNWARD.xz)) + glow * 0.5;
    color = mix(color, white, ease(-0.08, 0.5, froth) * 0.85 + ring * 0.12);
    gl_FragColor = fogged(color, STRENGTH);
}
#endif
