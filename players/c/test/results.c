#include "test.h"

static double vector_sum(cue_vector v) { return v.x + v.y + v.z; }
static double quat_sum(cue_quat q) { return q.x + q.y + q.z + q.w; }

double sum_of_results(const cue_scene *scene, double frame, const cue_origin *origin) {
    const cue_camera camera = cue_camera_at(scene, frame, origin);
    double sum = cue_fade_at(scene, frame);
    if (camera.binding != CUE_NONE) sum += camera.weight + vector_sum(camera.location) + quat_sum(camera.rotation) + camera.field_of_view;
    for (int i = 0; i < scene->binding_count; i++) {
        const cue_pose pose = cue_pose_at(scene, i, frame, origin);
        const cue_light light = cue_light_at(scene, i, frame);
        sum += vector_sum(pose.location) + quat_sum(pose.rotation) + vector_sum(pose.scale) + pose.visible;
        sum += (light.keyed ? vector_sum(light.color) + light.intensity : 0) + (cue_line_at(scene, i, frame)[0] != 0);
    }
    for (int i = 0; i < scene->clip_count; i++) {
        const cue_clip clip = cue_clip_at(scene, i, frame);
        sum += clip.weight + clip.time;
    }
    for (int i = 0; i < scene->joint_count; i++) {
        const cue_joint joint = cue_joint_at(scene, i, frame);
        sum += quat_sum(joint.rotation) + vector_sum(joint.location) + vector_sum(joint.scale);
    }
    for (int i = 0; i < scene->morph_count; i++) sum += cue_morph_at(scene, i, frame).weight;
    for (int i = 0; i < scene->sound_count; i++) {
        const cue_sound sound = cue_sound_at(scene, i, frame);
        sum += sound.seconds + sound.volume;
    }
    return sum;
}

/* What is being printed. */
typedef struct moment {
    const cue_scene *scene;
    double frame;
    const cue_origin *origin;
} moment;

static void print_binding(const moment *m, int binding) { print_text("{\"bindingId\":", m->scene->bindings[binding].id); }

static void print_placement(cue_vector location, cue_quat q) {
    print_vector(",\"location\":", location);
    print_number(",\"rotation\":{\"x\":", q.x);
    print_number(",\"y\":", q.y);
    print_number(",\"z\":", q.z);
    print_number(",\"w\":", q.w);
    putchar('}');
}

static void print_pose(const moment *m, int i) {
    const cue_pose pose = cue_pose_at(m->scene, i, m->frame, m->origin);
    print_binding(m, i);
    print_placement(pose.location, pose.rotation);
    print_vector(",\"scale\":", pose.scale);
    print_bool(",\"visible\":", pose.visible);
    print_bool(",\"keyed\":{\"location\":", pose.keyed & CUE_KEYED_LOCATION);
    print_bool(",\"rotation\":", pose.keyed & CUE_KEYED_ROTATION);
    print_bool(",\"scale\":", pose.keyed & CUE_KEYED_SCALE);
    print_bool(",\"visible\":", pose.keyed & CUE_KEYED_VISIBILITY);
    putchar('}');
}

static void print_camera(const moment *m) {
    const cue_camera camera = cue_camera_at(m->scene, m->frame, m->origin);
    if (camera.binding == CUE_NONE) return;
    fputs(",\"camera\":", stdout);
    print_binding(m, camera.binding);
    print_number(",\"weight\":", camera.weight);
    print_placement(camera.location, camera.rotation);
    print_number(",\"fieldOfView\":", camera.field_of_view);
    print_number(",\"aspectRatio\":", camera.aspect_ratio);
    print_number(",\"near\":", camera.near_plane);
    print_number(",\"far\":", camera.far_plane);
    print_number(",\"focusDistance\":", camera.focus_distance);
    print_number(",\"aperture\":", camera.aperture);
    putchar('}');
}

static void print_lights(const moment *m) {
    fputs(",\"lights\":[", stdout);
    for (int i = 0, printed = 0; i < m->scene->binding_count; i++) {
        const cue_light light = cue_light_at(m->scene, i, m->frame);
        if (!light.keyed) continue;
        if (printed++) putchar(',');
        print_binding(m, i);
        print_vector(",\"color\":", light.color);
        print_number(",\"intensity\":", light.intensity);
        putchar('}');
    }
    putchar(']');
}

static void print_clip(const moment *m, int i) {
    const cue_clip clip = cue_clip_at(m->scene, i, m->frame);
    print_binding(m, clip.binding);
    print_text(",\"clipId\":", clip.id);
    print_text(",\"animation\":", clip.animation);
    print_text(",\"source\":", clip.source);
    print_number(",\"layer\":", clip.layer);
    print_text(",\"mask\":", clip.mask);
    print_number(",\"weight\":", clip.weight);
    print_number(",\"time\":", clip.time);
    print_number(",\"inSeconds\":", clip.in);
    if (clip.out >= 0) print_number(",\"outSeconds\":", clip.out);
    print_bool(",\"loop\":", clip.loop);
    print_bool(",\"inPlace\":", clip.in_place);
    print_number(",\"secondsOfTwo\":", cue_clip_seconds(&clip, 2));
}

static void print_joint(const moment *m, int i) {
    const cue_joint joint = cue_joint_at(m->scene, i, m->frame);
    print_binding(m, joint.binding);
    print_text(",\"node\":", joint.node);
    print_placement(joint.location, joint.rotation);
    print_vector(",\"scale\":", joint.scale);
}

static void print_morph(const moment *m, int i) {
    const cue_morph morph = cue_morph_at(m->scene, i, m->frame);
    print_binding(m, morph.binding);
    print_text(",\"name\":", morph.name);
    print_number(",\"weight\":", morph.weight);
}

static void print_line(const moment *m, int i) {
    print_binding(m, i);
    print_text(",\"text\":", cue_line_at(m->scene, i, m->frame));
}

static void print_sound(const moment *m, int i) {
    const cue_sound sound = cue_sound_at(m->scene, i, m->frame);
    print_binding(m, sound.binding);
    print_text(",\"trackId\":", m->scene->tracks[sound.track].id);
    print_number(",\"key\":", sound.key);
    print_text(",\"file\":", sound.file);
    print_number(",\"seconds\":", sound.seconds);
    print_number(",\"volume\":", sound.volume);
}

static void print_list(const moment *m, const char *name, int count, void (*print_members)(const moment *, int)) {
    printf(",\"%s\":[", name);
    for (int i = 0; i < count; i++) {
        print_members(m, i);
        fputs(i + 1 < count ? "}," : "}", stdout);
    }
    putchar(']');
}

void print_results(const cue_scene *scene, double frame, const cue_origin *origin) {
    const moment m = {scene, frame, origin};
    print_number("{\"fade\":", cue_fade_at(scene, frame));
    print_list(&m, "poses", scene->binding_count, print_pose);
    print_camera(&m);
    print_lights(&m);
    print_list(&m, "clips", scene->clip_count, print_clip);
    print_list(&m, "joints", scene->joint_count, print_joint);
    print_list(&m, "morphs", scene->morph_count, print_morph);
    print_list(&m, "lines", scene->binding_count, print_line);
    print_list(&m, "sounds", scene->sound_count, print_sound);
    puts("}");
}
