// ---- Conveniences: transforms, clips, effects and off-screen targets ----
//
// A pen is a short-lived proxy for the canvas. Each setting gives a new pen and leaves the old one as it
// was, so there is nothing to put back:
//
//     const ArcadePen large = arcade_pen_scale(arcade_pen(canvas), 2, 2);
//     arcade_pen_draw(large, arcade_sprite(x, y, "arcade:hero.spr", "left"));

typedef struct {
    const ArcadeCanvas *canvas;
    ArcadeStyle style;
    ArcadeColor clear_color;
    int32_t layer;
    ArcadeDrawFlags flags;
    // The style's shaders are pointed at these when something is drawn.
    ArcadeShaderValue shader_values[ARCADE_MAX_SHADER_VALUES];
    size_t shader_value_count;
} ArcadePen;

// Returns a pen that draws plainly onto `target`.
static inline ArcadePen arcade_pen_on(const ArcadeCanvas *canvas, ArcadeTargetId target) {
    ArcadePen pen;
    memset(&pen, 0, sizeof pen);
    pen.canvas = canvas;
    pen.style.size = sizeof pen.style;
    pen.style.flags = ARCADE_STYLE_FLAGS_TRANSFORMED | ARCADE_STYLE_FLAGS_TINTED;
    pen.style.target = target;
    pen.style.transform.xx = pen.style.transform.yy = 1;
    pen.style.tint = arcade_rgb(0xffffff);
    return pen;
}

// Returns a pen that draws plainly onto the screen.
static inline ArcadePen arcade_pen(const ArcadeCanvas *canvas) { return arcade_pen_on(canvas, 0); }

// Returns a transparent off-screen target, which lasts until `draw` returns. There is nothing to free.
static inline ArcadeTargetId arcade_make_target(const ArcadeCanvas *canvas, int32_t width, int32_t height) {
    return canvas->make_target(canvas->context, width, height);
}

// The command's own layer is added to the pen's.
static inline void arcade_pen_draw(ArcadePen pen, ArcadeCommand command) {
    for (size_t index = 0, used = 0; index < ARCADE_MAX_EFFECTS && used < pen.shader_value_count; index++) {
        pen.style.shaders[index].values.ptr = pen.shader_values + used;
        used += pen.style.shaders[index].values.len;
    }
    command.style = &pen.style;
    command.layer += pen.layer;
    command.flags |= pen.flags;
    arcade_draw(pen.canvas, command);
}

static inline ArcadePen arcade_pen_hud(ArcadePen pen) {
    pen.flags |= ARCADE_DRAW_FLAGS_HUD;
    return pen;
}

static inline ArcadePen arcade_pen_layer(ArcadePen pen, int32_t layer) {
    pen.layer = layer;
    return pen;
}

// Moves the origin.
static inline ArcadePen arcade_pen_offset(ArcadePen pen, double x, double y) {
    ArcadeTransform *to = &pen.style.transform;
    to->dx += to->xx * (float)x + to->xy * (float)y;
    to->dy += to->yx * (float)x + to->yy * (float)y;
    return pen;
}

// Draws so many times as wide and as high, about the origin.
static inline ArcadePen arcade_pen_scale(ArcadePen pen, double x, double y) {
    ArcadeTransform *to = &pen.style.transform;
    to->xx *= (float)x, to->yx *= (float)x;
    to->xy *= (float)y, to->yy *= (float)y;
    return pen;
}

// Swaps left and right within the first `width` pixels.
static inline ArcadePen arcade_pen_flip_x(ArcadePen pen, double width) {
    return arcade_pen_scale(arcade_pen_offset(pen, width, 0), -1, 1);
}

// Swaps up and down within the first `height` pixels.
static inline ArcadePen arcade_pen_flip_y(ArcadePen pen, double height) {
    return arcade_pen_scale(arcade_pen_offset(pen, 0, height), 1, -1);
}

// Turns clockwise about the origin.
static inline ArcadePen arcade_pen_rotate(ArcadePen pen, double degrees) {
    // The cosine and the sine by their series, so that a plugin need not link the maths library.
    const double turns = degrees > -1e15 && degrees < 1e15 ? (double)(int64_t)(degrees / 360) : degrees / 360;
    const double angle = (degrees - 360 * turns) * (3.14159265358979323846 / 180);
    double sums[2] = {0, 0}, term = 1;
    for (int power = 0; power < 44; term *= angle / ++power) sums[power % 2] += power % 4 < 2 ? term : -term;
    const float across = (float)sums[0], down = (float)sums[1];
    const ArcadeTransform old = pen.style.transform;
    ArcadeTransform *to = &pen.style.transform;
    to->xx = old.xx * across + old.xy * down, to->xy = old.xy * across - old.xx * down;
    to->yx = old.yx * across + old.yy * down, to->yy = old.yy * across - old.yx * down;
    return pen;
}

