#include "io.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void fail(const char *path, const char *cause) {
    fprintf(stderr, "%s: %s\n", path, cause);
    exit(1);
}

/* It reads to the end and does not seek, so the file may be a pipe. */
void *read_file(const char *path, size_t *size) {
    FILE *file = fopen(path, "rb");
    char *bytes = NULL;
    *size = 0;
    for (size_t capacity = 4096; file && !feof(file) && !ferror(file); capacity *= 2) {
        char *grown = *size < INT32_MAX ? realloc(bytes, capacity) : NULL;
        if (!grown) fail(path, "the file is too large");
        bytes = grown;
        *size += fread(bytes + *size, 1, capacity - *size, file);
    }
    if (!file || ferror(file) || fclose(file) != 0) fail(path, strerror(errno));
    return bytes;
}

const cue_scene *open_scene(const char *path, void **memory) {
    const char *error;
    size_t size;
    void *bytes = read_file(path, &size);
    const size_t needed = cue_memory_needed(bytes, size, &error);
    *memory = needed ? malloc(needed) : NULL;
    const cue_scene *scene = cue_load(bytes, size, *memory, needed, &error);
    free(bytes);
    if (!scene) {
        free(*memory);
        fail(path, error);
    }
    return scene;
}

/* Prints no more digits than it takes to read the same number back. */
void print_number(const char *before, double number) {
    char text[32];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, number);
        if (strtod(text, NULL) == number) break;
    }
    printf("%s%s", before, text);
}

void print_bool(const char *before, bool flag) { printf("%s%s", before, flag ? "true" : "false"); }

void print_text(const char *before, const char *text) {
    printf("%s\"", before);
    for (; *text; text++) {
        const unsigned char c = (unsigned char)*text;
        if (c == '"' || c == '\\') printf("\\%c", c);
        else if (c < ' ') printf("\\u%04x", c);
        else putchar(c);
    }
    putchar('"');
}

void print_vector(const char *before, cue_vector v) {
    fputs(before, stdout);
    print_number("{\"x\":", v.x);
    print_number(",\"y\":", v.y);
    print_number(",\"z\":", v.z);
    putchar('}');
}

void print_value(const char *before, cue_value value) {
    const cue_vector v = {value.numbers[0], value.numbers[1], value.numbers[2]};
    switch (value.type) {
    case CUE_FLOAT: print_number(before, v.x); break;
    case CUE_VECTOR: print_vector(before, v); break;
    case CUE_BOOL: print_bool(before, v.x > 0); break;
    case CUE_ROTATOR:
        fputs(before, stdout);
        print_number("{\"pitch\":", v.x);
        print_number(",\"yaw\":", v.y);
        print_number(",\"roll\":", v.z);
        putchar('}');
        break;
    default: print_text(before, value.text);
    }
}
