/* A game loop that plays a cutscene at 60 frames a second, and rolls back as a networked fighting game does.
 * It prints what a real game would draw. Usage: game FILE.cueb [SECONDS after which the player presses Skip] */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cueline.h"

enum { FRAMES_PER_SECOND = 60, ROLLBACK_FRAMES = 4 };

/* All that the simulation needs to go back in time. */
typedef struct game_state {
    cue_player cutscene;
    int events_applied, frames_waited;
} game_state;

static const cue_scene *load(const char *path, void **memory) {
    const char *error = "the file cannot be opened";
    const cue_scene *scene = NULL;
    FILE *file = fopen(path, "rb");
    if (file) {
        static char bytes[32 << 20];
        const size_t size = fread(bytes, 1, sizeof bytes, file), needed = cue_memory_needed(bytes, size, NULL);
        fclose(file);
        *memory = malloc(needed);
        scene = cue_load(bytes, size, *memory, needed, &error);
    }
    if (!scene) fprintf(stderr, "%s: %s\n", path, error);
    return scene;
}

static void simulate(const cue_scene *scene, game_state *state, bool skip_pressed, cue_pass *history) {
    state->frames_waited = state->cutscene.waiting ? state->frames_waited + 1 : 0;
    if (state->frames_waited == FRAMES_PER_SECOND) cue_release(scene, &state->cutscene); /* a real game waits for a button */

    cue_step step = skip_pressed ? cue_skip(scene, &state->cutscene) : cue_tick(scene, &state->cutscene, 1.0 / FRAMES_PER_SECOND);
    for (cue_event event; cue_next_event(scene, &step, &event);) {
        state->events_applied++;                     /* what changes the state happens each time, since it is rolled back too */
        if (!cue_is_new(history, &event)) continue;  /* what is seen or heard happens once */
        printf("event %s, round %g\n", event.value.text, cue_event_number(&event, "round", 0));
    }
}

static void draw_character(const cue_scene *scene, int index, double frame, const cue_origin *origin) {
    const cue_binding *binding = &scene->bindings[index];
    const cue_pose pose = cue_pose_at(scene, index, frame, origin);
    if (!pose.visible || !(pose.keyed & CUE_KEYED_LOCATION)) return;
    printf("  %s at (%.0f, %.0f, %.0f)", binding->entity_id, pose.location.x, pose.location.y, pose.location.z);
    for (int i = 0; i < binding->clips.count; i++) {
        const double length = 1; /* a real game asks its own copy of the animation */
        const cue_clip clip = cue_clip_at(scene, binding->clips.first + i, frame);
        if (clip.weight > 0) printf(", %.0f%% %s at %.2f s", 100 * clip.weight, clip.animation, cue_clip_seconds(&clip, length));
    }
    const char *line = cue_line_at(scene, index, frame);
    if (line[0]) printf(": \"%s\"", line);
    putchar('\n');
}

static void draw(const cue_scene *scene, double frame, const cue_origin *origin) {
    const cue_camera camera = cue_camera_at(scene, frame, origin);
    const char *name = camera.binding == CUE_NONE ? "the game's camera" : scene->bindings[camera.binding].entity_id;
    printf("%.1f s: %s, weight %.2f, fade %.2f\n", frame / scene->ticks_per_second, name, camera.weight, cue_fade_at(scene, frame));
    for (int i = 0; i < scene->binding_count; i++) {
        if (scene->bindings[i].kind == CUE_ENTITY) draw_character(scene, i, frame, origin);
    }
}

static void play(const cue_scene *scene, int skip_frame, cue_pass *history) {
    const cue_origin arena = {{1000, 0, 0}, cue_quat_of(0, 90, 0)};
    game_state state = {cue_new_player(scene, NULL), 0, 0}, saved[ROLLBACK_FRAMES];
    cue_play(scene, &state.cutscene, CUE_FORWARD);
    for (int now = 0; state.cutscene.status != CUE_COMPLETED; now++) {
        /* Every frame, as if the other player's input had come late: go back, and simulate up to the present. */
        const int from = now < ROLLBACK_FRAMES ? now : now - ROLLBACK_FRAMES;
        if (from < now) memcpy(&state, &saved[from % ROLLBACK_FRAMES], sizeof state);
        for (int frame = from; frame <= now; frame++) {
            memcpy(&saved[frame % ROLLBACK_FRAMES], &state, sizeof state);
            simulate(scene, &state, frame == skip_frame, history);
        }
        if (now % FRAMES_PER_SECOND == 0) draw(scene, state.cutscene.frame, &arena);
    }
    printf("events applied: %d\n", state.events_applied);
}

int main(int argc, char **argv) {
    if (argc < 2) {
        fputs("usage: game FILE.cueb [SECONDS]\n", stderr);
        return 2;
    }
    void *memory = NULL;
    const cue_scene *scene = load(argv[1], &memory);
    cue_pass *history = scene ? calloc((size_t)scene->event_count + 1, sizeof *history) : NULL;
    const int status = history ? 0 : 1;
    if (history) play(scene, argc > 2 ? (int)(atof(argv[2]) * FRAMES_PER_SECOND) : -1, history);
    free(history);
    free(memory);
    return status;
}
