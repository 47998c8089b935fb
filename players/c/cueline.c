/* The Cueline player. docs/runtime.md has the rules that it follows, and the layout of the file. */
#include "cueline.h"

#include <float.h>
#include <string.h>

/* Every processor must get the same bits, or peers that roll back drift apart.
 * So no product is fused with a sum, and nothing comes from the system's maths library. */
#if defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#elif defined(__GNUC__)
#pragma GCC push_options
#pragma GCC optimize("fp-contract=off", "no-tree-vectorize") /* its vectoriser fuses regardless */
#endif

/* ---- Arithmetic ---- */

static double magnitude(double x) { return x < 0 ? -x : x; }
static double lesser(double a, double b) { return b < a ? b : a; }
static double greater(double a, double b) { return b > a ? b : a; }
static double clamped(double x, double low, double high) { return x > low ? lesser(x, high) : low; }
static bool is_finite(double x) { return magnitude(x) <= DBL_MAX; }

static double nearest_whole(double x) {
    const double always_whole = 4503599627370496.0; /* 2^52 */
    return magnitude(x) < always_whole ? (double)(int64_t)(x < 0 ? x - 0.5 : x + 0.5) : x;
}

/* Returns x mod a positive divisor, exactly, as long division does. It is 0 unless x is positive and finite. */
static double modulo(double x, double divisor) {
    if (!(x > 0 && x <= DBL_MAX)) return 0;
    double part = divisor;
    while (part <= x / 2) part *= 2;
    while (part >= divisor && x >= divisor) {
        if (x >= part) x -= part;
        part /= 2;
    }
    return x;
}

typedef struct sine_cosine { double sine, cosine; } sine_cosine;

/* Sums Taylor's series, which within 45 degrees are good to the last digit. */
static sine_cosine of_small_angle(double radians) {
    const double r2 = radians * radians, r4 = r2 * r2, r8 = r4 * r4;
    const double sine_low = (1 - r2 * (1.0 / 6)) + r4 * (1.0 / 120 - r2 * (1.0 / 5040));
    const double sine_high = (1.0 / 362880 - r2 * (1.0 / 39916800)) + r4 * (1.0 / 6227020800.0 - r2 * (1.0 / 1307674368000.0));
    const double cosine_low = (1 - r2 * 0.5) + r4 * (1.0 / 24 - r2 * (1.0 / 720));
    const double cosine_high = (1.0 / 40320 - r2 * (1.0 / 3628800)) + r4 * (1.0 / 479001600 - r2 * (1.0 / 87178291200.0));
    const sine_cosine result = {radians * (sine_low + r8 * sine_high), cosine_low + r8 * (cosine_high + r8 * (1.0 / 20922789888000.0))};
    return result;
}

static sine_cosine of_half_angle(double degrees) {
    const double radians_per_half_degree = 3.14159265358979323846 / 360;
    if (magnitude(degrees) <= 90) return of_small_angle(degrees * radians_per_half_degree);
    if (!(magnitude(degrees) < 1e9)) degrees = degrees < 0 ? -modulo(-degrees, 720) : modulo(degrees, 720);
    const double quarters = nearest_whole(degrees / 180);
    const sine_cosine rest = of_small_angle((degrees - 180 * quarters) * radians_per_half_degree);
    const double cycle[5] = {rest.sine, rest.cosine, -rest.sine, -rest.cosine, rest.sine};
    const uint32_t quarter = (uint32_t)(int32_t)quarters & 3;
    const sine_cosine result = {cycle[quarter], cycle[quarter + 1]};
    return result;
}

cue_quat cue_quat_of(double pitch, double yaw, double roll) {
    const sine_cosine p = of_half_angle(pitch), y = of_half_angle(yaw), r = of_half_angle(roll);
    const cue_quat q = {
        y.sine * p.sine * r.cosine - y.cosine * p.cosine * r.sine,
        -y.cosine * p.sine * r.cosine - y.sine * p.cosine * r.sine,
        y.sine * p.cosine * r.cosine - y.cosine * p.sine * r.sine,
        y.cosine * p.cosine * r.cosine + y.sine * p.sine * r.sine,
    };
    return q;
}

/* Returns the rotation that is b and then a. */
static cue_quat product(cue_quat a, cue_quat b) {
    const cue_quat q = {
        a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
        a.w * b.y - a.x * b.z + a.y * b.w + a.z * b.x,
        a.w * b.z + a.x * b.y - a.y * b.x + a.z * b.w,
        a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z,
    };
    return q;
}

static cue_vector placed(cue_vector point, const cue_origin *origin) {
    const cue_quat q = origin->rotation, inverse = {-q.x, -q.y, -q.z, q.w}, pure = {point.x, point.y, point.z, 0};
    const cue_quat turned = product(product(q, pure), inverse);
    const cue_vector result = {turned.x + origin->location.x, turned.y + origin->location.y, turned.z + origin->location.z};
    return result;
}

/* ---- Eases ---- */

/* The first eases of every file. The rest are its Bezier curves. */
enum { EASE_STEP, EASE_LINEAR, EASE_SMOOTHERSTEP, FIRST_BEZIER };

/* ((a t + b) t + c) t */
typedef struct cubic { double a, b, c; } cubic;

typedef struct bezier {
    cubic x, x_from_end, y;
    bool uniform; /* x(t) is very nearly t, as in every baked segment */
} bezier;

static cubic cubic_through(double p1, double p2) {
    const cubic p = {1 + 3 * (p1 - p2), 3 * (p2 - 2 * p1), 3 * p1};
    return p;
}

static double cubic_at(const cubic *p, double t) { return ((p->a * t + p->b) * t + p->c) * t; }

