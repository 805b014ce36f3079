// Lights a face of a mesh.

centroid in vec2 texel;
in vec3 light;
in float facing;
flat in float side;
in vec3 in_shadows;
flat in vec4 tint;
flat in float takes_shadows;
out vec4 result;

void main() {
    // A blend of two texels would match no swap.
    vec2 pixel = fwidth(texel) * step(swap_count.x, 0.5);
    vec4 paint = texture(picture, sharpened(texel, pixel) / textureSize(picture, 0));
#ifdef HOLES
    if (paint.a < 0.4) discard;
#endif
    // At the outline, the transparent texels beyond have been blended in.
    vec3 color = swapped(vec4(paint.rgb / max(paint.a, 0.004) * tint.rgb, 1.0)).rgb;
    float shadow = takes_shadows * (1.0 - texture(shadows, in_shadows));
    result = premultiplied(vec4(color * light * (1.0 + 0.38 * facing * side) * mix(vec3(1.0), SHADE, shadow * 0.8), tint.a));
}
