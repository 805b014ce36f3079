// A shadow needs only the depth.

centroid in vec2 texel;

void main() {
#ifdef HOLES
    if (texture(picture, texel / textureSize(picture, 0)).a < 0.4) discard;
#endif
}