/* Finds where a rising cubic reaches x by Newton's method, and bisects where a step would leave the bracket. */
static double cubic_solve(const cubic *p, double x) {
    double low = 0, high = 1, t = x;
    for (int i = 0; i < 100 && high - low > 1e-15; i++) {
        const double residual = cubic_at(p, t) - x, slope = (3 * p->a * t + 2 * p->b) * t + p->c;
        if (residual < 0) low = t;
        else if (residual > 0) high = t;
        else break;
        const double next = slope > 0 ? t - residual / slope : -1;
        if (magnitude(next - t) <= 1e-14 * t) return next;
        t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
}

static double bezier_at(const bezier *curve, double alpha) {
    if (curve->uniform) return cubic_at(&curve->y, 2 * alpha - cubic_at(&curve->x, alpha)); /* one Newton step */
    /* Doubles are densest near 0, so solve from the nearer end. */
    return cubic_at(&curve->y, alpha > 0.5 ? 1 - cubic_solve(&curve->x_from_end, 1 - alpha) : cubic_solve(&curve->x, alpha));
}

/* ---- What a scene keeps to itself ---- */

/* A role is the typed result that a track feeds. The writer works it out from the track's path. */
enum {
    NO_ROLE,
    SCENE_ROLES, FADE = SCENE_ROLES, CAMERA_CUT, CAMERA_WEIGHT,
    BINDING_ROLES, LOCATION = BINDING_ROLES, ROTATION, SCALE, VISIBILITY, FIELD_OF_VIEW, FOCUS_DISTANCE, APERTURE,
    LIGHT_COLOR, LIGHT_INTENSITY, SUBTITLE, VOLUME, SOUND_OFFSET,
    JOINT_ROLES, JOINT_ROTATION = JOINT_ROLES, JOINT_LOCATION, JOINT_SCALE,
    MORPH_WEIGHT,
    CLIP_ROLES, CLIP_ANIMATION = CLIP_ROLES, CLIP_TIME, CLIP_WEIGHT, CLIP_LOOP, CLIP_SOURCE, CLIP_IN, CLIP_OUT, CLIP_LAYER,
    CLIP_MASK, CLIP_IN_PLACE,
    ROLE_COUNT
};

/* The path is empty where it holds a name, and so is in the file. CUE_NAME stands for a String too. */
static const struct { char path[25]; cue_type type; } role_table[ROLE_COUNT] = {
    {"", CUE_FLOAT},
    {"Fade", CUE_FLOAT}, {"CameraCut", CUE_NAME}, {"Camera.Weight", CUE_FLOAT},
    {"Transform.Location", CUE_VECTOR}, {"Transform.Rotation", CUE_ROTATOR}, {"Transform.Scale", CUE_VECTOR}, {"Visibility", CUE_BOOL},
    {"CineCamera.FieldOfView", CUE_FLOAT}, {"CineCamera.FocusDistance", CUE_FLOAT}, {"CineCamera.Aperture", CUE_FLOAT},
    {"Light.Color", CUE_VECTOR}, {"Light.Intensity", CUE_FLOAT}, {"Subtitle", CUE_NAME},
    {"Audio.Volume", CUE_FLOAT}, {"Audio.Offset", CUE_FLOAT},
    {"", CUE_ROTATOR}, {"", CUE_VECTOR}, {"", CUE_VECTOR},
    {"", CUE_FLOAT},
    {"", CUE_NAME}, {"", CUE_FLOAT}, {"", CUE_FLOAT}, {"", CUE_BOOL}, {"", CUE_NAME}, {"", CUE_FLOAT}, {"", CUE_FLOAT}, {"", CUE_FLOAT},
    {"", CUE_NAME}, {"", CUE_BOOL},
};

/* A joint, a morph target or a clip, and its tracks by role. */
typedef struct model_part {
    const char *name;
    int binding;
    const cue_track *tracks[ROLE_COUNT - CLIP_ROLES];
} model_part;

typedef struct pooled_string {
    const char *text;
    int camera; /* the camera binding with this id, or CUE_NONE */
} pooled_string;

typedef struct cue_tables {
    double rate_frames, rate_seconds; /* a fraction, so that NTSC rates are exact */
    int first_camera;
    const cue_track *tracks[BINDING_ROLES - SCENE_ROLES];

    char *text;
    pooled_string *strings;
    const char **names;
    bezier *curves;
    cue_binding *bindings;
    model_part *clips, *joints, *morphs;
    cue_clip *clip_constants;
    cue_track *all_tracks;
    int *sounds; /* the unmuted Audio tracks */
    double *frames, *numbers; /* a Name or a String is the index of its text */
    int *eases;
    cue_event *events;
    int *falling; /* the events from the last frame to the first, with ties still in track order */
    cue_parameter *parameters;
    cue_marker *markers;
    cue_attach *attaches;
} cue_tables;

/* ---- Sampling ---- */

static bool is_text(cue_type type) { return type == CUE_NAME || type == CUE_STRING; }
static bool blends(cue_type type) { return type <= CUE_ROTATOR; }
static int width_of(cue_type type) { return type == CUE_VECTOR || type == CUE_ROTATOR ? 3 : 1; }

/* Returns the last key on or before a frame, or else the first. It branches only on the count, so a seek costs what a step does. */
static int key_at(const cue_track *track, double frame) {
    int key = 0;
    for (int count = track->key_count; count > 1; count -= count / 2) {
        const int middle = key + count / 2;
        key = track->frames_[middle] <= frame ? middle : key;
    }
    return key;
}

/* Returns how far the value has come from a key towards the next. */
static double progress_at(const cue_scene *scene, const cue_track *track, int key, double frame) {
    const int ease = track->eases_[key];
    if (ease == EASE_STEP || !(frame > track->frames_[key])) return 0;
    const double alpha = (frame - track->frames_[key]) / (track->frames_[key + 1] - track->frames_[key]);
    if (ease == EASE_LINEAR) return alpha;
    if (ease == EASE_SMOOTHERSTEP) return alpha * alpha * alpha * (alpha * (6 * alpha - 15) + 10);
    return bezier_at(&scene->tables_->curves[ease - FIRST_BEZIER], alpha);
}

static double mixed(double from, double to, double progress) { return from == to ? from : from * (1 - progress) + to * progress; }

static double number_at(const cue_scene *scene, const cue_track *track, double frame, double fallback) {
    if (!track) return fallback;
    const int key = key_at(track, frame);
    const double progress = progress_at(scene, track, key, frame), *from = track->numbers_ + key;
    return progress > 0 ? mixed(from[0], from[1], progress) : from[0];
}

static cue_vector vector_at(const cue_scene *scene, const cue_track *track, double frame, double fallback) {
    cue_vector v = {fallback, fallback, fallback};
    if (!track) return v;
    const int key = key_at(track, frame);
    const double progress = progress_at(scene, track, key, frame);
    const double *from = track->numbers_ + 3 * key, *to = progress > 0 ? from + 3 : from;
    v.x = mixed(from[0], to[0], progress);
    v.y = mixed(from[1], to[1], progress);
    v.z = mixed(from[2], to[2], progress);
    return v;
}

static cue_quat rotation_at(const cue_scene *scene, const cue_track *track, double frame) {
    const cue_quat none = {0, 0, 0, 1};
    if (!track) return none;
    const cue_vector angles = vector_at(scene, track, frame, 0);
    return cue_quat_of(angles.x, angles.y, angles.z);
}

static const pooled_string *string_at(const cue_scene *scene, const cue_track *track, double frame) {
    return &scene->tables_->strings[track ? (int)track->numbers_[key_at(track, frame)] : 0];
}

cue_value cue_sample(const cue_scene *scene, int track, double frame) {
    const cue_track *t = &scene->tracks[track];
    cue_value value = {t->value_type, {0, 0, 0}, ""};
    if (is_text(value.type)) {
        value.text = string_at(scene, t, frame)->text;
    } else if (width_of(value.type) == 1) {
        value.numbers[0] = number_at(scene, t, frame, 0);
    } else {
        const cue_vector v = vector_at(scene, t, frame, 0);
        value.numbers[0] = v.x;
        value.numbers[1] = v.y;
        value.numbers[2] = v.z;
    }
    return value;
}

int cue_find_binding(const cue_scene *scene, const char *binding_id) {
    for (int i = 0; i < scene->binding_count; i++) {
        if (strcmp(scene->bindings[i].id, binding_id) == 0) return i;
    }
    return CUE_NONE;
}

int cue_find_track(const cue_scene *scene, int binding, const char *path) {
    for (int i = 0; i < scene->track_count; i++) {
        const cue_track *track = &scene->tracks[i];
        if (track->binding == binding && !track->muted && strcmp(track->path, path) == 0) return i;
    }
    return CUE_NONE;
}

/* ---- Typed results ---- */

static const cue_track *scene_track(const cue_scene *scene, int role) { return scene->tables_->tracks[role - SCENE_ROLES]; }

static const cue_track *binding_track(const cue_scene *scene, int binding, int role) {
    return scene->bindings[binding].tracks_[role - BINDING_ROLES];
}

cue_pose cue_pose_at(const cue_scene *scene, int binding, double frame, const cue_origin *origin) {
    cue_pose pose;
    pose.location = vector_at(scene, binding_track(scene, binding, LOCATION), frame, 0);
    pose.rotation = rotation_at(scene, binding_track(scene, binding, ROTATION), frame);
    pose.scale = vector_at(scene, binding_track(scene, binding, SCALE), frame, 1);
    pose.visible = number_at(scene, binding_track(scene, binding, VISIBILITY), frame, 1) > 0;
    pose.keyed = 0;
    for (int role = LOCATION; role <= VISIBILITY; role++) {
        if (binding_track(scene, binding, role)) pose.keyed |= 1u << (role - LOCATION);
    }
    if (origin) {
        pose.location = placed(pose.location, origin);
        pose.rotation = product(origin->rotation, pose.rotation);
    }
    return pose;
}

/* Keeps a camera's forward and up, and drops its mirror, which would flip the picture. */
static cue_quat unmirrored(const cue_pose *pose) {
    const bool backwards = pose->scale.x < 0, upside_down = pose->scale.z < 0;
    const cue_quat half_turn = {backwards ? 0.0 : 1.0, backwards && upside_down ? 1.0 : 0.0, upside_down ? 0.0 : 1.0, 0};
    return backwards || upside_down ? product(pose->rotation, half_turn) : pose->rotation;
}

cue_camera cue_camera_at(const cue_scene *scene, double frame, const cue_origin *origin) {
    cue_camera camera = {CUE_NONE, 0, {0, 0, 0}, {0, 0, 0, 1}, 60, scene->aspect_ratio, 0, 0, 0, 0};
    const int named = string_at(scene, scene_track(scene, CAMERA_CUT), frame)->camera;
    const int live = named == CUE_NONE ? scene->tables_->first_camera : named;
    if (live == CUE_NONE) return camera;
    const cue_pose pose = cue_pose_at(scene, live, frame, origin);
    const double *lens = scene->bindings[live].lens_;
    camera.binding = live;
    camera.weight = clamped(number_at(scene, scene_track(scene, CAMERA_WEIGHT), frame, 1), 0, 1);
    camera.location = pose.location;
    camera.rotation = unmirrored(&pose);
    camera.field_of_view = clamped(number_at(scene, binding_track(scene, live, FIELD_OF_VIEW), frame, 60), 1, 179);
    if (lens[0] > 0) camera.aspect_ratio = lens[0];
    camera.near_plane = lens[1];
    camera.far_plane = lens[2];
    camera.focus_distance = greater(0, number_at(scene, binding_track(scene, live, FOCUS_DISTANCE), frame, 0));
    if (camera.focus_distance > 0) camera.aperture = greater(0, number_at(scene, binding_track(scene, live, APERTURE), frame, 2.8));
    return camera;
}

cue_light cue_light_at(const cue_scene *scene, int binding, double frame) {
    const cue_track *color = binding_track(scene, binding, LIGHT_COLOR), *intensity = binding_track(scene, binding, LIGHT_INTENSITY);
    const cue_light light = {color || intensity, vector_at(scene, color, frame, 1), greater(0, number_at(scene, intensity, frame, 1))};
    return light;
}

static const cue_track *clip_track(const model_part *clip, int role) { return clip->tracks[role - CLIP_ROLES]; }

static cue_clip clip_constants_of(const cue_scene *scene, const model_part *part) {
    cue_clip clip;
    clip.binding = part->binding;
    clip.layer = (int)clamped(number_at(scene, clip_track(part, CLIP_LAYER), 0, 0), 0, INT32_MAX);
    clip.id = part->name;
    clip.animation = string_at(scene, clip_track(part, CLIP_ANIMATION), 0)->text;
    clip.source = string_at(scene, clip_track(part, CLIP_SOURCE), 0)->text;
    clip.mask = string_at(scene, clip_track(part, CLIP_MASK), 0)->text;
    clip.weight = clip.time = 0;
    clip.in = number_at(scene, clip_track(part, CLIP_IN), 0, 0);
    clip.out = number_at(scene, clip_track(part, CLIP_OUT), 0, -1);
    clip.loop = number_at(scene, clip_track(part, CLIP_LOOP), 0, 0) > 0;
    clip.in_place = number_at(scene, clip_track(part, CLIP_IN_PLACE), 0, 0) > 0;
    return clip;
}

cue_clip cue_clip_at(const cue_scene *scene, int clip, double frame) {
    const model_part *part = &scene->tables_->clips[clip];
    cue_clip result = scene->tables_->clip_constants[clip];
    result.weight = clamped(number_at(scene, clip_track(part, CLIP_WEIGHT), frame, 0), 0, 1);
    result.time = number_at(scene, clip_track(part, CLIP_TIME), frame, 0);
    return result;
}

double cue_clip_seconds(const cue_clip *clip, double length) {
    const double rounding = 1e-6; /* a loop that ends on a frame has wrapped there, however the export rounded its seconds */
    const double played = greater(0, clip->time - clip->in), span = greater(0, (clip->out < 0 ? length : clip->out) - clip->in);
    return clip->in + (clip->loop && span > 0 ? greater(0, modulo(played + rounding, span) - rounding) : lesser(played, span));
}

cue_joint cue_joint_at(const cue_scene *scene, int joint, double frame) {
    const model_part *part = &scene->tables_->joints[joint];
    const cue_joint result = {
        part->binding,
        part->name,
        rotation_at(scene, part->tracks[0], frame),
        vector_at(scene, part->tracks[JOINT_LOCATION - JOINT_ROLES], frame, 0),
        vector_at(scene, part->tracks[JOINT_SCALE - JOINT_ROLES], frame, 1),
    };
    return result;
}

cue_morph cue_morph_at(const cue_scene *scene, int morph, double frame) {
    const model_part *part = &scene->tables_->morphs[morph];
    const cue_morph result = {part->binding, part->name, number_at(scene, part->tracks[0], frame, 0)};
    return result;
}

cue_sound cue_sound_at(const cue_scene *scene, int sound, double frame) {
    const int index = scene->tables_->sounds[sound];
    const cue_track *track = &scene->tracks[index];
    const double volume = greater(0, number_at(scene, binding_track(scene, track->binding, VOLUME), frame, 1));
    cue_sound result = {track->binding, index, CUE_NONE, "", 0, volume};
    const int key = key_at(track, frame);
    const double start = track->frames_[key];
    if (frame >= start) result.file = string_at(scene, track, frame)->text;
    if (result.file[0]) {
        const double offset = number_at(scene, binding_track(scene, track->binding, SOUND_OFFSET), start, 0);
        result.key = key;
        result.seconds = greater(0, offset) + (frame - start) / scene->ticks_per_second;
    }
    return result;
}

const char *cue_line_at(const cue_scene *scene, int binding, double frame) {
    return string_at(scene, binding_track(scene, binding, SUBTITLE), frame)->text;
}

double cue_fade_at(const cue_scene *scene, double frame) { return clamped(number_at(scene, scene_track(scene, FADE), frame, 0), 0, 1); }

/* ---- Reading the file ---- */

enum { HEADER_SIZE = 16, MOST_SHARED_BYTES = 255, TABLE_ALIGNMENT = 16 };

/* The file starts with the size of each table, in this order. */
enum {
    TEXT_BYTES, STRINGS, NAMES, CURVES, BINDINGS, CLIPS, JOINTS, MORPHS, TRACKS, KEYS, NUMBERS, EVENTS, PARAMETERS, MARKERS, ATTACHES,
    TABLE_COUNT
};

/* After the first error every read gives 0 and every table is full, so a caller checks only before it uses an index. */
typedef struct file_reader {
    const uint8_t *at, *end;
    const char *error;
    int sizes[TABLE_COUNT], used[TABLE_COUNT];
    cue_scene *scene;
    cue_tables *tables;
} file_reader;

static bool check(file_reader *r, bool condition, const char *error) {
    if (!condition && !r->error) r->error = error;
    return !r->error;
}

static uint8_t read_byte(file_reader *r) {
    return check(r, r->at < r->end, "the file is invalid: its contents run past its end") ? *r->at++ : (uint8_t)0;
}

static uint64_t read_fixed(file_reader *r, int bytes) {
    uint64_t bits = 0;
    for (int i = 0; i < bytes; i++) bits |= (uint64_t)read_byte(r) << (8 * i);
    return bits;
}

static uint64_t read_varint(file_reader *r) {
    uint64_t bits = 0;
    for (int shift = 0; check(r, shift < 56, "the file is invalid: a number is too long"); shift += 7) {
        const uint8_t byte = read_byte(r);
        bits |= (uint64_t)(byte & 127) << shift;
        if (byte < 128) return r->error ? 0 : bits;
    }
    return 0;
}

static int read_below(file_reader *r, int64_t limit) {
    const uint64_t n = read_varint(r);
    return check(r, (int64_t)n < limit, "the file is invalid: an index, a count or a frame is out of range") ? (int)n : 0;
}

static int read_whole(file_reader *r) { return read_below(r, (int64_t)INT32_MAX + 1); }

static double read_number(file_reader *r) {
    static const double tens[15] = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};
    const uint64_t head = read_varint(r), decimals = head & 15;
    double number;
    if (decimals < 15) {
        number = (double)(head >> 5) / tens[decimals];
        return head & 16 ? -number : number;
    }
    const uint64_t bits = read_fixed(r, 8);
    memcpy(&number, &bits, sizeof number);
    /* By its bits, since a game may be built with -ffast-math. */
    return check(r, (bits >> 52 & 0x7ff) != 0x7ff, "the file is invalid: a number is not finite") ? number : 0;
}

