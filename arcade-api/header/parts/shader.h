// ---- Conveniences: a game's own shaders ----
//
//     const ArcadeShaderValue values[] = {arcade_shader_value("amount", 3, 0, 0, 0)};
//     const ArcadeShader wave = arcade_shader("wave.frag", values, 1);
//     arcade_pen_draw(arcade_pen_shader(pen, wave, arcade_no_effect()), thing);

// A uniform takes as many of the numbers as it has parts. The parts of a colour go from 0 to 1.
static inline ArcadeShaderValue arcade_shader_value(const char *name, double x, double y, double z, double w) {
    const float parts[4] = {(float)x, (float)y, (float)z, (float)w};
    ArcadeShaderValue value;
    memset(&value, 0, sizeof value);
    value.name = arcade_str(name);
    memcpy(value.numbers, parts, sizeof parts);
    return value;
}

// "wave.frag" is in the game's `shaders` folder. It borrows `values`, which may be null, until a pen takes it.
static inline ArcadeShader arcade_shader(const char *name, const ArcadeShaderValue *values, size_t count) {
    const ArcadeShader shader = {arcade_str(name), {values, count, sizeof *values}, 0};
    return shader;
}

// Returns the stand-in that changes nothing.
static inline ArcadeEffect arcade_no_effect(void) { return arcade_effect(0, 0); }

// Things go through `shader`, which counts as an effect. Where it cannot run, they go through `stand_in`.
static inline ArcadePen arcade_pen_shader(ArcadePen pen, ArcadeShader shader, ArcadeEffect stand_in) {
    if (pen.style.effect_count >= ARCADE_MAX_EFFECTS) return arcade_pen_effect(pen, stand_in);
    // Values past the limit are only counted, for the core to refuse.
    for (size_t index = 0; index < shader.values.len && pen.shader_value_count < ARCADE_MAX_SHADER_VALUES; index++) {
        ARCADE_READ(pen.shader_values[pen.shader_value_count], shader.values, index);
        pen.shader_value_count++;
    }
    shader.values.stride = sizeof *pen.shader_values;
    pen.style.shaders[pen.style.effect_count] = shader;
    return arcade_pen_effect(pen, stand_in);
}

// Puts all that lies beneath, inside the clip, through `shader`, or else through `stand_in`.
static inline void arcade_pen_filter_with(ArcadePen pen, ArcadeShader shader, ArcadeEffect stand_in) {
    pen = arcade_pen_shader(arcade_pen_without_effects(pen), shader, stand_in);
    arcade_pen_draw(pen, arcade_command(ARCADE_COMMAND_KIND_FILTER, 0, 0));
}
