// @TITLE@: run and jump to the flag.
//
// The levels are Tiled maps in assets/maps. Under `make run`, save one and it changes as you play.
#include "arcade_maps.hpp"
#include "assets.h"

#include <algorithm>

constexpr const char *LEVELS[] = {"Meadow", "Ridge", "Keep"};
constexpr int LAST_LEVEL = std::size(LEVELS) - 1, MAX_BEETLES = 64;
constexpr double RUN = 2.5, JUMP = 6.5, GRAVITY = 0.35; // Speeds are in pixels a tick.
constexpr uint32_t STATE_VERSION = 1;                   // Raise it when `State` changes.

// A save may be of a level that you have since taken off the list.
static const char *nameOf(int level) { return LEVELS[std::min(level, LAST_LEVEL)]; }

class Platformer : public arcade::IGame {
public:
    static void describe(ArcadeGameInfo &info) {
        static ArcadeControl controls[2];
        controls[0].buttons = ARCADE_BUTTONS_LEFT | ARCADE_BUTTONS_RIGHT, controls[0].action = ARCADE_STR("Run");
        controls[1].buttons = ARCADE_BUTTONS_A, controls[1].action = ARCADE_STR("Jump");
        info.id = ARCADE_STR("@ID@"), info.name = ARCADE_STR("@TITLE@");
        info.description = ARCADE_STR("Run and jump to the flag.");
        info.controls = ARCADE_ARRAY(controls);
        info.flags = ARCADE_GAME_FLAGS_OWN_OPENING | ARCADE_GAME_FLAGS_HAS_PROFILE;
    }

    explicit Platformer(ArcadeContext &cx) {
        state.demo = cx.setup->flags & ARCADE_SETUP_FLAGS_DEMO; // In the menu's preview the game plays itself.
        state.onTitle = !state.demo;
        choose(cx, 0);
    }

    void tick(ArcadeContext &cx) override {
        arcade_cue(&cx, ARCADE_CUE_ACTION_LOOP, "tune", 0, 0);
        const auto pressed = [&](ArcadeButtons buttons) { return arcade_was_pressed(cx.pad, buttons); };
        if (state.onTitle) {
            choose(cx, pressed(ARCADE_BUTTONS_RIGHT) - pressed(ARCADE_BUTTONS_LEFT));
            state.onTitle = !pressed(ARCADE_BUTTONS_A | ARCADE_BUTTONS_START);
        } else run(cx, arcade::MapView(cx, nameOf(state.level), state.taken));
        cx.progress->score = state.score;
    }

    void filesChanged(const std::vector<std::string_view> &, ArcadeContext &cx) override {
        const State before = state;
        enter(cx, state.level);
        state.fox = before.fox, state.camera = before.camera;
    }

    void draw(const ArcadeCanvas &canvas) const override {
        const arcade::Canvas world = arcade::Canvas(canvas).view(state.camera), hud = arcade::Canvas(canvas).hud();
        const char *name = nameOf(state.level), *gait = state.fox.speed_x == 0 ? "stand" : "run";
        const auto figure = [&](const char *sprite, const char *pose, ArcadeBody body, bool facesLeft) {
            const int x = arcade_floor(body.x + body.width / 2 + 0.5), y = arcade_floor(body.y + body.height + 0.5);
            world.offset(x, y).scale(facesLeft ? -1 : 1, 1) << arcade_sprite(-8, -16, sprite, pose);
        };
        world << state.taken.on(name) << arcade_sprite(state.flag.x, state.flag.y, "flag", nullptr);
        for (int each = 0; each < state.beetleCount; each++)
            figure("beetle", nullptr, state.beetles[each], state.beetles[each].speed_x < 0);
        figure("fox", state.fox.speed_y == 0 ? gait : "jump", state.fox, state.facesLeft);
        world << arcade_command(ARCADE_COMMAND_KIND_FOCUS, state.fox.x, state.fox.y);
        if (state.onTitle) {
            ArcadeCommand title = arcade_text(0, 0, ARCADE_COLOR_ORANGE, "@TITLE@");
            title.flags = ARCADE_DRAW_FLAGS_CENTER;
            hud.offset(320, 64).scale(3, 3) << title;
            arcade_print(&canvas, 320, 144, ARCADE_COLOR_YELLOW, ARCADE_DRAW_FLAGS_CENTER, "< %s >", name);
            arcade_print(&canvas, 320, 176, ARCADE_COLOR_SILVER, ARCADE_DRAW_FLAGS_CENTER,
                         "%d of %d levels open. Jump to start.", state.unlocked + 1, LAST_LEVEL + 1);
            return;
        }
        arcade_print(&canvas, ARCADE_TILE, 0, ARCADE_COLOR_YELLOW, 0, "%s   SCORE %d", name, state.score);
        for (int life = 0; life < state.lives; life++)
            hud << arcade_sprite((38 - life) * ARCADE_TILE, 0, "arcade:heart", nullptr);
    }

    arcade::Bytes save() const override { return arcade::pack(STATE_VERSION, state); }
    void load(const arcade::Bytes &saved) override { arcade::unpack(STATE_VERSION, saved, state); }

