#version 330 core

uniform sampler2D source;
uniform vec2 size;
uniform float radius;
in vec2 uv;
out vec4 color;

void main() {
    vec4 sum = vec4(0.0);
    for (int y = -4; y <= 4; y++) {
        for (int x = -4; x <= 4; x++) {
            vec4 pixel = texture(source, uv + vec2(x, y) / 4.0 * radius / size);
            // A pixel counts as much as it is opaque, or the edges would go dark.
            sum += vec4(pixel.rgb, 1.0) * pixel.a;
        }
    }
    color = vec4(sum.rgb / max(sum.a, 0.001), sum.a / 81.0);
}
