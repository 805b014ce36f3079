#version 460
// This stands before each author's shader. docs/shaders.md says what the inputs are.

layout(set = 0, binding = 0) uniform texture2D arcade_pixels;
layout(set = 0, binding = 1) uniform sampler arcade_filter;
layout(set = 0, binding = 2) uniform vec4 arcade_data[18];
layout(location = 0) out vec4 arcade_result;

// There is only one picture, so the author's `sampler2D` has nothing to say.
struct arcade_sampler2D {
    int unused;
};

int arcade_steps = 0;
bool arcade_discarded = false;

// Each turn of a loop starts with a call of this, and the loop ends if it is true.
bool arcade_spend(int steps) {
    arcade_steps += steps;
    return arcade_steps > ARCADE_MAX_STEPS || arcade_discarded;
}

bool arcade_is_set(int value) {
    return (int(arcade_data[0].w) >> value & 1) != 0;
}

// The picture's first row is its top, which is where the author's y starts too, except in Shadertoy's style.
vec2 arcade_upright(vec2 uv) {
    return vec2(uv.x, ARCADE_BOTTOM_UP ? 1.0 - uv.y : uv.y);
}

vec2 arcade_size, arcade_uv;
vec4 arcade_gl_FragCoord, arcade_gl_Color, arcade_gl_FragColor;
vec4 arcade_gl_TexCoord[1];

void arcade_begin() {
    arcade_size = arcade_data[0].xy;
    arcade_uv = arcade_upright(gl_FragCoord.xy / vec2(textureSize(sampler2D(arcade_pixels, arcade_filter), 0)));
    // The division above must not cost a pixel's centre its exact place.
    arcade_gl_FragCoord = vec4(round(arcade_uv * arcade_size * 256.0) / 256.0, 0.0, 1.0);
    arcade_gl_TexCoord[0] = vec4(arcade_uv, 0.0, 1.0);
    arcade_gl_Color = vec4(1.0);
}

// Pixels are mixed while they are premultiplied, so that what is transparent lends them no colour.
vec4 arcade_texture(arcade_sampler2D picture, vec2 uv) {
    vec4 color = textureLod(sampler2D(arcade_pixels, arcade_filter), arcade_upright(uv), 0.0);
    return vec4(color.rgb / max(color.a, 0.0001), color.a);
}

vec4 arcade_texture(arcade_sampler2D picture, vec2 uv, float level) {
    return arcade_texture(picture, uv);
}

vec4 arcade_textureGrad(arcade_sampler2D picture, vec2 uv, vec2 across, vec2 down) {
    return arcade_texture(picture, uv);
}

vec4 arcade_textureOffset(arcade_sampler2D picture, vec2 uv, ivec2 offset) {
    return arcade_texture(picture, uv + vec2(offset) / arcade_size);
}

vec4 arcade_texelFetch(arcade_sampler2D picture, ivec2 pixel, int level) {
    return arcade_texture(picture, (vec2(pixel) + 0.5) / arcade_size);
}

vec4 arcade_texelFetchOffset(arcade_sampler2D picture, ivec2 pixel, int level, ivec2 offset) {
    return arcade_texelFetch(picture, pixel + offset, level);
}

ivec2 arcade_textureSize(arcade_sampler2D picture, int level) {
    return ivec2(arcade_size);
}

// Naga lacks `modf`, and a `mat2` made of a `vec4`.
float arcade_modf(float x, out float whole) { whole = trunc(x); return x - whole; }
vec2 arcade_modf(vec2 x, out vec2 whole) { whole = trunc(x); return x - whole; }
vec3 arcade_modf(vec3 x, out vec3 whole) { whole = trunc(x); return x - whole; }
vec4 arcade_modf(vec4 x, out vec4 whole) { whole = trunc(x); return x - whole; }
mat2 arcade_mat2(vec4 parts) { return mat2(parts.xy, parts.zw); }
mat2 arcade_mat2(float diagonal) { return mat2(diagonal); }
mat2 arcade_mat2(mat2 matrix) { return matrix; }
mat2 arcade_mat2(mat3 matrix) { return mat2(matrix); }
mat2 arcade_mat2(mat4 matrix) { return mat2(matrix); }

void arcade_finish(vec4 color) {
    if (arcade_steps > ARCADE_MAX_STEPS) {
        discard;
    }
    color = arcade_discarded ? vec4(0.0) : clamp(color, 0.0, 1.0);
    arcade_result = vec4(color.rgb * color.a, color.a) + arcade_data[1] * (1.0 - color.a);
}
