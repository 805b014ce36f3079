// Draws the hero into a texture, and shows that through a shader of the game's own.
#include "arcade.h"

ARCADE_EMBED("shaders/blur.frag");

static void idle(char *game, ArcadeContext *cx) { (void)game, (void)cx; }

static void draw(const char *game, const ArcadeCanvas *canvas) {
    const ArcadeTargetId texture = arcade_make_target(canvas, 160, 160);
    const ArcadePen large = arcade_pen_scale(arcade_pen_offset(arcade_pen_on(canvas, texture), 16, 16), 8, 8);
    arcade_pen_draw(large, arcade_sprite(0, 0, "arcade:hero.spr", NULL));
    const ArcadeShaderValue radius = arcade_shader_value("radius", 4, 0, 0, 0);
    const ArcadeShader blur = arcade_shader("blur.frag", &radius, 1);
    arcade_pen_draw(arcade_pen_shader(arcade_pen(canvas), blur, arcade_blur(6)), arcade_target(240, 112, texture));
    (void)game;
}

ARCADE_EXPORT_GAME(char, idle, idle, draw, .info.id = ARCADE_STR("haze"));
