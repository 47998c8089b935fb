/* Runs the commands on standard input, one to a line, and prints lines of JSON. js/test/drive.js does the same.
 *
 *   sample FILE TRACK FRAME
 *   results FILE FRAME [X Y Z PITCH YAW ROLL]   with an origin
 *   play FILE ARGUMENT...                       as `cueline play`, with the further steps save and restore
 *   rollback FILE COUNT
 *   mutate FILE COUNT
 *   refuse FILE                                 prints why it does not load */
#include "test.h"

static const char *next_word(void) { return strtok(NULL, " \n"); }

static double next_number(void) {
    const char *word = next_word();
    REQUIRE(word);
    return strtod(word, NULL);
}

static bool is(const char *word, const char *expected) { return word && strcmp(word, expected) == 0; }

static void sample(const cue_scene *scene) {
    const char *id = next_word();
    int track = 0;
    while (track < scene->track_count && !is(id, scene->tracks[track].id)) track++;
    REQUIRE(track < scene->track_count);
    print_value("{\"value\":", cue_sample(scene, track, next_number()));
    puts("}");
}

static void results(const cue_scene *scene) {
    const double frame = next_number();
    double n[6] = {0};
    int count = 0;
    for (const char *word = next_word(); word && count < 6; word = next_word()) n[count++] = strtod(word, NULL);
    const cue_origin origin = {{n[0], n[1], n[2]}, cue_quat_of(n[3], n[4], n[5])};
    print_results(scene, frame, count ? &origin : NULL);
}

static void print_event(const cue_scene *scene, const cue_event *event, cue_pass *history) {
    print_text("{\"trackId\":", scene->tracks[event->track].id);
    print_text(",\"keyframeId\":", event->key_id);
    print_value(",\"value\":", event->value);
    printf(",\"id\":%d,\"frame\":%d", event->id, event->frame);
    printf(",\"pass\":{\"lap\":%u,\"waitFrame\":%u,\"repeat\":%u}", event->pass.lap, event->pass.wait_frame, event->pass.repeat);
    print_bool(",\"bNew\":", cue_is_new(history, event));
    for (int i = 0; i < event->parameter_count; i++) {
        const cue_parameter *parameter = &event->parameters[i];
        print_text(i ? "," : ",\"parameters\":{", parameter->name);
        if (parameter->value.type == CUE_FLOAT) print_number(":", cue_event_number(event, parameter->name, -1));
        else if (parameter->value.type == CUE_BOOL) print_bool(":", cue_event_bool(event, parameter->name, false));
        else print_text(":", cue_event_text(event, parameter->name, "absent"));
    }
    fputs(event->parameter_count ? "}}" : "}", stdout);
}

static void print_issues(cue_issues issues) {
    static const char *const names[] = {"InvalidFrameRange", "InvalidPlaybackRate", "InvalidDeltaSeconds", "ScrubFrameOutOfRange"};
    fputs(",\"issues\":[", stdout);
    for (int i = 0, printed = 0; i < 4; i++) {
        if (issues >> i & 1) printf("%s{\"type\":\"%s\"}", printed++ ? "," : "", names[i]);
    }
    putchar(']');
}

static void print_player(const cue_scene *scene, const cue_player *player) {
    static const char *const statuses[] = {"Stopped", "Playing", "Paused", "Scrubbing", "Completed"};
    print_number(",\"frame\":", player->frame);
    print_number(",\"timeSeconds\":", player->frame / scene->ticks_per_second);
    print_text(",\"status\":", statuses[player->status]);
    print_text(",\"direction\":", player->direction == CUE_FORWARD ? "Forward" : "Reverse");
    print_number(",\"playbackRate\":", player->rate);
    print_bool(",\"bLoopedThisTick\":", player->looped);
    print_bool(",\"bCompleted\":", player->status == CUE_COMPLETED);
    print_bool(",\"bWaiting\":", player->waiting);
    if (player->wait_frame != CUE_NONE) print_number(",\"waitFrame\":", player->wait_frame);
}

static cue_step take_step(const cue_scene *scene, cue_player *player, cue_player *saved, const char *word) {
    const char *equals = strchr(word, '=');
    const double amount = equals ? strtod(equals + 1, NULL) : 0;
    cue_step step = {0};
    if (strncmp(word, "tick=", 5) == 0) step = cue_tick(scene, player, amount);
    else if (strncmp(word, "scrub=", 6) == 0) step.issues = cue_scrub(scene, player, amount);
    else if (strncmp(word, "rate=", 5) == 0) step.issues = cue_set_rate(scene, player, amount);
    else if (is(word, "play")) step.issues = cue_play(scene, player, player->settings.reverse ? CUE_REVERSE : CUE_FORWARD);
    else if (is(word, "reverse")) step.issues = cue_play(scene, player, CUE_REVERSE);
    else if (is(word, "pause")) step.issues = cue_pause(scene, player);
    else if (is(word, "release")) step.issues = cue_release(scene, player);
    else if (is(word, "skip")) step = cue_skip(scene, player);
    else if (is(word, "save")) memcpy(saved, player, sizeof *player);
    else if (is(word, "restore")) memcpy(player, saved, sizeof *player);
    else REQUIRE(!word);
    return step;
}

static void play(const cue_scene *scene) {
    cue_settings settings = cue_default_settings();
    const char *word = next_word();
    for (; word && word[0] == '-'; word = next_word()) {
        if (is(word, "--start")) settings.start_frame = (int32_t)next_number();
        if (is(word, "--end")) settings.end_frame = (int32_t)next_number();
        if (is(word, "--rate")) settings.rate = next_number();
        if (is(word, "--loop")) settings.loop = true;
        if (is(word, "--reverse")) settings.reverse = true;
        if (is(word, "--no-clamp")) settings.clamp_scrubs = false;
    }
    cue_player player = cue_new_player(scene, &settings), saved = player;
    cue_pass *history = calloc((size_t)scene->event_count + 1, sizeof *history);
    for (; word; word = next_word()) {
        cue_step step = take_step(scene, &player, &saved, word);
        print_text("{\"step\":", word);
        print_player(scene, &player);
        print_issues(step.issues);
        fputs(",\"events\":[", stdout);
        cue_event event;
        for (int count = 0; cue_next_event(scene, &step, &event); count++) {
            if (count) putchar(',');
            print_event(scene, &event, history);
        }
        puts("]}");
    }
    free(history);
}

static void refuse(const char *path) {
    static char memory[1 << 20];
    const char *error;
    size_t size;
    void *bytes = read_file(path, &size);
    REQUIRE(!cue_load(bytes, size, memory, sizeof memory, &error));
    print_text("{\"error\":", error);
    puts("}");
    free(bytes);
}

static void run_on_scene(const char *command, const char *path) {
    void *memory;
    const cue_scene *scene = open_scene(path, &memory);
    if (is(command, "sample")) sample(scene);
    else if (is(command, "results")) results(scene);
    else if (is(command, "play")) play(scene);
    else if (is(command, "rollback")) check_rollbacks(scene, (int)next_number());
    else REQUIRE(!command);
    free(memory);
}

int main(void) {
    static char line[1 << 16];
    while (fgets(line, sizeof line, stdin)) {
        const char *command = strtok(line, " \n"), *path = next_word();
        REQUIRE(path);
        if (is(command, "mutate")) check_mutations(path, (int)next_number());
        else if (is(command, "refuse")) refuse(path);
        else run_on_scene(command, path);
    }
    return 0;
}
