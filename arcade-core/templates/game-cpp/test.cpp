// Plays the game with a stand-in for the arcade.
#include "game.cpp"

#include "arcade_standalone.h"
#include <cassert>

int main() {
    ArcadeStandalone run = arcade_standalone_begin(getGame(), 1, "classic");

    // A basket that sweeps from side to side catches some stars, and misses enough to lose.
    for (int sweep = 0; sweep < 100; sweep++)
        arcade_standalone_run(&run, 50, sweep % 2 ? ARCADE_BUTTONS_LEFT : ARCADE_BUTTONS_RIGHT);
    assert(run.progress.score > 0 && run.progress.outcome == ARCADE_OUTCOME_LOST);

    arcade_standalone_end(&run);
    puts("test result: ok");
}
