// A palette swap.

in vec2 texel;
// The number of swaps.
flat in vec4 detail;
// For each, the colour to replace and then the one that replaces it.
uniform vec4 swaps[64];
out vec4 result;

void main() {
    vec4 color = texelFetch(picture, ivec2(texel), 0);
    result = color;
    // Backwards, so that the first that matches wins.
    for (int swap = int(detail.x) - 1; swap >= 0; swap--) {
        if (all(lessThan(abs(color.rgb - swaps[swap * 2].rgb * color.a), vec3(0.6 / 255.0)))) {
            result = premultiplied(swaps[swap * 2 + 1]) * color.a;
        }
    }
}
