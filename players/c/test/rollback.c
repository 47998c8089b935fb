/* Plays random input once straight through, and once with random rollbacks, which must change nothing. */
#include "test.h"

enum { DEEPEST_ROLLBACK = 12 };

/* What one frame of the game left behind. */
typedef struct outcome {
    cue_player player;
    double results;
    uint64_t events; /* a hash of their ids and passes */
    int fired, fresh;
} outcome;

static cue_step apply_input(const cue_scene *scene, cue_player *player, int frame) {
    uint64_t seed = (uint64_t)frame * 0x9e3779b97f4a7c15u;
    const uint32_t input = random_below(&seed, 200);
    if (input == 0) return cue_skip(scene, player);
    if (input == 1) cue_scrub(scene, player, random_below(&seed, (uint32_t)scene->duration));
    else if (input == 2) cue_pause(scene, player);
    else if (input == 3) cue_play(scene, player, CUE_REVERSE);
    else if (input == 4) cue_set_rate(scene, player, 0.5 + random_below(&seed, 8));
    else if (input == 5) player->settings.loop = !player->settings.loop;
    else if (input < 12) cue_release(scene, player);
    else if (input < 40) cue_play(scene, player, CUE_FORWARD);
    return cue_tick(scene, player, input == 199 ? 25 : 1.0 / 60);
}

static outcome simulate(const cue_scene *scene, cue_player *player, int frame, cue_pass *history) {
    outcome o = {0};
    cue_step step = apply_input(scene, player, frame);
    for (cue_event event; cue_next_event(scene, &step, &event); o.fired++) {
        o.events = (((o.events * 31 + (uint32_t)event.id) * 31 + event.pass.lap) * 31 + event.pass.wait_frame) * 31 + event.pass.repeat;
        o.fresh += cue_is_new(history, &event);
    }
    o.results = sum_of_results(scene, player->frame, NULL);
    memcpy(&o.player, player, sizeof *player);
    return o;
}

void check_rollbacks(const cue_scene *scene, int rollbacks) {
    const int frames = rollbacks + 1;
    const size_t history_size = ((size_t)scene->event_count + 1) * sizeof(cue_pass);
    outcome *straight = calloc((size_t)frames, sizeof *straight);
    cue_pass *history = calloc(1, history_size);
    REQUIRE(straight && history);
    cue_player player = cue_new_player(scene, NULL), saved[DEEPEST_ROLLBACK + 1];
    for (int frame = 0; frame < frames; frame++) straight[frame] = simulate(scene, &player, frame, history);

    player = cue_new_player(scene, NULL);
    memset(history, 0, history_size);
    uint64_t seed = 1;
    int fired = 0, repeated = 0;
    for (int now = 0; now < frames; now++) {
        const int depth = 1 + (int)random_below(&seed, DEEPEST_ROLLBACK), from = now > depth ? now - depth : 0;
        if (from < now) memcpy(&player, &saved[from % (DEEPEST_ROLLBACK + 1)], sizeof player);
        for (int frame = from; frame <= now; frame++) {
            memcpy(&saved[frame % (DEEPEST_ROLLBACK + 1)], &player, sizeof player);
            const outcome got = simulate(scene, &player, frame, history), *want = &straight[frame];
            REQUIRE(memcmp(&got.player, &want->player, sizeof player) == 0);
            REQUIRE(got.results == want->results && got.events == want->events && got.fired == want->fired);
            REQUIRE(got.fresh == (frame == now ? got.fired : 0));
            fired += got.fresh;
            repeated += got.fired - got.fresh;
        }
    }
    printf("{\"rollbacks\":%d,\"fired\":%d,\"repeated\":%d}\n", rollbacks, fired, repeated);
    free(history);
    free(straight);
}
