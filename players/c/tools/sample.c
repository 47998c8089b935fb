/* cue-sample FILE FRAME... prints every track's value on each frame, as `cueline sample` does. */
#include <float.h>
#include <stdio.h>
#include <stdlib.h>

#include "io.h"

static bool is_frame(const char *text) {
    char *end;
    const double frame = strtod(text, &end);
    return end != text && !*end && frame >= -DBL_MAX && frame <= DBL_MAX;
}

static void print_sample(const cue_scene *scene, int track, double frame) {
    static const char *const type_names[] = {"", "Float", "Vector", "Rotator", "Bool", "Name", "String"};
    const cue_value value = cue_sample(scene, track, frame);
    print_text("{\"trackId\":", scene->tracks[track].id);
    print_number(",\"frame\":", frame);
    print_text(",\"valueType\":", type_names[value.type]);
    print_value(",\"value\":", value);
    puts("}");
}

int main(int argc, char **argv) {
    if (argc < 3) {
        fputs("usage: cue-sample FILE.cueb FRAME...\n", stderr);
        return 2;
    }
    for (int i = 2; i < argc; i++) {
        if (is_frame(argv[i])) continue;
        fprintf(stderr, "cue-sample: \"%s\" is no frame; give finite numbers, with spaces between them\n", argv[i]);
        return 2;
    }
    void *memory;
    const cue_scene *scene = open_scene(argv[1], &memory);
    for (int track = 0; track < scene->track_count; track++) {
        for (int i = 2; i < argc; i++) print_sample(scene, track, strtod(argv[i], NULL));
    }
    free(memory);
    if (fflush(stdout) == 0 && !ferror(stdout)) return 0;
    perror("cue-sample: writing the output");
    return 1;
}