/* Reserves elements of a table, and returns the index of the first. */
static int reserve(file_reader *r, int table, int count) {
    if (!check(r, count <= r->sizes[table] - r->used[table], "the file is invalid: it holds more than it declares")) return 0;
    r->used[table] += count;
    return r->used[table] - count;
}

static cue_range read_range(file_reader *r, int table) {
    cue_range range;
    range.count = read_whole(r);
    range.first = reserve(r, table, range.count);
    if (r->error) range.count = 0;
    return range;
}

/* String 0 is empty, and is not in the file. */
static int read_string_index(file_reader *r) { return read_below(r, (int64_t)r->sizes[STRINGS] + 1); }
static const char *read_string(file_reader *r) { return r->tables->strings[read_string_index(r)].text; }

static cue_names read_names(file_reader *r) {
    const cue_range range = read_range(r, NAMES);
    const cue_names names = {r->tables->names + range.first, range.count};
    for (int i = 0; i < range.count; i++) r->tables->names[range.first + i] = read_string(r);
    return names;
}

static void read_strings(file_reader *r) {
    pooled_string *strings = r->tables->strings;
    strings[0].text = "";
    strings[0].camera = CUE_NONE;
    for (int i = 1, length = 0; i <= r->sizes[STRINGS]; i++) {
        const int shared = read_byte(r), rest = read_below(r, INT32_MAX - MOST_SHARED_BYTES);
        check(r, shared <= length && rest <= r->end - r->at, "the file is invalid: a string is longer than its source");
        length = shared + rest;
        char *text = r->tables->text + reserve(r, TEXT_BYTES, length + 1);
        if (r->error) return;
        memcpy(text, strings[i - 1].text, (size_t)shared);
        memcpy(text + shared, r->at, (size_t)rest);
        r->at += rest;
        check(r, strlen(text) == (size_t)length, "the file is invalid: a string holds a zero byte");
        strings[i].text = text;
        strings[i].camera = CUE_NONE;
    }
}

