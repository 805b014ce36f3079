// @TITLE@: run and jump to the flag.
//
// The levels are Tiled maps in assets/maps. Under `make run`, save one and it changes as you play.
#include "arcade.hpp"
#include "assets.h"

#include <algorithm>
#include <cmath>

constexpr const char *LEVELS[] = {"Meadow", "Ridge", "Keep"};
constexpr int LAST_LEVEL = std::size(LEVELS) - 1;
constexpr double RUN = 2.5, JUMP = 6.5, GRAVITY = 0.35; // Speeds are in pixels a tick.
constexpr uint32_t STATE_VERSION = 1;                   // Raise it when `State` changes.
