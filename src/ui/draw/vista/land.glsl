// A relief, laid along the flight as rock.
varying vec3 point;
// Its place on the map, and that in the grain.
varying vec4 places;
// Its height on the map, how much of the sun and of the sky it sees, and its opacity.
varying vec4 facts;

#ifdef VERTEX
float heightAt(vec2 at, float blur) {
    vec4 texel = texture2DLod(own, at, blur);
    return texel.b + texel.a / 255.0;
}

void main() {
    // Nodes keep to the middles of texels, so that the ground does not crawl as the camera flies.
    float pace = MAP.w * max(floor(REACH / MESH.y / MAP.w + 0.5), 1.0);
    float x = WIDTH * 0.5 * node.x * (0.35 + 0.65 * node.x * node.x);
    vec2 spot = vec2(floor(x / MAP.z) * MAP.z, (floor(nearest() / pace) + floor((node.y * 0.5 + 0.5) * MESH.y + 0.5)) * pace);
    spot += 0.5 * MAP.zw;
    vec2 at = spot / MAP.xy + vec2(0.5, 0.0);
    float height = heightAt(at, 1.0), sun = 1.0;
    point = vec3(spot.x, BASE + HEIGHT * height, spot.y);
    for (int leap = 1; leap < 6; leap++) {
        float span = 9.0 * float(leap * leap) + 6.0;
        float clear = (height - heightAt(at + SUNWARD.xz * span / MAP.xy, 1.5)) * HEIGHT / span + SUNWARD.y;
        sun = min(sun, 0.5 + clear * 3.5);
    }
    float edge = ease(1.0, 0.7, (spot.y - nearest()) / (pace * (MESH.y - 1.0))) * ease(1.0, 0.9, abs(node.x));
    places = vec4(at, (point.xz + point.y * vec2(0.0, 0.35)) / GRAIN);
    facts = vec4(height, max(sun, 0.0), clamp(0.85 + (height - heightAt(at, 4.5)) * 4.0, 0.25, 1.2), edge);
    place(point);
    // With no depth buffer, depth is free to cut away what lies under water.
    if (SHORE > 0.0) gl_Position.z = gl_Position.w - 0.004 * (point.y + SHORE);
}
#else
void main() {
    vec2 slope = slopeOf(texture2D(own, places.xy)) * MESH.z * HEIGHT;
    vec3 ray = normalize(point - EYE);
    float steep = 1.0 - inversesqrt(1.0 + dot(slope, slope));
    vec4 grain = texture2D(rough, places.zw);
    vec4 face = texture2D(puffs, vec2(point.z + point.x * 0.4, point.y * (1.0 + STRATA)) / (GRAIN * 1.7));
    float wall = ease(0.2, 0.5, steep + (grain.b - 0.5) * 0.45);
    vec3 normal = normalize(vec3(-slope.x, 1.0, -slope.y));
    vec2 bump = slopeOf(grain) * (1.0 - 0.7 * wall), ledge = slopeOf(face) * wall * 1.3;
    normal = normalize(normal - BUMPS * vec3(bump.x, ledge.y, bump.y + ledge.x));
    vec3 color = texture2D(ramp, vec2(clamp(facts.x + (grain.b - 0.5) * 0.04, 0.01, 0.99), 0.5)).rgb;
    color = color * (1.0 - CLIFFS.a * wall) + CLIFFS.rgb * wall;
    color *= TINT.rgb * (1.0 + BUMPS * mix(0.4 * (grain.b - 0.5), 0.75 * (face.b - 0.55), wall));
    float sun = clamp(dot(normal, SUNWARD) * 1.1 + 0.08, 0.0, 1.0) * facts.y, facing = max(-dot(normal, ray), 0.0);
    color *= SHADE.rgb * facts.z * (1.2 + 0.7 * normal.y) + SUNLIGHT.rgb * sun * 1.7 + (lamps.rgb + FLASH.rgb * lamps.a) * facing * 1.5;
    float alpha = SHORE > 0.0 ? ease(-SHORE, 1.0, point.y) : 1.0;
    gl_FragColor = fogged(color, alpha * facts.w * STRENGTH);
}
#endif
