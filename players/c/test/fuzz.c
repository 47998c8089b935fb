/* Loads any bytes under a right size and checksum, and uses all of whatever loads. The sanitizers do the judging. */
#include "test.h"

static void put_field(uint8_t *at, uint32_t value) {
    for (int i = 0; i < 4; i++) at[i] = (uint8_t)(value >> 8 * i);
}

static void repair_header(uint8_t *file, size_t size) {
    if (size < 16) return;
    uint32_t crc = 0xffffffffu;
    for (size_t i = 16; i < size; i++) {
        crc ^= file[i];
        for (int bit = 0; bit < 8; bit++) crc = crc >> 1 ^ (crc & 1 ? 0xedb88320u : 0);
    }
    put_field(file + 8, (uint32_t)size);
    put_field(file + 12, ~crc);
}

static size_t length_of(cue_names names) {
    size_t length = 0;
    for (int i = 0; i < names.count; i++) length += strlen(names.items[i]);
    return length;
}

static size_t read_tables(const cue_scene *s) {
    size_t length = strlen(s->id) + strlen(s->name) + strlen(s->language) + length_of(s->tags) + length_of(s->files);
    for (const cue_binding *b = s->bindings; b < s->bindings + s->binding_count; b++) {
        length += strlen(b->entity_id) + strlen(b->component_id) + strlen(b->class_path) + strlen(b->path) + strlen(b->model);
        length += strlen(b->character) + length_of(b->hidden_nodes);
        REQUIRE(cue_find_binding(s, b->id) != CUE_NONE);
        REQUIRE(b->clips.first + b->clips.count <= s->clip_count && b->joints.first + b->joints.count <= s->joint_count);
        REQUIRE(b->morphs.first + b->morphs.count <= s->morph_count);
    }
    for (const cue_track *t = s->tracks; t < s->tracks + s->track_count; t++) {
        length += strlen(t->id) + strlen(s->bindings[t->binding].id);
        REQUIRE(t->muted || cue_find_track(s, t->binding, t->path) != CUE_NONE);
    }
    for (int i = 0; i < s->marker_count; i++) length += strlen(s->markers[i].name);
    for (const cue_attach *a = s->attaches; a < s->attaches + s->attach_count; a++) {
        length += strlen(a->joint);
        REQUIRE(a->binding >= 0 && a->binding < s->binding_count && a->holder >= CUE_NONE && a->holder < s->binding_count);
    }
    return length;
}

static double read_frame(const cue_scene *scene, double frame) {
    const cue_origin origin = {{1, 2, 3}, cue_quat_of(10, 20, 30)};
    double sum = sum_of_results(scene, frame, &origin);
    for (int i = 0; i < scene->track_count; i++) sum += (double)strlen(cue_sample(scene, i, frame).text);
    for (int i = 0; i < scene->clip_count; i++) {
        const cue_clip clip = cue_clip_at(scene, i, frame);
        sum += cue_clip_seconds(&clip, 1) + (double)(strlen(clip.id) + strlen(clip.animation) + strlen(clip.source) + strlen(clip.mask));
    }
    return sum;
}

static double play_through(const cue_scene *scene, bool loop, cue_direction direction) {
    cue_player player = cue_new_player(scene, NULL);
    player.settings.loop = loop;
    REQUIRE(cue_play(scene, &player, direction) == 0);
    double sum = 0;
    for (int i = 0; i < 8; i++) {
        if (i % 3 == 2) cue_release(scene, &player);
        const double seconds = i == 7 ? 1e300 : 0.23 * scene->duration / scene->ticks_per_second;
        cue_step step = i == 4 ? cue_skip(scene, &player) : cue_tick(scene, &player, seconds);
        cue_event event;
        for (int count = 0; count < 100 && cue_next_event(scene, &step, &event); count++) {
            sum += cue_event_number(&event, "round", 0) + (double)(strlen(event.key_id) + strlen(cue_event_text(&event, "who", "")));
        }
        REQUIRE(player.frame >= 0 && player.frame <= scene->duration);
        if (!loop) sum += read_frame(scene, player.frame);
    }
    return sum;
}

/* Both blocks are at odd addresses and end where the sanitizer's red zone starts. */
static bool try_file(const uint8_t *data, size_t size) {
    uint8_t *file = malloc(size + 1);
    REQUIRE(file);
    memcpy(file + 1, data, size);
    repair_header(file + 1, size);
    const char *error;
    const size_t needed = cue_memory_needed(file + 1, size, &error);
    char *memory = malloc(needed + 1);
    REQUIRE(memory && (needed > 0) == !error && needed < 1024 + 512 * size);
    REQUIRE(!cue_load(file + 1, size, memory + 1, needed / 2, &error) && error);
    const cue_scene *scene = cue_load(file + 1, size, memory + 1, needed, &error);
    free(file);
    REQUIRE(!scene != !error);
    if (scene) {
        volatile double used = (double)read_tables(scene) + read_frame(scene, -1) + play_through(scene, false, CUE_FORWARD) +
                               play_through(scene, true, CUE_FORWARD) + play_through(scene, true, CUE_REVERSE);
        (void)used;
    }
    free(memory);
    return !error;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    try_file(data, size);
    return 0;
}

void check_mutations(const char *path, int mutations) {
    static const uint8_t extremes[] = {0, 1, 15, 127, 128, 255};
    size_t size;
    uint8_t *original = read_file(path, &size), *copy = malloc(size);
    REQUIRE(copy && try_file(original, size));
    uint64_t seed = 1;
    int loaded = 0;
    for (int i = 0; i < mutations; i++) {
        memcpy(copy, original, size);
        for (uint32_t changes = 1 + random_below(&seed, 3); changes > 0; changes--) {
            const uint32_t at = random_below(&seed, (uint32_t)size), how = random_below(&seed, 3), to = random_below(&seed, 256);
            copy[at] = how == 0 ? extremes[to % sizeof extremes] : (uint8_t)(how == 1 ? to : copy[at] + to % 3 - 1);
        }
        loaded += try_file(copy, i % 8 ? size : random_below(&seed, (uint32_t)size));
    }
    printf("{\"loaded\":%d,\"refused\":%d}\n", loaded, mutations - loaded);
    free(copy);
    free(original);
}
