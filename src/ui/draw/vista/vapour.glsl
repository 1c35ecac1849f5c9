// A relief as a body of cloud, laid along the flight or stood round an axis. Each pixel walks its ray into it.
varying vec3 sight;

#ifdef VERTEX
void main() {
    gl_Position = vec4(node.xy, 0.0, 1.0);
    sight = rayAt(node.xy);
    lamps = vec4(lampsAt(node.xy), 0.0);
    fog = vec4(air(sight) + FLASH.rgb * 0.05 * STRIKE.w + 0.14 * lamps.rgb, 1.0);
}
#else
// How far the heaps stand out from the relief, or sink into it, from the least to the most.
#define DEPTH (0.8 * GRAIN * BUMPS)

// From about -0.4 to 0.3. See src/art/vista/billows.rs.
float billow(vec3 at) {
    float level = fract(at.y) * 64.0, slice = floor(level);
    vec2 pair = texture2D(billows, (fract(at.xz) * 63.0 + 0.5) / 512.0 + vec2(slice, floor(slice / 8.0)) / 8.0).rg;
    return mix(pair.x, pair.y, level - slice) - 0.68;
}

// Each kind has a space of its own, in which its cloud stands still. `body` gives about how far a point of that is outside the
// bare relief, and the relief's height there.
#ifdef IS_FUNNEL
#define LAST (2.0 * RADII.y + length(AT))
#define SUMMIT (TOP + 0.5 * HEIGHT)

vec3 turned(vec3 way) {
    float angle = TURN * fract(SPIN * TIME / 360.0);
    return vec3(way.x * cos(angle) + way.z * sin(angle), way.y, way.z * cos(angle) - way.x * sin(angle));
}

vec3 eye() {
    return turned(vec3(EYE.x - AT.x, EYE.y, -AT.y));
}

vec2 body(vec3 point) {
    // The wall is a quarter of an ellipse, upright at its foot and level at its top.
    vec2 span = vec2(max(RADII.y - RADII.x, 1.0), TOP), from = vec2(max(RADII.y - length(point.xz), 0.0), max(point.y, 0.1)) / span;
    float size = length(from), angle = TWIST * from.y * 3.0;
    vec2 about = point.xz + angle * vec2(point.z, -point.x);
    float height = texture2D(own, (about * inversesqrt(1.0 + angle * angle) + vec2(0.0, point.y)) / MAP.xy).b;
    return vec2((size - 1.0) * size / length(from / span) - HEIGHT * (height - 0.5), height);
}
#else
#define LAST (1.6 * REACH)
#define SUMMIT (BASE + HEIGHT)

vec3 turned(vec3 way) {
    return way;
}

vec3 eye() {
    return EYE;
}

vec2 body(vec3 point) {
    float height = texture2D(own, point.xz / MAP.xy + vec2(0.5, 0.0)).b;
    return vec2((point.y - BASE - HEIGHT * height) * 0.6, height);
}
#endif

float heap(vec3 point) {
    return DEPTH * billow(point / (GRAIN * 2.6) - vec3(0.0, TIME * 0.0002, 0.0));
}

float fray(vec3 point) {
    return DEPTH * 0.2 * billow(point.zxy / (GRAIN * 0.7) + TIME * 0.0004);
}

void main() {
    vec3 ray = turned(normalize(sight)), sunward = turned(SUNWARD), start = eye();
    float top = SUMMIT + 0.3 * DEPTH, last = min(LAST, (ray.y > 0.0 ? top - start.y : start.y + 1.0) / abs(ray.y));
#ifndef IS_FUNNEL
    if (SHORE == 0.0 && ray.y < 0.0) last = LAST;
#endif
    float far = max(start.y - top, 0.0) / max(-ray.y, 1e-4) + 30.0;
    // It strides to the first heap, and then steps through, adding up the distance, the sun and the sky that it meets.
    for (int leap = 0; leap < 12; leap++) {
        float gap = body(start + ray * far).x - heap(start + ray * far) - 0.04 * DEPTH;
        if (far > last || gap < 0.012 * far) break;
        far += gap * 1.2;
    }
    far -= fract(dot(gl_FragCoord.xy, vec2(0.7549, 0.5698))) * (3.0 + 0.008 * far);
    vec4 sum = vec4(0.0);
    for (int leap = 0; leap < 16; leap++) {
        if (far > last || sum.w > 0.95) break;
        vec3 point = start + ray * far;
        float bare = body(point).x, heaped = heap(point), frayed = fray(point) * ease(2600.0, 500.0, far), gap = bare - heaped - frayed;
        float soft = 10.0 + 0.012 * far, pace = max(gap * 1.1, (5.0 + 0.011 * far) * (1.0 + 0.016 * float(leap * leap)));
        float taken = (1.0 - sum.w) * min(ease(0.3 * soft, -soft, gap) * pace / soft, 1.0);
        float hidden = heap(point + sunward * 26.0) - heaped - 0.9 * frayed - 0.5 * gap;
        sum += taken * vec4(far, ease(34.0, -22.0, hidden), ease(-0.3, 0.3, (heaped + 2.0 * frayed) / DEPTH), 1.0);
        far += pace;
    }
    float alpha = far < last ? 1.0 : min(sum.w / 0.95, 1.0);
    sum = (sum + 0.01 * vec4(far, 0.5, 0.7, 1.0)) / (sum.w + 0.01);
    far = sum.x;

    vec3 point = start + ray * far, toward = point + sunward * 80.0;
    float shadow = 1.6 * ease(30.0, -60.0, body(toward).x - heap(toward)) + 2.0 * ease(50.0, -110.0, body(point + sunward * 240.0).x);
    float sun = sum.y * exp(-shadow), open = sum.z * (0.45 + 0.55 * ease(0.15, 0.7, body(point).y)), flash = flashAt(EYE + normalize(sight) * far);
    vec3 color = texture2D(ramp, vec2(clamp(body(point).y, 0.01, 0.99), 0.5)).rgb * TINT.rgb;
    color *= SHADE.rgb * (0.35 + 1.2 * open) + SUNLIGHT.rgb * sun * (1.1 + 0.5 * ease(0.2, 1.0, dot(ray, sunward))) + lamps.rgb * 0.5 * open;
    // Lightning is inside, so it shows most in the folds.
    color += FLASH.rgb * flash * (0.25 + 1.3 * (1.0 - sum.z) * (1.0 - sum.z));
    float thick = far / VISIBILITY;
    color = mix(color, fog.rgb + FLASH.rgb * 0.22 * flash, 1.0 - exp(-thick * sqrt(thick)));
    alpha *= ease(LAST, 0.7 * LAST, far);
#ifdef IS_FUNNEL
    alpha *= ease(0.0, 0.1 * TOP, point.y);
#else
    if (SHORE > 0.0) alpha *= ease(0.0, SHORE, point.y);
#endif
    gl_FragColor = vec4(held(color), 1.0) * alpha * STRENGTH;
}
#endif
