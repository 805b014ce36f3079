// What a thing does to the floor around it: `tint.rgb` glows, and `tint.a` darkens.

// From the thing's middle.
in vec2 texel;
flat in vec4 tint;
// Half of the thing's width and depth, and how far beyond them it reaches.
flat in vec4 detail;
out vec4 result;

void main() {
    float near = max(1.0 - length(max(abs(texel) - detail.xy, 0.0)) / detail.z, 0.0);
    result = tint * near * near;
}
