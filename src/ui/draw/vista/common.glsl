// What every vista's shader starts with. Names in capitals are the fields of src/art/vista/shot.rs and kinds.rs.
// A map holds slopes in red and green, and its height in blue and alpha.
uniform sampler2D own, heights, ramp, rough, puffs, billows;

#define TIME FRAME.w
#define TURN 6.2831853

// The colour of the air before a point, and how much of it there is.
varying vec4 fog;
// The light of the boss and the ship on it, and that of lightning.
varying vec4 lamps;

// As `smoothstep`, which GLSL leaves undefined for edges that fall.
#define EASE(T) T ease(float from, float to, T at) { at = clamp((at - from) / (to - from), 0.0, 1.0); return at * at * (3.0 - 2.0 * at); }
EASE(float)
EASE(vec2)
EASE(vec3)

vec4 random(float seed) {
    vec4 bits = fract((mod(seed, 8192.0) + vec4(0.7, 1.9, 3.1, 5.3)) * vec4(0.1137, 0.1319, 0.0971, 0.1513));
    bits += dot(bits, bits.wzxy + 27.7);
    return fract(bits * bits.zwyx + bits.ywxz);
}

vec2 slopeOf(vec4 texel) {
    return texel.rg * 2.0 - 1.0;
}

// The colour of the empty sky in a direction.
vec3 air(vec3 ray) {
    float toward = max(dot(ray, SUNWARD), 0.0);
    toward *= toward;
    toward *= toward;
    float near = toward * toward;
    near *= near;
    return mix(FOG.rgb, SKY.rgb, ease(-0.03, 0.4, ray.y)) + SUNLIGHT.rgb * GLARE * (0.2 * toward + 0.4 * near * near);
}

// The light of lightning at a point of the world.
float flashAt(vec3 point) {
    vec3 toStrike = (point - STRIKE.xyz) / (0.36 * STRIKES.x + 1.0);
    float fall = 1.0 + dot(toStrike, toStrike);
    return STRIKE.w * 2.6 / (fall * fall);
}

#ifdef VERTEX
attribute vec3 node;

vec3 rayAt(vec2 pictured) {
    return normalize(AHEAD + RIGHT * pictured.x / FRAME.x + UP * pictured.y / FRAME.y);
}

vec4 project(vec3 point) {
    vec3 offset = point - EYE;
    float depth = dot(offset, AHEAD);
    return vec4(dot(offset, RIGHT) * FRAME.x, dot(offset, UP) * FRAME.y, depth - 2.0, depth);
}

float groundAt(vec2 place, float blur) {
    return GROUND.w + GROUND.z * texture2DLod(heights, place / GROUND.xy + vec2(0.5, 0.0), blur).b;
}

float pool(vec2 offset, float radius) {
    offset.x *= FRAME.z;
    float fall = 1.0 + dot(offset, offset) / (radius * radius);
    return 1.0 / (fall * fall);
}

// The light of the boss and the ship at a point of the picture.
vec3 lampsAt(vec2 pictured) {
    return ACCENT.rgb * BOSS.z * 0.75 * pool(pictured - BOSS.xy, 0.6) + vec3(0.3, 0.36, 0.4) * SHIP.z * pool(pictured - SHIP.xy, 0.3);
}

// Puts a vertex at a point of the world, and finds its fog and its lamps.
void place(vec3 point) {
    gl_Position = project(point);
    vec3 offset = point - EYE;
    float far = length(offset), thick = far / VISIBILITY;
    float wisps = texture2DLod(rough, (point.xz + vec2(0.5, 0.2) * TIME) / 1100.0, 2.0).b;
    float lying = MIST.y * ease(1.0, 0.0, point.y / (MIST.x * (0.2 + 1.6 * wisps) + 0.01));
    lamps = vec4(lampsAt(gl_Position.xy / max(gl_Position.w, 1.0)), flashAt(point));
    fog.rgb = air(offset / far) + FLASH.rgb * (0.22 * lamps.a + 0.05 * STRIKE.w) + 0.14 * lamps.rgb;
    fog.a = 1.0 - exp(-thick * sqrt(thick) - lying * (0.4 + thick) * 2.0 * wisps);
}

// How far along the flight the nearest ground in sight lies.
float nearest() {
    vec3 lowest = rayAt(vec2(0.0, -1.25));
    return EYE.z + min(lowest.z / max(-lowest.y, 0.3) * EYE.y, 0.0) - 30.0;
}
#else
// A channel that clipped alone would change the hue, and turn a sunset green.
vec3 held(vec3 color) {
    return color / max(max(color.r, color.g), max(color.b, 1.0));
}

vec4 fogged(vec3 color, float alpha) {
    return vec4(held(mix(color, fog.rgb, fog.a)), 1.0) * alpha;
}
#endif
