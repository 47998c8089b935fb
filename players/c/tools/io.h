/* Files and JSON, for cue-sample and the tests. A game needs none of it. */
#ifndef CUELINE_IO_H
#define CUELINE_IO_H

#include "cueline.h"

/* These end the program with a message if they fail. The caller frees the bytes, and the scene's memory. */
void *read_file(const char *path, size_t *size);
const cue_scene *open_scene(const char *path, void **memory);

/* Each prints the text before it as it is, and then a JSON value. */
void print_number(const char *before, double number);
void print_bool(const char *before, bool flag);
void print_text(const char *before, const char *text);
void print_vector(const char *before, cue_vector v);
void print_value(const char *before, cue_value value);

#endif
