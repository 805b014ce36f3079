// Draws the hidden part of the player as a faint silhouette in its own colours.

centroid in vec2 texel;
out vec4 result;

void main() {
    vec4 paint = texture(picture, texel / textureSize(picture, 0));
#ifdef HOLES
    if (paint.a < 0.4) discard;
#endif
    result = premultiplied(vec4(paint.rgb / max(paint.a, 0.004) * 0.8 + 0.12, 0.36));
}
