// Plays the game with a stand-in for the arcade.
#include "game.cpp"

#include "arcade_standalone.h"
#include <cassert>

int main() {
    ArcadeStandalone run = arcade_standalone_begin(getGame(), 1, "classic");
    auto &state = static_cast<Catch *>(run.game)->state;

    // A star in the basket scores.
    state.starX = state.basketX;
    state.starY = BASKET_Y;
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_NONE);
    assert(run.progress.score == 1 && state.lives == 3);

    // The basket stops at the edge, and stars that pass it end the game.
    arcade_standalone_run(&run, 3600, ARCADE_BUTTONS_LEFT);
    assert(state.basketX == 0 && run.progress.outcome == ARCADE_OUTCOME_LOST);

    arcade_standalone_end(&run);
    puts("test result: ok");
}