static void read_sequence(file_reader *r) {
    cue_scene *scene = r->scene;
    scene->id = read_string(r);
    scene->name = read_string(r);
    r->tables->rate_frames = read_number(r);
    r->tables->rate_seconds = read_whole(r);
    scene->ticks_per_second = r->tables->rate_seconds > 0 ? r->tables->rate_frames / r->tables->rate_seconds : 0;
    /* The limit bounds how many laps of a loop one tick can make. */
    check(r, scene->ticks_per_second > 0 && scene->ticks_per_second <= 1e8, "the file is invalid: its tick rate is out of range");
    scene->duration = read_whole(r);
    check(r, scene->duration > 0, "the file is invalid: its duration is 0");
    scene->frame_rate = read_number(r);
    scene->aspect_ratio = read_number(r);
    scene->local_space = read_below(r, 2) == 1;
    scene->mirrored = read_below(r, 2) == 1;
    scene->language = read_string(r);
    scene->tags = read_names(r);
    scene->files = read_names(r);
}

static double read_fraction(file_reader *r) {
    const double number = read_number(r);
    check(r, number >= 0 && number <= 1, "the file is invalid: a control point is outside 0..1");
    return number;
}

static void read_curve(file_reader *r, int index) {
    const double x1 = read_fraction(r), y1 = read_fraction(r), x2 = read_fraction(r), y2 = read_fraction(r);
    bezier *curve = &r->tables->curves[index];
    curve->x = cubic_through(x1, x2);
    curve->x_from_end = cubic_through(1 - x2, 1 - x1);
    curve->y = cubic_through(y1, y2);
    curve->uniform = magnitude(x1 - 1.0 / 3) + magnitude(x2 - 2.0 / 3) < 1e-8;
}

static cue_range read_parts(file_reader *r, int table, model_part *parts, int binding) {
    const cue_range range = read_range(r, table);
    for (int i = range.first; i < range.first + range.count; i++) {
        parts[i].name = read_string(r);
        parts[i].binding = binding;
    }
    return range;
}

static void read_binding(file_reader *r, int index) {
    cue_binding *binding = &r->tables->bindings[index];
    pooled_string *id = &r->tables->strings[read_string_index(r)];
    binding->id = id->text;
    check(r, id->text[0] != 0, "the file is invalid: a binding has no id");
    binding->kind = (cue_binding_kind)read_below(r, CUE_GLOBAL + 1);
    binding->rebindable = read_below(r, 2) == 1;
    binding->entity_id = read_string(r);
    binding->component_id = read_string(r);
    binding->class_path = read_string(r);
    binding->path = read_string(r);
    binding->model = read_string(r);
    binding->character = read_string(r);
    binding->hidden_nodes = read_names(r);
    for (int i = 0; i < 3; i++) binding->lens_[i] = read_number(r);
    binding->clips = read_parts(r, CLIPS, r->tables->clips, index);
    binding->joints = read_parts(r, JOINTS, r->tables->joints, index);
    binding->morphs = read_parts(r, MORPHS, r->tables->morphs, index);
    if (binding->kind != CUE_CAMERA) return;
    id->camera = index;
    if (r->tables->first_camera == CUE_NONE) r->tables->first_camera = index;
}

static cue_type read_type(file_reader *r) { return (cue_type)(read_below(r, CUE_STRING) + 1); }

static double read_channel(file_reader *r, cue_type type) {
    if (blends(type)) return read_number(r);
    return type == CUE_BOOL ? read_below(r, 2) : read_string_index(r);
}

