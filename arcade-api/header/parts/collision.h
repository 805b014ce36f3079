// ---- Conveniences: moving a box through a grid of tiles ----

// Edges that are closer than this only touch. Without it, rounding would catch a body on the wall that it
// slides along.
#define ARCADE_TOUCH 1e-6

// How a tile stops a body: not at all, from every side, or only one that comes down on it.
typedef enum { ARCADE_SOLIDITY_EMPTY, ARCADE_SOLIDITY_SOLID, ARCADE_SOLIDITY_ONE_WAY } ArcadeSolidity;

// The sides on which a body was stopped. Under gravity, `bottom` holds in each tick that it stands.
typedef struct {
    bool left, right, top, bottom;
} ArcadeContacts;

// An upright box with a speed, in pixels and ticks.
typedef struct {
    double x, y, width, height, speed_x, speed_y;
} ArcadeBody;

// The columns or rows from `first` up to, but without, `end`.
typedef struct {
    int32_t first, end;
} ArcadeTileRange;

// Returns a body at rest.
static inline ArcadeBody arcade_body(double x, double y, double width, double height) {
    const ArcadeBody body = {x, y, width, height, 0, 0};
    return body;
}

// Returns whether the two share some area. Touching is not enough.
static inline bool arcade_overlaps(ArcadeBody a, ArcadeBody b) {
    return a.x + ARCADE_TOUCH < b.x + b.width && b.x + ARCADE_TOUCH < a.x + a.width &&
           a.y + ARCADE_TOUCH < b.y + b.height && b.y + ARCADE_TOUCH < a.y + a.height;
}

// Returns the columns or rows that a stretch overlaps. One of no length is in the tile that it starts in.
static inline ArcadeTileRange arcade_tile_range(double start, double length, double tile) {
    ArcadeTileRange range;
    range.first = arcade_floor((start + ARCADE_TOUCH) / tile);
    range.end = -arcade_floor(-(start + length - ARCADE_TOUCH) / tile);
    if (range.end <= range.first && range.first < INT32_MAX) range.end = range.first + 1;
    return range;
}

// Moves a body by its speed, first sideways and then up or down. `at` is given `world`, a column and a row.
// Where a tile stops the body, its speed that way becomes zero.
//
// Each tile on the way is asked, so no speed takes it through a wall. A tile that it already overlaps does
// not hold it.
static inline ArcadeContacts arcade_move_and_slide(ArcadeBody *body, double tile_width, double tile_height,
                                                   ArcadeSolidity (*at)(const void *, int32_t, int32_t),
                                                   const void *world) {
    double *const starts[2] = {&body->x, &body->y}, *const speeds[2] = {&body->speed_x, &body->speed_y};
    const double lengths[2] = {body->width, body->height}, tiles[2] = {tile_width, tile_height};
    ArcadeContacts contacts = {false, false, false, false};
    bool *const sides[2][2] = {{&contacts.left, &contacts.right}, {&contacts.top, &contacts.bottom}};
    for (int axis = 0; axis < 2; axis++) {
        // A body with no length would come to rest on the edge of the tile that stopped it, and count as inside.
        const double length = lengths[axis] > 4 * ARCADE_TOUCH ? lengths[axis] : 4 * ARCADE_TOUCH;
        const double tile = tiles[axis], goal = *starts[axis] + *speeds[axis];
        const ArcadeTileRange from = arcade_tile_range(*starts[axis], length, tile);
        const ArcadeTileRange to = arcade_tile_range(goal, length, tile);
        const ArcadeTileRange across = arcade_tile_range(*starts[!axis], lengths[!axis], tiles[!axis]);
        const bool forward = *speeds[axis] > 0;
        bool *const stopped = sides[axis][forward];
        *starts[axis] = goal;
        for (int32_t line = forward ? from.end : from.first - 1;
             !*stopped && (forward ? line < to.end : line >= to.first); line += forward ? 1 : -1) {
            for (int32_t other = across.first; !*stopped && other < across.end; other++) {
                const ArcadeSolidity met = axis ? at(world, other, line) : at(world, line, other);
                *stopped = met == ARCADE_SOLIDITY_SOLID || (axis && forward && met == ARCADE_SOLIDITY_ONE_WAY);
            }
            if (*stopped) *starts[axis] = forward ? line * tile - length : (line + 1) * tile, *speeds[axis] = 0;
        }
    }
    return contacts;
}
