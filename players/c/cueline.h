/* The Cueline player: plays a .cueb export. C99, and also C++. See docs/c-player.md.
 *
 * It has no global state, does no I/O and never allocates. A loaded scene never changes, so threads may share it.
 * Space is in centimetres, with X forward, Y right and Z up. Frames are the export's ticks, and need not be whole.
 * Text is UTF-8, never NULL, and lasts as long as the scene. An index must be below its list's count. */
#ifndef CUELINE_H
#define CUELINE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/* The version of the .cueb format that this player reads. */
#define CUE_FORMAT_VERSION 1

/* No index, and no frame. */
#define CUE_NONE (-1)

/* ---- Values ---- */

typedef struct cue_vector { double x, y, z; } cue_vector;
typedef struct cue_quat { double x, y, z, w; } cue_quat;

typedef enum cue_type { CUE_FLOAT = 1, CUE_VECTOR, CUE_ROTATOR, CUE_BOOL, CUE_NAME, CUE_STRING } cue_type;

typedef struct cue_value {
    cue_type type;
    double numbers[3]; /* the Float; x, y, z; pitch, yaw, roll; or a Bool's 0 or 1 */
    const char *text;  /* the Name or the String */
} cue_value;

/* Returns a rotator, in degrees, as a unit quaternion. */
cue_quat cue_quat_of(double pitch, double yaw, double roll);

/* ---- The scene. Members whose names end in _ are private. ---- */

typedef enum cue_binding_kind { CUE_ENTITY, CUE_COMPONENT, CUE_CAMERA, CUE_SPAWNABLE, CUE_GLOBAL } cue_binding_kind;
typedef enum cue_track_type { CUE_TRANSFORM_TRACK, CUE_PROPERTY_TRACK, CUE_CAMERA_TRACK, CUE_EVENT_TRACK, CUE_AUDIO_TRACK } cue_track_type;
typedef enum cue_marker_kind { CUE_PLAIN_MARKER, CUE_SKIP_MARKER, CUE_WAIT_MARKER } cue_marker_kind;

typedef struct cue_range { int first, count; } cue_range;
typedef struct cue_names { const char *const *items; int count; } cue_names;

typedef struct cue_binding {
    const char *id, *entity_id, *component_id, *class_path, *path, *model;
    const char *character; /* who plays it in this variant; empty as authored */
    cue_binding_kind kind;
    bool rebindable;
    cue_names hidden_nodes;
    cue_range clips, joints, morphs; /* its share of the scene's; clips run from the lowest layer up */
    double lens_[3];
    const struct cue_track *tracks_[12];
} cue_binding;

typedef struct cue_track {
    const char *id, *path;
    cue_track_type type;
    cue_type value_type;
    int binding, key_count;
    bool muted, cosmetic;
    const double *frames_, *numbers_;
    const int *eases_;
} cue_track;

typedef struct cue_marker {
    const char *name;
    cue_marker_kind kind;
    int frame;
    int loop_frames; /* how many frames before it a Wait loops over; with 0 it holds */
} cue_marker;

/* A change of what holds a binding. Its tracks already follow the holder. */
typedef struct cue_attach {
    const char *joint;
    int binding, frame;
    int holder; /* CUE_NONE where it is let go */
} cue_attach;

typedef struct cue_parameter {
    const char *name;
    cue_value value; /* a Float, a Bool or a String */
} cue_parameter;

/* Tells apart the times that one event fires in loops and replays. */
typedef struct cue_pass { uint32_t lap, wait_frame, repeat; } cue_pass;

typedef struct cue_event {
    int id; /* its index in the scene's events: the same on every machine */
    int track, binding, frame;
    const char *key_id; /* the same in every export of the sequence */
    cue_value value;    /* value.text is its name */
    const cue_parameter *parameters;
    int parameter_count;
    bool cosmetic;
    cue_pass pass; /* set by cue_next_event */
} cue_event;