/* Reads a frame as its distance from an earlier one. */
static int read_frame(file_reader *r, int earlier) { return earlier + read_below(r, (int64_t)r->scene->duration - earlier + 1); }

static void read_keys(file_reader *r, cue_track *track) {
    const cue_range keys = read_range(r, KEYS);
    const int width = width_of(track->value_type);
    if (!check(r, keys.count > 0 && keys.count <= INT32_MAX / 3, "the file is invalid: a track has no keys, or too many")) return;
    double *frames = r->tables->frames + keys.first, *numbers = r->tables->numbers + reserve(r, NUMBERS, keys.count * width);
    int *eases = r->tables->eases + keys.first;
    for (int key = 0, frame = 0; key < keys.count && !r->error; key++) {
        frame = read_frame(r, frame);
        frames[key] = frame;
        check(r, key == 0 || frames[key] > frames[key - 1], "the file is invalid: two keys of a track are on one frame");
        for (int i = 0; i < width; i++) numbers[key * width + i] = read_channel(r, track->value_type);
        /* The last key steps, so sampling never looks past it. */
        const bool eased = blends(track->value_type) && key + 1 < keys.count;
        eases[key] = eased ? read_below(r, (int64_t)FIRST_BEZIER + r->sizes[CURVES]) : (int)EASE_STEP;
    }
    track->key_count = keys.count;
    track->frames_ = frames;
    track->numbers_ = numbers;
    track->eases_ = eases;
}

static void join_part(file_reader *r, model_part *parts, cue_range range, int slot, const cue_track *track) {
    const int index = range.first + read_below(r, range.count);
    if (!r->error) parts[index].tracks[slot] = track;
}

static void read_role(file_reader *r, cue_track *track) {
    cue_tables *tables = r->tables;
    cue_binding *binding = &tables->bindings[track->binding];
    const int role = read_below(r, ROLE_COUNT);
    track->path = role_table[role].path[0] ? role_table[role].path : read_string(r);
    if (role == NO_ROLE) return;
    const cue_type type = is_text(track->value_type) ? CUE_NAME : track->value_type;
    check(r, type == role_table[role].type, "the file is invalid: a track's values are not of its property's type");
    if (role >= CLIP_ROLES) join_part(r, tables->clips, binding->clips, role - CLIP_ROLES, track);
    else if (role == MORPH_WEIGHT) join_part(r, tables->morphs, binding->morphs, 0, track);
    else if (role >= JOINT_ROLES) join_part(r, tables->joints, binding->joints, role - JOINT_ROLES, track);
    else if (role >= BINDING_ROLES) binding->tracks_[role - BINDING_ROLES] = track;
    else tables->tracks[role - SCENE_ROLES] = track;
}

static void read_track(file_reader *r, int index) {
    cue_track *track = &r->tables->all_tracks[index];
    track->id = read_string(r);
    track->binding = read_below(r, r->sizes[BINDINGS]);
    track->type = (cue_track_type)read_below(r, CUE_AUDIO_TRACK + 1);
    track->value_type = read_type(r);
    const int flags = read_below(r, 4);
    track->muted = (flags & 1) != 0;
    track->cosmetic = (flags & 2) != 0;
    if (r->error) return;
    read_role(r, track);
    read_keys(r, track);
    if (track->type == CUE_AUDIO_TRACK && !track->muted && is_text(track->value_type)) r->tables->sounds[r->scene->sound_count++] = index;
}

static void read_parameter(file_reader *r, cue_parameter *parameter) {
    parameter->name = read_string(r);
    const cue_type type = read_type(r);
    check(r, type == CUE_FLOAT || type == CUE_BOOL || type == CUE_STRING, "the file is invalid: a parameter has an unknown type");
    parameter->value.type = type;
    parameter->value.text = type == CUE_STRING ? read_string(r) : "";
    if (type != CUE_STRING) parameter->value.numbers[0] = read_channel(r, type);
}

static void read_event(file_reader *r, int index) {
    cue_event *event = &r->tables->events[index];
    event->id = index;
    event->track = read_below(r, r->sizes[TRACKS]);
    if (r->error) return;
    const cue_track *track = &r->scene->tracks[event->track];
    event->frame = (int)track->frames_[read_below(r, track->key_count)];
    const bool in_order = index == 0 || (event[-1].frame == event->frame ? event[-1].track < event->track : event[-1].frame < event->frame);
    check(r, in_order && track->type == CUE_EVENT_TRACK && !track->muted, "the file is invalid: an event is out of place");
    event->binding = track->binding;
    event->cosmetic = track->cosmetic;
    event->value = cue_sample(r->scene, event->track, event->frame);
    event->key_id = read_string(r);
    const cue_range range = read_range(r, PARAMETERS);
    event->parameters = r->tables->parameters + range.first;
    event->parameter_count = range.count;
    for (int i = 0; i < range.count; i++) read_parameter(r, &r->tables->parameters[range.first + i]);
}

static void read_marker(file_reader *r, int index) {
    cue_marker *marker = &r->tables->markers[index];
    marker->name = read_string(r);
    marker->frame = read_frame(r, index > 0 ? marker[-1].frame : 0);
    marker->kind = (cue_marker_kind)read_below(r, CUE_WAIT_MARKER + 1);
    marker->loop_frames = read_whole(r);
}

static void read_attach(file_reader *r, int index) {
    cue_attach *attach = &r->tables->attaches[index];
    attach->binding = read_below(r, r->sizes[BINDINGS]);
    attach->holder = read_below(r, (int64_t)r->sizes[BINDINGS] + 1) - 1;
    attach->joint = read_string(r);
    attach->frame = read_frame(r, index > 0 ? attach[-1].frame : 0);
}

static void read_table(file_reader *r, int table, void (*read_row)(file_reader *, int)) {
    while (r->used[table] < r->sizes[table] && !r->error) read_row(r, r->used[table]++);
}

/* ---- Loading ---- */

static uint32_t crc32_of(const uint8_t *at, const uint8_t *end) {
    uint32_t table[256], crc = 0xffffffffu;
    for (uint32_t i = 0; i < 256; i++) {
        table[i] = i;
        for (int bit = 0; bit < 8; bit++) table[i] = table[i] >> 1 ^ (table[i] & 1 ? 0xedb88320u : 0);
    }
    for (; at < end; at++) crc = crc >> 8 ^ table[(crc ^ *at) & 255];
    return ~crc;
}

static void read_header(file_reader *r, const void *file, size_t size) {
    memset(r, 0, sizeof *r);
    const bool has_magic = file && size >= 4 && memcmp(file, "CUEB", 4) == 0;
    if (!check(r, has_magic, "this is no .cueb file; write one with: cueline export FILE -o scene.cueb")) return;
    r->at = (const uint8_t *)file + 4;
    r->end = (const uint8_t *)file + size;
    check(r, size >= HEADER_SIZE, "the file is truncated");
    const uint64_t version = read_fixed(r, 4), stated_size = read_fixed(r, 4), checksum = read_fixed(r, 4);
    check(r, version <= CUE_FORMAT_VERSION, "the file is newer than this player; use the player that came with the editor");
    check(r, size >= stated_size, "the file is truncated");
    check(r, version > 0 && size == stated_size, "the file is damaged: its header does not match it");
    if (r->error || !check(r, crc32_of(r->at, r->end) == checksum, "the file is damaged: its checksum does not match")) return;

    /* Every row takes a byte of the file, which bounds the memory that a file can ask for. */
    uint64_t rows = 0;
    for (int table = 0; table < TABLE_COUNT; table++) {
        r->sizes[table] = read_below(r, INT32_MAX);
        if (table != TEXT_BYTES) rows += (uint64_t)r->sizes[table];
    }
    const uint64_t most_text = size + (uint64_t)r->sizes[STRINGS] * MOST_SHARED_BYTES;
    check(r, rows <= size && (uint64_t)r->sizes[TEXT_BYTES] <= most_text, "the file is invalid: it declares more than it holds");
}

