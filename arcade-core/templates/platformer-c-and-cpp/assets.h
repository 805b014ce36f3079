// Each file of the assets folder that goes into the library.
#include "arcade.h"

ARCADE_EMBED("images/hills.png");
ARCADE_EMBED("images/sky.png");
ARCADE_EMBED("images/tiles.png");
ARCADE_EMBED("maps/keep.tmx");
ARCADE_EMBED("maps/meadow.tmx");
ARCADE_EMBED("maps/ridge.tmx");
ARCADE_EMBED("maps/tiles.tsx");
ARCADE_EMBED("music/tune.wav");
ARCADE_EMBED("sprites/beetle.spr");
ARCADE_EMBED("sprites/flag.spr");
ARCADE_EMBED("sprites/fox.spr");
