// A face of a mesh.

in vec2 texel;
in vec3 light;
in vec3 in_shadows;
flat in vec2 surface;
out vec4 result;

void main() {
    vec4 paint = texture(picture, sharpened(texel, fwidth(texel)) / textureSize(picture, 0));
    float shadow = surface.y * (1.0 - texture(shadows, in_shadows));
    // At the outline, the transparent texels beyond have been blended in.
    vec3 color = paint.rgb / max(paint.a, 0.004) * light * mix(vec3(1.0), SHADE, shadow * 0.8);
    result = premultiplied(vec4(color, surface.x));
}