/* With no base it only measures. */
typedef struct memory_arena { char *base; uint64_t used; } memory_arena;

static void *take(memory_arena *arena, int count, size_t size) {
    char *start = arena->base ? arena->base + arena->used : NULL;
    arena->used += ((uint64_t)count * size + TABLE_ALIGNMENT - 1) / TABLE_ALIGNMENT * TABLE_ALIGNMENT;
    return start;
}

static void lay_out(file_reader *r, memory_arena *arena) {
    const int *sizes = r->sizes;
    cue_tables t;
    memset(&t, 0, sizeof t);
    r->scene = (cue_scene *)take(arena, 1, sizeof(cue_scene));
    r->tables = (cue_tables *)take(arena, 1, sizeof(cue_tables));
    t.text = (char *)take(arena, sizes[TEXT_BYTES], 1);
    t.strings = (pooled_string *)take(arena, sizes[STRINGS] + 1, sizeof(pooled_string));
    t.names = (const char **)take(arena, sizes[NAMES], sizeof(const char *));
    t.curves = (bezier *)take(arena, sizes[CURVES], sizeof(bezier));
    t.bindings = (cue_binding *)take(arena, sizes[BINDINGS], sizeof(cue_binding));
    t.clips = (model_part *)take(arena, sizes[CLIPS], sizeof(model_part));
    t.joints = (model_part *)take(arena, sizes[JOINTS], sizeof(model_part));
    t.morphs = (model_part *)take(arena, sizes[MORPHS], sizeof(model_part));
    t.clip_constants = (cue_clip *)take(arena, sizes[CLIPS], sizeof(cue_clip));
    t.all_tracks = (cue_track *)take(arena, sizes[TRACKS], sizeof(cue_track));
    t.sounds = (int *)take(arena, sizes[TRACKS], sizeof(int));
    t.frames = (double *)take(arena, sizes[KEYS], sizeof(double));
    t.eases = (int *)take(arena, sizes[KEYS], sizeof(int));
    t.events = (cue_event *)take(arena, sizes[EVENTS], sizeof(cue_event));
    t.falling = (int *)take(arena, sizes[EVENTS], sizeof(int));
    t.parameters = (cue_parameter *)take(arena, sizes[PARAMETERS], sizeof(cue_parameter));
    t.markers = (cue_marker *)take(arena, sizes[MARKERS], sizeof(cue_marker));
    t.attaches = (cue_attach *)take(arena, sizes[ATTACHES], sizeof(cue_attach));
    t.numbers = (double *)take(arena, sizes[NUMBERS], sizeof(double));
    t.first_camera = CUE_NONE;
    if (r->tables) *r->tables = t;
}

static size_t measure(file_reader *r) {
    memory_arena arena = {NULL, TABLE_ALIGNMENT - 1}; /* room to align the start */
    lay_out(r, &arena);
    return check(r, (size_t)arena.used == arena.used, "the scene is too large for this machine") ? (size_t)arena.used : 0;
}

static void publish_tables(file_reader *r) {
    cue_scene *scene = r->scene;
    scene->tables_ = r->tables;
    scene->bindings = r->tables->bindings;
    scene->tracks = r->tables->all_tracks;
    scene->events = r->tables->events;
    scene->markers = r->tables->markers;
    scene->attaches = r->tables->attaches;
    scene->binding_count = r->sizes[BINDINGS];
    scene->track_count = r->sizes[TRACKS];
    scene->event_count = r->sizes[EVENTS];
    scene->marker_count = r->sizes[MARKERS];
    scene->attach_count = r->sizes[ATTACHES];
    scene->clip_count = r->sizes[CLIPS];
    scene->joint_count = r->sizes[JOINTS];
    scene->morph_count = r->sizes[MORPHS];
}

static void order_falling(const cue_event *events, int count, int *falling) {
    for (int first = 0, end = 0; first < count; first = end) {
        while (end < count && events[end].frame == events[first].frame) end++;
        for (int i = first; i < end; i++) falling[count - end + (i - first)] = i;
    }
}

static void read_contents(file_reader *r) {
    read_strings(r);
    r->used[STRINGS] = r->sizes[STRINGS];
    read_sequence(r);
    read_table(r, CURVES, read_curve);
    read_table(r, BINDINGS, read_binding);
    read_table(r, TRACKS, read_track);
    read_table(r, EVENTS, read_event);
    read_table(r, MARKERS, read_marker);
    read_table(r, ATTACHES, read_attach);
    check(r, memcmp(r->used, r->sizes, sizeof r->used) == 0, "the file is invalid: it declares more than it holds");
    if (!check(r, r->at == r->end, "the file is invalid: it holds more than it declares")) return;
    for (int i = 0; i < r->sizes[CLIPS]; i++) r->tables->clip_constants[i] = clip_constants_of(r->scene, &r->tables->clips[i]);
    order_falling(r->tables->events, r->sizes[EVENTS], r->tables->falling);
}

size_t cue_memory_needed(const void *file, size_t file_size, const char **error) {
    file_reader r;
    read_header(&r, file, file_size);
    const size_t needed = measure(&r);
    if (error) *error = r.error;
    return needed;
}

const cue_scene *cue_load(const void *file, size_t file_size, void *memory, size_t memory_size, const char **error) {
    file_reader r;
    read_header(&r, file, file_size);
    const size_t needed = measure(&r);
    if (check(&r, memory && memory_size >= needed, "there is too little memory; cue_memory_needed says how much the file takes")) {
        memory_arena arena = {(char *)memory + (TABLE_ALIGNMENT - (uintptr_t)memory % TABLE_ALIGNMENT) % TABLE_ALIGNMENT, 0};
        memset(memory, 0, needed);
        lay_out(&r, &arena);
        publish_tables(&r);
        read_contents(&r);
    }
    if (error) *error = r.error;
    return r.error ? NULL : r.scene;
}

/* ---- Events ---- */

enum { GAMEPLAY_EVENTS = 1, COSMETIC_EVENTS = 2, ALL_EVENTS = 3 };

static int frame_of_event(const cue_scene *scene, int index) { return scene->events[index].frame; }
static int frame_of_marker(const cue_scene *scene, int index) { return scene->markers[index].frame; }

/* Returns how many of a sorted list lie before a frame, or also on it. */
static int count_before(const cue_scene *scene, int count, int (*frame_of)(const cue_scene *, int), double frame, bool also_on) {
    int low = 0, high = count;
    while (low < high) {
        const int middle = low + (high - low) / 2;
        if (also_on ? frame_of(scene, middle) <= frame : frame_of(scene, middle) < frame) low = middle + 1;
        else high = middle;
    }
    return low;
}

static int events_before(const cue_scene *scene, double frame, bool also_on) {
    return count_before(scene, scene->event_count, frame_of_event, frame, also_on);
}

static int markers_before(const cue_scene *scene, double frame, bool also_on) {
    return count_before(scene, scene->marker_count, frame_of_marker, frame, also_on);
}