// Multiplies colours and opacity.
static inline ArcadePen arcade_pen_color(ArcadePen pen, ArcadeColor color) {
    ArcadeColor *tint = &pen.style.tint;
    tint->r = (uint8_t)(tint->r * color.r / 255), tint->g = (uint8_t)(tint->g * color.g / 255);
    tint->b = (uint8_t)(tint->b * color.b / 255), tint->a = (uint8_t)(tint->a * color.a / 255);
    return pen;
}

// Without one, an off-screen target is cleared to transparent, and the screen to `ARCADE_COLOR_NIGHT`.
static inline ArcadePen arcade_pen_clear_color(ArcadePen pen, ArcadeColor color) {
    pen.clear_color = color;
    return pen;
}

// Shows nothing outside a rectangle, nor outside the pen's clip. If the pen is turned, it is the upright
// box around the rectangle.
static inline ArcadePen arcade_pen_clip(ArcadePen pen, double x, double y, double width, double height) {
    const ArcadeTransform at = arcade_pen_offset(pen, x, y).style.transform;
    const float sides[2] = {width > 0 ? (float)width : 0, height > 0 ? (float)height : 0};
    const float across[2] = {at.xx * sides[0], at.xy * sides[1]}, down[2] = {at.yx * sides[0], at.yy * sides[1]};
    const ArcadeEdges old = pen.style.clip;
    ArcadeEdges box = {at.dx, at.dy, at.dx, at.dy};
    for (int side = 0; side < 2; side++) {
        *(across[side] < 0 ? &box.left : &box.right) += across[side];
        *(down[side] < 0 ? &box.top : &box.bottom) += down[side];
    }
    if (pen.style.flags & ARCADE_STYLE_FLAGS_CLIPPED) {
        if (old.left > box.left) box.left = old.left;
        if (old.top > box.top) box.top = old.top;
        if (old.right < box.right) box.right = old.right;
        if (old.bottom < box.bottom) box.bottom = old.bottom;
    }
    pen.style.clip = box;
    pen.style.flags |= ARCADE_STYLE_FLAGS_CLIPPED;
    return pen;
}

// Things go through `effect`, and then through those that the pen has; up to `ARCADE_MAX_EFFECTS` in all.
static inline ArcadePen arcade_pen_effect(ArcadePen pen, ArcadeEffect effect) {
    if (pen.style.effect_count < ARCADE_MAX_EFFECTS) pen.style.effects[pen.style.effect_count] = effect;
    pen.style.effect_count++;
    return pen;
}

// Replaces all that is inside the clip with the clear colour.
static inline void arcade_pen_clear(ArcadePen pen) {
    ArcadeCommand command = arcade_command(ARCADE_COMMAND_KIND_CLEAR, 0, 0);
    command.color = pen.clear_color;
    arcade_pen_draw(pen, command);
}

static inline ArcadePen arcade_pen_without_effects(ArcadePen pen) {
    pen.style.effect_count = 0;
    pen.shader_value_count = 0;
    memset(pen.style.shaders, 0, sizeof pen.style.shaders);
    return pen;
}

// Puts all that lies beneath, inside the clip, through `effect`.
static inline void arcade_pen_filter(ArcadePen pen, ArcadeEffect effect) {
    pen = arcade_pen_without_effects(pen);
    arcade_pen_draw(arcade_pen_effect(pen, effect), arcade_command(ARCADE_COMMAND_KIND_FILTER, 0, 0));
}

// Returns an effect with every other field at its default. `ArcadeEffectKind` says what `amount` means.
static inline ArcadeEffect arcade_effect(ArcadeEffectKind kind, double amount) {
    ArcadeEffect effect;
    memset(&effect, 0, sizeof effect);
    effect.kind = kind;
    effect.amount = (float)amount;
    return effect;
}

static inline ArcadeEffect arcade_blur(double radius) { return arcade_effect(ARCADE_EFFECT_KIND_BLUR, radius); }
static inline ArcadeEffect arcade_fade(double amount) { return arcade_effect(ARCADE_EFFECT_KIND_FADE, amount); }
static inline ArcadeEffect arcade_crt(void) { return arcade_effect(ARCADE_EFFECT_KIND_CRT, 0); }

static inline ArcadeEffect arcade_fade_to(uint32_t rgb, double amount) {
    ArcadeEffect effect = arcade_fade(amount);
    effect.color = arcade_rgb(rgb);
    return effect;
}

static inline ArcadeEffect arcade_greyscale(double amount) {
    return arcade_effect(ARCADE_EFFECT_KIND_GREYSCALE, amount);
}

// It borrows `swaps` for as long as it is used.
static inline ArcadeEffect arcade_palette_swap(const ArcadeSwap *swaps, size_t count) {
    const ArcadeArraySwap array = {swaps, count, sizeof *swaps};
    ArcadeEffect effect = arcade_effect(ARCADE_EFFECT_KIND_PALETTE_SWAP, 0);
    effect.swaps = array;
    return effect;
}

static inline ArcadeEffect arcade_pixelate(double side) {
    return arcade_effect(ARCADE_EFFECT_KIND_PIXELATE, side);
}

static inline ArcadeEffect arcade_scanlines(double amount) {
    return arcade_effect(ARCADE_EFFECT_KIND_SCANLINES, amount);
}