typedef struct cue_scene {
    const char *id, *name;
    double ticks_per_second;
    double frame_rate; /* the editor's, of which ticks_per_second is a multiple; 0 if the export does not say */
    double aspect_ratio;
    int duration;
    bool local_space, mirrored;
    const char *language; /* empty for the sequence's own */
    cue_names tags, files;

    const cue_binding *bindings;
    const cue_track *tracks;
    const cue_event *events;    /* those of unmuted tracks, in frame order */
    const cue_marker *markers;  /* in frame order */
    const cue_attach *attaches; /* in frame order */
    int binding_count, track_count, event_count, marker_count, attach_count;
    int clip_count, joint_count, morph_count, sound_count;

    const struct cue_tables *tables_;
} cue_scene;

/* Returns how many bytes cue_load needs for a file, or 0 if it is refused. If error is not NULL, it is set to the cause. */
size_t cue_memory_needed(const void *file, size_t file_size, const char **error);

/* Loads a file into memory, and returns the scene, or NULL and the cause. Neither pointer needs any alignment.
 * The file is not needed afterwards. The memory must not move, and to unload the scene is to free it. */
const cue_scene *cue_load(const void *file, size_t file_size, void *memory, size_t memory_size, const char **error);

/* These return an index, or CUE_NONE. They search the list, so keep the result. */
int cue_find_binding(const cue_scene *scene, const char *binding_id);
int cue_find_track(const cue_scene *scene, int binding, const char *path); /* the first that is not muted */

/* ---- Results. Each depends on the frame alone. ---- */

/* Returns the value of any track, as `cueline sample` prints it. */
cue_value cue_sample(const cue_scene *scene, int track, double frame);

/* Places the whole scene in the game's world. Pass NULL for none. */
typedef struct cue_origin {
    cue_vector location;
    cue_quat rotation;
} cue_origin;

enum { CUE_KEYED_LOCATION = 1, CUE_KEYED_ROTATION = 2, CUE_KEYED_SCALE = 4, CUE_KEYED_VISIBILITY = 8 };

typedef struct cue_pose {
    cue_vector location;
    cue_quat rotation;
    cue_vector scale;
    bool visible;
    unsigned keyed; /* the CUE_KEYED_ parts that a track drives; the others have their defaults */
} cue_pose;

typedef struct cue_camera {
    int binding;   /* CUE_NONE if the scene has no camera */
    double weight; /* 1 is this camera, and 0 the game's */
    cue_vector location;
    cue_quat rotation;
    double field_of_view; /* horizontal, in degrees */
    double aspect_ratio, near_plane, far_plane; /* each 0 where the scene does not say */
    double focus_distance, aperture;            /* a depth and an f-number; 0 where all is sharp */
} cue_camera;

typedef struct cue_light {
    bool keyed;       /* whether the binding has a Light track */
    cue_vector color; /* sRGB, in 0..1 */
    double intensity; /* a multiple of the light's own */
} cue_light;

typedef struct cue_clip {
    int binding, layer;
    const char *id, *animation;
    const char *source; /* the file that has the animation; empty for the binding's model */
    const char *mask;   /* the node that a higher layer replaces, with all below it; empty for all */
    double weight;      /* with 0 it does not play */
    double time;        /* before it is trimmed and looped: see cue_clip_seconds */
    double in, out;     /* out is negative for the animation's end */
    bool loop, in_place;
} cue_clip;

/* What is added to a node's pose from the clips. */
typedef struct cue_joint {
    int binding;
    const char *node;
    cue_quat rotation;
    cue_vector location, scale;
} cue_joint;

typedef struct cue_morph {
    int binding;
    const char *name;
    double weight;
} cue_morph;

typedef struct cue_sound {
    int binding, track;
    int key;          /* the key that started it, or CUE_NONE; start the file anew when this changes */
    const char *file; /* empty for silence */
    double seconds;   /* how far into the file, which may be past its end */
    double volume;
} cue_sound;