/* A tick or a skip in progress. */
typedef struct journey {
    const cue_scene *scene;
    cue_player *player;
    double start, end;  /* the range */
    double first, last; /* the same, in the order travelled */
    cue_step step;
} journey;

/* Adds the events on the way to a frame, that many times over. Inside the loop of a Wait only cosmetic ones fire. */
static void cross(journey *j, double from, bool from_counts, double to, unsigned kinds, uint32_t times) {
    cue_leg_ *leg = &j->step.legs_[j->step.leg_count_++];
    if (j->step.reverse_) {
        leg->first = j->scene->event_count - events_before(j->scene, from, from_counts);
        leg->end = j->scene->event_count - events_before(j->scene, to, false);
    } else {
        leg->first = events_before(j->scene, from, !from_counts);
        leg->end = events_before(j->scene, to, true);
    }
    leg->times = times;
    leg->kinds = kinds;
    leg->pass.lap = j->player->lap_;
    leg->pass.wait_frame = kinds == COSMETIC_EVENTS ? (uint32_t)j->player->wait_frame : 0;
    leg->pass.repeat = kinds == COSMETIC_EVENTS ? j->player->repeat_ : 0;
}

/* Starts a leg over, or else the next leg. One that had no events has none the next time either. */
static void finish_leg(cue_step *step) {
    cue_leg_ *leg = &step->legs_[step->leg_];
    if (leg->times <= 1 || !step->found_) step->leg_++;
    else if (leg->kinds == COSMETIC_EVENTS) leg->pass.repeat++;
    else leg->pass.lap++;
    leg->times = leg->times > 0 ? leg->times - 1 : 0;
    step->offset_ = 0;
    step->found_ = false;
}

bool cue_next_event(const cue_scene *scene, cue_step *step, cue_event *event) {
    for (; step->leg_ < step->leg_count_; finish_leg(step)) {
        const cue_leg_ *leg = &step->legs_[step->leg_];
        while (leg->times > 0 && leg->first + step->offset_ < leg->end) {
            const int position = leg->first + step->offset_++;
            const cue_event *next = &scene->events[step->reverse_ ? scene->tables_->falling[position] : position];
            if (!(leg->kinds & (next->cosmetic ? COSMETIC_EVENTS : GAMEPLAY_EVENTS))) continue;
            *event = *next;
            event->pass = leg->pass;
            step->found_ = true;
            return true;
        }
    }
    return false;
}

static const cue_value *parameter_of(const cue_event *event, const char *name, cue_type type) {
    for (int i = 0; i < event->parameter_count; i++) {
        const cue_parameter *parameter = &event->parameters[i];
        if (parameter->value.type == type && strcmp(parameter->name, name) == 0) return &parameter->value;
    }
    return NULL;
}

double cue_event_number(const cue_event *event, const char *name, double fallback) {
    const cue_value *value = parameter_of(event, name, CUE_FLOAT);
    return value ? value->numbers[0] : fallback;
}

bool cue_event_bool(const cue_event *event, const char *name, bool fallback) {
    const cue_value *value = parameter_of(event, name, CUE_BOOL);
    return value ? value->numbers[0] > 0 : fallback;
}

const char *cue_event_text(const cue_event *event, const char *name, const char *fallback) {
    const cue_value *value = parameter_of(event, name, CUE_STRING);
    return value ? value->text : fallback;
}

static bool is_later(cue_pass a, cue_pass b) {
    if (a.lap != b.lap) return a.lap > b.lap;
    return a.wait_frame != b.wait_frame ? a.wait_frame > b.wait_frame : a.repeat > b.repeat;
}

bool cue_is_new(cue_pass *history, const cue_event *event) {
    if (!is_later(event->pass, history[event->id])) return false;
    history[event->id] = event->pass;
    return true;
}

/* ---- Playback ---- */

/* Takes a position within 1e-9 of a whole frame for that frame. */
static double snapped(double frame) {
    const double whole = nearest_whole(frame);
    return magnitude(frame - whole) <= 1e-9 ? whole : frame;
}

static uint32_t saturated(double count) { return (uint32_t)clamped(count, 0, UINT32_MAX); }
static bool is_rate(double rate) { return rate > 0 && rate <= DBL_MAX; }

/* Starts any operation. Its issues are those of the settings. */
static journey begin(const cue_scene *scene, cue_player *player, cue_direction direction) {
    journey j;
    memset(&j, 0, sizeof j);
    j.scene = scene;
    j.player = player;
    j.start = player->settings.start_frame;
    j.end = player->settings.end_frame ? player->settings.end_frame : scene->duration;
    j.step.reverse_ = direction == CUE_REVERSE;
    j.first = j.step.reverse_ ? j.end : j.start;
    j.last = j.step.reverse_ ? j.start : j.end;
    if (!(j.start >= 0 && j.start < j.end && j.end <= scene->duration)) j.step.issues |= CUE_INVALID_FRAME_RANGE;
    if (!is_rate(player->settings.rate)) j.step.issues |= CUE_INVALID_PLAYBACK_RATE;
    player->looped = false;
    return j;
}

static double in_range(const journey *j, double frame) { return clamped(snapped(frame), j->start, j->end); }

static void forget_wait(cue_player *player) {
    player->waiting = false;
    player->wait_frame = CUE_NONE;
    player->repeat_ = 0;
}

cue_settings cue_default_settings(void) {
    const cue_settings settings = {1, 0, 0, false, false, true, {0}};
    return settings;
}

cue_player cue_new_player(const cue_scene *scene, const cue_settings *settings) {
    cue_player player;
    memset(&player, 0, sizeof player);
    player.settings = settings ? *settings : cue_default_settings();
    memset(player.settings.padding_, 0, sizeof player.settings.padding_);
    player.direction = player.settings.reverse ? CUE_REVERSE : CUE_FORWARD;
    player.frame = begin(scene, &player, player.direction).first;
    player.rate = is_rate(player.settings.rate) ? player.settings.rate : 1;
    player.wait_frame = CUE_NONE;
    player.lap_ = 1; /* later than a history of zeros */
    return player;
}

cue_issues cue_play(const cue_scene *scene, cue_player *player, cue_direction direction) {
    const journey j = begin(scene, player, direction);
    if (j.step.issues) return j.step.issues;
    if (direction == CUE_REVERSE) forget_wait(player);
    player->frame = in_range(&j, player->frame);
    const bool restarts = !player->settings.loop && player->frame == j.last && player->wait_frame == CUE_NONE;
    if (restarts) player->frame = j.first;
    if (restarts || direction != player->direction) player->lap_++;
    player->direction = direction;
    player->status = CUE_PLAYING;
    return 0;
}

cue_issues cue_pause(const cue_scene *scene, cue_player *player) {
    const cue_issues issues = begin(scene, player, player->direction).step.issues;
    if (!issues) player->status = CUE_PAUSED;
    return issues;
}

cue_issues cue_scrub(const cue_scene *scene, cue_player *player, double frame) {
    journey j = begin(scene, player, player->direction);
    const double to = in_range(&j, frame);
    const bool outside = !j.step.issues && !player->settings.clamp_scrubs && to != snapped(frame);
    if (outside || !is_finite(frame)) j.step.issues |= CUE_SCRUB_FRAME_OUT_OF_RANGE;
    if (j.step.issues) return j.step.issues;
    /* Events that are crossed again after a seek back are new. */
    if (j.step.reverse_ ? to > player->frame : to < player->frame || to <= player->wait_frame) player->lap_++;
    forget_wait(player);
    player->frame = to;
    player->status = CUE_SCRUBBING;
    return 0;
}

