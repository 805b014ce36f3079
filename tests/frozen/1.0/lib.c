// A screen made of files: it writes each frame to frame.rgba, and taps the keys that it finds in the
// file keys. Written against version 1.0, and never edited.
#define _DEFAULT_SOURCE
#include "arcade.h"

#include <unistd.h>

static ArcadeStatus open_lib(const ArcadeRequest *request, ArcadeSurface *surface, void **lib) {
    if (!(request->roles & ARCADE_ROLES_DISPLAY)) return arcade_failure("it is only a display");
    surface->view = ARCADE_VIEW_PIXELS;
    *lib = malloc(1);
    return *lib ? arcade_ok() : arcade_failure("there is not enough memory");
}

static ArcadeStatus poll_lib(void *lib, uint32_t wait_ms, const ArcadeEventSink *sink) {
    FILE *keys = fopen("keys", "r");
    (void)lib;
    if (!keys) {
        usleep(1000 * (wait_ms < 10 ? wait_ms : 10));
        return arcade_ok();
    }
    for (int key; (key = fgetc(keys)) != EOF;) {
        arcade_push(sink, arcade_event(key == '.' ? ARCADE_EVENT_KIND_QUIT : ARCADE_EVENT_KIND_KEY_DOWN, (uint32_t)key, 0));
        arcade_push(sink, arcade_event(ARCADE_EVENT_KIND_KEY_UP, (uint32_t)key, 0));
    }
    fclose(keys);
    remove("keys");
    return arcade_ok();
}

static ArcadeStatus present(void *lib, const ArcadeFrame *frame) {
    FILE *file = fopen("frame.part", "wb");
    (void)lib;
    if (!file) return arcade_failure("the frame cannot be written");
    fwrite(frame->pixels, sizeof *frame->pixels, (size_t)frame->width * frame->height, file);
    fclose(file);
    rename("frame.part", "frame.rgba");
    return arcade_ok();
}

ARCADE_EXPORT_LIB(open_lib, poll_lib, present, free, .info.id = ARCADE_STR("files"), .info.name = ARCADE_STR("Files"),
                  .info.description = ARCADE_STR("Frames to a file"), .info.version = ARCADE_STR("1"));
