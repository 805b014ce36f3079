// Draws the hero into a texture, and shows that through a shader of the game's own.
#include "arcade.hpp"

ARCADE_EMBED("shaders/blur.frag");

struct Haze : arcade::IGame {
    static void describe(ArcadeGameInfo &info) { info.id = ARCADE_STR("haze"); }
    explicit Haze(ArcadeContext &) {}
    void tick(ArcadeContext &) override {}

    void draw(const ArcadeCanvas &screen) const override {
        const arcade::Canvas canvas = screen;
        const auto texture = canvas.target(160, 160);
        canvas.on(texture).offset(16, 16).scale(8, 8) << arcade_sprite(0, 0, "arcade:hero.spr", nullptr);
        canvas.shader(arcade::Shader("blur.frag").set("radius", 4).standIn(arcade_blur(6))) << texture.at(240, 112);
    }
};

ARCADE_EXPORT_GAME(Haze);