cue_issues cue_set_rate(const cue_scene *scene, cue_player *player, double rate) {
    cue_issues issues = begin(scene, player, player->direction).step.issues;
    if (!is_rate(rate)) issues |= CUE_INVALID_PLAYBACK_RATE;
    if (!issues) player->rate = rate;
    return issues;
}

cue_issues cue_release(const cue_scene *scene, cue_player *player) {
    const cue_issues issues = begin(scene, player, player->direction).step.issues;
    if (!issues) player->waiting = false;
    return issues;
}

/* Returns the first marker of a kind on the way forward to a frame, or NULL. */
static const cue_marker *marker_ahead(const journey *j, cue_marker_kind kind, double from, bool from_counts, double to) {
    for (int i = markers_before(j->scene, from, !from_counts); i < j->scene->marker_count; i++) {
        const cue_marker *marker = &j->scene->markers[i];
        if (marker->frame > lesser(to, j->end)) break;
        if (marker->kind == kind && marker->frame >= j->start) return marker;
    }
    return NULL;
}

static const cue_marker *skip_marker_behind(const journey *j, double from) {
    for (int i = markers_before(j->scene, from, false) - 1; i >= 0 && j->scene->markers[i].frame >= j->start; i--) {
        if (j->scene->markers[i].kind == CUE_SKIP_MARKER) return &j->scene->markers[i];
    }
    return NULL;
}

/* Returns the Wait that the player has reached and not left behind. It forgets one that the range no longer holds. */
static const cue_marker *current_wait(journey *j) {
    const double frame = j->player->wait_frame;
    const cue_marker *wait = frame < 0 || j->step.reverse_ ? NULL : marker_ahead(j, CUE_WAIT_MARKER, frame, true, frame);
    if (!wait) forget_wait(j->player);
    return wait;
}

static double loop_start(const journey *j, const cue_marker *wait) { return greater((double)wait->frame - wait->loop_frames, j->start); }

/* Holds on a Wait, or runs on in its loop. Events are on whole frames, so the last in the loop is one before the Wait. */
static void stay_at(journey *j, const cue_marker *wait, double from, double to) {
    cue_player *player = j->player;
    const double start = loop_start(j, wait), length = wait->frame - start, last = wait->frame - 1;
    player->frame = length > 0 ? to : wait->frame;
    if (length <= 0) return;
    if (from < last) cross(j, from, false, lesser(to, last), COSMETIC_EVENTS, 1);
    if (to < wait->frame) return;
    const double rest = to - wait->frame;
    double into = snapped(modulo(rest, length));
    if (into == length) into = 0;
    const uint32_t whole_laps = saturated(nearest_whole((rest - into) / length));
    player->repeat_++;
    cross(j, start, true, last, COSMETIC_EVENTS, whole_laps);
    player->repeat_ += whole_laps;
    player->frame = snapped(start + into);
    cross(j, start, true, lesser(player->frame, last), COSMETIC_EVENTS, 1);
}

static void start_waiting(cue_player *player, const cue_marker *wait) {
    player->waiting = true;
    player->wait_frame = wait->frame;
    player->repeat_ = 0;
}

/* Travels within one lap, and reports whether a Wait ended the tick. */
static bool meets_wait(journey *j, double from, bool from_counts, double to) {
    const cue_marker *wait = j->step.reverse_ ? NULL : marker_ahead(j, CUE_WAIT_MARKER, from, from_counts, to);
    if (!wait) return false;
    cross(j, from, from_counts, wait->frame, ALL_EVENTS, 1);
    start_waiting(j->player, wait);
    stay_at(j, wait, wait->frame, to);
    return true;
}

static void wrap(journey *j, double overshoot) {
    cue_player *player = j->player;
    forget_wait(player);
    player->looped = true;
    player->lap_++;
    if (meets_wait(j, j->first, true, snapped(j->first + overshoot))) return;
    const double length = j->end - j->start;
    double into = snapped(modulo(overshoot, length));
    if (into == 0) into = length;
    const uint32_t whole_laps = saturated(nearest_whole((overshoot - into) / length));
    cross(j, j->first, true, j->last, ALL_EVENTS, whole_laps);
    player->lap_ += whole_laps;
    player->frame = j->step.reverse_ ? j->first - into : j->first + into;
    cross(j, j->first, true, player->frame, ALL_EVENTS, 1);
}

static void advance(journey *j, const cue_marker *released, double from, double to) {
    cue_player *player = j->player;
    const bool from_counts = !released && from == j->first && to != from;
    if (released) { /* it finishes the lap of its loop, and what is on the Wait has fired */
        cross(j, from, false, lesser(to, released->frame - 1), COSMETIC_EVENTS, 1);
        from = released->frame;
    }
    if (meets_wait(j, from, from_counts, to)) return;
    const double overshoot = j->step.reverse_ ? j->last - to : to - j->last;
    player->frame = overshoot < 0 ? to : j->last;
    cross(j, from, from_counts, player->frame, ALL_EVENTS, 1);
    if (overshoot >= 0 && !player->settings.loop) player->status = CUE_COMPLETED;
    if (player->status == CUE_COMPLETED || player->frame > player->wait_frame) forget_wait(player);
    if (overshoot > 0 && player->settings.loop) wrap(j, overshoot);
}

cue_step cue_tick(const cue_scene *scene, cue_player *player, double seconds) {
    journey j = begin(scene, player, player->direction);
    if (!is_rate(player->rate)) j.step.issues |= CUE_INVALID_PLAYBACK_RATE;
    if (!(seconds >= 0 && seconds <= DBL_MAX)) j.step.issues |= CUE_INVALID_DELTA_SECONDS;
    if (j.step.issues || player->status != CUE_PLAYING || seconds == 0) return j.step;

    const cue_marker *wait = current_wait(&j);
    const double distance = lesser(seconds * scene->tables_->rate_frames / scene->tables_->rate_seconds * player->rate, DBL_MAX / 2);
    const double from = in_range(&j, player->frame), to = snapped(j.step.reverse_ ? from - distance : from + distance);
    if (wait && player->waiting) stay_at(&j, wait, from, to);
    else advance(&j, wait, from, to);
    return j.step;
}

cue_step cue_skip(const cue_scene *scene, cue_player *player) {
    journey j = begin(scene, player, player->direction);
    if (j.step.issues) return j.step;
    const cue_marker *left = current_wait(&j);
    const double from = left ? left->frame : in_range(&j, player->frame);
    const cue_marker *target = j.step.reverse_ ? skip_marker_behind(&j, from) : marker_ahead(&j, CUE_SKIP_MARKER, from, false, j.end);
    player->frame = target ? target->frame : j.last;
    cross(&j, from, !left && from == j.first, player->frame, GAMEPLAY_EVENTS, 1);
    forget_wait(player);

    const cue_marker *wait = target && !j.step.reverse_ ? marker_ahead(&j, CUE_WAIT_MARKER, player->frame, true, player->frame) : NULL;
    if (wait) {
        start_waiting(player, wait);
        player->repeat_ = 1; /* it is on the loop's first lap */
        player->frame = loop_start(&j, wait);
    }
    if (player->frame == j.last && !player->settings.loop && !wait) player->status = CUE_COMPLETED;
    else if (player->status != CUE_PLAYING) player->status = CUE_PAUSED;
    return j.step;
}

#if defined(__clang__)
#pragma STDC FP_CONTRACT DEFAULT
#elif defined(__GNUC__)
#pragma GCC pop_options
#endif
