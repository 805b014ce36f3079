// ---- Conveniences: a camera ----
//
// Keep one in the game's state, move it in `tick`, and draw the world with `arcade_camera_view`.

// The part of a world that is on the screen, in pixels of the world.
typedef struct {
    double x, y, width, height;
} ArcadeCamera;

// Rounds down, so that a plugin need not link the maths library. It stops at the ends of its type.
static inline int32_t arcade_floor(double value) {
    if (!(value > -INT32_MAX && value < INT32_MAX)) return value > 0 ? INT32_MAX : value < 0 ? -INT32_MAX : 0;
    return (int32_t)value - ((int32_t)value > value);
}

static inline double arcade_clamp(double value, double least, double most) {
    return value < least ? least : value > most ? most : value;
}

// Returns a view of this size, at the world's origin.
static inline ArcadeCamera arcade_camera(double width, double height) {
    const ArcadeCamera camera = {0, 0, width, height};
    return camera;
}

// Puts a point in the middle at once, as at the start of a level.
static inline void arcade_camera_center_on(ArcadeCamera *camera, double x, double y) {
    camera->x = x - camera->width / 2;
    camera->y = y - camera->height / 2;
}

// Glides towards a point, unless that is within a sixteenth of the view from the middle. Call it in each tick.
static inline void arcade_camera_follow(ArcadeCamera *camera, double x, double y) {
    const double across = x - camera->x - camera->width / 2, down = y - camera->y - camera->height / 2;
    camera->x += (across - arcade_clamp(across, -camera->width / 16, camera->width / 16)) / 8;
    camera->y += (down - arcade_clamp(down, -camera->height / 16, camera->height / 16)) / 8;
}

// Moves back inside a rectangle, such as a map. One that is smaller than the view goes in its middle.
static inline void arcade_camera_keep_within(ArcadeCamera *camera, double x, double y, double width,
                                             double height) {
    const double across = width - camera->width, down = height - camera->height;
    camera->x = across < 0 ? x + across / 2 : arcade_clamp(camera->x, x, x + across);
    camera->y = down < 0 ? y + down / 2 : arcade_clamp(camera->y, y, y + down);
}

// Returns a pen whose positions are the world's. It moves by whole pixels, so tiles show no seams.
static inline ArcadePen arcade_camera_view(ArcadeCamera camera, ArcadePen pen) {
    return arcade_pen_offset(pen, -arcade_floor(camera.x + 0.5), -arcade_floor(camera.y + 0.5));
}