cue_pose cue_pose_at(const cue_scene *scene, int binding, double frame, const cue_origin *origin);
cue_camera cue_camera_at(const cue_scene *scene, double frame, const cue_origin *origin);
cue_light cue_light_at(const cue_scene *scene, int binding, double frame);
cue_clip cue_clip_at(const cue_scene *scene, int clip, double frame);
cue_joint cue_joint_at(const cue_scene *scene, int joint, double frame);
cue_morph cue_morph_at(const cue_scene *scene, int morph, double frame);
cue_sound cue_sound_at(const cue_scene *scene, int sound, double frame);
const char *cue_line_at(const cue_scene *scene, int binding, double frame); /* empty while it is not speaking */
double cue_fade_at(const cue_scene *scene, double frame);                   /* 1 is black */

/* Returns the time at which to sample a clip's animation, given that animation's length in seconds. */
double cue_clip_seconds(const cue_clip *clip, double length);

/* ---- Playback ---- */

typedef enum cue_status { CUE_STOPPED, CUE_PLAYING, CUE_PAUSED, CUE_SCRUBBING, CUE_COMPLETED } cue_status;
typedef enum cue_direction { CUE_FORWARD, CUE_REVERSE } cue_direction;

/* A set of the flags below; 0 is success. With any issue the player stays as it was. */
typedef unsigned cue_issues;
enum { CUE_INVALID_FRAME_RANGE = 1, CUE_INVALID_PLAYBACK_RATE = 2, CUE_INVALID_DELTA_SECONDS = 4, CUE_SCRUB_FRAME_OUT_OF_RANGE = 8 };

typedef struct cue_settings {
    double rate;
    int32_t start_frame, end_frame; /* an end of 0 is the duration */
    bool loop, reverse, clamp_scrubs;
    uint8_t padding_[5];
} cue_settings;

/* The whole state of playback. It has no pointer and no hidden padding: copy it to save it, and hash or compare its bytes. */
typedef struct cue_player {
    cue_settings settings;
    double frame, rate;
    cue_status status;
    cue_direction direction;
    int32_t wait_frame; /* the Wait marker that was reached and is not yet left behind, or CUE_NONE */
    uint32_t lap_, repeat_;
    bool waiting;
    bool looped; /* the last call was a tick that wrapped */
    uint8_t padding_[2];
} cue_player;

typedef struct cue_leg_ {
    int first, end;
    uint32_t times;
    unsigned kinds;
    cue_pass pass;
} cue_leg_;

/* The result of a tick or a skip. Read its events with cue_next_event. */
typedef struct cue_step {
    cue_issues issues;
    cue_leg_ legs_[5];
    int leg_count_, leg_, offset_;
    bool reverse_, found_;
} cue_step;

/* Returns the settings that play the whole scene once, forwards, at its own speed. */
cue_settings cue_default_settings(void);

/* Returns a stopped player. With NULL it has the default settings. */
cue_player cue_new_player(const cue_scene *scene, const cue_settings *settings);

cue_issues cue_play(const cue_scene *scene, cue_player *player, cue_direction direction);
cue_issues cue_pause(const cue_scene *scene, cue_player *player);
cue_issues cue_scrub(const cue_scene *scene, cue_player *player, double frame);
cue_issues cue_set_rate(const cue_scene *scene, cue_player *player, double rate);
cue_step cue_tick(const cue_scene *scene, cue_player *player, double seconds);

/* Moves to the next Skip marker, or else the end, and fires the events on the way that are not cosmetic. */
cue_step cue_skip(const cue_scene *scene, cue_player *player);

/* Ends a wait. */
cue_issues cue_release(const cue_scene *scene, cue_player *player);

/* Sets event to a step's next one, in the order travelled, or returns false. */
bool cue_next_event(const cue_scene *scene, cue_step *step, cue_event *event);

/* These return an event's parameter, or the fallback if it has none of that name and type. */
double cue_event_number(const cue_event *event, const char *name, double fallback);
bool cue_event_bool(const cue_event *event, const char *name, bool fallback);
const char *cue_event_text(const cue_event *event, const char *name, const char *fallback);

/* Returns false if an event has fired before and is only being simulated again, after a rollback.
 * The history has one element for each of the scene's events, starts as zeros with a new player, and is not rolled back. */
bool cue_is_new(cue_pass *history, const cue_event *event);

#ifdef __cplusplus
}
#endif

#endif
