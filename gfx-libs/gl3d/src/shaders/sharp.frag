// Draws a picture at a scale that is not whole, so that its texels look equally wide.

in vec2 texel;
flat in vec4 tint;
flat in vec4 source;
out vec4 result;

void main() {
    // Beyond the middles of its outer texels, the picture would fade into its transparent border.
    vec2 inset = min(source.zw, 1.0) / 2.0;
    vec2 place = clamp(sharpened(texel, fwidth(texel)), source.xy + inset, source.xy + source.zw - inset);
    result = texture(picture, place / textureSize(picture, 0)) * premultiplied(tint);
}
