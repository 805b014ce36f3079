// Plays the game with a stand-in for the arcade.
#include "game.c"

#include "arcade_standalone.h"
#include <assert.h>

int main(void) {
    ArcadeStandalone run = arcade_standalone_begin(getGame(), 1, "classic");
    Catch *game = run.game;

    // A star in the basket scores.
    game->star_x = game->basket_x;
    game->star_y = BASKET_Y;
    arcade_standalone_run(&run, 1, ARCADE_BUTTONS_NONE);
    assert(run.progress.score == 1 && game->lives == 3);

    // The basket stops at the edge, and stars that pass it end the game.
    arcade_standalone_run(&run, 3600, ARCADE_BUTTONS_LEFT);
    assert(game->basket_x == 0 && run.progress.outcome == ARCADE_OUTCOME_LOST);

    arcade_standalone_end(&run);
    puts("test result: ok");
}