    // The whole state, which rewinding and loading roll back. What must last goes in the profile.
    struct State {
        ArcadeCamera camera = arcade_camera(ARCADE_SCREEN_WIDTH, ARCADE_SCREEN_HEIGHT);
        ArcadeBody fox{}, flag{}, beetles[MAX_BEETLES]{};
        arcade::MapChanges<512> taken; // These coins are gone from the map.
        int32_t beetleCount = 0, unlocked = 0, level = 0, score = 0, lives = 3;
        int32_t footing = 0; // The fox can jump for this many more ticks, which forgives a late jump from an edge.
        bool onTitle = true, facesLeft = false, demo = false;
    } state;

private:
    using Layer = arcade::MapView::Layer;

    void choose(ArcadeContext &cx, int step) {
        state.unlocked = std::clamp(arcade::profile<int>(cx, "unlocked"), 0, LAST_LEVEL);
        enter(cx, std::clamp(state.level + step, 0, state.unlocked));
    }

    void enter(ArcadeContext &cx, int level) {
        const arcade::MapView map(cx, nameOf(level));
        state.fox = map.object("fox").body(), state.flag = map.object("flag").body();
        state.level = level, state.beetleCount = 0, state.taken = {};
        for (const arcade::Object &object : map.objects()) {
            if (object.className != "beetle" || state.beetleCount == MAX_BEETLES) continue;
            ArcadeBody &beetle = state.beetles[state.beetleCount++] = object.body();
            beetle.speed_x = object.properties.number("speed").value_or(0.5);
        }
        arcade_camera_center_on(&state.camera, state.fox.x + state.fox.width / 2, state.fox.y + state.fox.height / 2);
        arcade_camera_keep_on_map(&state.camera, &map.raw);
    }

    static bool isClearAhead(const Layer &ground, ArcadeBody body, double reach) {
        const double x = body.x + body.width / 2 + reach, feet = body.y + body.height;
        const std::string_view ahead = ground.tileAt(x, feet - 1).className;
        return ahead != "solid" && ahead != "spikes" && !ground.tileAt(x, feet + 1).className.empty();
    }

    void moveFox(ArcadeContext &cx, const arcade::MapView &map, const Layer &ground) {
        ArcadeBody &fox = state.fox, sight = arcade_body(fox.x, fox.y, 48, fox.height);
        const int direction = state.demo ? 1 : arcade_axis_x(cx.pad);
        bool jumps = state.demo ? !isClearAhead(ground, fox, 14) : arcade_is_down(cx.pad, ARCADE_BUTTONS_A);
        for (int each = 0; state.demo && each < state.beetleCount; each++)
            jumps |= arcade_overlaps(state.beetles[each], sight);
        if (direction != 0) state.facesLeft = direction < 0;
        fox.speed_x = RUN * direction, fox.speed_y = std::min(fox.speed_y + GRAVITY, 8.0);
        if (jumps && state.footing > 0) fox.speed_y = -JUMP, state.footing = 0, arcade_play(&cx, "arcade:jump");
        const auto solidity = [&](int32_t column, int32_t row) {
            const std::string_view name = ground.tile(column, row).className;
            if (name == "solid") return ARCADE_SOLIDITY_SOLID;
            return name == "ledge" ? ARCADE_SOLIDITY_ONE_WAY : ARCADE_SOLIDITY_EMPTY;
        };
        const bool hasLanded = arcade::moveAndSlide(fox, map.raw.tile_width, map.raw.tile_height, solidity).bottom;
        state.footing = hasLanded ? 6 : std::max(state.footing - 1, 0);
        fox.x = arcade_clamp(fox.x, map.bounds().x, map.bounds().x + map.bounds().width - fox.width);
        arcade_camera_follow(&state.camera, fox.x + fox.width / 2, fox.y + fox.height / 2);
        arcade_camera_keep_on_map(&state.camera, &map.raw);
    }

    void run(ArcadeContext &cx, const arcade::MapView &map) {
        const Layer ground = map.layer("Ground");
        ArcadeBody &fox = state.fox;
        moveFox(cx, map, ground);
        bool isHurt = ground.tileAt(fox.x + fox.width / 2, fox.y + fox.height / 2).className == "spikes";
        const bool stomps = fox.speed_y > 0;
        for (int each = state.beetleCount; each-- > 0;) {
            ArcadeBody &beetle = state.beetles[each];
            if (!isClearAhead(ground, beetle, beetle.speed_x < 0 ? -8 : 8)) beetle.speed_x *= -1;
            beetle.x += beetle.speed_x;
            if (arcade_overlaps(beetle, fox) && stomps) {
                beetle = state.beetles[--state.beetleCount];
                fox.speed_y = -JUMP * 0.7, state.score += 50;
                arcade_play(&cx, "arcade:hit");
            } else if (arcade_overlaps(beetle, fox)) isHurt = true;
        }
        for (const arcade::Tile &tile : ground.tilesUnder(fox))
            if (tile.className == "coin") state.taken.remove(tile), state.score += 10, arcade_play(&cx, "arcade:coin");

        if (isHurt || fox.y > map.bounds().y + map.bounds().height) {
            arcade_play(&cx, "arcade:explosion");
            if (--state.lives == 0) cx.progress->outcome = ARCADE_OUTCOME_LOST;
            else enter(cx, state.level);
        } else if (arcade_overlaps(fox, state.flag)) {
            state.score += 100, arcade_play(&cx, "arcade:go");
            arcade::setProfile(cx, "unlocked", std::max(state.level + 1, arcade::profile<int>(cx, "unlocked")));
            if (state.level >= LAST_LEVEL) cx.progress->outcome = ARCADE_OUTCOME_WON;
            else enter(cx, state.level + 1);
        }
    }
};

ARCADE_EXPORT_GAME(Platformer);
