// Draws an instance as one parallelogram.

layout(location = 0) in vec4 corner;
layout(location = 1) in vec4 across;
layout(location = 2) in vec4 down;
layout(location = 3) in vec4 up;
layout(location = 4) in vec4 texels;
layout(location = 5) in vec4 color;

out vec2 texel;
flat out vec4 tint;
// A flat thing has no use for `up`, so its fragment shader may have one.
flat out vec4 detail;
flat out vec4 source;

void main() {
    vec2 part = vec2(gl_VertexID == 1 || gl_VertexID == 2, gl_VertexID >= 2);
    texel = texels.xy + part * texels.zw;
    tint = color;
    detail = up;
    source = texels;
    gl_Position = camera * vec4(corner.xyz + part.x * across.xyz + part.y * down.xyz, 1.0);
}
